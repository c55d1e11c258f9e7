//! The land outside: sky, sun, hills and a path. It depends only on where a ray points, so it stays far off
//! as the eye moves.

use glam::Vec3A;

use super::material::LitMaterial;
use super::rays::Vector;
use super::waves::wave;
use crate::simd::*;

const ZENITH: Vec3A = Vec3A::new(0.05, 0.22, 0.9);
const HORIZON: Vec3A = Vec3A::new(1.1, 0.85, 0.5);
const SUN: Vec3A = Vec3A::new(4.5, 3.0, 1.2);
const FAR_HILLS: Vec3A = Vec3A::new(0.08, 0.15, 0.3);
const PATH: Vec3A = Vec3A::new(0.55, 0.36, 0.16);
/// The sun's bearing and height.
const SUN_AT: [f32; 2] = [0.1, 0.13];

#[inline(always)]
pub fn shade<S: Isa>(material: &LitMaterial, ray: Vector<S>, scale: f32) -> Vector<S> {
    let simd = ray[0].simd;
    let [_, lateral, rise] = ray;
    // The edges of things blur as the window shrinks.
    let sharpness = at_most(scale, 500.0);
    let east = lateral - SUN_AT[0];
    let up = rise - SUN_AT[1];
    let sun = east.mul_add(east, up * up).mul_add(700.0, 1.0).approximate_recip();
    let streaks = wave(lateral.mul_add(2.3, wave(rise * 9.0) * 0.3))
        * wave(rise.mul_add(6.5, wave(lateral * 3.7) * 0.35));
    let blue = (rise * 3.6).saturate() * (streaks - 0.55).at_least(0.0).mul_add(-1.7, 1.0);
    let blue = blue * (splat(simd, 2.0) - blue);
    let ridge = wave(lateral.mul_add(2.1, 0.2)).mul_add(0.055, wave(lateral * 7.3) * 0.016) + 0.005;
    let meadow = wave(lateral.mul_add(1.3, 0.7)).mul_add(0.04, wave(lateral * 4.1) * 0.008) - 0.05;
    let [hills, land] = unrolled!(i in 0 1 => ([ridge, meadow][i] - rise).mul_add(sharpness, 0.5).saturate());
    let nearness = (-rise).at_least(0.02);
    let distance = nearness.approximate_recip();
    let from_path = (wave(distance * 0.11) - 0.5).mul_add(0.07, lateral).abs();
    let path = (nearness - 0.045).mul_sub(0.26, from_path).mul_add(sharpness, 0.5).saturate();
    let fields =
        wave(distance.mul_add(0.3, wave(lateral.mul_add(distance * 0.2, 0.3)) * 0.5)).mul_add(0.4, 0.4);
    let haze = (distance * 0.008).at_most(0.2);
    let mist = (ridge - rise).mul_add(3.5, 0.04).saturate();
    unrolled!(c in 0 1 2 => {
        let light = material.emission[c];
        let horizon = splat(simd, HORIZON[c] * light);
        let sky = sun.mul_add(SUN[c] * light, horizon.lerp(splat(simd, ZENITH[c] * light), blue));
        let far = splat(simd, FAR_HILLS[c] * light).lerp(horizon, mist);
        let near = (fields * material.level[c]).lerp(splat(simd, PATH[c] * light), path).lerp(horizon, haze);
        sky.lerp(far, hills).lerp(near, land)
    })
}
