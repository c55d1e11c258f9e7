//! [`Isa`] for NEON.

use std::arch::aarch64::*;

use bytemuck::cast;
use fearless_simd::{Neon, i16x16, i16x32, u16x32, u32x8};

use super::*;

impl Isa for Neon {
    /// It has thirty-two registers.
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        let first: int16x8x2_t = a.into();
        let second: int16x8x2_t = b.into();
        // SAFETY: the vectors prove NEON.
        unsafe { int16x8x2_t(vqrdmulhq_s16(first.0, second.0), vqrdmulhq_s16(first.1, second.1)) }
            .simd_into(a.simd)
    }

    #[inline(always)]
    fn average(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        let [first, second]: [[uint16x8_t; 4]; 2] = cast([a.to_array(), b.to_array()]);
        // SAFETY: the vectors prove NEON.
        u16x32::load_array(
            a.simd,
            cast(unrolled!(i in 0 1 2 3 => unsafe { vrhaddq_u16(first[i], second[i]) })),
        )
    }

    #[inline(always)]
    fn spread_fourth(pixels: i16x32<Self>) -> i16x32<Self> {
        const FOURTH: [u8; 16] = [6, 7, 6, 7, 6, 7, 6, 7, 14, 15, 14, 15, 14, 15, 14, 15];
        pixels.swizzle_dyn_within_blocks(cast::<_, [u8; 64]>([FOURTH; 4]))
    }

    #[inline(always)]
    fn interleave_channels(channels: [Floats<Self>; 4]) -> i16x32<Self> {
        // SAFETY: the vectors prove NEON.
        let pixels = unsafe {
            let [red, green, blue, fourth] = unrolled!(c in 0 1 2 3 => {
                let [low, high]: [float32x4_t; 2] = cast(channels[c].to_array());
                vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(low)), vcvtnq_s32_f32(high))
            });
            let near: [int32x4_t; 2] = cast([vzip1q_s16(red, green), vzip1q_s16(blue, fourth)]);
            let far: [int32x4_t; 2] = cast([vzip2q_s16(red, green), vzip2q_s16(blue, fourth)]);
            [
                vzip1q_s32(near[0], near[1]),
                vzip2q_s32(near[0], near[1]),
                vzip1q_s32(far[0], far[1]),
                vzip2q_s32(far[0], far[1]),
            ]
        };
        i16x32::load_array(channels[0].simd, cast(pixels))
    }

    /// A table lookup takes four rows' texels from the nine that a block can reach.
    #[inline(always)]
    fn filter_column(texels: &TexelWindow, _: i32, _: i32, rows: Ints<Self>) -> Pixels<Self> {
        /// Of each row's word: the bytes that hold its texel's place, and its weight.
        const THIRD_BYTES: [u8; 16] = [2, 2, 2, 2, 6, 6, 6, 6, 10, 10, 10, 10, 14, 14, 14, 14];
        const SECOND_BYTES: [u8; 16] = [1, 1, 1, 1, 5, 5, 5, 5, 9, 9, 9, 9, 13, 13, 13, 13];
        const CHANNELS: [u8; 16] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
        let halves: [uint32x4_t; 2] = cast(rows.to_array());
        let window = |first: usize| {
            let [low, high]: [uint8x16_t; 2] =
                cast(*texels[first..].first_chunk::<LANES>().expect("nine texels"));
            uint8x16x2_t(low, high)
        };
        // SAFETY: the vector proves NEON.
        let quarters = unrolled!(half in 0 1 => unsafe {
            // This brings the whole part to the third byte, as a count of bytes.
            let places = vreinterpretq_u8_u32(vshlq_n_u32::<3>(halves[half]));
            let places = vbslq_u8(vdupq_n_u8(3), cast(CHANNELS), vqtbl1q_u8(places, cast(THIRD_BYTES)));
            let upper = vqtbl2q_u8(window(0), places);
            let lower = vqtbl2q_u8(window(1), places);
            let full = vdupq_n_u8(FILTER_WEIGHT as u8);
            let of_lower = vandq_u8(vqtbl1q_u8(cast(halves[half]), cast(SECOND_BYTES)), full);
            let of_upper = veorq_u8(of_lower, full);
            let near = vmull_u8(vget_low_u8(upper), vget_low_u8(of_upper));
            [
                vmlal_u8(near, vget_low_u8(lower), vget_low_u8(of_lower)),
                vmlal_high_u8(vmull_high_u8(upper, of_upper), lower, of_lower),
            ]
        });
        Pixels::load(rows.simd, &cast(quarters))
    }

    /// Each quarter is turned by swapping words, and then pairs of words.
    #[inline(always)]
    fn transpose(lines: [u32x8<Self>; LANES]) -> [u32x8<Self>; LANES] {
        let halves: [[uint32x4_t; 2]; LANES] = unrolled!(i in 0 1 2 3 4 5 6 7 => cast(lines[i].to_array()));
        // SAFETY: the vectors prove NEON.
        let quarters = unrolled!(half in 0 1 => unrolled!(group in 0 1 => unsafe {
            let [a, b, c, d] = unrolled!(i in 0 1 2 3 => halves[4 * group + i][half]);
            let pairs: [uint64x2_t; 4] = cast([vtrn1q_u32(a, b), vtrn2q_u32(a, b), vtrn1q_u32(c, d), vtrn2q_u32(c, d)]);
            [
                vtrn1q_u64(pairs[0], pairs[2]),
                vtrn1q_u64(pairs[1], pairs[3]),
                vtrn2q_u64(pairs[0], pairs[2]),
                vtrn2q_u64(pairs[1], pairs[3]),
            ]
        }));
        unrolled!(row in 0 1 2 3 4 5 6 7 => {
            u32x8::load_array(lines[0].simd, cast([quarters[row / 4][0][row % 4], quarters[row / 4][1][row % 4]]))
        })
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

    /// The estimate has only eight bits, so it takes one step of Newton's method.
    #[inline(always)]
    fn inverse_sqrt(value: Floats<Self>) -> Floats<Self> {
        let halves: [float32x4_t; 2] = cast(value.to_array());
        // SAFETY: the vector proves NEON.
        let refined = unrolled!(i in 0 1 => unsafe {
            let estimate = vrsqrteq_f32(halves[i]);
            vmulq_f32(estimate, vrsqrtsq_f32(halves[i], vmulq_f32(estimate, estimate)))
        });
        Floats::load_array(value.simd, cast(refined))
    }

    #[inline(always)]
    fn inverse(value: Floats<Self>) -> Floats<Self> {
        let halves: [float32x4_t; 2] = cast(value.to_array());
        // SAFETY: the vector proves NEON.
        let refined = unrolled!(i in 0 1 => unsafe {
            let estimate = vrecpeq_f32(halves[i]);
            vmulq_f32(estimate, vrecpsq_f32(halves[i], estimate))
        });
        Floats::load_array(value.simd, cast(refined))
    }
}
