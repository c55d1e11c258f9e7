//! Draws one view at ever greater depths, and prints what each costs and how much it leaves unseen.
//!
//! `cargo run --release --example depth_sweep`

use std::time::Instant;

use mirror_maze::{Error, Maze, Pass, RenderOptions, Renderer};

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;
/// The red of a pixel in the surface pass whose sight line ran out of reflections.
const DEPTH_LIMIT: u8 = 0;

fn main() -> Result<(), Error> {
    let maze = Maze::generate(24, 12, 7)?;
    let mut renderer = Renderer::new("palace")?;
    let mut camera = maze.start();
    let mut rgba = vec![0; WIDTH * HEIGHT * 4];
    // The first frame bakes the textures.
    renderer.render(&maze, &camera, WIDTH, HEIGHT, &mut rgba)?;

    let colour = RenderOptions::default();
    let mut surface = colour;
    surface.pass = Pass::Surface;
    println!("depth      ms    cells  deepest  cut short");
    for depth in [0, 1, 2, 4, 8, 16, 32, 64, 256, 1024] {
        camera.depth = depth;
        let started = Instant::now();
        let stats = renderer.render_with(&maze, &camera, &colour, WIDTH, HEIGHT, &mut rgba)?;
        let milliseconds = started.elapsed().as_secs_f64() * 1000.0;

        renderer.render_with(&maze, &camera, &surface, WIDTH, HEIGHT, &mut rgba)?;
        let cut_short = rgba.chunks(4).filter(|pixel| pixel[0] == DEPTH_LIMIT).count();
        let percent = 100.0 * cut_short as f64 / (WIDTH * HEIGHT) as f64;
        let cells = stats.cells_visited;
        let deepest = stats.deepest_bounce;
        println!("{depth:5} {milliseconds:7.2} {cells:8} {deepest:8} {percent:9.2}%");
    }
    Ok(())
}
