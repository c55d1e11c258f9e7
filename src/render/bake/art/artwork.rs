//! An upright picture as a function of the place on it, before it is sampled into texels.

use glam::Vec3;

/// Where an upright picture stands. It is symmetric about `across = 0`.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub width: f32,
    pub bottom: f32,
    pub top: f32,
    pub mapping: Mapping,
}

/// How a picture lies in the hall, and what is beyond its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapping {
    /// Fills a side and meets its neighbours, so its outer column goes on for ever.
    Wall,
    /// Fills a side with copies of itself, each the mirror image of the last.
    Tiled,
    /// Lies on a side, and is clear beyond its width.
    Decal,
    /// Faces every ray, so is never foreshortened, and is clear beyond its width.
    Round,
}

pub struct Artwork<'a> {
    pub extent: Extent,
    /// The texels a unit that it needs, across and up.
    pub density: [f32; 2],
    /// The light and the opacity at `(across, height)`.
    pub at: Box<dyn Fn(f32, f32) -> (Vec3, f32) + Send + Sync + 'a>,
}

impl<'a> Artwork<'a> {
    pub fn new(
        extent: Extent,
        density: [f32; 2],
        at: impl Fn(f32, f32) -> (Vec3, f32) + Send + Sync + 'a,
    ) -> Self {
        Artwork { extent, density, at: Box::new(at) }
    }
}
