//! From painted light to pixels: bloom, the tone curve, and the way into the frame.

mod bloom;
mod region;
mod tonemap;

pub use bloom::Bloom;
pub use region::Region;
pub use tonemap::{tone, tonemap};
