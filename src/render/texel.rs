//! The texel format, a byte each for the square roots of red, green and blue and one for alpha,
//! and the light that a texel meets on its way to the eye.

use fearless_simd::prelude::*;
use glam::{Vec3, Vec3A};

use super::simd::*;

/// What reaches the eye from a surface: its colour times `gain`, plus `veil`.
#[derive(Clone, Copy, Debug)]
pub struct Shade {
    pub gain: Vec3A,
    pub veil: Vec3A,
}

/// A number from 0 to 1 that looks random.
pub fn scatter(seed: u32) -> f32 {
    let mixed = seed.wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}

/// Packs a colour from 0 to 1, dithered by its place so that gradients do not band.
pub fn encode(colour: Vec3, alpha: f32, place: usize) -> u32 {
    let dither = 0.15 + 0.7 * scatter(place as u32);
    let code = |value: f32| u32::from((value.sqrt() * 255.0 + dither) as u8);
    code(colour.x) | code(colour.y) << 8 | code(colour.z) << 16 | u32::from((alpha * 255.0 + 0.5) as u8) << 24
}

/// Unpacks weighted sums of the even and the odd bytes, held in 16 bits each, to squares and alpha.
#[inline(always)]
pub fn decode<S: Simd>(even: Words<S>, odd: Words<S>) -> (Colours<S>, Floats<S>) {
    let roots = [to_floats(even & 0xffff), to_floats(odd & 0xffff), to_floats(even >> 16)];
    (channels!(c => roots[c] * roots[c]), to_floats(odd >> 16))
}
