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

const WEIGHT_BITS: u32 = FILTER_WEIGHT.count_ones();
const FULL_WEIGHTS: u64 = FILTER_WEIGHT as u64 * 0x0001_0001_0001_0001;
static FULL_WEIGHT: v128 = u64x2(FULL_WEIGHTS, FULL_WEIGHTS);

/// One load, where an engine would spend three instructions on a constant.
#[inline(always)]
fn from_memory(constant: &'static v128) -> v128 {
    // SAFETY: a reference is valid to read.
    unsafe { std::ptr::read_volatile(constant) }
}

impl Isa for WasmSimd128 {
    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        // The two differ only for -1 times -1, but on x86 the one that saturates takes four instructions.
        #[cfg(target_feature = "relaxed-simd")]
        let multiply = i16x8_relaxed_q15mulr;
        #[cfg(not(target_feature = "relaxed-simd"))]
        let multiply = i16x8_q15mulr_sat;
        each_register!(multiply, 2, a, b)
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
        // Engines build a constant anew at each use, and an unusual shuffle needs one. So there are none here.
        let weights = unrolled!(i in 0 1 => {
            let rows = cast::<_, [v128; 2]>(rows.to_array())[i];
            let weight = u32x4_shr(i32x4_shl(rows, u32::BITS - ROW_BITS), u32::BITS - WEIGHT_BITS);
            v128_or(weight, i32x4_shl(weight, u16::BITS))
        });
        let quarters = unrolled!(i in 0 1 2 3 => {
            // Each of two rows has its upper texel and then its lower one.
            let [near, far] = unrolled!(row in 0 1 => {
                let upper = ((first + (2 * i + row) as i32 * step) >> ROW_BITS) as usize % LANES;
                u16x8_extend_low_u8x16(u64x2(cast([texels[upper], texels[upper + 1]]), 0))
            });
            let upper = u64x2_shuffle::<0, 2>(near, far);
            let lower = u64x2_shuffle::<1, 3>(near, far);
            let weight = match i % 2 {
                0 => i32x4_shuffle::<0, 0, 1, 1>(weights[i / 2], weights[i / 2]),
                _ => i32x4_shuffle::<2, 2, 3, 3>(weights[i / 2], weights[i / 2]),
            };
            i16x8_add(i16x8_mul(upper, from_memory(&FULL_WEIGHT)), i16x8_mul(i16x8_sub(lower, upper), weight))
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
