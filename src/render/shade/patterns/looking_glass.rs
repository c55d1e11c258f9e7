//! The looking-glass: a tall oval in a gilt frame, whose glass ripples like a pool.

use glam::Vec3A;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::simd::*;

const VIOLET: Vec3A = Vec3A::new(0.55, 0.25, 1.3);
const HALF_WIDTH: f32 = 0.34;
const HALF_HEIGHT: f32 = 0.68;
const MIDDLE_HEIGHT: f32 = 0.8;
/// Keeps the distance to the oval finite at its very middle.
const LEAST_RADIUS: f32 = 1e-3;

#[inline(always)]
pub fn draw<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const SCALLOP_PITCH: f32 = 0.11;
    const SCALLOP_CURVE: f32 = 7.0;
    /// How far outside the oval each of the frame's three lines runs.
    const SCALLOPS: f32 = 0.052;
    const MOULDING: f32 = 0.017;
    const LIGHT: f32 = -0.004;
    // In the space where the oval is the unit circle.
    let x = point.off_centre() * (1.0 / HALF_WIDTH);
    let y = (point.height - MIDDLE_HEIGHT) * (1.0 / HALF_HEIGHT);
    let radius = length(x, y).at_least(LEAST_RADIUS);
    // Dividing by the radius's gradient makes it a distance on the pane.
    let gradient = length(x * (1.0 / HALF_WIDTH), y * (1.0 / HALF_HEIGHT)).at_least(LEAST_RADIUS);
    let oval = (radius - 1.0) * radius / gradient;
    ripples(ink, radius, point.glance);
    starry_ground(ink, point, ink.inside(-oval));

    let scallop = repeat(x.mul_add(-0.5, y.abs()), SCALLOP_PITCH).abs();
    ink.bead(GOLD, (scallop * scallop).mul_add(SCALLOP_CURVE, oval - SCALLOPS), 0.013);
    ink.bead(GOLD, oval - MOULDING, 0.019);
    ink.glow((VIOLET + 0.3) * 3.0, ink.line(oval - LIGHT, 0.003));
}

#[inline(always)]
fn ripples<S: Isa>(ink: &mut Ink<S>, radius: Floats<S>, glance: f32) {
    const PERIOD: f32 = 0.2;
    const SHARPNESS: f32 = 10.0;
    /// A ripple's opacity in the middle. At the rim a ripple, and the glass itself, each gain the second.
    const IN_THE_MIDDLE: f32 = 0.04;
    const AT_THE_RIM: f32 = 0.3;
    let ripple = repeat(radius.mul_add(radius, glance), PERIOD).abs().mul_add(-SHARPNESS, 1.0);
    let rim = (radius * radius * radius).at_most(1.0);
    let strength = rim.mul_add(AT_THE_RIM, IN_THE_MIDDLE);
    ink.glow(VIOLET * 1.3, (ripple * ripple * ripple).mul_add(strength, rim * rim * AT_THE_RIM));
}

#[inline(always)]
fn starry_ground<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>, cover: Floats<S>) {
    const PITCH: f32 = 0.08;
    const TIP_RADIUS: f32 = 0.03;
    /// How far a star's sides curve in between its four tips.
    const HOLLOWING: f32 = 2.5;
    const FINEST_DETAIL: f32 = 0.02;
    ink.paint(VIOLET * 0.03, cover);
    let across = repeat(point.off_centre(), PITCH).abs();
    let up = repeat(point.height, PITCH).abs();
    let star = (across * up).sqrt().mul_add(HOLLOWING, across + up) - TIP_RADIUS;
    ink.paint(GOLD, ink.inside(star * 0.5) * cover * ink.detail(FINEST_DETAIL));
}
