//! The exact meeting of rays with a tapered, squashed capsule.
//!
//! A capsule is a ball swept along an axis. The cone that wraps all the balls says which of them a ray
//! meets first, and the rest is a ray against that ball.

use super::capsule::Capsule;
use super::rays::{ColumnRays, PartHit, TINY_SQUARE};
use crate::simd::*;

/// The rays of each column of a packet, in a capsule's own space.
pub struct CapsuleRays<'a> {
    capsule: &'a Capsule,
    depth: PerColumn,
    origin: [PerColumn; 2],
    direction: [PerColumn; 2],
    /// The eye's height.
    eye: f32,
    direction_squared: PerColumn,
    /// The parts in plan of the origin and the direction, along each of the capsule's [`Capsule::basis`].
    local_origin: [PerColumn; 3],
    local_direction: [PerColumn; 3],
}

/// Where eight rays meet the cone that wraps a capsule.
#[derive(Clone, Copy)]
pub struct AxialHit<S: Isa> {
    /// How far along the axis lies the ball that each ray meets first.
    pub axial: Floats<S>,
    /// How far inside the cone's outline the ray passes.
    pub in_cone: Floats<S>,
}

#[inline(always)]
fn dot<S: Isa>(a: [Floats<S>; 2], b: [Floats<S>; 2]) -> Floats<S> {
    a[0].mul_add(b[0], a[1] * b[1])
}

impl<'a> CapsuleRays<'a> {
    #[inline(always)]
    pub fn new<S: Isa>(simd: S, capsule: &'a Capsule, rays: &ColumnRays) -> Self {
        let origin = unrolled!(i in 0 1 => load(simd, &rays.origin[i]) * capsule.unsquash[i]);
        let direction = unrolled!(i in 0 1 => load(simd, &rays.heading[i]) * capsule.unsquash[i]);
        let local = unrolled!(axis in 0 1 2 => unrolled!(i in 0 1 => splat(simd, capsule.basis[axis][i])));
        CapsuleRays {
            capsule,
            depth: rays.depth,
            origin: unrolled!(i in 0 1 => origin[i].to_array()),
            direction: unrolled!(i in 0 1 => direction[i].to_array()),
            eye: rays.eye * capsule.unsquash.z,
            direction_squared: dot(direction, direction).to_array(),
            local_origin: unrolled!(i in 0 1 2 => dot(origin, local[i]).to_array()),
            local_direction: unrolled!(i in 0 1 2 => dot(direction, local[i]).to_array()),
        }
    }

    /// The heights and climbs of one column's rays.
    #[inline(always)]
    fn upward<S: Isa>(&self, lane: usize, slope: Floats<S>) -> (Floats<S>, Floats<S>) {
        let climb = slope * self.capsule.unsquash.z;
        (climb.mul_add(self.depth[lane], self.eye), climb)
    }

    /// The quadratic is set up across the axis, where no large terms cancel.
    #[inline(always)]
    pub fn meet_cone<S: Isa>(&self, lane: usize, slope: Floats<S>) -> AxialHit<S> {
        let capsule = self.capsule;
        let (height, climb) = self.upward(lane, slope);
        let level_origin = self.local_origin[0][lane];
        let level_direction = self.local_direction[0][lane];
        let [origin, origin_along] =
            unrolled!(i in 1 2 => height.mul_add(capsule.basis[i].z, self.local_origin[i][lane]));
        let [direction, along] =
            unrolled!(i in 1 2 => climb.mul_add(capsule.basis[i].z, self.local_direction[i][lane]));
        // The cone's radius at the ray's origin, and its growth along the ray.
        let radius = origin_along.mul_add(capsule.cone_flare, capsule.cone_radius);
        let growth = along * capsule.cone_flare;
        // a t² - 2 b t + c = 0.
        let a = (-growth).mul_add(growth, direction.mul_add(direction, level_direction * level_direction));
        let b = growth.mul_sub(radius, origin.mul_add(direction, level_origin * level_direction));
        let c = (-radius).mul_add(radius, origin.mul_add(origin, level_origin * level_origin));
        let discriminant = b.mul_sub(b, a * c);
        let inverse = splat(slope.simd, 1.0) / a;
        let step = (b - discriminant.at_least(0.0).sqrt()) * inverse;
        let axial = step.mul_add(along, origin_along + capsule.radius * capsule.flare) * capsule.stretch;
        // A ray that meets the cone past its apex came in through the wide end.
        let past_apex = step.mul_add(growth, radius).simd_lt(0.0);
        let wide_end = splat(slope.simd, if capsule.flare > 0.0 { capsule.length } else { 0.0 });
        let axial = past_apex.select(wide_end, axial).at_least(0.0).at_most(capsule.length);
        let from_ends = axial.at_most(splat(slope.simd, capsule.length) - axial) * capsule.least_squash;
        AxialHit { axial, in_cone: (discriminant * inverse.abs() * capsule.outline_scale).at_most(from_ends) }
    }

    /// Meets each ray with the ball that the cone picked. A steep ray only grazes a flat ball, however deep
    /// inside the cone it is, so there the cone says how far inside it is.
    #[inline(always)]
    pub fn meet_ball<S: Isa>(
        &self,
        lane: usize,
        slope: Floats<S>,
        AxialHit { axial, in_cone }: AxialHit<S>,
    ) -> PartHit<S> {
        let capsule = self.capsule;
        let (height, climb) = self.upward(lane, slope);
        let axis = capsule.basis[2];
        let dx = self.direction[0][lane];
        let dy = self.direction[1][lane];
        let start = self.depth[lane];
        let inverse_square = splat(slope.simd, -1.0) / climb.mul_add(climb, self.direction_squared[lane]);
        let x = axial.mul_add(-axis.x, self.origin[0][lane]);
        let y = axial.mul_add(-axis.y, self.origin[1][lane]);
        let z = axial.mul_add(-axis.z, height);
        let radius = axial.mul_add(capsule.flare, capsule.radius);
        // The step to where the ray passes closest to the centre, and its squared distance there less the radius's.
        let along = x.mul_add(dx, y.mul_add(dy, z * climb));
        let closest = along * inverse_square;
        let beyond = along.mul_add(closest, x.mul_add(x, y.mul_add(y, z.mul_sub(z, radius * radius))));
        let half_chord = (beyond * inverse_square).at_least(0.0).sqrt();
        // An eye inside the ball sees its far wall.
        let step = closest + (closest + start).simd_gt(half_chord).select(-half_chord, half_chord);
        let point = [step.mul_add(dx, x), step.mul_add(dy, y), step.mul_add(climb, z)];
        let [x, y, z] = unrolled!(i in 0 1 2 => point[i] * capsule.unsquash[i]);

        let inverse_length = x.mul_add(x, y.mul_add(y, z.mul_add(z, TINY_SQUARE))).inverse_sqrt();
        let in_ball = beyond * inverse_length * -0.5;
        PartHit {
            depth: step + start,
            inside: in_cone.simd_gt(0.0).select(in_ball.at_least(in_cone), in_ball),
            normal: [x * inverse_length, y * inverse_length, z * inverse_length],
        }
    }
}
