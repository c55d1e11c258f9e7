//! The maze in forms that other programs read.

mod mesh;

pub use mesh::{Detail, Mesh};
