//! Views that explain a frame, and the plain tracer that checks it.

#[cfg(feature = "internals")]
pub mod reference;
pub mod surface;
