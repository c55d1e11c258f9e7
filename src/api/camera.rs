//! Where a picture is taken from.

/// A camera at eye height. A cell's side is 1 long.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// How far east it stands.
    pub x: f64,
    /// How far north it stands.
    pub y: f64,
    /// Degrees counter-clockwise from east.
    pub heading: f64,
    /// Degrees above the level, from -30 to 30. It moves the horizon, so uprights stay upright.
    pub pitch: f64,
    /// The horizontal field of view, from 20 to 150 degrees.
    pub fov: f64,
    /// The most reflections on a sight line, up to 4,096.
    pub depth: u32,
}

impl Camera {
    /// A level camera with a field of view of 90° and a depth of 12.
    pub fn new(x: f64, y: f64, heading: f64) -> Camera {
        Camera { x, y, heading, pitch: 0.0, fov: render::DEFAULT_FOV, depth: render::DEFAULT_DEPTH }
    }
}
