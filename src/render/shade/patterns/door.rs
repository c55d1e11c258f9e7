//! A door of studded lacquer, with a medallion that bears its number in strokes, which read alike in a
//! mirror, or a keyhole.

use glam::Vec3A;

use theme::Pattern;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::simd::*;

const NUMERAL: Vec3A = Vec3A::new(3.0, 2.2, 1.0);

/// Each stands out from the walls of its hall.
#[inline(always)]
pub fn lacquer(style: Pattern) -> Vec3A {
    match style {
        Pattern::Moorish => Vec3A::new(0.11, 0.022, 0.008),
        Pattern::Neon => Vec3A::new(0.005, 0.11, 0.13),
        Pattern::Crystal => Vec3A::new(0.13, 0.02, 0.09),
        Pattern::Lanterns => Vec3A::new(0.36, 0.025, 0.01),
    }
}

#[inline(always)]
pub fn draw<S: Isa>(
    ink: &mut Ink<S>,
    point: PanePoint<S>,
    lacquer: Vec3A,
    number: Option<u8>,
    has_keyhole: bool,
) {
    /// A number makes way for a keyhole by rising so far.
    const RAISED: f32 = 0.36;
    planks(ink, point, lacquer);
    let across = point.off_centre();
    let mut up = point.height - EYE_LEVEL;
    if has_keyhole {
        medallion(ink, across, up);
        keyhole(ink, across, up);
        up -= RAISED;
    }
    if let Some(number) = number {
        medallion(ink, across, up);
        numeral(ink, across, up, number);
    }
}

/// A disc over a slot that widens downward.
#[inline(always)]
fn keyhole<S: Isa>(ink: &mut Ink<S>, across: Floats<S>, up: Floats<S>) {
    const EYE_AT: f32 = 0.04;
    const EYE_RADIUS: f32 = 0.042;
    const SLOT_HALF_WIDTH: f32 = 0.018;
    const FLARE: f32 = 0.25;
    const FOOT: f32 = -0.085;
    let eye = length(across, up - EYE_AT) - EYE_RADIUS;
    let slot = up.mul_add(FLARE, across - SLOT_HALF_WIDTH).at_least(-up + FOOT).at_least(up - EYE_AT);
    ink.glow(NUMERAL, ink.inside(eye.at_most(slot)));
}

#[inline(always)]
fn planks<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>, lacquer: Vec3A) {
    const WIDTH: f32 = 0.1;
    /// A plank's shade at a joint, how fast it brightens towards its middle, and what a streak adds.
    const AT_JOINT: f32 = 0.6;
    const ROUNDING: f32 = 6.0;
    const STREAKS: f32 = 0.5;
    const STUD_PITCH: f32 = 0.125;
    const STUD_INSET: f32 = 0.04;
    let frame = point.to_frame();
    let across = point.off_centre();
    let to_joint = repeat(across, WIDTH);
    let shade = to_joint.abs().mul_add(ROUNDING, AT_JOINT);
    ink.shade(lacquer, point.streaks().mul_add(STREAKS, shade), splat(across.simd, 1.0));
    ink.paint(ENAMEL, ink.line(to_joint, 0.003));
    let studs = length(repeat(across + WIDTH / 2.0, WIDTH), repeat(point.height, STUD_PITCH));
    ink.bead(GOLD, studs.at_least(frame + STUD_INSET), 0.009);
    ink.bead(GOLD, frame, 0.016);
}

/// A dark disc on an eight-pointed star, which is a square and the same square turned by 45°.
#[inline(always)]
fn medallion<S: Isa>(ink: &mut Ink<S>, across: Floats<S>, up: Floats<S>) {
    const COS_45: f32 = 0.707;
    const STAR_SIZE: f32 = 0.16;
    const DISC_RADIUS: f32 = 0.135;
    let star = across.at_least(up.abs()).at_most((across + up.abs()) * COS_45) - STAR_SIZE;
    ink.paint(GOLD * 0.35, ink.inside(star));
    ink.bead(GOLD, star, 0.008);
    let disc = length(across, up) - DISC_RADIUS;
    ink.paint(ENAMEL, ink.inside(disc));
    ink.bead(GOLD, disc, 0.008);
}

/// So many upright strokes between two bars, as a Roman numeral has.
#[inline(always)]
fn numeral<S: Isa>(ink: &mut Ink<S>, across: Floats<S>, up: Floats<S>, number: u8) {
    const PITCH: f32 = 0.042;
    const HALF_HEIGHT: f32 = 0.06;
    const STROKE_HALF_WIDTH: f32 = 0.009;
    const BAR_HALF_WIDTH: f32 = 0.006;
    const BAR_OVERHANG: f32 = 0.008;
    let half_row = f32::from(number) * PITCH / 2.0;
    let past_ends = up.abs() - HALF_HEIGHT;
    let endless_row = repeat(across + (half_row + PITCH / 2.0), PITCH).abs() - STROKE_HALF_WIDTH;
    let strokes = endless_row.at_least(across - half_row).at_least(past_ends);
    let bars = (past_ends.abs() - BAR_HALF_WIDTH).at_least(across - (half_row + BAR_OVERHANG));
    ink.glow(NUMERAL, ink.inside(strokes.at_most(bars)));
}
