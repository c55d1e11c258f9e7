//! Glass and mist, which are seen through.

use super::look::Look;
use super::patch::{PatternSpace, bearing};
use crate::simd::*;
use crate::solid::waves::wave;

/// A thin wall, which is denser and brighter where it is seen edge on.
#[inline(always)]
pub fn glass<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>) {
    const OPACITY: f32 = 0.4;
    const OPACITY_AT_EDGE: f32 = 0.6;
    const GLOW: f32 = 0.4;
    const GLOW_AT_EDGE: f32 = 0.9;
    let edge = splat(surface.facing.simd, 1.0) - surface.facing;
    look.opacity = (edge * edge).mul_add(OPACITY_AT_EDGE, OPACITY);
    look.glow = edge.mul_add(GLOW_AT_EDGE, GLOW);
}

/// Wisps that sway as they run up the part. It is densest just inside a soft outline.
#[inline(always)]
pub fn mist<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>, phase: f32) {
    const SWAYS_A_UNIT: f32 = 2.2;
    /// A whole number, so that the pattern joins up when the phase comes round.
    const SWAYS_A_PHASE: f32 = 6.0;
    const SWAY: f32 = 0.5;
    const WISPS_A_QUARTER: f32 = 2.5;
    const BETWEEN_WISPS: f32 = 0.7;
    const IN_A_WISP: f32 = 0.4;
    const OUTLINE_SHARPNESS: f32 = 3.5;
    const HOLLOWNESS: f32 = 0.55;
    const GLOW_AT_EDGE: f32 = 1.3;
    const DIMMER_FACING: f32 = 0.8;
    let facing = surface.facing;
    let sway = wave(surface.local[2].mul_add(SWAYS_A_UNIT, SWAYS_A_PHASE * phase));
    let wisps = wave(bearing(surface.local).mul_add(WISPS_A_QUARTER, sway * SWAY));
    let body = (facing * OUTLINE_SHARPNESS).at_most(1.0) * facing.mul_add(-HOLLOWNESS, 1.0);
    look.opacity = body * wisps.mul_add(IN_A_WISP, BETWEEN_WISPS);
    look.glow = facing.mul_add(-DIMMER_FACING, GLOW_AT_EDGE);
}
