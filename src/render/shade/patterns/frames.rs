//! The frames that tell a puzzle's plain mirrors from its openings, and its way out from both.

use glam::Vec3A;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::simd::*;

/// A dark band between two silver beads, round glass that catches the light.
#[inline(always)]
pub fn of_mirror<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const BAND: f32 = 0.016;
    /// The opacity of the glass's sheen, and what a streak adds.
    const SHEEN: f32 = 0.015;
    const STREAKS: f32 = 0.11;
    let frame = point.to_frame();
    ink.paint(SILVER, point.streaks().mul_add(STREAKS, SHEEN));
    ink.paint(ENAMEL, ink.line(frame, BAND));
    ink.bead(SILVER, frame.abs() - BAND, 0.006);
}

/// A ring of green lamps round an empty arch: the green of an open gate's sign.
#[inline(always)]
pub fn of_gateway<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const GREEN: Vec3A = Vec3A::new(0.1, 1.0, 0.3);
    const BAND: f32 = 0.026;
    const LAMP_PITCH: f32 = 0.075;
    const LAMP_RADIUS: f32 = 0.012;
    const HALO_SHARPNESS: f32 = 11.0;
    const HALO_OPACITY: f32 = 0.3;
    /// Nothing lies across the threshold.
    const FOOT: f32 = 0.1;
    let frame = PanePoint { height: point.height.at_least(EYE_LEVEL), ..point }.to_frame();
    let halo = frame.abs().mul_add(-HALO_SHARPNESS, 1.0).at_least(0.0);
    ink.glow(GREEN, halo * halo * HALO_OPACITY);
    ink.paint(ENAMEL, ink.line(frame, BAND));
    ink.bead(GOLD, frame.abs() - BAND, 0.006);
    // This runs up the jambs and on round the head at a nearly even pace.
    let along = point.height - FOOT - point.off_centre();
    ink.glow((GREEN + 0.15) * 5.0, ink.inside(length(frame, repeat(along, LAMP_PITCH)) - LAMP_RADIUS));
}
