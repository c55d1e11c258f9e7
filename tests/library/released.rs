//! A program written against the first release. It must always compile and pass as it stands.

use std::fmt::{Debug, Display};

use mirror_maze::*;

#[test]
fn signatures_and_traits_are_as_released() {
    type Render = fn(&mut Renderer, &Maze, &Camera, usize, usize, &mut [u8]) -> Result<(), Error>;
    let _: fn(u32, u32, u64) -> Result<Maze, Error> = Maze::generate;
    let _: fn(&str) -> Result<Maze, Error> = Maze::from_json;
    let _: fn(&Maze) -> String = Maze::to_json;
    let _: fn(&Maze) -> Camera = Maze::start;
    let _: fn(&str) -> Result<Renderer, Error> = Renderer::new;
    let _: Render = Renderer::render;
    let _: fn() -> std::process::ExitCode = run_command_line;

    fn shared<T: Send + Sync + Unpin + 'static>() {}
    fn value<T: Clone + Debug + PartialEq + Send + Sync + Unpin + 'static>() {}
    fn error<T: std::error::Error + Display + Eq>() {}
    fn copied<T: Copy>() {}
    let _ = [shared::<Renderer>, value::<Maze>, value::<Camera>, value::<Error>];
    let _ = [error::<Error>, copied::<Camera>];

    let Camera { x, y, heading, fov, depth, .. } = Camera::new(1.0, 2.0, 3.0);
    assert_eq!(([x, y, heading, fov], depth), ([1.0_f64, 2.0, 3.0, 90.0], 12_u32));
}

#[test]
fn the_first_example_draws_an_opaque_picture() -> Result<(), Box<dyn std::error::Error>> {
    let maze = Maze::generate(24, 12, 7)?;
    assert_eq!(Maze::from_json(&format!("\u{feff}{}", maze.to_json()))?, maze);
    let mut camera = maze.start();
    camera.depth = 64;
    let mut rgba = vec![0; 64 * 36 * 4];
    Renderer::new("palace")?.render(&maze, &camera, 64, 36, &mut rgba)?;
    assert!(rgba.chunks(4).all(|pixel| pixel[3] == 255) && rgba.chunks(4).any(|pixel| pixel[0] > 100));
    Ok(())
}
