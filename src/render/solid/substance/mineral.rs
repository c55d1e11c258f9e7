//! Veined stone, and gems.

use glam::Vec3;

use super::look::Look;
use super::patch::{Patch, PatternSpace};
use crate::simd::*;
use crate::solid::rays::along;
use crate::solid::waves::{vein, zigzag};

/// Broad, soft clouds, with hairline veins in them that the clouds bend.
#[inline(always)]
pub fn stone<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>) {
    const CLOUD_FREQUENCY: f32 = 6.0;
    const CLOUD_PHASE: f32 = 0.3;
    const CLOUD_SHARPNESS: f32 = 9.0;
    const CLOUD_DARKNESS: f32 = 0.22;
    const VEIN_FREQUENCY: f32 = 11.0;
    const VEIN_PHASE: f32 = 0.7;
    const VEIN_BEND: f32 = 0.12;
    /// Veins widen as the stone shrinks, so that they stay about a pixel wide.
    const SHARPNESS_A_PIXEL: f32 = 0.6;
    const SHARPEST: f32 = 400.0;
    const VEIN_DARKNESS: f32 = 0.55;
    const FULL_DETAIL: f32 = 300.0;
    const CLEAR_STONE: f32 = 1.08;
    let clouds = vein(surface.at_frequency(CLOUD_FREQUENCY), CLOUD_PHASE, CLOUD_SHARPNESS);
    let bent = unrolled!(i in 0 1 2 => clouds.mul_add(VEIN_BEND, surface.local[i] * VEIN_FREQUENCY));
    let veins = vein(bent, VEIN_PHASE, at_most(SHARPNESS_A_PIXEL * surface.scale, SHARPEST));
    let clouded = clouds.mul_add(-CLOUD_DARKNESS, CLEAR_STONE);
    look.tint = (veins * clouds).mul_add(-VEIN_DARKNESS * surface.detail(FULL_DETAIL), clouded);
    look.glow *= look.tint;
}

/// Two families of planes cut the inside into cells, each of which glows by an amount of its own.
#[inline(always)]
pub fn gem<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>, Patch { normal, ray, .. }: &Patch<S>) {
    /// Each family's normal, times its planes to a unit.
    const CLEAVAGE: [Vec3; 2] = [Vec3::new(17.0, 22.0, 9.0), Vec3::new(-21.0, -14.0, 11.0)];
    /// How far in the cells are seen, along the ray as the face bends it.
    const SEEN_DEPTH: f32 = 0.03;
    /// Steps with no small common multiple, which make a cell's number look random.
    const SHUFFLE: [f32; 2] = [0.371, 0.618];
    const DIMMEST_CELL: f32 = 0.12;
    const CELL_RANGE: f32 = 1.7;
    /// Across a cell its light doubles from this.
    const RAMP: f32 = 0.6;
    const MEAN_GLOW: f32 = 0.6;
    const FULL_DETAIL: f32 = 120.0;
    const AT_EDGE: f32 = 0.2;
    const FACING: f32 = 0.8;
    let inner = unrolled!(i in 0 1 2 => (ray[i] - normal[i]).mul_add(SEEN_DEPTH, surface.local[i]));
    let [first, second] = unrolled!(i in 0 1 => along(inner, CLEAVAGE[i]));
    let chance = zigzag(first.floor().mul_add(SHUFFLE[0], second.floor().mul_add(SHUFFLE[1], normal[2])));
    let of_cell = (chance * chance).mul_add(CELL_RANGE, DIMMEST_CELL);
    let within_cell = (first - first.floor()).mul_add(RAMP, RAMP);
    let glow = splat(first.simd, MEAN_GLOW).lerp(within_cell * of_cell, surface.detail(FULL_DETAIL));
    look.glow = glow * surface.facing.mul_add(FACING, AT_EDGE);
}
