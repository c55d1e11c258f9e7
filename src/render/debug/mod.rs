//! Views that explain a frame, and the plain tracer that checks it.

pub mod probe;
pub mod reference;
mod reference_parts;
