//! Eight floats, eight integers, and sets of their lanes.

use fearless_simd::{f32x8, i32x8, mask32x8};

use super::*;

pub type Floats<S> = f32x8<S>;
pub type Ints<S> = i32x8<S>;
pub type Mask<S> = mask32x8<S>;

/// One number for each column of a packet, in memory.
pub type PerColumn = [f32; LANES];

/// A set of lanes. As an iterator it gives their numbers, from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(pub u32);

impl Lanes {
    pub const ALL: Lanes = Lanes(0xff);
    pub const NONE: Lanes = Lanes(0);

    /// The lanes of the packet that starts at column `packet` whose columns lie in `first..end`.
    #[inline(always)]
    pub fn between(first: usize, end: usize, packet: usize) -> Lanes {
        let below = |column: usize| (1u32 << column.saturating_sub(packet).min(LANES)) - 1;
        Lanes(below(end) & !below(first))
    }

    /// Those of these lanes on which `mask` is true.
    #[inline(always)]
    pub fn and<S: Isa>(self, mask: Mask<S>) -> Lanes {
        Lanes(self.0 & mask.to_bitmask() as u32)
    }

    #[inline(always)]
    pub fn without(self, other: Lanes) -> Lanes {
        Lanes(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    #[inline(always)]
    pub fn lowest(self) -> usize {
        self.0.trailing_zeros() as usize % LANES
    }

    #[inline(always)]
    pub fn highest(self) -> usize {
        (self.0 | 1).ilog2() as usize % LANES
    }

    #[inline(always)]
    pub fn mask<S: Isa>(self, simd: S) -> Mask<S> {
        Mask::from_bitmask(simd, self.0.into())
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.lowest();
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

#[inline(always)]
pub fn splat<S: Isa>(simd: S, value: f32) -> Floats<S> {
    Floats::splat(simd, value)
}

#[inline(always)]
pub fn load<S: Isa>(simd: S, values: &[f32; LANES]) -> Floats<S> {
    Floats::load_array_ref(simd, values)
}

/// `first`, `first + 1` and so on.
#[inline(always)]
pub fn counting_from<S: Isa>(simd: S, first: f32) -> Floats<S> {
    load(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + first
}

/// What portable SIMD lacks, or does with a care for NaN that costs WebAssembly eight instructions.
pub trait FloatOps<S: Isa>: Sized {
    /// The greater; on x86 and in WebAssembly, NaN gives `floor`.
    fn at_least(self, floor: impl SimdInto<Floats<S>, S>) -> Floats<S>;
    fn at_most(self, ceiling: impl SimdInto<Floats<S>, S>) -> Floats<S>;
    /// Held between 0 and 1.
    fn saturate(self) -> Floats<S>;
    fn lerp(self, other: Floats<S>, share: impl SimdInto<Floats<S>, S>) -> Floats<S>;
    /// Zero where `mask` is false.
    fn only(self, mask: Mask<S>) -> Floats<S>;
    /// Both to about twelve bits.
    fn inverse(self) -> Floats<S>;
    fn inverse_sqrt(self) -> Floats<S>;
    /// Rounded down after being held between 0 and `limit`, which must be below 2²².
    fn index_within(self, limit: impl SimdInto<Floats<S>, S>) -> Ints<S>;
}

impl<S: Isa> FloatOps<S> for Floats<S> {
    #[inline(always)]
    fn at_least(self, floor: impl SimdInto<Floats<S>, S>) -> Floats<S> {
        S::greater(self, floor.simd_into(self.simd))
    }

    #[inline(always)]
    fn at_most(self, ceiling: impl SimdInto<Floats<S>, S>) -> Floats<S> {
        S::lesser(self, ceiling.simd_into(self.simd))
    }

    #[inline(always)]
    fn saturate(self) -> Floats<S> {
        self.at_least(0.0).at_most(1.0)
    }

    #[inline(always)]
    fn lerp(self, other: Floats<S>, share: impl SimdInto<Floats<S>, S>) -> Floats<S> {
        (other - self).mul_add(share, self)
    }

    #[inline(always)]
    fn only(self, mask: Mask<S>) -> Floats<S> {
        (self.bitcast::<Ints<S>>() & mask.to_vector()).bitcast()
    }

    #[inline(always)]
    fn inverse(self) -> Floats<S> {
        S::inverse(self)
    }

    #[inline(always)]
    fn inverse_sqrt(self) -> Floats<S> {
        S::inverse_sqrt(self)
    }

    #[inline(always)]
    fn index_within(self, limit: impl SimdInto<Floats<S>, S>) -> Ints<S> {
        S::truncate_small(self.at_least(0.0).at_most(limit))
    }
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
