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
