//! Meets runs of samples with one part. Each kind of geometry has loops of its own, since short loops keep
//! more blocks in flight than one long chain of arithmetic would.

use crate::simd::*;
use crate::solid::convex_rays::Root;
use crate::solid::{AxialHit, CapsuleRays, ColumnRays, Coverage, Geometry, PartHit, Solid, convex_rays};

/// Samples go through each loop in runs of this many, which stay in the nearest cache.
pub const RUN: usize = u32::BITS as usize;
/// A miss counts as no more than so many pixels wide, so that two can be added without overflow.
const FAR_OUTSIDE: f32 = 64.0;
/// A crease is rounded off over at least so many pixels, which anti-aliases it.
const NARROWEST_BEVEL: f32 = 1.2;

/// Eight rays of one column, on their way through the loops.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Sample {
    pub slope: [f32; LANES],
    /// What the first loop found for the second.
    kept: [[f32; LANES]; 2],
    /// In pixels, from where coverage begins.
    pub inside: [f32; LANES],
    pub depth: [f32; LANES],
    pub normal: [[f32; LANES]; 3],
    /// A block times eight, plus a column.
    pub place: u16,
}

/// Which hits count: those between two depths, in samples with a ray farther inside than `least_inside`.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub near: &'a PerColumn,
    pub far: &'a PerColumn,
    pub least_inside: f32,
}

/// Meets up to [`RUN`] samples with a part. Returns a bit for each that counts.
#[inline(always)]
pub fn meet<S: Isa>(
    simd: S,
    samples: &mut [Sample],
    solid: &Solid,
    rays: &ColumnRays,
    coverage: &Coverage,
    limits: Limits,
) -> u32 {
    let mut shown = 0;
    match &solid.geometry {
        Geometry::Capsule(capsule) => {
            let rays = CapsuleRays::new(simd, capsule, rays);
            for sample in &mut *samples {
                let cone = match capsule.length > 0.0 {
                    true => rays.meet_cone(sample.lane(), load(simd, &sample.slope)),
                    false => AxialHit { axial: splat(simd, 0.0), in_cone: splat(simd, 0.0) },
                };
                sample.keep([cone.axial, cone.in_cone]);
            }
            for (index, sample) in samples.iter_mut().enumerate() {
                let [axial, in_cone] = sample.kept(simd);
                let cone = AxialHit { axial, in_cone };
                let hit = rays.meet_ball(sample.lane(), load(simd, &sample.slope), cone);
                shown |= u32::from(sample.record(&hit, coverage, limits)) << index;
            }
        }
        Geometry::Convex(shape) => {
            if let Some(quadric) = &shape.quadric {
                for sample in &mut *samples {
                    let root = convex_rays::solve(quadric, rays, sample.lane(), load(simd, &sample.slope));
                    sample.keep([root.step, root.margin]);
                }
            }
            let bevel = at_least(shape.bevel, NARROWEST_BEVEL / coverage.scale);
            let rough_wall = shape.quadric.as_ref().filter(|_| coverage.scale < shape.rough_below);
            for (index, sample) in samples.iter_mut().enumerate() {
                let slope = load(simd, &sample.slope);
                let [step, margin] = sample.kept(simd);
                let root = Root { step, margin };
                let hit = match rough_wall {
                    Some(quadric) => convex_rays::meet_wall(shape, quadric, rays, sample.lane(), slope, root),
                    None => convex_rays::meet(shape, rays, sample.lane(), slope, root, bevel),
                };
                shown |= u32::from(sample.record(&hit, coverage, limits)) << index;
            }
        }
    }
    shown
}

impl Sample {
    #[inline(always)]
    pub fn lane(&self) -> usize {
        usize::from(self.place) % LANES
    }

    #[inline(always)]
    fn keep<S: Isa>(&mut self, values: [Floats<S>; 2]) {
        self.kept = unrolled!(i in 0 1 => values[i].to_array());
    }

    #[inline(always)]
    fn kept<S: Isa>(&self, simd: S) -> [Floats<S>; 2] {
        unrolled!(i in 0 1 => load(simd, &self.kept[i]))
    }

    /// Takes down a hit, and says whether it counts.
    #[inline(always)]
    fn record<S: Isa>(&mut self, hit: &PartHit<S>, coverage: &Coverage, limits: Limits) -> bool {
        let in_cell =
            hit.depth.simd_gt(limits.near[self.lane()]) & hit.depth.simd_lt(limits.far[self.lane()]);
        let inside = coverage.inside(hit, load(hit.depth.simd, &self.slope)).at_least(-FAR_OUTSIDE);
        let inside = in_cell.select(inside, -inside.abs());
        self.inside = inside.to_array();
        // A miss may lie anywhere, and must not overflow what is weighted by its zero.
        self.depth = hit.depth.only(in_cell).to_array();
        self.normal = unrolled!(i in 0 1 2 => hit.normal[i].to_array());
        inside.simd_gt(limits.least_inside).any_true()
    }
}
