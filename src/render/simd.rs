//! Eight lanes at a time: the vector types, the choice of instruction set, and the few
//! operations that portable SIMD lacks. Everything here must inline into its caller.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask32x8, u32x4, u32x8};
use glam::Vec3A;

pub type Floats<S> = f32x8<S>;
pub type Words<S> = u32x8<S>;
pub const LANES: usize = 8;

/// An instruction set that the renderer is compiled for and this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    level: Level,
}

impl SimdLevel {
    /// The usable levels, fastest first; the last is the portable fallback.
    pub fn available() -> Vec<SimdLevel> {
        let found = Level::new();
        let tuned = [
            #[cfg(target_arch = "x86_64")]
            ("avx2", found.as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("sse4.2", found.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", found.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", found.as_wasm_simd128().map(Level::WasmSimd128)),
            ("fallback", Some(Level::fallback())),
        ];
        tuned.into_iter().filter_map(|(name, level)| Some(SimdLevel { name, level: level? })).collect()
    }

    pub fn best() -> SimdLevel {
        SimdLevel::available()[0]
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Runs a job compiled for this level.
    pub(super) fn run<J: SimdJob>(self, job: J) -> J::Output {
        match self.level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => apart!(simd, job.run(simd)),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2(simd) => apart!(simd, job.run(simd)),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(simd) => apart!(simd, job.run(simd)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(simd) => apart!(simd, job.run(simd)),
            _ => job.run(fearless_simd::Fallback::new()),
        }
    }
}

/// Work that is written once for every instruction set.
pub(super) trait SimdJob {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Compiles an expression as a function of its own, with the instruction set switched on.
macro_rules! apart {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use apart;

/// Eight rows of one column, in linear light.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Block(pub [[f32; LANES]; 3]);

impl Block {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3A {
        Vec3A::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }
}

/// Eight colours.
#[derive(Clone, Copy)]
pub struct Colours<S: Simd>(pub [Floats<S>; 3]);

/// Builds [`Colours`] from an expression in the channel number; a closure might not inline.
macro_rules! channels {
    ($channel:ident => $value:expr) => {
        $crate::render::simd::Colours([
            {
                let $channel = 0;
                $value
            },
            {
                let $channel = 1;
                $value
            },
            {
                let $channel = 2;
                $value
            },
        ])
    };
}
pub(super) use channels;

impl<S: Simd> Colours<S> {
    #[inline(always)]
    pub fn splat(simd: S, colour: impl Into<[f32; 3]>) -> Self {
        let colour = colour.into();
        channels!(c => splat(simd, colour[c]))
    }

    #[inline(always)]
    pub fn load(simd: S, block: &Block) -> Self {
        channels!(c => load(simd, &block.0[c]))
    }

    #[inline(always)]
    pub fn store(self, block: &mut Block) {
        block.0 = [self.0[0].to_array(), self.0[1].to_array(), self.0[2].to_array()];
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, share: Floats<S>) -> Self {
        channels!(c => (other.0[c] - self.0[c]).mul_add(share, self.0[c]))
    }

    /// Lays these colours over a block.
    #[inline(always)]
    pub fn cover(self, simd: S, block: &mut Block, alpha: Floats<S>) {
        Colours::load(simd, block).lerp(self, alpha).store(block);
    }
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::splat(simd, value)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32; LANES]) -> Floats<S> {
    Floats::load_array_ref(simd, values)
}

/// The row numbers of a block.
#[inline(always)]
pub fn rows_of<S: Simd>(simd: S, block: usize) -> Floats<S> {
    load(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + (block as i32 * 8) as f32
}

/// `max` and `min` that make no promise about NaN. WebAssembly's own do, in eight instructions each.
pub trait Bounded<S: Simd> {
    fn at_least(self, floor: impl SimdInto<Floats<S>, S>) -> Floats<S>;
    fn at_most(self, ceiling: impl SimdInto<Floats<S>, S>) -> Floats<S>;
}

macro_rules! bound {
    ($name:ident, $portable:ident, $wasm:ident) => {
        #[inline(always)]
        fn $name(self, bound: impl SimdInto<Floats<S>, S>) -> Floats<S> {
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            {
                let (own, bound) = (self.split(), bound.simd_into(self.simd).split());
                let half = |own: fearless_simd::f32x4<S>, bound: fearless_simd::f32x4<S>| {
                    fearless_simd::f32x4::simd_from(
                        self.simd,
                        std::arch::wasm32::$wasm(own.into(), bound.into()),
                    )
                };
                half(own.0, bound.0).combine(half(own.1, bound.1))
            }
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            self.$portable(bound)
        }
    };
}

impl<S: Simd> Bounded<S> for Floats<S> {
    bound!(at_least, max, f32x4_pmax);
    bound!(at_most, min, f32x4_pmin);
}

#[inline(always)]
pub fn saturate<S: Simd>(value: Floats<S>) -> Floats<S> {
    value.at_least(0.0).at_most(1.0)
}

#[inline(always)]
pub fn keep<S: Simd>(mask: mask32x8<S>, value: Floats<S>) -> Floats<S> {
    mask.select(value, splat(value.simd, 0.0))
}

/// Converts words below 2³¹; the signed conversion is one instruction everywhere.
#[inline(always)]
pub fn to_floats<S: Simd>(words: Words<S>) -> Floats<S> {
    words.bitcast::<i32x8<S>>().to_float()
}

/// Truncates floats from 0 to 2²³.
#[inline(always)]
pub fn to_words<S: Simd>(floats: Floats<S>) -> Words<S> {
    if cfg!(target_arch = "wasm32") {
        // Its conversion saturates, slowly. Adding 2²³ leaves a whole number in the low bits.
        return (floats.trunc() + 8_388_608.0).bitcast::<Words<S>>() & 0x007f_ffff;
    }
    floats.to_int::<i32x8<S>>().bitcast()
}

/// `1 / sqrt(value)`, to about twelve bits.
#[inline(always)]
pub fn inverse_root<S: Simd>(value: Floats<S>) -> Floats<S> {
    #[cfg(target_arch = "x86_64")]
    if value.simd.level().as_avx2().is_some() {
        // SAFETY: the token proves AVX2.
        let root = unsafe { std::arch::x86_64::_mm256_rsqrt_ps(bytemuck::cast(value.to_array())) };
        return load(value.simd, &bytemuck::cast(root));
    }
    value.sqrt().approximate_recip()
}

/// Replaces each index by `table[index]`. One past the end reads the last entry. Plain loads
/// measured as fast as AVX2's gather, which some microcode makes far slower.
#[inline(always)]
pub fn look_up<S: Simd>(simd: S, table: &[u32], indices: &mut [[u32; LANES]]) {
    assert!((1..=i32::MAX as usize).contains(&table.len()));
    for lanes in &mut *indices {
        Words::load_array(simd, *lanes).min(table.len() as u32 - 1).store_array(lanes);
    }
    for lanes in indices {
        for index in lanes {
            // SAFETY: every index was just held inside the table.
            *index = unsafe { *table.get_unchecked(*index as usize) };
        }
    }
}

/// Hints that `items[index]` will be wanted soon. Any index is harmless.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
pub fn prefetch_address<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// `window[index]` for each lane: a gather from neighbours, for the price of a shuffle. The indices
/// must start at 0 and rise by at most 1 a lane.
#[inline(always)]
pub fn pick<S: Simd>(simd: S, window: &[u32; LANES], index: Words<S>) -> Words<S> {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx2().is_some() {
        let (window, index) = (bytemuck::cast(*window), bytemuck::cast(index.to_array()));
        // SAFETY: the token proves AVX2.
        let words = unsafe { std::arch::x86_64::_mm256_permutevar8x32_epi32(window, index) };
        return Words::load_array(simd, bytemuck::cast(words));
    }
    if !simd.level().is_fallback() {
        // Each half finds its four words among four, which one byte shuffle can reach.
        let skipped = index.split().1.to_array()[0].min(4);
        let near = u32x4::from_slice(simd, &window[..4]);
        let far = u32x4::from_slice(simd, &window[skipped as usize..][..4]);
        let index = index - u32x4::splat(simd, 0).combine(u32x4::splat(simd, skipped));
        return near.combine(far).swizzle_dyn_within_blocks((index * 0x0404_0404 + 0x0302_0100).to_bytes());
    }
    let index = (index & 7).to_array();
    let mut words = [0; LANES];
    for lane in 0..LANES {
        words[lane] = window[index[lane] as usize % LANES];
    }
    Words::load_array(simd, words)
}

/// Turns eight columns of eight into eight rows.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, columns: [[u32; LANES]; LANES]) -> [[u32; LANES]; LANES] {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx2().is_some() {
        use std::arch::x86_64::*;
        let source: [__m256i; LANES] = bytemuck::cast(columns);
        let (mut pairs, mut quads, mut rows) = (source, source, source);
        // SAFETY: the token proves AVX2.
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
        return bytemuck::cast(rows);
    }
    // Three perfect shuffles are a transposition.
    let mut lines = [Words::splat(simd, 0); LANES];
    for i in 0..LANES {
        lines[i] = Words::load_array(simd, columns[i]);
    }
    for _ in 0..3 {
        let before = lines;
        for i in 0..4 {
            (lines[2 * i], lines[2 * i + 1]) = before[i].interleave(before[i + 4]);
        }
    }
    let mut rows = columns;
    for i in 0..LANES {
        rows[i] = lines[i].to_array();
    }
    rows
}

/// The greater of two numbers, without the cost of `f32::max`'s care for NaN. NaN gives `floor`.
#[inline(always)]
pub fn at_least(value: f32, floor: f32) -> f32 {
    if value > floor { value } else { floor }
}

/// The lesser of two numbers. NaN gives `ceiling`.
#[inline(always)]
pub fn at_most(value: f32, ceiling: f32) -> f32 {
    if value < ceiling { value } else { ceiling }
}

/// Truncates a number after holding it between 0 and `limit`, which must be below 2²².
#[inline(always)]
pub fn index_within(value: f32, limit: f32) -> usize {
    let held = at_most(at_least(value, 0.0), limit);
    // SAFETY: `held` is between 0 and a small limit, and NaN became 0. A plain cast would check again.
    unsafe { at_most(held, 4e6).to_int_unchecked::<i32>() as u32 as usize }
}
