//! What mirrors and haze do to light on its way to the eye. Light that is lost gives way to the fog's
//! colour, so the far distance and the depth limit melt into one.

use glam::{Vec3, Vec3A};

use crate::render::simd::*;

/// Glass loses more red and blue than green, as a power of the reflectance.
const LOSS_BY_CHANNEL: Vec3 = Vec3::new(1.7, 1.0, 1.25);
/// The last bounces before the depth limit fade out, up to so many.
const FADING_BOUNCES: f32 = 24.0;
/// Throughput below this is dropped, which keeps denormal numbers out of the frame.
const NEGLIGIBLE: f32 = 1e-6;
/// Tints leave a channel at least this share of the strongest.
const WEAKEST_CHANNEL: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attenuation {
    /// The most reflections on a sight line.
    pub depth_limit: u32,
    pub fog: Vec3A,
    mirror: Vec3A,
    density: f32,
    fade_per_bounce: f32,
    /// The inverse of the share of light at which it has run out; infinite if it never does.
    sensitivity: f32,
    /// Everything fades into the fog as it nears this depth.
    reach: f32,
    fade_per_depth: f32,
}

impl Attenuation {
    pub fn new(depth_limit: u32, reflectance: f32, fog: Vec3, haze_distance: f32, faintest: f32) -> Self {
        // The fewer the reflections, the closer the haze draws in, to hide where they end.
        let drawn_in = (12.0 / (depth_limit as f32 + 4.0).powi(2)).min(0.08);
        Attenuation {
            depth_limit,
            fog: fog.into(),
            mirror: LOSS_BY_CHANNEL.map(|power| reflectance.powf(power)).into(),
            density: haze_distance.recip() + drawn_in,
            fade_per_bounce: (depth_limit as f32 + 1.0).min(FADING_BOUNCES).recip(),
            sensitivity: faintest.recip(),
            reach: f32::MAX,
            fade_per_depth: 1.0,
        }
    }

    /// Lets things beyond `reach` merge into one colour, which is all that a blurred layer shows of them.
    pub fn blurred_beyond(self, reach: f32, colour: Vec3, faintest: f32) -> Attenuation {
        Attenuation {
            reach,
            fade_per_depth: 2.0 / reach,
            fog: colour.into(),
            sensitivity: faintest.recip(),
            ..self
        }
    }

    /// The throughput after one more mirror.
    #[inline(always)]
    pub fn reflect(&self, throughput: Vec3A) -> Vec3A {
        if throughput.y > NEGLIGIBLE { throughput * self.mirror } else { Vec3A::ZERO }
    }

    /// The throughput after coloured glass. No channel dies, so that green still says when light has run out.
    pub fn tint(throughput: Vec3A, filter: Vec3A) -> Vec3A {
        let tinted = throughput * filter;
        tinted.max(Vec3A::splat(tinted.max_element() * WEAKEST_CHANNEL))
    }

    /// 1 far from the depth limit, falling smoothly to 0 just past it.
    #[inline(always)]
    pub fn fade(&self, bounces: u32) -> f32 {
        let x = at_most((self.depth_limit + 1 - bounces) as i32 as f32 * self.fade_per_bounce, 1.0);
        x * x * (3.0 - 2.0 * x)
    }

    /// The depth at which the light runs out on a path with this throughput.
    #[inline(always)]
    pub fn range(&self, throughput: Vec3A) -> f32 {
        // No light times infinite sensitivity is NaN, which gives the reach.
        at_most(((throughput.max_element() * self.sensitivity).sqrt() - 1.0) / self.density, self.reach)
    }

    /// The share of light that the haze lets through from a depth.
    #[inline(always)]
    pub fn clarity(&self, depth: f32) -> f32 {
        let root = 1.0 + depth * self.density;
        at_most(at_least((self.reach - depth) * self.fade_per_depth, 0.0), 1.0) / (root * root)
    }
}
