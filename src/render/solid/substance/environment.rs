//! The hall as polished parts mirror it: a dark floor, pillars, two tiers of lit arches, and a lamp.

use super::patch::{Patch, bearing};
use crate::simd::*;
use crate::solid::rays::Vector;
use crate::solid::waves::{hump, wave, zigzag};

/// How far a reflection turns for a unit across a flat face, since what it mirrors is near.
const PARALLAX: f32 = 2.2;
/// Along a part the shift goes to and fro, so that a tall one does not mirror only the ceiling.
const RIPPLES_A_UNIT: f32 = 2.5;
const RIPPLE_SIZE: f32 = 0.1;
/// Six bays go round the horizon, which is four units of [`bearing`].
const BAYS_A_QUARTER: f32 = 1.5;
const FIRST_BAY: f32 = 0.2;

/// How bright the hall is along the reflected ray. `detail` runs from 0, blurred, to 1.
#[inline(always)]
pub fn brightness<S: Isa>(patch: &Patch<S>, facing: Floats<S>, detail: f32) -> Floats<S> {
    let reflected = reflected_ray(patch, facing);
    // 0 at a pillar, and 1 in the middle of the opening between two.
    let bay = wave(bearing(reflected).mul_add(BAYS_A_QUARTER, FIRST_BAY));
    let rise = reflected[2];
    openings(bay, rise) + arches(bay, rise, detail) + lamp(rise)
}

#[inline(always)]
fn reflected_ray<S: Isa>(Patch { point, normal, ray, .. }: &Patch<S>, facing: Floats<S>) -> Vector<S> {
    let reflected = unrolled!(i in 0 1 2 => (facing + facing).mul_add(normal[i], ray[i]));
    let shift = [point[0], point[1], zigzag(point[2] * RIPPLES_A_UNIT) * RIPPLE_SIZE];
    unrolled!(i in 0 1 2 => shift[i].mul_add(PARALLAX, reflected[i]))
}

/// The even glow between the pillars, which darkens towards the floor.
#[inline(always)]
fn openings<S: Isa>(bay: Floats<S>, rise: Floats<S>) -> Floats<S> {
    const AT_HORIZON: f32 = 0.55;
    const STEEPNESS: f32 = 2.2;
    const FLOOR: f32 = 0.16;
    const GLOW: f32 = 0.75;
    const PILLAR: f32 = 0.08;
    const OPENING: f32 = 1.3;
    let above_floor = rise.mul_add(STEEPNESS, AT_HORIZON).saturate();
    above_floor.mul_add(GLOW, FLOOR) * (bay * bay).mul_add(OPENING, PILLAR)
}

#[inline(always)]
fn arches<S: Isa>(bay: Floats<S>, rise: Floats<S>, detail: f32) -> Floats<S> {
    /// The far tier's height at a pillar, how much higher its crown is, and how far above it the near tier is.
    const SPRING: f32 = 0.2;
    const CROWN: f32 = 0.3;
    const NEAR_TIER: f32 = 0.27;
    const NEAR_GAIN: f32 = 1.3;
    /// With more detail the bands are narrower, and brighter to match.
    const BLURRED_SHARPNESS: f32 = 3.5;
    const ADDED_SHARPNESS: f32 = 11.0;
    const BLURRED_LIGHT: f32 = 0.9;
    const ADDED_LIGHT: f32 = 2.2;
    let sharpness = BLURRED_SHARPNESS + ADDED_SHARPNESS * detail;
    let from_arch = bay.mul_add(-CROWN, rise - SPRING);
    let near = hump(from_arch.mul_add(sharpness, -NEAR_TIER * sharpness));
    let far = hump(from_arch * sharpness);
    (near * near).mul_add(NEAR_GAIN, far * far) * (BLURRED_LIGHT + ADDED_LIGHT * detail)
}

#[inline(always)]
fn lamp<S: Isa>(rise: Floats<S>) -> Floats<S> {
    const RIM: f32 = 0.8;
    const STRENGTH: f32 = 14.0;
    (rise - RIM).at_least(0.0) * STRENGTH
}
