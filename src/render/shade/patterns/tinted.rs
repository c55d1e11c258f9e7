//! A coloured mirror, which bears a sign for each channel that it returns.

use glam::Vec3A;

use maze::Tint;

use super::ink::{Ink, length, repeat};
use super::pane_point::*;
use crate::pane::tint_light;
use crate::simd::*;

/// The white that is added to a sign's colour where it is brightest.
const WHITENESS: f32 = 0.04;

/// A border of lit glass, with the tint's signs up each side.
#[inline(always)]
pub fn draw<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>, tint: Tint) {
    const BORDER_INSET: f32 = 0.02;
    const BORDER_EDGE: f32 = 0.031;
    /// The opacity of the glass's own glow: everywhere, in a streak, and in the halo inside the border.
    const WASH: f32 = 0.008;
    const STREAKS: f32 = 0.025;
    const HALO: f32 = 0.09;
    const HALO_SHARPNESS: f32 = 12.0;
    const SIGN_PITCH: f32 = 0.075;
    const SIGN_SIZE: f32 = 0.022;
    /// Where the columns of signs stand.
    const OFF_CENTRE: f32 = 0.385;
    const MIDDLE_HEIGHT: f32 = 0.6375;
    const HALF_HEIGHT: f32 = 0.525;
    let border = point.to_frame() + BORDER_INSET;
    let colour = Vec3A::from(tint_light(tint));
    let halo = border.mul_add(HALO_SHARPNESS, 1.0).saturate();
    ink.glow(colour * 0.7, (halo * halo).mul_add(HALO, point.streaks().mul_add(STREAKS, WASH)));
    ink.glow(colour * 0.06, ink.line(border, 0.03));

    // A tint's two signs take turns.
    let [first, last] = unrolled!(i in 0 1 => {
        let up = repeat(point.height + [0.0, SIGN_PITCH][i], 2.0 * SIGN_PITCH);
        sign_of(channels_of(tint)[i], point.off_centre() - OFF_CENTRE, up, SIGN_SIZE)
    });
    let on_upright = ink.inside((point.height - MIDDLE_HEIGHT).abs() - HALF_HEIGHT);
    ink.glow((colour + WHITENESS) * 2.4, ink.inside(first.at_most(last)) * on_upright);
    ink.bead(GOLD, border.abs() - BORDER_EDGE, 0.004);
    emblem(ink, point, tint);
}

/// A tint's signs, side by side.
#[inline(always)]
pub fn emblem<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>, tint: Tint) {
    const SIZE: f32 = 0.07;
    const HALF_APART: f32 = 0.075;
    const LINE_INSET: f32 = 0.012;
    let [first, last] = channels_of(tint);
    let colour = Vec3A::from(tint_light(tint));
    let channel = if point.across < 0.0 { first } else { last };
    let offset = if first == last { 0.0 } else { HALF_APART };
    let sign = sign_of(channel, point.off_centre() - offset, point.height - EMBLEM_HEIGHT, SIZE);
    ink.glow(colour * 0.2, ink.inside(sign));
    ink.glow((colour + WHITENESS) * 3.0, ink.line(sign + LINE_INSET, 0.005));
    ink.bead(GOLD, sign, 0.005);
}

/// The signed distance to a channel's sign: a triangle for red, a square for green, a circle for blue.
#[inline(always)]
fn sign_of<S: Isa>(channel: usize, x: Floats<S>, y: Floats<S>, size: f32) -> Floats<S> {
    /// Each sign's inner radius, as a share of the size at which the three look equally large.
    const TRIANGLE: f32 = 0.56;
    const SQUARE: f32 = 0.75;
    const CIRCLE: f32 = 0.85;
    /// The triangle's centre is lowered, so that its outline is centred.
    const LOWERED: f32 = 0.24;
    match channel {
        0 => {
            let to_slopes = x.abs().mul_add(COS_30, y * 0.5 + LOWERED / 2.0 * size);
            let to_base = -y - LOWERED * size;
            to_slopes.at_least(to_base) - TRIANGLE * size
        }
        1 => x.abs().at_least(y.abs()) - SQUARE * size,
        _ => length(x, y) - CIRCLE * size,
    }
}

/// The first and the last of a tint's channels, which are one for a primary colour.
#[inline(always)]
fn channels_of(tint: Tint) -> [usize; 2] {
    [tint.index().trailing_zeros(), (tint.index() | 1).ilog2()].map(|channel| channel as usize)
}
