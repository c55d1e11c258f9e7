//! The portal renderer. It reads a scene, fills a frame and returns statistics.
//!
//! A frame goes: `stage` (props into cells), `walk` (what each column sees), `paint` (linear
//! light), `develop` (pixels). `bake` makes the textures; `reference` checks the walk.

mod air;
mod arch;
mod atlas;
mod bake;
mod coarse;
mod develop;
mod paint;
mod panel;
mod path;
mod plasma;
#[cfg(feature = "internals")]
pub mod reference;
mod renderer;
mod scene;
mod shading;
mod simd;
mod solid;
mod stage;
mod stopwatch;
mod strip;
pub mod surface;
mod texel;
mod tiling;
mod view;
mod walk;

#[cfg(feature = "internals")]
pub use develop::tone;
pub use renderer::{Renderer, Stats};
pub use scene::*;
pub use simd::SimdLevel;
pub use stopwatch::Clock;
