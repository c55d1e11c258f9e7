//! The exact meeting of rays with the space inside some planes and a quadric.
//!
//! A ray enters a convex shape at the last of the surfaces that it enters, and hits if that point is
//! inside all the others. How far inside, across the ray, anti-aliases the outline. An eye inside a
//! solid sees nothing of it.

use glam::{Vec3, Vec4};

use model::Skin;

use super::convex::{Convex, Quadric};
use super::rays::{ColumnRays, PartHit, TINY_SQUARE, Vector, along, dot};
use crate::simd::*;

const FAR: f32 = 1e9;
/// A round wall turns away within a pixel of its outline, so it is never taken to be more edge-on than this.
const LEAST_FACING: f32 = 0.25;
/// So many bevels from a plane, a ray on a round wall is at least a pixel from its edge.
const CLEAR: f32 = 3.0;
/// A ray that runs along a plane is taken to approach it this fast, so that nothing is divided by zero.
const GRAZING: f32 = -1e-7;
/// The same for one that runs along a cone's wall, whose equation would not be quadratic.
const LEAST_CURVATURE: f32 = 1e-9;
/// And for two surfaces that meet at no angle.
const LEAST_SPREAD: f32 = 1e-6;
/// The entry's own normal has this weight in a blend, for where no surface has any.
const ENTRY_WEIGHT: f32 = 0.01;
/// A face's weight fades out as it turns to within the inverse of this of edge on.
const EDGE_ON_FADE: f32 = 16.0;
/// A point that is farther than this outside the round wall is not there by rounding.
const OUTSIDE_THE_WALL: f32 = -1e-4;

/// Where eight rays meet a quadric.
#[derive(Clone, Copy)]
pub struct Root<S: Isa> {
    pub step: Floats<S>,
    /// How far inside its outline each passes, times the gradient there. A ray that is steeper than a cone's wall
    /// has no outline to pass, and gets [`FAR`].
    pub margin: Floats<S>,
}

impl<S: Isa> Root<S> {
    /// For a shape that has only planes.
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Root { step: splat(simd, -FAR), margin: splat(simd, FAR) }
    }

    #[inline(always)]
    fn point(&self, origin: Vector<S>, ray: Vector<S>) -> Vector<S> {
        unrolled!(i in 0 1 2 => self.step.mul_add(ray[i], origin[i]))
    }
}

/// Where rays first meet a shape.
struct Entry<S: Isa> {
    step: Floats<S>,
    normal: Vector<S>,
    /// The normal's product with the ray's direction.
    approach: Floats<S>,
}

impl<S: Isa> Entry<S> {
    #[inline(always)]
    fn point(&self, origin: Vector<S>, ray: Vector<S>) -> Vector<S> {
        unrolled!(i in 0 1 2 => self.step.mul_add(ray[i], origin[i]))
    }

    /// `depth` is that of the rays' origin.
    #[inline(always)]
    fn hit(&self, depth: f32, inside: Floats<S>) -> PartHit<S> {
        PartHit { depth: self.step + depth, inside, normal: self.normal }
    }

    /// Moves on to a plane, for the rays that enter it later.
    #[inline(always)]
    fn clip(&mut self, plane: Vec4, origin: Vector<S>, ray: Vector<S>) {
        let approach = along(ray, plane.truncate());
        let step = -above(origin, plane) / approach.at_most(GRAZING);
        let is_later = approach.simd_le(0.0) & step.simd_gt(self.step);
        *self = Entry {
            step: is_later.select(step, self.step),
            normal: unrolled!(i in 0 1 2 => is_later.select(splat(step.simd, plane[i]), self.normal[i])),
            approach: is_later.select(approach.at_most(GRAZING), self.approach),
        };
    }
}

/// Meets only the round wall of a shape, and is rough about its cut edges. That is all that a small image needs.
#[inline(always)]
pub fn meet_wall<S: Isa>(
    shape: &Convex,
    quadric: &Quadric,
    rays: &ColumnRays,
    lane: usize,
    slope: Floats<S>,
    root: Root<S>,
) -> PartHit<S> {
    let (origin, ray) = rays.of_column(lane, slope);
    let point = root.point(origin, ray);
    let (entry, inside) = wall_at(quadric, root, point, ray);
    let within_cuts = within_planes(shape, point);
    entry.hit(rays.depth[lane], inside.at_most(within_cuts))
}

