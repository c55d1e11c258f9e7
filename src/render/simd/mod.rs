//! The vector types that the renderer is written in, and the choice of instruction set at run time.
//!
//! Geometry uses [`Floats`], eight columns or eight rows at a time. Colour uses [`Pixels`], eight rows
//! in 16-bit fixed point. Everything here must inline into its caller to get its instruction set.

mod floats;
mod gather;
mod interleaved;
mod isa;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pixels;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use fearless_simd::Level;
pub use fearless_simd::prelude::*;
pub use floats::*;
pub use gather::*;
pub use interleaved::Interleaved;
pub(super) use interleaved::interleaved;
pub use isa::{FILTER_WEIGHT, Isa, ROW_BITS, TexelWindow};
pub use pixels::*;

/// The columns in a packet, and the rows in a block.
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
            ("avx512", found.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", found.as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("sse4.2", found.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", found.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (
                if cfg!(target_feature = "relaxed-simd") { "relaxed-simd" } else { "simd128" },
                found.as_wasm_simd128().map(Level::WasmSimd128),
            ),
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

    /// Runs some work compiled for this level.
    pub(super) fn run(self, work: impl SimdWork) {
        match self.level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => vectorized!(simd, work.run(simd)),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => vectorized!(simd, work.run(simd)),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2(simd) => vectorized!(simd, work.run(simd)),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(simd) => vectorized!(simd, work.run(simd)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(simd) => vectorized!(simd, work.run(simd)),
            _ => work.run(fearless_simd::Fallback::new()),
        }
    }
}

/// Work that is written once for every instruction set.
pub(super) trait SimdWork {
    fn run<S: Isa>(self, simd: S);
}

/// Compiles an expression as a function of its own, with the instruction set switched on.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $crate::simd::call_vectorized(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use vectorized;

/// Keeps the compiler from merging the stages into one huge function, which is slow to build and to run.
#[inline(never)]
pub fn call_vectorized<S: Isa, T>(simd: S, body: impl FnOnce() -> T) -> T {
    simd.vectorize(body)
}

/// An array from an expression in its index. A closure might not inline, and would lose its SIMD.
macro_rules! unrolled {
    ($index:ident in $($each:literal)+ => $value:expr) => {
        [$({
            let $index: usize = $each;
            $value
        }),+]
    };
}
pub(super) use unrolled;

/// Makes what [`Isa::stream`] wrote on this thread safe to read.
pub fn end_streaming() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_sfence();
    }
}

/// Hints that `items[index]` will be wanted soon. Any index is harmless.
#[inline(always)]
pub fn prefetch<T: Copy>(items: &[T], index: usize) {
    // WebAssembly has no such hint, but a run of loads that nothing waits for misses the cache all at once.
    #[cfg(target_arch = "wasm32")]
    if let Some(item) = items.get(index) {
        // SAFETY: a reference is valid to read.
        unsafe { std::ptr::read_volatile(item) };
    }
    prefetch_address(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
pub fn prefetch_address<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes nothing that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
