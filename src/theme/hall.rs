//! The geometry of the hall, which every painter, tracer and exporter takes from here.

use super::{ArchOutline, Moulding, Theme};
use crate::model::Part;

pub const EYE_HEIGHT: f32 = 0.95;
pub const CEILING_HEIGHT: f32 = 1.9;
/// No theme's pillar, base and capital included, is wider than this radius.
pub const PILLAR_REACH: f32 = 0.08;

impl Theme {
    pub fn arch_outline(&self) -> ArchOutline {
        ArchOutline { shape: self.arch.shape, spring: self.arch.spring.0, crown: self.arch.crown.0 }
    }

    pub fn shaft_radius(&self) -> f32 {
        self.pillar.radius.0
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
