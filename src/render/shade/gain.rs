//! Gains in the form that texels are multiplied by.
//!
//! A texel holds the square root of its light, so it is multiplied by the square root of the gain and
//! only then squared, which keeps the darks precise. Fixed point ends at 1, so a moving light can brighten
//! a texture only until its peak is white.

use glam::Vec3A;

/// The factor for a gain on a texture whose largest code, as sampled, is `full_code`.
#[inline(always)]
pub fn encode(gain: Vec3A, full_code: f32) -> Vec3A {
    gain.sqrt() * unit(full_code)
}

/// The factor that makes the largest code 1.
#[inline(always)]
pub fn unit(full_code: f32) -> f32 {
    /// What a product in fixed point is divided by.
    const FIXED_POINT_SCALE: f32 = 32_768.0;
    FIXED_POINT_SCALE / full_code
}
