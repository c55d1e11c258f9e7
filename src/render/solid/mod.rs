//! The parts of a model as rays meet them, and as they take the light.
//!
//! This lies below the stages, since three of them need it: `bake` draws impostors of bases and capitals,
//! `prepare` readies each frame's objects, and `shade` paints them.

mod canopy;
mod capsule;
mod capsule_rays;
mod convex;
pub mod convex_rays;
mod coverage;
mod crowding;
mod environment;
mod fragments;
mod glow;
mod hull;
mod material;
mod occluder;
mod part;
mod rays;
mod store;
pub mod substance;
mod waves;

pub use capsule_rays::{AxialHit, CapsuleRays};
pub use coverage::Coverage;
pub use environment::{Compass, Environment, EnvironmentLevel};
pub use fragments::{Fragments, HIDDEN, OPEN};
pub use hull::Bounds;
pub use material::{ShadingAngles, Standing};
pub use occluder::Shelter;
pub use part::{Geometry, Solid};
pub use rays::{Axes, ColumnRays, PartHit};
pub use store::{PLASMA_RATE, PartBounds, PreparedModel, SHADOW_REACH, Solids};
pub use substance::CREASES_FROM;
