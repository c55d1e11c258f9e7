//! Ambient occlusion: a part darkens what is near it, on its own figure and on the floor.
//!
//! A few large parts stand for the figure, each as a tapered, squashed capsule with at most one cut.

use glam::{Vec3, Vec4};

use model::{Form, Part, Skin};

use super::rays::{TINY_SQUARE, Vector, along, dot};
use crate::simd::*;

/// A part that glows this much gives more light than it takes.
pub const LUMINOUS: f32 = 1.0;
/// A part whose turn has a greater real part than this is squashed along the model's own axes.
const UNTURNED: f32 = 0.99;

/// A part's squash along the model's axes. If it is turned, this is the ball that fits inside it.
pub fn squash_in_model(part: &Part) -> Vec3 {
    let is_square = part.form == Form::Capsule || part.turn.w.abs() > UNTURNED;
    if is_square { part.squash } else { Vec3::splat(part.squash.min_element()) }
}

#[derive(Clone, Copy, Debug)]
pub struct Occluder {
    from: Vec3,
    /// Takes the model's axes to those in which it is round. The next three are in those.
    unsquash: Vec3,
    axis: Vec3,
    radius: f32,
    growth: f32,
    /// The axis over its squared length.
    per_length: Vec3,
    /// From a distance in those axes to one that is no greater than the true one.
    shrink: f32,
    /// As in a [`Part`]. It is far off if there is none.
    cut: Vec4,
}

impl Occluder {
    /// `None` for a part that blocks no light worth the name.
    pub fn of(part: &Part) -> Option<Occluder> {
        let is_hollow = matches!(part.form, Form::Ball(Skin::Inner | Skin::Outer) | Form::Cone(Skin::Inner));
        if is_hollow || part.material.glow >= LUMINOUS {
            return None;
        }
        let squash = squash_in_model(part);
        let [first, last] = part.radii;
        let (from, to) = match part.form {
            Form::Capsule => (part.from, part.to),
            Form::Ball(_) => (part.from, part.from),
            // The round ends must lie within the flat ones.
            Form::Cone(_) | Form::Prism(_) => {
                let length = part.from.distance(part.to);
                if length < first + last {
                    return None;
                }
                (part.from.lerp(part.to, first / length), part.to.lerp(part.from, last / length))
            }
        };
        let axis = (to - from) / squash;
        let cut = if part.cuts[0] == Vec4::ZERO { Vec4::W * f32::MAX } else { part.cuts[0] };
        Some(Occluder {
            from,
            unsquash: squash.recip(),
            axis,
            radius: first,
            growth: last - first,
            per_length: axis / (axis.length_squared() + TINY_SQUARE),
            shrink: squash.element_product().cbrt(),
            cut,
        })
    }

    /// The point of a segment that is nearest to its first end.
    #[inline]
    pub fn nearest_on(&self, from: Vec3, to: Vec3) -> Vec3 {
        let share = (self.from - from).dot(to - from) / (from.distance_squared(to) + TINY_SQUARE);
        from.lerp(to, at_most(at_least(share, 0.0), 1.0))
    }

    /// The point of the floor under its lower end.
    pub fn foot(&self) -> Vec3 {
        let lower = if self.axis.z < 0.0 { self.from + self.axis / self.unsquash } else { self.from };
        lower.with_z(0.0)
    }

    /// About how wide it is, and how far a point is from its surface.
    #[inline]
    pub fn width_and_gap(&self, point: Vec3) -> (f32, f32) {
        let offset = (point - self.from) * self.unsquash;
        let share = at_most(at_least(offset.dot(self.per_length), 0.0), 1.0);
        let radius = self.radius + self.growth * share;
        (radius * self.shrink, (offset.distance(self.axis * share) - radius) * self.shrink)
    }

    /// How far eight points are from its surface. Those inside are at less than zero.
    #[inline(always)]
    pub fn distance<S: Isa>(&self, point: Vector<S>) -> Floats<S> {
        let from_end = unrolled!(i in 0 1 2 => point[i] - self.from[i]);
        let offset = unrolled!(i in 0 1 2 => from_end[i] * self.unsquash[i]);
        let share = along(offset, self.per_length).saturate();
        let apart = unrolled!(i in 0 1 2 => share.mul_add(-self.axis[i], offset[i]));
        let squared = dot(apart, apart) + TINY_SQUARE;
        let outside = squared.mul_sub(squared.inverse_sqrt(), share.mul_add(self.growth, self.radius));
        (outside * self.shrink).at_least(along(from_end, self.cut.truncate()) - self.cut.w)
    }
}

/// The few occluders that matter most to one thing.
#[derive(Clone, Copy, Debug)]
pub struct Shelter<const MOST: usize>([Option<Occluder>; MOST]);

impl<const MOST: usize> Shelter<MOST> {
    pub const NONE: Self = Shelter([None; MOST]);

    /// Those with the highest scores above zero.
    pub fn best(scored: impl Iterator<Item = (f32, Occluder)>) -> Self {
        let mut scores = [0.0; MOST];
        let mut best = Self::NONE;
        for (score, occluder) in scored {
            if let Some(place) = scores.iter().position(|&known| score > known) {
                scores[place..].rotate_right(1);
                best.0[place..].rotate_right(1);
                scores[place] = score;
                best.0[place] = Some(occluder);
            }
        }
        best
    }

    /// The same, from another origin.
    pub fn seen_from(self, origin: Vec3) -> Self {
        Shelter(self.0.map(|occluder| occluder.map(|it| Occluder { from: it.from - origin, ..it })))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }

    /// How far from the model's axis they come near the floor.
    pub fn radius(&self) -> f32 {
        let reach = |occluder: &Occluder| {
            let (width, _) = occluder.width_and_gap(occluder.foot());
            let widest = width / occluder.shrink / occluder.unsquash.truncate().min_element();
            occluder.foot().length() + widest
        };
        self.0.iter().flatten().map(reach).fold(0.0, f32::max)
    }

    /// From 1, where the nearest touches each point, to 0 where it is `reach` away.
    #[inline(always)]
    pub fn closeness<S: Isa>(&self, point: Vector<S>, reach: f32) -> Floats<S> {
        let mut nearest = splat(point[0].simd, reach);
        for occluder in self.0.iter().flatten() {
            nearest = nearest.at_most(occluder.distance(point));
        }
        nearest.mul_add(-1.0 / reach, 1.0).at_most(1.0)
    }
}
