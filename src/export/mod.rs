//! The maze in forms that other programs read.

mod facets;
mod mesh;

pub use mesh::{Detail, Mesh};
