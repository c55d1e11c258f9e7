//! A pane that can be lifted: a frame of green jade, with a gold handle on each side.

use glam::Vec3A;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::simd::*;

const JADE: Vec3A = Vec3A::new(0.04, 0.75, 0.62);
const BAND: f32 = 0.024;

/// One that is held is only an outline in dashes of light.
#[inline(always)]
pub fn draw<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>, is_held: bool) {
    const DASH_PITCH: f32 = 0.1;
    const HALF_DASH: f32 = 0.032;
    const STREAKS: f32 = 0.09;
    let frame = point.to_frame();
    ink.paint(SILVER, point.streaks() * STREAKS);
    if is_held {
        let dashes = ink.inside(repeat(point.height - point.off_centre(), DASH_PITCH).abs() - HALF_DASH);
        ink.paint(ENAMEL, ink.line(frame, 0.016) * dashes);
        ink.glow(JADE * 3.5, ink.line(frame, 0.009) * dashes);
    } else {
        ink.glow(JADE * 0.35, ink.line(frame, BAND));
        ink.bead(JADE * 1.6, frame.abs() - BAND, 0.008);
    }
    handles(ink, point);
}

#[inline(always)]
fn handles<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const OFF_CENTRE: f32 = 0.385;
    const HEIGHT: f32 = 0.8;
    const HALF_LENGTH: f32 = 0.06;
    const RADIUS: f32 = 0.06;
    let across = point.off_centre() - OFF_CENTRE;
    let past_grip = ((point.height - HEIGHT).abs() - HALF_LENGTH).at_least(0.0);
    // Only the half of each loop that lies over the glass is there.
    let handle = (length(across, past_grip) - RADIUS).abs().at_least(across);
    ink.bead(GOLD * 1.4, handle, 0.011);
}