/// Normals are blended over `bevel` from each crease, which rounds it off and anti-aliases it.
#[inline(always)]
pub fn meet<S: Isa>(
    shape: &Convex,
    rays: &ColumnRays,
    lane: usize,
    slope: Floats<S>,
    root: Root<S>,
    bevel: f32,
) -> PartHit<S> {
    let simd = slope.simd;
    let depth = rays.depth[lane];
    let (origin, ray) = rays.of_column(lane, slope);
    let zero = splat(simd, 0.0);
    let mut entry = Entry { step: splat(simd, -FAR), normal: [zero; 3], approach: zero };
    let mut inside = splat(simd, FAR);
    if let Some(quadric) = &shape.quadric {
        (entry, inside) = wall_at(quadric, root, root.point(origin, ray), ray);
        let point = entry.point(origin, ray);
        let nearest = within_planes(shape, point);
        // Most rays meet the wall far from every plane, or pass well wide of it.
        let clear = CLEAR * bevel;
        let is_wide = inside.simd_lt(-bevel);
        let is_cut_away = nearest.simd_lt(if quadric.skin == Skin::Solid { -f32::MAX } else { -clear });
        if (nearest.simd_gt(clear) | is_wide | is_cut_away).all_true() {
            return entry.hit(depth, inside.at_most(nearest));
        }
        if quadric.skin != Skin::Solid {
            for plane in shape.planes() {
                let normal = splat3(simd, plane.truncate());
                let within = -above(point, *plane);
                inside = inside.at_most(across_ray(within, normal, dot(normal, ray), &entry));
            }
            return entry.hit(depth, inside);
        }
    }
    let on_quadric = entry.step;
    for plane in shape.planes() {
        entry.clip(*plane, origin, ray);
    }
    let point = entry.point(origin, ray);
    if shape.quadric.is_none() {
        // Likewise, most are near no plane but the one that they enter by, or are far outside another.
        let clear = entry.approach.inverse().mul_add(-bevel, bevel);
        let mut planes_near = zero;
        let mut nearest = splat(simd, FAR);
        for plane in shape.planes() {
            let within = -above(point, *plane);
            planes_near += splat(simd, 1.0).only(within.simd_lt(clear));
            nearest = nearest.at_most(within);
        }
        let is_wide = nearest.simd_lt(-clear);
        if (planes_near.simd_le(1.0) | is_wide).all_true() {
            let inside = is_wide.select(splat(simd, -bevel), splat(simd, CLEAR * bevel));
            return entry.hit(depth, inside);
        }
    }
    // Near an edge: each surface that a ray leaves by bounds the outline, and each that it enters bends the normal.
    let mut sum = unrolled!(i in 0 1 2 => entry.normal[i] * ENTRY_WEIGHT);
    let sharpness = -bevel.recip();
    for plane in shape.planes() {
        let normal = splat3(simd, plane.truncate());
        let within = -above(point, *plane);
        let approach = dot(normal, ray);
        let to_edge = across_ray(within, normal, approach, &entry);
        inside = approach.simd_gt(0.0).select(inside.at_most(to_edge), inside);
        let weight = within.mul_add(sharpness, 1.0).saturate() * (approach * -EDGE_ON_FADE).saturate();
        sum = unrolled!(i in 0 1 2 => weight.mul_add(normal[i], sum[i]));
    }
    if let Some(quadric) = &shape.quadric {
        let (normal, within) = surface_near(quadric, point);
        let approach = dot(normal, ray);
        let is_rim =
            entry.step.simd_gt(on_quadric) & (approach.simd_gt(0.0) | within.simd_lt(OUTSIDE_THE_WALL));
        inside = is_rim.select(inside.at_most(across_ray(within, normal, approach, &entry)), inside);
        let weight = within.mul_add(sharpness, 1.0).saturate().only(!is_rim);
        sum = unrolled!(i in 0 1 2 => weight.mul_add(normal[i], sum[i]));
    }
    let inverse_length = (dot(sum, sum) + TINY_SQUARE).inverse_sqrt();
    PartHit { depth: entry.step + depth, inside, normal: unrolled!(i in 0 1 2 => sum[i] * inverse_length) }
}

