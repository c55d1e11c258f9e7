//! The geometry of the hall, which every painter, tracer and exporter takes from here.

use model::Part;

use crate::{ArchOutline, Moulding, Theme};

pub const EYE_HEIGHT: f32 = 0.95;
pub const CEILING_HEIGHT: f32 = 1.9;
/// No theme's pillar, base and capital included, is wider than this radius.
pub const PILLAR_REACH: f32 = 0.08;

/// The spotlight over the middle of each cell: a small disc at the top of a black shaft in the ceiling.
pub mod downlight {
    pub const SOURCE_RADIUS: f32 = 0.011;
    pub const SHAFT_RADIUS: f32 = 0.024;
    pub const SHAFT_DEPTH: f32 = 0.25;
    /// From the source to the floor.
    pub const THROW: f32 = super::CEILING_HEIGHT + SHAFT_DEPTH;

    /// The share of the source that a point of the floor sees, at a distance from the middle of its cell.
    pub fn share_seen(from_centre: f32) -> f32 {
        // The source's disc and the shaft's mouth, as that point sees them on the plane of the ceiling.
        let source = SOURCE_RADIUS * super::CEILING_HEIGHT / THROW;
        let mouth = SHAFT_RADIUS;
        let apart = (from_centre * SHAFT_DEPTH / THROW).clamp(mouth - source, mouth + source);
        let lens = |own: f32, other: f32| {
            let half_angle =
                ((apart * apart + own * own - other * other) / (2.0 * apart * own)).clamp(-1.0, 1.0).acos();
            own * own * (half_angle - (2.0 * half_angle).sin() / 2.0)
        };
        (lens(source, mouth) + lens(mouth, source)) / (std::f32::consts::PI * source * source)
    }
}

impl Theme {
    /// Whether the hall has arches and a ceiling, and not lanterns in the open dark.
    #[inline]
    pub fn has_arches(&self) -> bool {
        self.lanterns.is_none()
    }

    pub fn arch_outline(&self) -> ArchOutline {
        ArchOutline { shape: self.arch.shape, spring: self.arch.spring.0, crown: self.arch.crown.0 }
    }

    /// How far an arch stands out on each side of its mirror: enough for six of them to cover a shaft.
    pub fn arch_depth(&self) -> f32 {
        self.arch.thickness.0.max(self.shaft_radius()) / 2.0
    }

    pub fn shaft_radius(&self) -> f32 {
        self.pillar.radius.0
    }

    /// The height above which the arches hide a shaft.
    pub fn shaft_top(&self) -> f32 {
        if !self.has_arches() {
            return CEILING_HEIGHT;
        }
        self.arch_outline().smooth_edge(0.5 - self.shaft_radius())
    }

    /// The radius of the widest moulding, or of the shaft.
    pub fn pillar_radius(&self) -> f32 {
        let mouldings = self.pillar.base.iter().chain(&self.pillar.capital);
        mouldings
            .flat_map(|moulding| moulding.radii)
            .fold(self.shaft_radius(), |widest, radius| widest.max(radius.0))
    }

    /// The base and the capital of a pillar that stands on the origin.
    pub fn trim(&self) -> [Vec<Part>; 2] {
        [&self.pillar.base, &self.pillar.capital]
            .map(|mouldings| mouldings.iter().map(Moulding::part).collect())
    }
}
