//! A ball of solid glass, which shows the whole hall upside down, round a glowing heart.

use super::patch::Patch;
use crate::simd::*;
use crate::solid::rays::{Vector, dot};

/// Across its middle, what it shows turns by about so many radians.
pub const TURN_ACROSS: f32 = 1.5;
const REFRACTIVE_INDEX: f32 = 1.5;
/// Below this width in radians the glow spreads from the heart over the whole ball, which carries it from afar.
const CLEAR_FROM: f32 = 0.2;
/// The glow's mean over the disc, from afar and from close by.
const GLOW_AFAR: f32 = 0.22;
const GLOW_NEAR: f32 = 0.012;
const TIGHTEST_HEART: f32 = 260.0;
const RIM: f32 = 0.12;

/// The way that rays go on after passing through it.
#[inline(always)]
pub fn refracted<S: Isa>(Patch { normal, ray, .. }: &Patch<S>, facing: Floats<S>) -> Vector<S> {
    let ratio = 1.0 / REFRACTIVE_INDEX;
    let cosine_inside = (facing * facing).mul_add(ratio * ratio, 1.0 - ratio * ratio).sqrt();
    let bend = facing.mul_sub(ratio, cosine_inside);
    let inside = unrolled!(i in 0 1 2 => ray[i].mul_add(ratio, normal[i] * bend));
    // A ray leaves a ball bent as much again as it came in.
    let twice_along = dot(*ray, inside) * 2.0;
    unrolled!(i in 0 1 2 => inside[i].mul_sub(twice_along, ray[i]))
}

#[inline(always)]
pub fn glow<S: Isa>(facing: Floats<S>, radians_across: f32) -> Floats<S> {
    let clarity = at_most(radians_across / CLEAR_FROM, 1.0);
    let tightness = TIGHTEST_HEART * clarity * clarity * clarity;
    let mean = GLOW_AFAR + (GLOW_NEAR - GLOW_AFAR) * clarity;
    let falloff = (facing * facing).mul_add(-tightness, 1.0 + tightness).inverse();
    let edge = splat(facing.simd, 1.0) - facing;
    (falloff * falloff).mul_add(mean * (1.0 + tightness), edge * edge * edge * RIM)
}
