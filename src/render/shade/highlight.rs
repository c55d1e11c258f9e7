//! The light that polished things mirror, which moves over them as the eye moves. Lamps stand in the plan's
//! symmetric places, so a highlight is an upright band and costs one number a column.

use glam::Vec2;

use crate::bake::art::shapes::INRADIUS;
use crate::simd::*;
use crate::walk::{PillarHit, SideHit, rates_on_side};

/// Arches farther than this do not glint.
pub const GLINT_RANGE: f32 = 3.0;
/// The half width of the band in which an arch mirrors its cell's lamp.
const GLINT_WIDTH: f32 = 0.17;
/// A shaft's streaks fade as a pixel grows to this share of its radius.
pub const FINEST_STREAK: f32 = 0.3;
/// The mean of a streak's profile, which is the fourth power of the positive half of a cosine.
const MEAN_STREAK: f32 = 3.0 / 16.0;

/// From 0 to 1: how nearly each ray, mirrored in the face of an arch, passes the middle of the cell.
#[inline(always)]
pub fn glint<S: Isa>(hit: &SideHit, ray_x: Floats<S>) -> Floats<S> {
    let simd = ray_x.simd;
    let [along, towards] = rates_on_side(hit.along, ray_x);
    let miss =
        (along / towards.at_least(1e-4)).mul_add(INRADIUS, load(simd, &hit.across)) * GLINT_WIDTH.recip();
    let band = (-miss).mul_add(miss, 1.0).at_least(0.0);
    band * band * load(simd, &hit.depth).mul_add(-2.0 / GLINT_RANGE, 2.0).saturate()
}

/// The streaks on a shaft, as a difference from their mean. `lattice_line` is a side's direction in camera space.
#[inline(always)]
pub fn streaks<S: Isa>(
    hit: &PillarHit,
    radius: f32,
    lattice_line: Vec2,
    ray_x: Floats<S>,
    cosine: Floats<S>,
) -> Floats<S> {
    let sine = (ray_x.mul_sub(hit.axis.y, hit.axis.x) * cosine * radius.recip()).at_least(-1.0).at_most(1.0);
    let facing_squared = (-sine).mul_add(sine, 1.0);
    let [ahead, lateral] =
        [ray_x.mul_add(lattice_line.x, lattice_line.y), ray_x.mul_add(-lattice_line.y, lattice_line.x)];
    // The cosine of the mirrored ray's heading, then of three times that, which no mirror of the lattice changes.
    let heading = ahead
        .mul_add(facing_squared.mul_add(-2.0, 1.0), lateral * sine * facing_squared.sqrt() * 2.0)
        * cosine;
    let lobe = (heading * (heading * heading).mul_add(4.0, -3.0)).at_least(0.0);
    let sharpness = load(ray_x.simd, &hit.footprint).mul_add(-1.7 / (FINEST_STREAK * radius), 1.7).saturate();
    (lobe * lobe).mul_add(lobe * lobe, -MEAN_STREAK) * sharpness * facing_squared
}
