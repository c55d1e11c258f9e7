//! The operations that portable SIMD lacks. Each is defined here, and an instruction set may replace
//! it by something faster. The integer ones give the same bits everywhere.

use fearless_simd::{Fallback, i16x16, i16x32, u8x32, u16x32, u32x8};

use super::*;

/// The weights of two neighbouring texels add up to this, which is the most that a signed byte holds.
pub const FILTER_WEIGHT: i16 = 127;

/// Rows within a column of texels are counted in fixed point, with so many bits of fraction.
pub const ROW_BITS: u32 = 15;
/// Texels that are read at once. A block needs the first nine.
pub type TexelWindow = [u32; 2 * LANES];

pub trait Isa: Simd {
    /// Whether there are registers for several blocks [`Interleaved`].
    const IS_WIDE: bool = false;

    /// The order in which [`Isa::filter_column`] takes its rows, and [`Isa::narrow`] gives them.
    const ROW_ORDER: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

    /// `a × b / 32768`, rounded to the nearest.
    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        let mut product = a.to_array();
        let b = b.to_array();
        for (a, b) in product.iter_mut().zip(b) {
            *a = ((i32::from(*a) * i32::from(b) + 0x4000) >> 15) as i16;
        }
        i16x16::load_array(a.simd, product)
    }

    #[inline(always)]
    fn multiply_fixed(a: i16x32<Self>, b: i16x32<Self>) -> i16x32<Self> {
        let (a_low, a_high) = a.split();
        let (b_low, b_high) = b.split();
        Self::multiply_fixed_x16(a_low, b_low).combine(Self::multiply_fixed_x16(a_high, b_high))
    }

    /// The mean, rounded up, of numbers below 32,768.
    #[inline(always)]
    fn average(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        (a + b + 1) >> 1
    }

    /// Copies every fourth number over the three before it.
    #[inline(always)]
    fn spread_fourth(pixels: i16x32<Self>) -> i16x32<Self> {
        let mut channels = pixels.to_array();
        for pixel in channels.as_chunks_mut::<4>().0 {
            *pixel = [pixel[3]; 4];
        }
        i16x32::load_array(pixels.simd, channels)
    }

    /// Four numbers from each lane, side by side and held to 32,767.
    #[inline(always)]
    fn interleave_channels(channels: [Floats<Self>; 4]) -> i16x32<Self> {
        let [red, green, blue, fourth] =
            unrolled!(c in 0 1 2 3 => (channels[c] + 0.5).index_within(f32::from(ONE)));
        let (first, second) = (red | green << 16).interleave(blue | fourth << 16);
        first.bitcast::<i16x16<Self>>().combine(second.bitcast::<i16x16<Self>>())
    }

    #[inline(always)]
    fn widen(bytes: u8x32<Self>) -> u16x32<Self> {
        let (first, second) = bytes.widen();
        first.combine(second)
    }

    /// Numbers below 256 as bytes.
    #[inline(always)]
    fn narrow(channels: u16x32<Self>) -> u8x32<Self> {
        let (first, second) = channels.split();
        first.narrow(second)
    }

    /// Filters a column of texels linearly at eight rows, into bytes times [`FILTER_WEIGHT`]. The rows
    /// are `first`, `first + step` and so on in fixed point, and `rows` holds the same in
    /// [`Isa::ROW_ORDER`]. `first` must be below one, and `step` at most one.
    #[inline(always)]
    fn filter_column(texels: &TexelWindow, first: i32, step: i32, rows: Ints<Self>) -> Pixels<Self> {
        let simd = rows.simd;
        let whole =
            unrolled!(row in 0 1 2 3 4 5 6 7 => ((first + row as i32 * step) >> ROW_BITS) as usize % LANES);
        let upper = Pixels::from_bytes(simd, &unrolled!(row in 0 1 2 3 4 5 6 7 => texels[whole[row]])).0;
        let lower = Pixels::from_bytes(simd, &unrolled!(row in 0 1 2 3 4 5 6 7 => texels[whole[row] + 1])).0;
        // The top seven bits of each row's fraction.
        let weight = (rows >> 8) & i32::from(FILTER_WEIGHT);
        let doubled = weight | weight << 16;
        let (near, far) = doubled.interleave(doubled);
        let weight = near.bitcast::<i16x16<Self>>().combine(far.bitcast::<i16x16<Self>>());
        Pixels(upper * FILTER_WEIGHT + (lower - upper) * weight)
    }

    /// Turns eight columns of eight into eight rows: three perfect shuffles.
    #[inline(always)]
    fn transpose(mut lines: [u32x8<Self>; LANES]) -> [u32x8<Self>; LANES] {
        for _ in 0..3 {
            let before = lines;
            for i in 0..4 {
                (lines[2 * i], lines[2 * i + 1]) = before[i].interleave(before[i + 4]);
            }
        }
        lines
    }

    /// Writes past the cache, where the instruction set can.
    ///
    /// # Safety
    /// `to` must be valid to write and aligned to its size, and untouched until [`end_streaming`].
    #[inline(always)]
    unsafe fn stream(self, words: [u32; LANES], to: *mut [u32; LANES]) {
        // SAFETY: the caller's promise.
        unsafe { to.write(words) }
    }

    #[inline(always)]
    fn greater(value: Floats<Self>, bound: Floats<Self>) -> Floats<Self> {
        value.max(bound)
    }

    #[inline(always)]
    fn lesser(value: Floats<Self>, bound: Floats<Self>) -> Floats<Self> {
        value.min(bound)
    }

    #[inline(always)]
    fn inverse(value: Floats<Self>) -> Floats<Self> {
        value.approximate_recip()
    }

    #[inline(always)]
    fn inverse_sqrt(value: Floats<Self>) -> Floats<Self> {
        value.sqrt().approximate_recip()
    }

    /// Rounds down floats from 0 to 2²².
    #[inline(always)]
    fn truncate_small(value: Floats<Self>) -> Ints<Self> {
        value.to_int()
    }
}

impl Isa for Fallback {}
