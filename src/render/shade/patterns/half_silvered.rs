//! A half-silvered pane: silver that breaks into dots and thins away from the frame, under two linked rings.

use glam::Vec3A;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::simd::*;

const MOONLIGHT: Vec3A = Vec3A::new(0.5, 0.9, 1.2);

#[inline(always)]
pub fn draw<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const DOT_PITCH: f32 = 0.03;
    /// The dots' radius at the frame, and how fast that falls inward.
    const LARGEST_DOT: f32 = 0.015;
    const THINNING: f32 = 0.17;
    const STREAKS: f32 = 0.04;
    let frame = point.to_frame();
    ink.paint(SILVER, point.streaks() * STREAKS);
    let radius = frame.at_most(0.0).mul_add(THINNING, LARGEST_DOT);
    let dots = length(repeat(point.off_centre(), DOT_PITCH), repeat(point.height, DOT_PITCH)) - radius;
    let is_shown = ink.inside(frame) * (radius * LARGEST_DOT.recip()).saturate().sqrt();
    ink.paint(SILVER * 1.5, ink.inside(dots) * is_shown);
    ink.bead(SILVER, frame, 0.011);
    ink.glow(MOONLIGHT * 1.6, ink.line(frame - 0.016, 0.003));
    rings(ink, point.off_centre(), point.height - EMBLEM_HEIGHT - 0.14);
}

/// What lies in both of them shines.
#[inline(always)]
fn rings<S: Isa>(ink: &mut Ink<S>, across: Floats<S>, up: Floats<S>) {
    const RADIUS: f32 = 0.058;
    const HALF_APART: f32 = 0.032;
    let nearer = length(across - HALF_APART, up) - RADIUS;
    let farther = length(across + HALF_APART, up) - RADIUS;
    ink.paint(ENAMEL, ink.inside(nearer));
    ink.glow(MOONLIGHT * 2.5, ink.inside(farther));
    ink.bead(SILVER * 1.5, nearer.abs().at_most(farther.abs()), 0.005);
}
