//! Colour in fixed point: four signed 16-bit channels a pixel, in which 32,767 stands for 1.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{i16x16, i16x32, u8x32, u16x32, u64x8};
use glam::{Vec3A, Vec4};

use super::*;

/// One in fixed point.
pub const ONE: i16 = i16::MAX;

/// Red, green, blue and a fourth channel, whose meaning depends on the use.
pub type Pixel = [i16; 4];

/// A pixel from a colour and a fourth channel, each held between -1 and 1.
#[inline(always)]
pub fn pixel(colour: Vec3A, fourth: f32) -> Pixel {
    /// Adding this leaves a small number, rounded, in a float's low bits.
    const ROUNDING: f32 = 12_582_912.0;
    let held = colour.extend(fourth).max(Vec4::NEG_ONE).min(Vec4::ONE);
    (held * f32::from(ONE) + ROUNDING).to_array().map(|channel| channel.to_bits() as i16)
}

/// `part / whole` in every channel.
pub const fn fraction(part: usize, whole: usize) -> Pixel {
    [(part * (ONE as usize + 1) / whole) as i16; 4]
}

/// Eight rows of one column, in memory: one cache line.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [Pixel; LANES]);

/// One block of each column of a packet.
pub type Tile = [Block; LANES];

/// Eight pixels in registers. Sums saturate, and products are rounded to the nearest.
#[derive(Clone, Copy)]
pub struct Pixels<S: Isa>(pub i16x32<S>);

impl<S: Isa> Pixels<S> {
    #[inline(always)]
    pub fn splat(simd: S, pixel: Pixel) -> Self {
        Pixels(u64x8::splat(simd, bytemuck::cast(pixel)).bitcast())
    }

    /// Four of one pixel, then four of another.
    #[inline(always)]
    pub fn halves(simd: S, first: Pixel, second: Pixel) -> Self {
        Pixels(Self::splat(simd, first).0.split().0.combine(Self::splat(simd, second).0.split().0))
    }

    #[inline(always)]
    pub fn load(simd: S, pixels: &[Pixel; LANES]) -> Self {
        Pixels(i16x32::load_array_ref(simd, bytemuck::cast_ref(pixels)))
    }

    #[inline(always)]
    pub fn store(self, pixels: &mut [Pixel; LANES]) {
        self.0.store_array(bytemuck::cast_mut(pixels));
    }

    /// From red, green, blue and the fourth channel, which must not be negative and are held to 1.
    #[inline(always)]
    pub fn from_floats(channels: [Floats<S>; 4]) -> Self {
        Pixels(S::interleave_channels(unrolled!(c in 0 1 2 3 => channels[c] * f32::from(ONE))))
    }

    /// A share from 0 to 1 in all four channels.
    #[inline(always)]
    pub fn grey(share: Floats<S>) -> Self {
        let code: Ints<S> = S::truncate_small(share * f32::from(ONE));
        let doubled = code | code << 16;
        let (near, far) = doubled.interleave(doubled);
        Pixels(near.bitcast::<i16x16<S>>().combine(far.bitcast::<i16x16<S>>()))
    }

    /// Eight texels with each byte in a channel of its own, from 0 to 255.
    #[inline(always)]
    pub fn from_bytes(simd: S, texels: &[u32; LANES]) -> Self {
        Pixels(S::widen(u8x32::load_array_ref(simd, bytemuck::cast_ref(texels))).bitcast())
    }

    #[inline(always)]
    pub fn unsigned(self) -> u16x32<S> {
        self.0.bitcast()
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        self * self
    }

    /// The mean of two sets of pixels that are not negative.
    #[inline(always)]
    pub fn average(self, other: Self) -> Self {
        Pixels(S::average(self.unsigned(), other.unsigned()).bitcast())
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// Each pixel's fourth channel, in all four.
    #[inline(always)]
    pub fn fourth(self) -> Self {
        Pixels(S::spread_fourth(self.0))
    }
}

impl<S: Isa> std::ops::Add for Pixels<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Pixels(self.0.saturating_add(other.0))
    }
}

impl<S: Isa> std::ops::Sub for Pixels<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Pixels(self.0.saturating_sub(other.0))
    }
}

impl<S: Isa> std::ops::Mul for Pixels<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Pixels(S::multiply_fixed(self.0, other.0))
    }
}
