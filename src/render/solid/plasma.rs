//! Plasma: a hot core in a glass ball, with veins of light drifting over its walls.

use super::waves::wave;
use crate::simd::*;

/// The width in pixels below which its detail starts to blur, so that it does not sparkle.
const SHARP_FROM: f32 = 130.0;
/// What veins and rim add up to when they are too fine to see.
const BLURRED_DETAIL: f32 = 0.11;

/// How brightly a ball glows along eight unit rays that meet it where its normal is `near`.
#[inline(always)]
pub fn glow<S: Isa>(near: [Floats<S>; 3], ray: [Floats<S>; 3], phase: f32, width: f32) -> Floats<S> {
    let simd = ray[0].simd;
    let detail = at_most(width / SHARP_FROM, 1.0);
    let facing = near[0].mul_add(ray[0], near[1].mul_add(ray[1], near[2] * ray[2])).abs().at_most(1.0);
    let far = unrolled!(i in 0 1 2 => (facing + facing).mul_add(ray[i], near[i]));

    // Over the disc, the core's mean is the same however tight it is.
    let tightness = 14.0 * at_most(3.0 * detail, 1.0);
    let falloff = (facing * facing).mul_add(-tightness, 1.0 + tightness).approximate_recip();
    let core = falloff * falloff * (0.26 * (1.0 + tightness));
    let edge = splat(simd, 1.0) - facing;
    let sharpness = 200.0 * detail;
    let veins = vein(far, phase, sharpness).mul_add(0.35, vein(near, phase, sharpness));
    let fine = veins.mul_add((facing * facing).mul_add(0.36, 0.12), edge * edge * edge * 0.7);
    fine.mul_add(detail, core + (0.008 + BLURRED_DETAIL * (1.0 - detail)))
}

/// 1 on a wandering line over the unit sphere, and near 0 away from it.
#[inline(always)]
pub fn vein<S: Isa>([x, y, z]: [Floats<S>; 3], phase: f32, sharpness: f32) -> Floats<S> {
    let first = wave(x.mul_add(0.5, y.mul_add(0.3, z.mul_add(0.2, phase))));
    let second = wave(first.mul_add(0.25, y.mul_add(0.55, z.mul_add(-0.45, -phase))));
    let third = wave(second.mul_add(0.3, z.mul_add(0.5, x.mul_add(-0.4, 2.0 * phase))));
    let lateral = wave((first + third).mul_add(0.45, second.mul_add(-0.3, x.mul_add(0.35, phase)))) - 0.5;
    (lateral * lateral).mul_add(sharpness, 1.0).approximate_recip()
}
