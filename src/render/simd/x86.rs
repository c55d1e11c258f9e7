//! [`Isa`] for AVX-512, AVX2 and SSE4.2.

use std::arch::x86_64::*;
use std::mem::transmute;

use bytemuck::cast;
use fearless_simd::{Avx2, Avx512, Sse4_2, i16x16, i16x32, u8x32, u16x32, u32x8, u32x16};

use super::*;

/// Applies an intrinsic to each of the `$count` registers that make up one or two vectors.
macro_rules! each_register {
    ($intrinsic:ident, $register:ty, $count:literal, $a:ident $(, $b:ident)?) => {{
        let mut result: [$register; $count] = cast($a.to_array());
        $(let $b: [$register; $count] = cast($b.to_array());)?
        for index in 0..$count {
            // SAFETY: a vector of this level exists only if the CPU has its instructions.
            result[index] = unsafe { $intrinsic(result[index] $(, $b[index])?) };
        }
        SimdBase::load_array($a.simd, cast(result))
    }};
}

/// A byte shuffle that fills each half of a register with one pair of bytes.
const fn spread(first: u8, second: u8) -> [u8; 16] {
    let a = first;
    let b = first + 1;
    let c = second;
    let d = second + 1;
    [a, b, a, b, a, b, a, b, c, d, c, d, c, d, c, d]
}

/// Hides a shuffle's pattern from the compiler, which would otherwise do it in two instructions.
#[inline(always)]
fn opaque<T: Copy>(pattern: &'static T) -> T {
    // SAFETY: a reference is valid to read.
    unsafe { std::ptr::read_volatile(pattern) }
}

/// Byte shuffles for both halves of a register.
static FOURTH: __m256i = twice(spread(6, 14));
// SAFETY: any bytes are a valid register.
static WIDE_FOURTH: __m512i = unsafe { transmute([spread(6, 14); 4]) };
static ZIP_HALVES: __m256i = twice([0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15]);
static FIRST_ROWS: __m256i = twice(spread(0, 4));
static LAST_ROWS: __m256i = twice(spread(8, 12));

