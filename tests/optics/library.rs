//! The public API, used as another crate would use it.

use mirror_maze::{Camera, Maze, Renderer};

#[test]
fn a_maze_survives_its_file() {
    let maze = Maze::generate(9, 5, 3).unwrap();
    assert_eq!(Maze::from_json(&maze.to_json()).unwrap(), maze);
}

#[test]
fn bad_requests_are_refused_by_name() {
    assert!(Maze::generate(0, 5, 1).is_err() && Maze::from_json("{}").is_err());
    assert!(Renderer::new("barn").err().unwrap().to_string().contains("barn"));
    let maze = Maze::generate(9, 5, 3).unwrap();
    let mut renderer = Renderer::new("neon").unwrap();
    let mut refusal = |change: fn(&mut Camera), width: usize| {
        let mut camera = maze.start();
        change(&mut camera);
        renderer.render(&maze, &camera, width, 2, &mut [0; 16]).unwrap_err().to_string()
    };
    assert!(refusal(|_| {}, 3).contains("needs 24"));
    assert!(refusal(|_| {}, usize::MAX).contains("each side"));
    assert!(refusal(|camera| camera.x = -5.0, 2).contains("pose"));
    assert!(refusal(|camera| camera.heading = f64::NAN, 2).contains("pose"));
    assert!(refusal(|camera| camera.fov = 180.0, 2).contains("180"));
    assert!(refusal(|camera| camera.depth = 5000, 2).contains("5000"));
}
