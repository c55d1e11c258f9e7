//! The texel: a byte each for the square roots of red, green and blue, as shares of the texture's peak,
//! and one for opacity or gloss. Square roots give the darks their precision, and one product undoes them.

use glam::{Vec3, Vec4};

use crate::noise;

/// The effort of painting a texel, as a `Pace` counts it. Filtering one is an effort of 1.
pub const PAINTING_EFFORT: usize = 16;
/// The texels that are painted between two chances to pause: a few milliseconds' work.
pub const PAINTED_TOGETHER: usize = 8192;
/// With no more opacity than this, a texel's code for it is zero.
pub const CLEAR: f32 = 0.5 / 255.0;

/// The light that the largest code should stand for in each channel: at most white, where fixed point ends.
pub fn peak(colours: impl Iterator<Item = Vec3>) -> Vec3 {
    /// Keeps a black texture from dividing by zero.
    const DARKEST: f32 = 1e-9;
    colours.fold(Vec3::splat(DARKEST), Vec3::max).min(Vec3::ONE)
}

/// Packs a colour from 0 to 1, dithered by its place so that gradients do not band.
pub fn encode(colour: Vec3, fourth: f32, place: usize) -> u32 {
    /// The dither stays clear of 0 and 1, so a value that is all but a whole code always gets that code.
    const LEAST_DITHER: f32 = 0.15;
    const DITHER_RANGE: f32 = 0.7;
    let dither = LEAST_DITHER + DITHER_RANGE * noise::hash(place as u32);
    let codes =
        colour.max(Vec3::ZERO).map(f32::sqrt).extend(fourth) * 255.0 + Vec4::new(dither, dither, dither, 0.5);
    u32::from_le_bytes(codes.to_array().map(|code| code as u8))
}

pub fn is_clear(texel: u32) -> bool {
    texel >> 24 == 0
}

/// The same colour with no opacity.
pub fn cleared(texel: u32) -> u32 {
    texel & 0x00ff_ffff
}
