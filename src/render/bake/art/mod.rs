//! What each surface of the hall is made of, as a function of the place on it.

mod arch;
mod artwork;
mod ceiling;
mod distance_field;
mod finish;
mod floor;
pub mod glass;
pub mod paper;
mod pillar;
pub mod shapes;
pub mod wall;

use glam::{Vec2, Vec3};

use theme::Theme;

use crate::lighting::{Lighting, Quality};
use shapes::PlanePoint;

pub use arch::Arch;
pub use artwork::{Artwork, Extent, Mapping};
pub use finish::Finish;

/// The hall's surfaces, each cut down by symmetry to what lies in a sixth of one cell and laid flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chart {
    /// Of one inlay. A point is along the nearest side from the nearest corner, and away from it.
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
        let cell_height = 3.0 * shapes::INRADIUS;
        Vec2::new(middle + 0.5 * least, cell_height * least)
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
            Chart::Floor(inlay) => floor::finish(theme, lighting, inlay, &PlanePoint::new(point)),
            Chart::Ceiling => ceiling::finish(theme, lighting, &PlanePoint::new(point)),
            Chart::Face => self.arch.face(theme, lighting, point),
            Chart::Soffit => self.arch.soffit(theme, lighting, point.x),
            Chart::Shaft => pillar::finish(theme, lighting, point),
            Chart::Wall => wall::finish(theme, lighting, point),
        };
        // An albedo of 1 or more would keep a path of light going for ever.
        Finish { albedo: finish.albedo.clamp(Vec3::ZERO, Vec3::splat(Finish::WHITEST)), ..finish }
    }
}
