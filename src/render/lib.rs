//! The portal renderer. It reads a scene, fills a frame and returns statistics.
//!
//! A frame goes through these stages. Each is a folder, and imports only from those above it:
//!
//! | stage | makes | how often |
//! |---|---|---|
//! | `bake` | a theme's textures, with their light | once a theme |
//! | `prepare` | objects and light by cell, and each layer's rows | once a frame |
//! | `walk` | the events that each packet of eight columns sees | for each strip |
//! | `shade` | their light, front to back | for each packet |
//! | `post` | bloom, the tone curve, the frame's pixels | for each packet |
//!
//! Below them lie `simd`, `solid` (rays against the parts of a model) and a few small files of shared types.
//! Above them, `still` spares the work of a camera at rest, `surface` names pixels in place of shading them,
//! `worker` takes a strip through the stages, and `renderer` plans a frame. `debug` holds the laboratory's
//! probe and the reference tracer. `tests/optics/stages.rs` holds the imports to this order.

mod bake;
mod debug;
mod district;
mod doorway;
mod frame;
mod lighting;
pub mod noise;
mod pane;
mod post;
mod prepare;
mod renderer;
mod scene;
mod schedule;
mod seen;
mod shade;
mod simd;
mod solid;
mod stats;
mod still;
pub mod surface;
pub mod tour;
mod view;
mod walk;
mod worker;

pub use bake::art::{Chart, Surfaces};
pub use bake::{BakePolicy, StandIn};
pub use debug::{probe, reference};
pub use district::{Districts, INLAYS, Styles};
pub use doorway::Doorway;
pub use frame::Frame;
pub use lighting::{Quality, mirror_colour};
pub use pane::{Pane, tint_light};
pub use post::tone;
pub use renderer::{BAND_STEP, Renderer};
pub use scene::*;
pub use seen::Seen;
pub use simd::SimdLevel;
pub use stats::{Clock, Stats};
pub use still::REFINED_AFTER;
