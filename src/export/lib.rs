//! The maze in forms that other programs read.

mod facets;
mod hall;
mod mesh;
mod planes;
pub mod png;
mod texture;

pub use mesh::{Detail, Group, Mesh};
pub use texture::Textures;
