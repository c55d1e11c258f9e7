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

/// Streaks are at full strength until a pixel is about two fifths as wide as that at which they are gone.
const STREAK_FADE: f32 = 1.7;
/// Keeps a ray that runs along an arch from dividing by zero.
const GRAZING: f32 = 1e-4;

/// From 0 to 1: how nearly each ray, mirrored in the face of an arch, passes the middle of the cell.
#[inline(always)]
pub fn glint<S: Isa>(hit: &SideHit, ray_x: Floats<S>) -> Floats<S> {
    let simd = ray_x.simd;
    let [along, towards] = rates_on_side(hit.along, ray_x);
    // How far from the middle of the cell the mirrored ray passes, along the side.
    let miss = (along / towards.at_least(GRAZING)).mul_add(INRADIUS, load(simd, &hit.across));
    let miss = miss * GLINT_WIDTH.recip();
    let band = (-miss).mul_add(miss, 1.0).at_least(0.0);
    // It fades over the far half of its range.
    let nearness = load(simd, &hit.depth).mul_add(-2.0 / GLINT_RANGE, 2.0).saturate();
    band * band * nearness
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
    // Of the angle between the ray and the shaft's normal. A ray in the soft edge passes outside the shaft.
    let sine = (ray_x.mul_sub(hit.axis.y, hit.axis.x) * cosine * radius.recip()).at_least(-1.0).at_most(1.0);
    let facing_squared = (-sine).mul_add(sine, 1.0);
    // The ray in the lattice's axes.
    let along = ray_x.mul_add(lattice_line.x, lattice_line.y);
    let across = ray_x.mul_add(-lattice_line.y, lattice_line.x);
    // The cosine of the mirrored ray's heading, then of three times that, which no mirror of the lattice changes.
    let turned = across * sine * facing_squared.sqrt() * 2.0;
    let heading = along.mul_add(facing_squared.mul_add(-2.0, 1.0), turned) * cosine;
    let lobe = (heading * (heading * heading).mul_add(4.0, -3.0)).at_least(0.0);
    let footprint = load(ray_x.simd, &hit.footprint);
    let sharpness = footprint.mul_add(-STREAK_FADE / (FINEST_STREAK * radius), STREAK_FADE).saturate();
    (lobe * lobe).mul_add(lobe * lobe, -MEAN_STREAK) * sharpness * facing_squared
}
