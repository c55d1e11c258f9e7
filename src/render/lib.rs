//! The portal renderer. It reads a scene, fills a frame and returns statistics.
//!
//! Each folder is a stage, and they come in this order:
//!
//! | stage | makes | how often |
//! |---|---|---|
//! | `bake` | a theme's textures, with their light | once a theme |
//! | `prepare` | objects and light by cell, and each layer's rows | once a frame |
//! | `walk` | the events that each packet of eight columns sees | for each strip |
//! | `shade` | their light, front to back | for each packet |
//! | `post` | bloom, the tone curve, the frame's pixels | for each packet |
//!
//! `renderer` plans a frame, and `worker` takes a strip through the stages. `still` spares the work of a
//! camera at rest, and `debug` holds the surface pass, the probe and the reference tracer.

mod bake;
mod debug;
mod district;
mod frame;
pub mod noise;
mod pane;
mod post;
mod prepare;
mod renderer;
mod scene;
mod schedule;
mod shade;
mod simd;
mod stats;
mod still;
pub mod tour;
mod view;
mod walk;
mod worker;

pub use bake::StandIn;
pub use debug::reference;
pub use debug::{probe, surface};
pub use frame::Frame;
pub use pane::{Pane, tint_light};
pub use post::tone;
pub use renderer::{BAND_STEP, Renderer};
pub use scene::*;
pub use simd::SimdLevel;
pub use stats::{Clock, Stats};
pub use still::REFINED_AFTER;
pub use {
    bake::Quality,
    bake::art::{Chart, INLAYS, Surfaces},
    district::{Districts, Styles},
    prepare::mirror_colour,
};
