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
mod figures;
pub mod mesh;
mod model;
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
mod theme;
mod tiling;
mod tour;
mod view;
mod walk;

#[cfg(feature = "internals")]
pub use develop::tone;
pub use figures::{FLOATING_HEIGHT, KEY_TURN_RATE, ORB_RADIUS, key_colour};
pub use model::{Finish, Model, Part};
pub use renderer::{Renderer, Stats};
pub use scene::*;
pub use simd::SimdLevel;
pub use stopwatch::Clock;
pub use theme::{THEME_NAMES, Theme};
pub use tour::tour;
