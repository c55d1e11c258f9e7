//! Repeatable disorder, for patterns and dither.

/// A number from 0 to 1 that looks random.
#[inline]
pub fn hash(seed: u32) -> f32 {
    let mixed = seed.wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}
