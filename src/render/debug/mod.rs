//! Views that explain a frame, and the plain tracer that checks it.

pub mod probe;
#[cfg(feature = "internals")]
pub mod reference;
#[cfg(feature = "internals")]
mod reference_parts;
pub mod surface;