#[inline(always)]
fn half(pattern: &'static __m256i) -> &'static __m128i {
    &bytemuck::cast_ref::<_, [__m128i; 2]>(pattern)[0]
}

const fn twice(pattern: [u8; 16]) -> __m256i {
    // SAFETY: any bytes are a valid register.
    unsafe { transmute([pattern; 2]) }
}

/// The weights of the upper and the lower texel, in the two low bytes of each row's word.
#[inline(always)]
fn filter_weights<S: Isa>(rows: Ints<S>) -> Ints<S> {
    let lower = rows & i32::from(FILTER_WEIGHT) << 8;
    (lower | lower >> 8) ^ i32::from(FILTER_WEIGHT)
}

/// [`Isa::transpose`] in three rounds, which swap words, pairs of words, and halves of registers.
///
/// # Safety
/// The CPU must have AVX2.
#[inline(always)]
unsafe fn transpose<S: Isa>(columns: [u32x8<S>; LANES]) -> [u32x8<S>; LANES] {
    let source: [__m256i; LANES] = unrolled!(i in 0 1 2 3 4 5 6 7 => columns[i].into());
    let mut pairs = source;
    let mut quads = source;
    let mut rows = source;
    // SAFETY: the caller's promise.
    unsafe {
        for i in [0, 2, 4, 6] {
            pairs[i] = _mm256_unpacklo_epi32(source[i], source[i + 1]);
            pairs[i + 1] = _mm256_unpackhi_epi32(source[i], source[i + 1]);
        }
        for (to, from) in [(0, 0), (2, 1), (4, 4), (6, 5)] {
            quads[to] = _mm256_unpacklo_epi64(pairs[from], pairs[from + 2]);
            quads[to + 1] = _mm256_unpackhi_epi64(pairs[from], pairs[from + 2]);
        }
        for i in 0..4 {
            rows[i] = _mm256_permute2x128_si256::<0x20>(quads[i], quads[i + 4]);
            rows[i + 4] = _mm256_permute2x128_si256::<0x31>(quads[i], quads[i + 4]);
        }
    }
    unrolled!(i in 0 1 2 3 4 5 6 7 => rows[i].simd_into(columns[0].simd))
}

/// # Safety
/// The CPU must have AVX2.
#[inline(always)]
unsafe fn interleave_channels<S: Isa>(channels: [Floats<S>; 4]) -> [__m256i; 2] {
    // SAFETY: the caller's promise.
    unsafe {
        let [red, green, blue, fourth] = unrolled!(c in 0 1 2 3 => _mm256_cvtps_epi32(channels[c].into()));
        let pattern = opaque(&ZIP_HALVES);
        let low = _mm256_shuffle_epi8(_mm256_packs_epi32(red, green), pattern);
        let high = _mm256_shuffle_epi8(_mm256_packs_epi32(blue, fourth), pattern);
        let first = _mm256_unpacklo_epi32(low, high);
        let second = _mm256_unpackhi_epi32(low, high);
        [_mm256_permute2x128_si256::<0x20>(first, second), _mm256_permute2x128_si256::<0x31>(first, second)]
    }
}

impl Isa for Avx512 {
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        each_register!(_mm256_mulhrs_epi16, __m256i, 1, a, b)
    }

    #[inline(always)]
    fn multiply_fixed(a: i16x32<Self>, b: i16x32<Self>) -> i16x32<Self> {
        // SAFETY: the vectors prove AVX-512.
        unsafe { _mm512_mulhrs_epi16(a.into(), b.into()) }.simd_into(a.simd)
    }

    #[inline(always)]
    fn average(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        // SAFETY: the vectors prove AVX-512.
        unsafe { _mm512_avg_epu16(a.into(), b.into()) }.simd_into(a.simd)
    }

    #[inline(always)]
    fn spread_fourth(pixels: i16x32<Self>) -> i16x32<Self> {
        // SAFETY: the vector proves AVX-512.
        unsafe { _mm512_shuffle_epi8(pixels.into(), opaque(&WIDE_FOURTH)) }.simd_into(pixels.simd)
    }

    #[inline(always)]
    fn interleave_channels(channels: [Floats<Self>; 4]) -> i16x32<Self> {
        // SAFETY: the vectors prove AVX-512, which includes AVX2.
        i16x32::load_array(channels[0].simd, cast(unsafe { interleave_channels(channels) }))
    }

    #[inline(always)]
    fn widen(bytes: u8x32<Self>) -> u16x32<Self> {
        // SAFETY: the vector proves AVX-512.
        unsafe { _mm512_cvtepu8_epi16(bytes.into()) }.simd_into(bytes.simd)
    }

    #[inline(always)]
    fn narrow(channels: u16x32<Self>) -> u8x32<Self> {
        // SAFETY: the vector proves AVX-512.
        unsafe { _mm512_cvtepi16_epi8(channels.into()) }.simd_into(channels.simd)
    }

    #[inline(always)]
    fn filter_column(texels: &TexelWindow, _: i32, _: i32, rows: Ints<Self>) -> Pixels<Self> {
        let simd = rows.simd;
        const PAIR: i64 = i64::from_le_bytes([0, 4, 1, 5, 2, 6, 3, 7]);
        // SAFETY: the vector proves AVX-512.
        let filtered = unsafe {
            let rows = _mm512_cvtepu32_epi64(rows.into());
            // Each of a row's eight bytes gets the offset of its upper texel, and then its weight.
            let offsets = _mm512_multishift_epi64_epi8(_mm512_set1_epi8(ROW_BITS as i8 - 2), rows);
            let offsets =
                _mm512_add_epi8(_mm512_and_si512(offsets, _mm512_set1_epi8(!3)), _mm512_set1_epi64(PAIR));
            let weights = _mm512_multishift_epi64_epi8(_mm512_set1_epi8(8), rows);
            let weights = _mm512_and_si512(weights, _mm512_set1_epi8(FILTER_WEIGHT as i8));
            let weights = _mm512_xor_si512(weights, _mm512_set1_epi16(FILTER_WEIGHT));
            _mm512_maddubs_epi16(
                _mm512_permutexvar_epi8(offsets, u32x16::load_array_ref(simd, texels).into()),
                weights,
            )
        };
        Pixels(filtered.simd_into(simd))
    }

    #[inline(always)]
    fn transpose(columns: [u32x8<Self>; LANES]) -> [u32x8<Self>; LANES] {
        // SAFETY: the vectors prove AVX-512, which includes AVX2.
        unsafe { transpose(columns) }
    }

    #[inline(always)]
    unsafe fn stream(self, words: [u32; LANES], to: *mut [u32; LANES]) {
        // SAFETY: the caller's promise, and the token proves AVX.
        unsafe { _mm256_stream_si256(to.cast(), cast(words)) }
    }

    #[inline(always)]
    fn inverse_sqrt(value: Floats<Self>) -> Floats<Self> {
        each_register!(_mm256_rsqrt_ps, __m256, 1, value)
    }
}

