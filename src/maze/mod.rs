//! The maze: which cells exist, what stands on each side, and where things start.

mod walls;

pub use walls::{Maze, Wall};
