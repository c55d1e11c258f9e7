//! Plasma: a hot core in a glass ball, with veins of light drifting over its walls.

use crate::simd::*;
use crate::solid::rays::{Vector, dot};
use crate::solid::waves::vein;

/// The width in pixels below which its detail starts to blur, so that it does not sparkle.
const SHARP_FROM: f32 = 130.0;
/// What veins and rim add up to when they are too fine to see.
const BLURRED_DETAIL: f32 = 0.11;
/// The glow of the glass between the veins.
const FAINTEST: f32 = 0.008;
const VEIN_SHARPNESS: f32 = 200.0;
/// The veins on the far wall, beside those on the near one.
const FAR_VEINS: f32 = 0.35;
/// A vein's light at the outline, and what facing the eye adds.
const VEIN_AT_EDGE: f32 = 0.12;
const VEIN_FACING: f32 = 0.36;
const RIM: f32 = 0.7;

/// How brightly a ball glows along eight unit rays that meet it where its normal is `near`.
#[inline(always)]
pub fn glow<S: Isa>(near: Vector<S>, ray: Vector<S>, phase: f32, width: f32) -> Floats<S> {
    let detail = at_most(width / SHARP_FROM, 1.0);
    let facing = dot(near, ray).abs().at_most(1.0);
    // The normal where the rays leave the ball.
    let far = unrolled!(i in 0 1 2 => (facing + facing).mul_add(ray[i], near[i]));
    let sharpness = VEIN_SHARPNESS * detail;
    let veins = vein(far, phase, sharpness).mul_add(FAR_VEINS, vein(near, phase, sharpness));
    let edge = splat(facing.simd, 1.0) - facing;
    let fine = veins.mul_add((facing * facing).mul_add(VEIN_FACING, VEIN_AT_EDGE), edge * edge * edge * RIM);
    fine.mul_add(detail, core(facing, detail) + (FAINTEST + BLURRED_DETAIL * (1.0 - detail)))
}

/// Over the disc, the core's mean is the same however tight it is.
#[inline(always)]
fn core<S: Isa>(facing: Floats<S>, detail: f32) -> Floats<S> {
    const MEAN: f32 = 0.26;
    const TIGHTEST: f32 = 14.0;
    /// The core is larger than the veins, and stays sharp until the ball is this many times smaller.
    const SHARP_LONGER: f32 = 3.0;
    let tightness = TIGHTEST * at_most(SHARP_LONGER * detail, 1.0);
    let falloff = (facing * facing).mul_add(-tightness, 1.0 + tightness).inverse();
    falloff * falloff * (MEAN * (1.0 + tightness))
}
