//! Views that explain a frame, and the plain tracer that checks it.

pub mod probe;
mod probe_ray;
pub mod reference;
mod reference_parts;
mod reference_rays;
