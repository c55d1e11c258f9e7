//! Remakes the README's pictures, at the settings that a new player has: `cargo run --release --example pictures`.

use std::error::Error;
use std::path::Path;

use figures::{Moment, props};
use maze::{Maze, MazeOptions, generate};
use render::tour::tour;
use render::{Camera, DEFAULT_DEPTH, Frame, REFINED_AFTER, Redraw, Renderer, Scene, TURBO_DEPTH};
use theme::Theme;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// For each theme: a seed, and how far the camera turns from the start.
const STILLS: [(&str, u64, f64); 3] = [("palace", 19, 8.0), ("neon", 17, -8.0), ("crystal", 12, 4.0)];
const STILL_SIZE: [usize; 2] = [1600, 900];
const OPENING_SIZE: [usize; 2] = [1920, 900];
/// Each half of the picture of turbo, and the white line between them.
const HALF_SIZE: [usize; 2] = [956, 600];
const GUTTER: usize = 8;
const QUALITY: u8 = 88;

fn main() -> Outcome {
    for (theme, seed, turn) in STILLS {
        let options =
            MazeOptions { seed, cols: 9, rows: 5, keys: 2, extra_openings: 3, ..MazeOptions::default() };
        let maze = generate(&options)?;
        let camera = Camera { heading: maze.heading + turn, ..Camera::at_start(&maze) };
        save(theme, &draw(theme, &maze, camera, false, STILL_SIZE)?)?;
    }

    let maze = generate(&MazeOptions { seed: 7, ..MazeOptions::default() })?;
    let camera = Camera { pitch: 5.0, ..tour(&maze, 12)[1] };
    save("lanterns", &draw("lanterns", &maze, camera, true, OPENING_SIZE)?)?;

    let [width, height] = HALF_SIZE;
    let camera = tour(&maze, 12)[4];
    let mut both = Frame::new(2 * width + GUTTER, height);
    both.fill([u8::MAX; 4]);
    both.paste(&draw("lanterns", &maze, camera, false, HALF_SIZE)?, 0);
    both.paste(&draw("lanterns", &maze, camera, true, HALF_SIZE)?, width + GUTTER);
    save("space", &both)
}

/// The picture that a player sees who stands still.
fn draw(
    theme: &str,
    maze: &Maze,
    camera: Camera,
    is_turbo: bool,
    [width, height]: [usize; 2],
) -> Outcome<Frame> {
    let theme = Theme::built_in(theme).ok_or("no such theme")?;
    let objects = props::still_life(maze, camera, true, Moment::new(&theme, 0.0, false));
    let scene = Scene {
        depth: if is_turbo { TURBO_DEPTH } else { DEFAULT_DEPTH },
        polish: f32::from(is_turbo),
        redraw: if is_turbo { Redraw::Refine } else { Redraw::Changes },
        objects: &objects,
        ..Scene::new(maze, camera)
    };
    let mut renderer = Renderer::new(theme);
    let mut frame = Frame::new(width, height);
    for _ in 0..REFINED_AFTER {
        renderer.render(&scene, &mut frame);
    }
    Ok(frame)
}

fn save(name: &str, frame: &Frame) -> Outcome {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.jpg"));
    let encoder = jpeg_encoder::Encoder::new_file(path, QUALITY)?;
    let width = frame.width().try_into()?;
    let height = frame.height().try_into()?;
    Ok(encoder.encode(frame.bytes(), width, height, jpeg_encoder::ColorType::Rgba)?)
}
