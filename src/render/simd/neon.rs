//! [`Isa`] for NEON.

use std::arch::aarch64::*;

use bytemuck::cast;
use fearless_simd::{Neon, i16x16, i16x32};

use super::*;

impl Isa for Neon {
    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        let first: int16x8x2_t = a.into();
        let second: int16x8x2_t = b.into();
        // SAFETY: the vectors prove NEON.
        unsafe { int16x8x2_t(vqrdmulhq_s16(first.0, second.0), vqrdmulhq_s16(first.1, second.1)) }
            .simd_into(a.simd)
    }

    #[inline(always)]
    fn spread_fourth(pixels: i16x32<Self>) -> i16x32<Self> {
        const FOURTH: [u8; 16] = [6, 7, 6, 7, 6, 7, 6, 7, 14, 15, 14, 15, 14, 15, 14, 15];
        pixels.swizzle_dyn_within_blocks(cast::<_, [u8; 64]>([FOURTH; 4]))
    }

    // These give the bound for NaN, as x86 does, and cost no more.
    #[inline(always)]
    fn greater(value: Floats<Self>, bound: Floats<Self>) -> Floats<Self> {
        value.max_precise(bound)
    }

    #[inline(always)]
    fn lesser(value: Floats<Self>, bound: Floats<Self>) -> Floats<Self> {
        value.min_precise(bound)
    }
}
