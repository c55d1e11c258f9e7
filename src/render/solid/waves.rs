//! Cheap stand-ins for a Gaussian and a cosine, from which the materials' patterns are built.

use crate::simd::*;

/// 1 at zero, and 0 from 1 away.
#[inline(always)]
pub fn hump<S: Isa>(x: Floats<S>) -> Floats<S> {
    (-x).mul_add(x, 1.0).at_least(0.0)
}

/// A smooth wave from 0 to 1 with a period of 1.
#[inline(always)]
pub fn wave<S: Isa>(turns: Floats<S>) -> Floats<S> {
    let ramp = zigzag(turns);
    ramp * ramp * ramp.mul_add(-2.0, 3.0)
}

/// 1 at whole numbers and 0 half way between them.
#[inline(always)]
pub fn zigzag<S: Isa>(turns: Floats<S>) -> Floats<S> {
    (turns - turns.floor()).mul_add(2.0, -1.0).abs()
}

/// 1 on a wandering line over the unit sphere, and near 0 away from it.
///
/// Three plane waves, each bent by the one before, bend a fourth; the line is where that is half way up.
/// The numbers are arbitrary directions and amounts of bending.
#[inline(always)]
pub fn vein<S: Isa>([x, y, z]: [Floats<S>; 3], phase: f32, sharpness: f32) -> Floats<S> {
    let first = wave(x.mul_add(0.5, y.mul_add(0.3, z.mul_add(0.2, phase))));
    let second = wave(first.mul_add(0.25, y.mul_add(0.55, z.mul_add(-0.45, -phase))));
    let third = wave(second.mul_add(0.3, z.mul_add(0.5, x.mul_add(-0.4, 2.0 * phase))));
    let fourth = wave((first + third).mul_add(0.45, second.mul_add(-0.3, x.mul_add(0.35, phase))));
    let from_line = fourth - 0.5;
    (from_line * from_line).mul_add(sharpness, 1.0).inverse()
}
