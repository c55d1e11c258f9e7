//! The light that a model's brightest part, such as a lantern, casts on its other parts.

use std::f32::consts::PI;

use glam::{Vec3, Vec3A};

use model::{Part, Substance};

use super::rays::{Vector, dot};
use crate::simd::*;

/// A part that glows less than this lights nothing.
const FAINTEST: f32 = 2.0;
/// A part that would get less light than this from it is passed over.
const UNSEEN: f32 = 0.01;

/// A glowing part, taken as a disc that faces every way.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    centre: Vec3,
    /// Its light times its radius squared, which over a squared distance is what a white surface returns.
    intensity: Vec3A,
    radius_squared: f32,
}

impl Glow {
    pub fn brightest(parts: &[Part], exposure: f32) -> Option<Glow> {
        let is_lamp = |part: &&Part| {
            part.material.glow >= FAINTEST
                && !matches!(part.material.substance, Substance::Daylight | Substance::Halo)
        };
        let power = |part: &Part| part.material.glow * part.area();
        let part = parts.iter().filter(is_lamp).max_by(|a, b| power(a).total_cmp(&power(b)))?;
        Some(Glow {
            centre: part.from.midpoint(part.to),
            intensity: Vec3A::from(part.material.colour) * (power(part) * exposure / PI),
            radius_squared: part.area() / PI,
        })
    }

    /// The same as one part returns it, from that part's `origin`. `None` if it is too faint to see there.
    pub fn on(self, part: &Part, albedo: Vec3A, origin: Vec3) -> Option<Glow> {
        let reach = part.from.distance(part.to) / 2.0 + part.radii[0].max(part.radii[1]);
        let gap = (self.centre.distance(part.from.midpoint(part.to)) - reach).max(0.0);
        let intensity = self.intensity * albedo;
        let is_seen = intensity.max_element() > UNSEEN * (gap * gap + self.radius_squared);
        is_seen.then_some(Glow { centre: self.centre - origin, intensity, ..self })
    }

    /// The light that eight points of a surface return.
    #[inline(always)]
    pub fn light<S: Isa>(&self, point: Vector<S>, normal: Vector<S>) -> Vector<S> {
        let towards = unrolled!(i in 0 1 2 => -point[i] + self.centre[i]);
        let nearness = (dot(towards, towards) + self.radius_squared).inverse_sqrt();
        let share = dot(towards, normal).at_least(0.0) * nearness * (nearness * nearness);
        unrolled!(c in 0 1 2 => share * self.intensity[c])
    }
}
