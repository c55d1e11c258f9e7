//! What each surface of the hall is made of, as a function of the place on it.

mod arch;
mod ceiling;
mod finish;
mod floor;
pub mod glass;
mod pillar;
pub mod shapes;
pub mod wall;

pub use arch::Arch;
pub use finish::Finish;
pub use floor::INLAYS;
use glam::{Vec2, Vec3};

use theme::Theme;

use super::{Lighting, Quality};
use shapes::Spot;

/// The hall's surfaces, each cut down by symmetry to what lies in a sixth of one cell and laid flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chart {
    /// Of one of the [`INLAYS`]. A point is along the nearest side from the nearest corner, and away from it.
    Floor(usize),
    Ceiling,
    /// From the middle of the side, and up.
    Face,
    /// Down from the crown.
    Soffit,
    /// Round the shaft from the line that faces the eye, and up.
    Shaft,
    /// As for the face.
    Wall,
}

impl Chart {
    /// The place on the floor's chart, or the ceiling's, of some barycentric weights in any order.
    pub fn on_plane(weights: [f32; 3]) -> Vec2 {
        let [a, b, c] = weights;
        let least = a.min(b).min(c);
        let middle = a.min(b).max(a.max(b).min(c));
        Vec2::new(middle + 0.5 * least, 3.0 * shapes::INRADIUS * least)
    }
}

/// A theme's surfaces before any light has fallen on them.
pub struct Surfaces<'a> {
    pub theme: &'a Theme,
    pub lighting: Lighting,
    pub arch: Arch,
}

impl Surfaces<'_> {
    pub fn new(theme: &Theme, torch: bool, quality: Quality) -> Surfaces<'_> {
        Surfaces {
            theme,
            lighting: Lighting::new(theme, torch, quality),
            arch: Arch::new(theme.arch_outline()),
        }
    }

    pub fn finish(&self, chart: Chart, point: Vec2) -> Finish {
        let theme = self.theme;
        let lighting = &self.lighting;
        let finish = match chart {
            Chart::Floor(inlay) => floor::finish(theme, lighting, inlay, &Spot::new(point)),
            Chart::Ceiling => ceiling::finish(theme, lighting, &Spot::new(point)),
            Chart::Face => self.arch.face(theme, lighting, point),
            Chart::Soffit => self.arch.soffit(theme, lighting, point.x),
            Chart::Shaft => pillar::finish(theme, lighting, point),
            Chart::Wall => wall::finish(theme, lighting, point),
        };
        Finish { albedo: finish.albedo.clamp(Vec3::ZERO, Vec3::splat(Finish::WHITEST)), ..finish }
    }
}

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
    /// Fills a side with copies of itself, each the mirror image of the last.
    Tiled,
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
    pub(super) fn new(
        extent: Extent,
        density: [f32; 2],
        at: impl Fn(f32, f32) -> (Vec3, f32) + Send + Sync + 'a,
    ) -> Self {
        Artwork { extent, density, at: Box::new(at) }
    }
}
