//! Flies from a maze's start to its gate, and writes the way as numbered PNG frames.
//!
//! `cargo run --release --example fly_through -- FOLDER`

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use mirror_maze::{Camera, Cell, Maze, MazeOptions, RenderOptions, Renderer};

const WIDTH: usize = 960;
const HEIGHT: usize = 540;
const FRAMES_A_SECOND: f64 = 30.0;
const FRAMES_A_CELL: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the frames")?);
    fs::create_dir_all(&folder)?;

    let mut plan = MazeOptions::new(11, 6, 7);
    plan.extra_openings = 3;
    plan.keys = 0;
    let maze = Maze::generate_with(&plan)?;
    let gate = maze.gate().ok_or("the maze has no gate")?;
    let path = maze.shortest_path(maze.start_cell(), gate).ok_or("the gate cannot be reached")?;

    let mut renderer = Renderer::new("palace")?;
    let mut options = RenderOptions::default();
    let mut rgba = vec![0; WIDTH * HEIGHT * 4];
    let frames = path.len().saturating_sub(2) * FRAMES_A_CELL;
    for frame in 0..frames {
        let along = (frame % FRAMES_A_CELL) as f64 / FRAMES_A_CELL as f64;
        let mut camera = crossing(&path[frame / FRAMES_A_CELL..], along);
        camera.depth = 64;
        options.time = frame as f64 / FRAMES_A_SECOND;
        renderer.render_with(&maze, &camera, &options, WIDTH, HEIGHT, &mut rgba)?;
        write_png(&folder.join(format!("{frame:04}.png")), &rgba)?;
    }
    println!("Wrote {frames} frames to {}", folder.display());
    Ok(())
}

/// A camera crossing the second of `cells`, from opening to opening, on a quadratic B-spline.
fn crossing(cells: &[Cell], t: f64) -> Camera {
    let mix = |weights: [f64; 3], axis: usize| -> f64 {
        weights.iter().zip(cells).map(|(weight, cell)| weight * cell.centre()[axis]).sum()
    };
    let place = [(1.0 - t) * (1.0 - t) / 2.0, 0.5 + t * (1.0 - t), t * t / 2.0];
    let tangent = [t - 1.0, 1.0 - 2.0 * t, t];
    Camera::new(mix(place, 0), mix(place, 1), mix(tangent, 1).atan2(mix(tangent, 0)).to_degrees())
}

fn write_png(path: &Path, rgba: &[u8]) -> Result<(), Box<dyn Error>> {
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
