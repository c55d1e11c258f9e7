//! A mirror that swings: a riveted copper frame, with strap hinges on the negative side and a ring on the other.

use glam::Vec3A;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::simd::*;

const COPPER: Vec3A = Vec3A::new(1.2, 0.42, 0.17);
const RIVET_PITCH: f32 = 0.09;

#[inline(always)]
pub fn draw<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    frame(ink, point);
    straps(ink, point);
    ring(ink, point);
}

#[inline(always)]
fn frame<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const INSET: f32 = 0.03;
    /// The copper's shade at its inner edge, how fast that falls outward, the least, and what a streak adds.
    const BURNISHED: f32 = 0.2;
    const TARNISHING: f32 = 1.2;
    const DULLEST: f32 = 0.06;
    const STREAKS: f32 = 0.3;
    const RIVETS_OFF_CENTRE: f32 = 0.415;
    let edge = point.to_frame() + INSET;
    let shade = edge.mul_add(-TARNISHING, BURNISHED).at_least(DULLEST);
    ink.shade(COPPER, point.streaks().mul_add(STREAKS, shade), ink.inside(-edge));
    ink.bead(COPPER, edge, 0.012);
    let rivets = length(point.off_centre() - RIVETS_OFF_CENTRE, repeat(point.height, RIVET_PITCH));
    ink.bead(COPPER, rivets, 0.011);
}

/// Each is a tapering blade that ends in a round boss and a pointed tip.
#[inline(always)]
fn straps<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const PIVOT: f32 = -0.44;
    const LOWEST: f32 = 0.3;
    const PITCH: f32 = 0.43;
    const NONE_ABOVE: f32 = 1.3;
    const BLADE_LENGTH: f32 = 0.27;
    const BLADE_HALF_WIDTH: f32 = 0.036;
    const TAPER: f32 = 0.09;
    const BOSS_RADIUS: f32 = 0.03;
    /// The tip is a lozenge: its middle, its edges' normal, and their distance from that middle.
    const TIP_AT: f32 = 0.32;
    const TIP_NORMAL: [f32; 2] = [0.42, 0.9];
    const TIP_SIZE: f32 = 0.019;
    const RIVET_INSET: f32 = 0.018;
    let simd = point.height.simd;
    let along = point.across - PIVOT;
    let up = repeat(point.height - LOWEST, PITCH);
    let blade = (up.abs() + (along * TAPER - BLADE_HALF_WIDTH)).at_least(along - BLADE_LENGTH);
    let boss = length(splat(simd, along - BLADE_LENGTH), up) - BOSS_RADIUS;
    let tip = up.abs().mul_add(TIP_NORMAL[1], (along - TIP_AT).abs() * TIP_NORMAL[0]) - TIP_SIZE;
    let strap = blade.at_most(boss).at_most(tip).at_least(point.height - NONE_ABOVE);
    ink.paint(ENAMEL * 2.0, ink.inside(strap));
    ink.bead(COPPER, strap, 0.005);
    let rivets = length(repeat(splat(simd, along), RIVET_PITCH), up);
    ink.bead(GOLD, rivets.at_least(strap + RIVET_INSET), 0.009);
}

#[inline(always)]
fn ring<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const ACROSS: f32 = 0.28;
    const HEIGHT: f32 = 0.8;
    const RADIUS: f32 = 0.05;
    const STUD_HEIGHT: f32 = 0.853;
    let across = splat(point.height.simd, point.across - ACROSS);
    ink.bead(GOLD, length(across, point.height - HEIGHT) - RADIUS, 0.009);
    ink.bead(COPPER, length(across, point.height - STUD_HEIGHT), 0.02);
}