/// Solves for where rays meet the wall that the skin shows. The rest of a hit follows from this.
#[inline(always)]
pub fn solve<S: Isa>(quadric: &Quadric, rays: &ColumnRays, lane: usize, slope: Floats<S>) -> Root<S> {
    let simd = slope.simd;
    let (origin, ray) = rays.of_column(lane, slope);
    let Quadric { rows, sign, level, .. } = *quadric;
    let start = unrolled!(i in 0 1 2 => along(origin, rows[i].truncate()) + rows[i].w);
    let rate = unrolled!(i in 0 1 2 => along(ray, rows[i].truncate()));
    let signed_start = [start[0], start[1], start[2] * sign];
    let signed_rate = [rate[0], rate[1], rate[2] * sign];
    // a t² + 2 b t + c = 0.
    let a = dot(rate, signed_rate);
    let a = a.abs().simd_lt(LEAST_CURVATURE).select(splat(simd, LEAST_CURVATURE), a);
    let b = dot(start, signed_rate);
    let c = dot(start, signed_start) - level;
    let discriminant = b.mul_sub(b, a * c);
    let inverse = splat(simd, 1.0) / a;
    Root {
        step: discriminant.at_least(0.0).sqrt().mul_sub(quadric.side(), b) * inverse,
        margin: a.simd_gt(0.0).select((discriminant * 0.5 * inverse).at_most(FAR / 2.0), splat(simd, FAR)),
    }
}

/// The wall at a root, and how far inside the quadric's own outline each ray passes.
#[inline(always)]
fn wall_at<S: Isa>(
    quadric: &Quadric,
    Root { step, margin }: Root<S>,
    point: Vector<S>,
    ray: Vector<S>,
) -> (Entry<S>, Floats<S>) {
    let there = values_at(quadric, point);
    let outward = gradient(quadric, there);
    let inverse_length = (dot(outward, outward) + TINY_SQUARE).inverse_sqrt();
    let normal = unrolled!(i in 0 1 2 => outward[i] * (inverse_length * -quadric.side()));
    // A steep ray may enter only the cone's twin beyond the apex, and then it came in through the wide end.
    let is_twin = margin.simd_ge(FAR) & there[2].simd_lt(0.0);
    let step = if quadric.skin == Skin::Solid { is_twin.select(splat(step.simd, -FAR), step) } else { step };
    (Entry { step, normal, approach: dot(normal, ray).at_most(-LEAST_FACING) }, margin * inverse_length)
}

#[inline(always)]
fn values_at<S: Isa>(quadric: &Quadric, point: Vector<S>) -> Vector<S> {
    unrolled!(i in 0 1 2 => along(point, quadric.rows[i].truncate()) + quadric.rows[i].w)
}

/// Half the quadric's gradient, where its rows have these values.
#[inline(always)]
fn gradient<S: Isa>(Quadric { rows, sign, .. }: &Quadric, values: Vector<S>) -> Vector<S> {
    unrolled!(i in 0 1 2 => along(values, Vec3::new(rows[0][i], rows[1][i], rows[2][i] * sign)))
}

/// The quadric's normal near some points, and about how far within it they lie.
#[inline(always)]
fn surface_near<S: Isa>(quadric: &Quadric, point: Vector<S>) -> (Vector<S>, Floats<S>) {
    let values = values_at(quadric, point);
    let outward = gradient(quadric, values);
    let inverse_length = (dot(outward, outward) + TINY_SQUARE).inverse_sqrt();
    let excess = dot(values, [values[0], values[1], values[2] * quadric.sign]) - quadric.level;
    (unrolled!(i in 0 1 2 => outward[i] * inverse_length), excess * inverse_length * -0.5)
}

/// How far a ray must move sideways for its entry to reach a surface that the entry lies `within`.
#[inline(always)]
fn across_ray<S: Isa>(
    within: Floats<S>,
    normal: Vector<S>,
    approach: Floats<S>,
    entry: &Entry<S>,
) -> Floats<S> {
    let ratio = approach * entry.approach.inverse();
    let squared = ratio.mul_add(dot(normal, entry.normal).mul_add(-2.0, ratio), 1.0);
    within * squared.at_least(LEAST_SPREAD).inverse_sqrt()
}

#[inline(always)]
fn within_planes<S: Isa>(shape: &Convex, point: Vector<S>) -> Floats<S> {
    let mut nearest = splat(point[0].simd, FAR);
    for plane in shape.planes() {
        nearest = nearest.at_most(-above(point, *plane));
    }
    nearest
}

#[inline(always)]
fn above<S: Isa>(point: Vector<S>, plane: Vec4) -> Floats<S> {
    along(point, plane.truncate()) - plane.w
}

#[inline(always)]
fn splat3<S: Isa>(simd: S, vector: Vec3) -> Vector<S> {
    unrolled!(i in 0 1 2 => splat(simd, vector[i]))
}