impl Isa for Avx2 {
    const IS_WIDE: bool = true;

    /// Unpacking works within the halves of a register, and this order undoes its effect.
    const ROW_ORDER: [i32; LANES] = [0, 1, 4, 5, 2, 3, 6, 7];

    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        each_register!(_mm256_mulhrs_epi16, __m256i, 1, a, b)
    }

    #[inline(always)]
    fn average(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        each_register!(_mm256_avg_epu16, __m256i, 2, a, b)
    }

    #[inline(always)]
    fn spread_fourth(pixels: i16x32<Self>) -> i16x32<Self> {
        let pattern = i16x32::load_array(pixels.simd, cast([opaque(&FOURTH); 2]));
        each_register!(_mm256_shuffle_epi8, __m256i, 2, pixels, pattern)
    }

    #[inline(always)]
    fn interleave_channels(channels: [Floats<Self>; 4]) -> i16x32<Self> {
        // SAFETY: the vectors prove AVX2.
        i16x32::load_array(channels[0].simd, cast(unsafe { interleave_channels(channels) }))
    }

    #[inline(always)]
    fn narrow(channels: u16x32<Self>) -> u8x32<Self> {
        let [first, second]: [__m256i; 2] = cast(channels.to_array());
        // SAFETY: the vector proves AVX2.
        unsafe { _mm256_packus_epi16(first, second) }.simd_into(channels.simd)
    }

    #[inline(always)]
    fn filter_column(texels: &TexelWindow, _: i32, _: i32, rows: Ints<Self>) -> Pixels<Self> {
        let simd = rows.simd;
        let window = |texels: Option<&[u32; LANES]>| -> __m256i { cast(*texels.expect("nine texels")) };
        // SAFETY: the vector proves AVX2.
        let halves = unsafe {
            let upper = _mm256_permutevar8x32_epi32(window(texels.first_chunk()), (rows >> ROW_BITS).into());
            let lower =
                _mm256_permutevar8x32_epi32(window(texels[1..].first_chunk()), (rows >> ROW_BITS).into());
            let weights = filter_weights(rows).into();
            let near = _mm256_shuffle_epi8(weights, opaque(&FIRST_ROWS));
            let far = _mm256_shuffle_epi8(weights, opaque(&LAST_ROWS));
            [
                _mm256_maddubs_epi16(_mm256_unpacklo_epi8(upper, lower), near),
                _mm256_maddubs_epi16(_mm256_unpackhi_epi8(upper, lower), far),
            ]
        };
        Pixels::load(simd, &cast(halves))
    }

    #[inline(always)]
    fn transpose(columns: [u32x8<Self>; LANES]) -> [u32x8<Self>; LANES] {
        // SAFETY: the vectors prove AVX2.
        unsafe { transpose(columns) }
    }

    #[inline(always)]
    unsafe fn stream(self, words: [u32; LANES], to: *mut [u32; LANES]) {
        // SAFETY: the caller's promise, and the token proves AVX.
        unsafe { _mm256_stream_si256(to.cast(), cast(words)) }
    }

    #[inline(always)]
    fn inverse_sqrt(value: Floats<Self>) -> Floats<Self> {
        each_register!(_mm256_rsqrt_ps, __m256, 1, value)
    }
}

