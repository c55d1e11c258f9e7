//! What each surface of the hall looks like, as a function of the place on it, with its light included.

pub mod arch;
pub mod ceiling;
pub mod floor;
pub mod glass;
pub mod pillar;
mod shapes;

use glam::Vec3;

use super::Lighting;

/// Where an upright picture stands. It is symmetric about `across = 0`.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub width: f32,
    pub bottom: f32,
    pub top: f32,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Fills a side and meets its neighbours, so its outer column goes on for ever.
    Wall,
    /// Lies on a side, and is clear beyond its width.
    Decal,
    /// Faces every ray, so is never foreshortened, and is clear beyond its width.
    Round,
}

/// An upright picture.
pub struct Artwork<'a> {
    pub extent: Extent,
    /// The texels a unit that it needs, across and up.
    pub density: [f32; 2],
    /// The light and the opacity at `(across, height)`.
    pub at: Box<dyn Fn(f32, f32) -> (Vec3, f32) + Send + Sync + 'a>,
}

impl<'a> Artwork<'a> {
    fn new(
        extent: Extent,
        density: [f32; 2],
        at: impl Fn(f32, f32) -> (Vec3, f32) + Send + Sync + 'a,
    ) -> Self {
        Artwork { extent, density, at: Box::new(at) }
    }
}
