//! A place on a pane, and the colours and outlines that the patterns share.

use glam::Vec3A;

use super::ink::{length, repeat};
use crate::simd::*;

pub const GOLD: Vec3A = Vec3A::new(1.1, 0.62, 0.14);
pub const SILVER: Vec3A = Vec3A::new(0.75, 0.92, 1.1);
pub const ENAMEL: Vec3A = Vec3A::new(0.012, 0.014, 0.03);
/// Where aim is taken.
pub const EYE_LEVEL: f32 = theme::EYE_HEIGHT;
/// Above the eye, so that it hides nothing that is aimed at.
pub const EMBLEM_HEIGHT: f32 = 1.17;
pub const COS_30: f32 = 0.866;

/// Eight rows of one column of a pane.
#[derive(Clone, Copy)]
pub struct PanePoint<S: Isa> {
    /// From the middle, with a sign.
    pub across: f32,
    pub height: Floats<S>,
    /// Changes with the angle and the distance from which it is seen.
    pub glance: f32,
}

impl<S: Isa> PanePoint<S> {
    /// For what is alike on both sides.
    #[inline(always)]
    pub(super) fn off_centre(self) -> Floats<S> {
        splat(self.height.simd, self.across.abs())
    }

    /// The signed distance to a round-headed frame, which fits under the arches.
    #[inline(always)]
    pub(super) fn to_frame(self) -> Floats<S> {
        const HALF_WIDTH: f32 = 0.405;
        const SPRING: f32 = 1.13;
        const SILL: f32 = 0.05;
        let to_head = length(self.off_centre(), (self.height - SPRING).at_least(0.0)) - HALF_WIDTH;
        to_head.at_least(-self.height + SILL)
    }

    /// From 0 to 1, in slanting bands: a broad one, with a fine one beside it.
    #[inline(always)]
    pub(super) fn streaks(self) -> Floats<S> {
        const SLANT: f32 = 0.55;
        const PERIOD: f32 = 0.8;
        const BROAD_SHARPNESS: f32 = 9.0;
        const FINE_SHARPNESS: f32 = 30.0;
        const FINE_OFFSET: f32 = 0.17;
        const FINE_LIGHT: f32 = 0.6;
        let place = self.height.mul_add(SLANT, self.across + self.glance);
        let broad = repeat(place, PERIOD).abs().mul_add(-BROAD_SHARPNESS, 1.0).at_least(0.0);
        let fine = repeat(place + FINE_OFFSET, PERIOD).abs().mul_add(-FINE_SHARPNESS, 1.0).at_least(0.0);
        broad.mul_add(broad, fine * FINE_LIGHT)
    }
}
