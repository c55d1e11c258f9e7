//! Clear glass, and the one-way mirror.

use glam::Vec3A;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::simd::*;

const FROST: Vec3A = Vec3A::new(0.5, 0.85, 1.2);

/// A window of diamonds in strips of lead, with a frosted margin.
#[inline(always)]
pub fn leaded<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>) {
    const DIAMOND: f32 = 0.233;
    const MARGIN: f32 = 0.045;
    /// The frost's opacity in the margin, how much clearer the window is, and what a streak adds.
    const FROSTED: f32 = 0.2;
    const CLEARER: f32 = 0.17;
    const STREAKS: f32 = 0.09;
    const SOLDER_RADIUS: f32 = 0.008;
    let frame = point.to_frame();
    let within = ink.inside(frame + MARGIN);
    ink.paint(FROST, point.streaks().mul_add(STREAKS, within.mul_add(-CLEARER, FROSTED)));

    // No two strips cross at eye level.
    let up = point.height - EYE_LEVEL - DIAMOND / 2.0;
    let rising = repeat(up.mul_add(0.5, point.across * COS_30 + DIAMOND / 2.0), DIAMOND).abs();
    let falling = repeat(up.mul_add(0.5, point.across * -COS_30 + DIAMOND / 2.0), DIAMOND).abs();
    let lead = rising.at_most(falling).at_most(length(rising, falling) - SOLDER_RADIUS).at_least(0.0);
    let far_from_any = splat(lead.simd, 1.0);
    ink.bead(SILVER, within.simd_gt(0.5).select(lead, far_from_any), 0.0032);
    ink.bead(SILVER, frame + MARGIN, 0.004);
    ink.bead(SILVER, frame, 0.009);
}

/// Slats of silvering that thin out towards eye level, and an eye: open on the side that sees through.
#[inline(always)]
pub fn one_way<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>, is_clear: bool) {
    const SLAT_PITCH: f32 = 0.05;
    /// A slat's half width: its growth with the distance from eye level, where that starts, and the least.
    const THICKENING: f32 = 0.017;
    const AT_EYE_LEVEL: f32 = -0.002;
    const THINNEST: f32 = 0.0006;
    const SLAT_SHADE: f32 = 0.45;
    const FRAME_EDGE: f32 = 0.018;
    let frame = point.to_frame();
    let half_width = (point.height - EYE_LEVEL).abs().mul_add(THICKENING, AT_EYE_LEVEL).at_least(THINNEST);
    let slats = ink.stripes(repeat(point.height, SLAT_PITCH), half_width, SLAT_PITCH);
    let opacity = if is_clear { 0.5 } else { 0.8 };
    ink.shade(SILVER, point.streaks() + SLAT_SHADE, slats * ink.inside(frame) * opacity);
    ink.paint(ENAMEL, ink.line(frame, 0.02));
    ink.bead(SILVER, frame.abs() - FRAME_EDGE, 0.004);
    eye(ink, point.off_centre(), point.height - EMBLEM_HEIGHT, is_clear);
}

#[inline(always)]
fn eye<S: Isa>(ink: &mut Ink<S>, across: Floats<S>, up: Floats<S>, is_open: bool) {
    /// Its outline is the overlap of two circles, this far above and below its middle.
    const ARC_OFFSET: f32 = 0.085;
    const ARC_RADIUS: f32 = 0.145;
    const WHITE_INSET: f32 = 0.008;
    const IRIS_RADIUS: f32 = 0.044;
    const PUPIL_RADIUS: f32 = 0.028;
    /// The shut lid is an arc round a point this far above, from which the lashes fan out.
    const LID_CENTRE: f32 = 0.2;
    const LID_RADIUS: f32 = 0.212;
    const LID_INSET: f32 = 0.006;
    const LASH_PITCH: f32 = 0.036;
    const LASH_HALF_LENGTH: f32 = 0.013;
    /// Keeps the fan finite at its own centre.
    const LEAST_DROP: f32 = 0.01;
    let white = FROST * 1.4;
    let almond = length(across, up.abs() + ARC_OFFSET) - ARC_RADIUS;
    ink.paint(ENAMEL, ink.inside(almond));
    if is_open {
        let radius = length(across, up);
        ink.glow(white, ink.inside(almond + WHITE_INSET));
        ink.paint(ENAMEL, ink.inside(radius - IRIS_RADIUS));
        ink.glow(FROST * 0.5, ink.line(radius - PUPIL_RADIUS, 0.008));
    } else {
        let lid = length(across, up - LID_CENTRE) - LID_RADIUS;
        let fanned = across * LID_CENTRE / (-up + LID_CENTRE).at_least(LEAST_DROP);
        let past_lashes = (lid - LASH_HALF_LENGTH).abs() - LASH_HALF_LENGTH;
        let lashes = repeat(fanned, LASH_PITCH).abs().at_least(past_lashes);
        ink.glow(white, ink.line(lid.abs().at_most(lashes), 0.004) * ink.inside(almond + LID_INSET));
    }
    ink.bead(SILVER, almond, 0.006);
}
