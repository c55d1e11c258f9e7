//! What mirrors and haze do to light on its way to the eye. Light that is lost gives way to the
//! haze's colour, so the far distance and the depth limit melt into one veil.

use glam::{Vec3, Vec3A};

use super::scene::MAX_DEPTH;
use super::simd::{at_least, at_most};
use super::texel::Shade;

/// Glass loses more red and blue than green, as a power of the reflectance.
const LOSS_BY_CHANNEL: Vec3 = Vec3::new(1.7, 1.0, 1.25);

pub struct Air {
    /// The light left after each count of bounces, faded out towards the limit.
    pub gains: Vec<Vec3A>,
    /// For each count of bounces, the depth at which the light has run out.
    pub ranges: Vec<f32>,
    pub haze: Vec3A,
    pub density: f32,
    /// Everything fades into the haze as it nears this depth.
    reach: f32,
    fade_rate: f32,
}

impl Air {
    pub fn new() -> Air {
        let room = MAX_DEPTH as usize + 1;
        Air {
            gains: Vec::with_capacity(room),
            ranges: Vec::with_capacity(room),
            haze: Vec3A::ZERO,
            density: 0.0,
            reach: 0.0,
            fade_rate: 0.0,
        }
    }

    /// Light has run out when less than `faintest` of it is left; with 0 it never does.
    pub fn set(&mut self, depth: u32, reflectance: f32, haze: Vec3, haze_distance: f32, faintest: f32) {
        // The fewer the reflections, the closer the haze draws in, to hide where they end.
        self.density = haze_distance.recip() + (12.0 / (depth as f32 + 4.0).powi(2)).min(0.08);
        self.haze = haze.into();
        (self.reach, self.fade_rate) = (f32::MAX, 1.0);
        let each = LOSS_BY_CHANNEL.map(|power| reflectance.powf(power));
        let fade_length = (depth as f32 + 1.0).min(24.0);
        self.gains.clear();
        self.ranges.clear();
        let mut left = Vec3::ONE;
        for bounces in 0..=depth {
            let fade = ((depth + 1 - bounces) as f32 / fade_length).min(1.0);
            let gain = left * fade * fade * (3.0 - 2.0 * fade);
            self.gains.push(gain.into());
            self.ranges.push(if faintest > 0.0 {
                ((gain.y / faintest).sqrt() - 1.0) / self.density
            } else {
                f32::INFINITY
            });
            // Stopping at zero keeps denormal numbers out of the frame.
            left = if left.y > 1e-6 { left * each } else { Vec3::ZERO };
        }
    }

    /// Lets things beyond `reach` merge into one colour, which is all that a blurred layer shows of them.
    pub fn blur_beyond(&mut self, reach: f32, colour: Vec3) {
        (self.reach, self.fade_rate, self.haze) = (reach, 2.0 / reach, colour.into());
        self.ranges.iter_mut().for_each(|range| *range = range.min(reach));
    }

    /// The share of light that the haze lets through.
    #[inline(always)]
    pub fn clarity(&self, depth: f32) -> f32 {
        let root = 1.0 + depth * self.density;
        at_most(at_least((self.reach - depth) * self.fade_rate, 0.0), 1.0) / (root * root)
    }

    #[inline(always)]
    pub fn shade(&self, bounces: u16, depth: f32) -> Shade {
        let gain = self.gains[usize::from(bounces)] * self.clarity(depth);
        Shade { gain, veil: self.haze * (1.0 - gain.y) }
    }
}
