//! Views that explain a frame, and the plain tracer that checks it.

pub mod probe;
#[cfg(feature = "internals")]
pub mod reference;
pub mod surface;