impl Isa for Sse4_2 {
    #[inline(always)]
    fn multiply_fixed_x16(a: i16x16<Self>, b: i16x16<Self>) -> i16x16<Self> {
        each_register!(_mm_mulhrs_epi16, __m128i, 2, a, b)
    }

    #[inline(always)]
    fn average(a: u16x32<Self>, b: u16x32<Self>) -> u16x32<Self> {
        each_register!(_mm_avg_epu16, __m128i, 4, a, b)
    }

    #[inline(always)]
    fn spread_fourth(pixels: i16x32<Self>) -> i16x32<Self> {
        let pattern = i16x32::load_array(pixels.simd, cast([opaque(half(&FOURTH)); 4]));
        each_register!(_mm_shuffle_epi8, __m128i, 4, pixels, pattern)
    }

    #[inline(always)]
    fn interleave_channels(channels: [Floats<Self>; 4]) -> i16x32<Self> {
        let halves: [[__m128; 2]; 4] = unrolled!(c in 0 1 2 3 => cast(channels[c].to_array()));
        // SAFETY: the vectors prove SSE4.2.
        let pixels = unrolled!(i in 0 1 => unsafe {
            let [red, green, blue, fourth] = unrolled!(c in 0 1 2 3 => _mm_cvtps_epi32(halves[c][i]));
            let low = _mm_shuffle_epi8(_mm_packs_epi32(red, green), opaque(half(&ZIP_HALVES)));
            let high = _mm_shuffle_epi8(_mm_packs_epi32(blue, fourth), opaque(half(&ZIP_HALVES)));
            [_mm_unpacklo_epi32(low, high), _mm_unpackhi_epi32(low, high)]
        });
        i16x32::load_array(channels[0].simd, cast(pixels))
    }

    #[inline(always)]
    fn narrow(channels: u16x32<Self>) -> u8x32<Self> {
        let [a, b, c, d]: [__m128i; 4] = cast(channels.to_array());
        // SAFETY: the vector proves SSE4.2.
        let bytes = unsafe { [_mm_packus_epi16(a, b), _mm_packus_epi16(c, d)] };
        u8x32::load_array(channels.simd, cast(bytes))
    }

    #[inline(always)]
    fn filter_column(texels: &TexelWindow, first: i32, step: i32, rows: Ints<Self>) -> Pixels<Self> {
        const INTERLEAVE: [u8; 16] = [0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15];
        let weights: [__m128i; 2] = cast(filter_weights(rows).to_array());
        let patterns = [opaque(half(&FIRST_ROWS)), opaque(half(&LAST_ROWS))];
        let pairs = unrolled!(row in 0 1 2 3 4 5 6 7 => {
            let upper = ((first + row as i32 * step) >> ROW_BITS) as usize % LANES;
            [texels[upper], texels[upper + 1]]
        });
        // SAFETY: the vector proves SSE4.2.
        let quarters = unrolled!(i in 0 1 2 3 => unsafe {
            let both = _mm_shuffle_epi8(cast([pairs[2 * i], pairs[2 * i + 1]]), cast(INTERLEAVE));

            _mm_maddubs_epi16(both, _mm_shuffle_epi8(weights[i / 2], patterns[i % 2]))
        });
        Pixels::load(rows.simd, &cast(quarters))
    }

    #[inline(always)]
    unsafe fn stream(self, words: [u32; LANES], to: *mut [u32; LANES]) {
        for (index, half) in cast::<_, [__m128i; 2]>(words).into_iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { _mm_stream_si128(to.cast::<__m128i>().add(index), half) }
        }
    }

    #[inline(always)]
    fn inverse_sqrt(value: Floats<Self>) -> Floats<Self> {
        each_register!(_mm_rsqrt_ps, __m128, 2, value)
    }
}
