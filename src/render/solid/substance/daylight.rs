//! The world outside: the sun rising over a calm sea. It depends only on where a ray points, so it stays far
//! off as the eye moves. `bearing` and `rise` are the sideways and the upward part of a unit ray.

use glam::Vec3A;

use crate::simd::*;
use crate::solid::material::LitMaterial;
use crate::solid::rays::Vector;
use crate::solid::waves::wave;

const ZENITH: Vec3A = Vec3A::new(0.07, 0.24, 0.75);
const HORIZON: Vec3A = Vec3A::new(1.5, 0.72, 0.3);
const SUN: Vec3A = Vec3A::new(6.0, 3.6, 1.2);
const SUN_RISE: f32 = 0.045;
const ISLANDS: Vec3A = Vec3A::new(0.2, 0.13, 0.2);
/// Edges blur as the window shrinks below so many pixels to a unit.
const SHARPEST: f32 = 700.0;
/// The sea is taken to end where a ray falls this little, which keeps its distance finite.
const LEAST_FALL: f32 = 0.01;

#[inline(always)]
pub fn shade<S: Isa>(material: &LitMaterial, ray: Vector<S>, scale: f32) -> Vector<S> {
    const BLUER_WITH_RISE: f32 = 2.6;
    /// The share of the sky that water mirrors when it is seen from above.
    const LEAST_MIRRORED: f32 = 0.12;
    let simd = ray[0].simd;
    let one = splat(simd, 1.0);
    let [_, bearing, rise] = ray;
    let sharpness = at_most(scale, SHARPEST);
    let in_sea = rise.mul_add(-sharpness, 0.5).saturate();
    // The sea shows the sky, by way of its ripples.
    let in_sky = rise.abs() + ripples(bearing, rise, sharpness / SHARPEST) * in_sea;
    let clear = (in_sky * BLUER_WITH_RISE).saturate();
    let blue = clear * (one + one - clear);
    let sun = sun(bearing, in_sky);
    let in_islands = (skyline(bearing) - in_sky.abs()).mul_add(sharpness, 0.5).saturate();
    let grazing = (one - clear) * (one - clear);
    let through_water = grazing.mul_add(LEAST_MIRRORED - 1.0, 1.0 - LEAST_MIRRORED) * in_sea;
    unrolled!(c in 0 1 2 => {
        let light = material.emission[c];
        let air = splat(simd, HORIZON[c] * light).lerp(splat(simd, ZENITH[c] * light), blue);
        let sky = sun.mul_add(SUN[c] * light, air).lerp(splat(simd, ISLANDS[c] * light), in_islands);
        sky.lerp(splat(simd, material.level[c]), through_water)
    })
}

#[inline(always)]
fn sun<S: Isa>(bearing: Floats<S>, rise: Floats<S>) -> Floats<S> {
    const TIGHTNESS: f32 = 1500.0;
    let up = rise - SUN_RISE;
    bearing.mul_add(bearing, up * up).mul_add(TIGHTNESS, 1.0).inverse()
}

/// The height of the islands: broad swells with bumps on them, which leave open sea under the sun.
#[inline(always)]
fn skyline<S: Isa>(bearing: Floats<S>) -> Floats<S> {
    const SWELLS: f32 = 1.9;
    const SWELL_HEIGHT: f32 = 0.07;
    const BUMPS: f32 = 9.3;
    const BUMP_HEIGHT: f32 = 0.012;
    const SUNK: f32 = 0.035;
    wave(bearing.mul_add(SWELLS, 0.45))
        .mul_add(SWELL_HEIGHT, wave(bearing * BUMPS).mul_sub(BUMP_HEIGHT, SUNK))
}

/// How far the waves tip each reflected ray. They calm with distance, before they grow finer than a pixel.
#[inline(always)]
fn ripples<S: Isa>(bearing: Floats<S>, rise: Floats<S>, detail: f32) -> Floats<S> {
    const SWELLS_A_UNIT: f32 = 1.6;
    const RIPPLES_A_UNIT: f32 = 4.3;
    const BENDS_A_UNIT: f32 = 1.1;
    const STEEPNESS: f32 = 0.9;
    const ROUGH_FROM: f32 = 0.25;
    let fall = (-rise).at_least(LEAST_FALL);
    let distance = fall.inverse();
    let across = bearing * distance;
    let swell = wave(distance.mul_add(SWELLS_A_UNIT, wave(across * BENDS_A_UNIT) * 0.6));
    let ripple =
        wave(distance.mul_add(RIPPLES_A_UNIT, wave(across.mul_add(2.3 * BENDS_A_UNIT, swell * 0.4))));
    let roughness = (fall * (detail / ROUGH_FROM)).at_most(1.0);
    swell.mul_add(0.55, ripple * 0.45).mul_add(-STEEPNESS, 0.1) * fall * roughness
}
