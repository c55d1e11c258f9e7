//! The light on the underside of an arch: one strip of texels from springing to springing, at each size.

use glam::{Vec2, Vec3, Vec3A};

use super::art::Chart;
use super::lit::LitHall;
use super::texel;

/// Texels from the crown down to the lowest springing, in the finest strip. Each further one has half as many.
const FINEST: usize = 512;
/// A strip's last texel is repeated this often, as a span runs up to a block past its end and reads a window.
const PADDING: usize = 32;

/// The most that a theme's crown can stand above its springing.
const TALLEST_ARCH: f32 = 0.75;

pub struct SoffitStrips {
    pub texels: Vec<u32>,
    /// The light of the largest code.
    pub peak: Vec3A,
}

impl SoffitStrips {
    pub const LEVELS: usize = FINEST.ilog2() as usize + 1;
    /// Texels a unit of height, in the finest strip.
    pub const DENSITY: f32 = FINEST as f32 / TALLEST_ARCH;
    /// From one strip to the next. The crown is in the middle of each.
    pub const STRIDE: usize = 2 * (FINEST + PADDING);

    pub fn new(hall: &LitHall) -> SoffitStrips {
        let along = |texel: usize| (texel as f32 + 0.5) / Self::DENSITY;
        let finest: Vec<Vec3> =
            (0..FINEST).map(|texel| hall.light(Chart::Soffit, Vec2::X * along(texel))).collect();
        let peak = texel::peak(finest.iter().copied());
        let mut texels = Vec::with_capacity(Self::LEVELS * Self::STRIDE);
        for level in 0..Self::LEVELS {
            let mean = |run: &[Vec3]| run.iter().sum::<Vec3>() / run.len() as f32;
            let mut half: Vec<u32> =
                finest.chunks(1 << level).map(|run| texel::encode(mean(run) / peak, 1.0, level)).collect();
            half.resize(Self::STRIDE / 2, half[half.len() - 1]);
            texels.extend(half.iter().rev().chain(&half));
        }
        SoffitStrips { texels, peak: peak.into() }
    }
}
