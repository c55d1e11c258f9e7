//! The library's public face. Its types are its own, so that the layers behind it can change freely.

mod camera;
mod error;
mod maze;
mod options;
mod renderer;

pub use camera::Camera;
pub use error::{Error, ErrorKind};
pub use maze::{Cell, Maze, Segment, Wall};
pub use options::{Algorithm, MazeOptions, Outline};
pub use renderer::{Pass, RenderOptions, Renderer, Stats};

/// `fs::read_to_string` leaves a byte-order mark in place.
fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
