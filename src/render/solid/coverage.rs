//! Anti-aliases a part's outline: from how far inside it a ray passes, to the share of the pixel that is covered.

use super::part::Solid;
use super::rays::PartHit;
use crate::simd::*;

pub struct Coverage {
    focal: f32,
    eye: f32,
    /// Pixels for a unit, at the part.
    pub scale: f32,
    /// A part thinner than a pixel covers only so much of one.
    pub fullest: f32,
}

impl Coverage {
    #[inline(always)]
    pub fn new(solid: &Solid, focal: f32, eye: f32, scale: f32) -> Coverage {
        Coverage { focal, eye, scale, fullest: at_most(solid.girth * scale, 1.0) }
    }

    /// That of the part.
    #[inline(always)]
    pub fn depth(&self) -> f32 {
        self.focal / self.scale
    }

    /// In pixels: coverage grows as this goes from 0 to 1.
    #[inline(always)]
    pub fn inside<S: Isa>(&self, hit: &PartHit<S>, slope: Floats<S>) -> Floats<S> {
        let within_outline = (hit.inside * self.focal).mul_add(hit.depth.inverse(), 0.5);
        // The floor is painted last, so a part that sinks into it must be cut off here.
        let above_floor = slope.mul_add(hit.depth, self.eye).mul_add(self.scale, 1.0);
        within_outline.at_most(above_floor)
    }
}
