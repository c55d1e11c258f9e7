//! Pixels and 2D drawing. Knows nothing of mazes.

mod frame;

pub use frame::Frame;
