//! The shader, embedded. It is a crate so that a package of the game can hold it.

/// Stretches the finished frame over the window.
pub const PRESENT: &str = include_str!("present.wgsl");
