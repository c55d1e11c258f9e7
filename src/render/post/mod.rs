//! From painted light to pixels: the floor's reflection, bloom, the tone curve, and the way into the frame.

mod bloom;
mod reflection;
mod region;
mod tonemap;

pub use bloom::Bloom;
pub use reflection::{FloorReflection, ReflectionTile};
pub use region::Region;
pub use tonemap::tone;
pub use tonemap::{WHITE, tonemap};
