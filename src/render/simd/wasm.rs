//! [`Isa`] for WebAssembly's 128-bit SIMD.

use std::arch::wasm32::*;

use bytemuck::cast;
use fearless_simd::{WasmSimd128, i16x16, i16x32, u8x32, u16x32};

use super::*;

/// Applies an intrinsic to each of the `$count` pairs of registers that make up two vectors.
macro_rules! each_register {
    ($intrinsic:expr, $count:literal, $a:ident, $b:ident) => {{
        let mut result: [v128; $count] = cast($a.to_array());
        let other: [v128; $count] = cast($b.to_array());
        for index in 0..$count {
            result[index] = $intrinsic(result[index], other[index]);
        }
        SimdBase::load_array($a.simd, cast(result))
    }};
}

impl Isa for WasmSimd128 {
    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        each_register!(i16x8_q15mulr_sat, 2, a, b)
    }

    #[inline(always)]
    fn average(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        each_register!(u16x8_avgr, 4, a, b)
    }

    #[inline(always)]
    fn spread_fourth(pixels: i16x32<Self>) -> i16x32<Self> {
        each_register!(i16x8_shuffle::<3, 3, 3, 3, 7, 7, 7, 7>, 4, pixels, pixels)
    }

    #[inline(always)]
    fn narrow(channels: u16x32<Self>) -> u8x32<Self> {
        let [a, b, c, d]: [v128; 4] = cast(channels.to_array());
        u8x32::load_array(channels.simd, cast([u8x16_narrow_i16x8(a, b), u8x16_narrow_i16x8(c, d)]))
    }

    #[inline(always)]
    fn filter_column(texels: &TexelWindow, first: i32, step: i32, rows: Ints<Self>) -> Pixels<Self> {
        let weights: [v128; 2] = cast(((rows >> 8) & i32::from(FILTER_WEIGHT)).to_array());
        // Each row's two texels, widened: the upper in the low half, and the lower in the high.
        let pairs = unrolled!(row in 0 1 2 3 4 5 6 7 => {
            let upper = ((first + row as i32 * step) >> ROW_BITS) as usize % LANES;
            u16x8_extend_low_u8x16(u64x2(cast([texels[upper], texels[upper + 1]]), 0))
        });
        let quarters = unrolled!(i in 0 1 2 3 => {
            let upper = u64x2_shuffle::<0, 2>(pairs[2 * i], pairs[2 * i + 1]);
            let lower = u64x2_shuffle::<1, 3>(pairs[2 * i], pairs[2 * i + 1]);
            let weight = match i % 2 {
                0 => i16x8_shuffle::<0, 0, 0, 0, 2, 2, 2, 2>(weights[i / 2], weights[i / 2]),
                _ => i16x8_shuffle::<4, 4, 4, 4, 6, 6, 6, 6>(weights[i / 2], weights[i / 2]),
            };
            i16x8_add(i16x8_mul(upper, i16x8_splat(FILTER_WEIGHT)), i16x8_mul(i16x8_sub(lower, upper), weight))
        });
        Pixels::load(rows.simd, &cast(quarters))
    }

    // The "pseudo" forms are one instruction, and keep their first argument when the second is NaN.
    #[inline(always)]
    fn greater(value: Floats<Self>, bound: Floats<Self>) -> Floats<Self> {
        each_register!(f32x4_pmax, 2, bound, value)
    }

    #[inline(always)]
    fn lesser(value: Floats<Self>, bound: Floats<Self>) -> Floats<Self> {
        each_register!(f32x4_pmin, 2, bound, value)
    }

    /// The conversion saturates, slowly. Adding 2²³ leaves a whole number in the low bits.
    #[inline(always)]
    fn truncate_small(value: Floats<Self>) -> Ints<Self> {
        const FRACTION_BITS: u32 = 23;
        let shifted = value.trunc() + (1 << FRACTION_BITS) as f32;
        shifted.bitcast::<Ints<Self>>() & ((1 << FRACTION_BITS) - 1)
    }
}
