//! The maze in forms that other programs read.

mod detail;
mod facets;
mod group;
mod hall;
mod mesh;
mod pendants;
mod planes;
pub mod png;
mod texture;

pub use detail::Detail;
pub use group::Group;
pub use mesh::Mesh;
pub use texture::Textures;
