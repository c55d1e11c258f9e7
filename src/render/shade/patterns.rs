//! What each special side looks like. Every kind has a shape of its own, so none is told by colour alone.

use glam::Vec3A;

use maze::Tint;

use super::ink::{Ink, length, repeat};
use crate::pane::{Pane, tint_light};
use crate::simd::*;

const GOLD: Vec3A = Vec3A::new(1.1, 0.62, 0.14);
const COPPER: Vec3A = Vec3A::new(1.2, 0.42, 0.17);
const SILVER: Vec3A = Vec3A::new(0.75, 0.92, 1.1);
const FROST: Vec3A = Vec3A::new(0.5, 0.85, 1.2);
const ENAMEL: Vec3A = Vec3A::new(0.012, 0.014, 0.03);
const LACQUER: Vec3A = Vec3A::new(0.03, 0.05, 0.17);
const VIOLET: Vec3A = Vec3A::new(0.55, 0.25, 1.3);
/// Above the eye, so that it hides nothing that is aimed at.
const EMBLEM_HEIGHT: f32 = 1.17;

/// Eight rows of one column of a pane.
#[derive(Clone, Copy)]
pub struct PanePoint<S: Isa> {
    /// From the middle.
    pub across: f32,
    pub height: Floats<S>,
    /// Changes with the angle and the distance from which it is seen.
    pub glance: f32,
}

impl<S: Isa> PanePoint<S> {
    #[inline(always)]
    fn lateral(self) -> Floats<S> {
        splat(self.height.simd, self.across.abs())
    }

    /// The signed distance to a round-headed frame, which fits under the arches.
    #[inline(always)]
    fn to_frame(self) -> Floats<S> {
        (length(self.lateral(), (self.height - 1.13).at_least(0.0)) - 0.405).at_least(-self.height + 0.05)
    }

    /// From 0 to 1, in slanting bands.
    #[inline(always)]
    fn streaks(self) -> Floats<S> {
        let slant = self.height.mul_add(0.55, self.across + self.glance);
        let [broad, fine] = unrolled!(i in 0 1 => {
            repeat(slant + [0.0, 0.17][i], 0.8).abs().mul_add([-9.0, -30.0][i], 1.0).at_least(0.0)
        });
        broad.mul_add(broad, fine * 0.6)
    }
}

#[inline(always)]
pub fn draw<S: Isa>(ink: &mut Ink<S>, pane: Pane, spot: PanePoint<S>) {
    match pane {
        Pane::Glass => leaded(ink, spot),
        Pane::OneWay { is_clear } => one_way(ink, spot, is_clear),
        Pane::Tinted(tint) => tinted(ink, spot, tint),
        Pane::Hinged { pivot_is_first, tint } => {
            hinged(
                ink,
                PanePoint { across: if pivot_is_first { spot.across } else { -spot.across }, ..spot },
            );
            if tint != Tint::WHITE {
                emblem(ink, spot, tint);
            }
        }
        Pane::LookingGlass => looking_glass(ink, spot),
        Pane::Door { number } => door(ink, spot, number),
    }
}

/// A mirror that catches the light as it turns.
#[inline(always)]
pub fn silver<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>, opacity: f32) {
    let sheen = spot.streaks().mul_add(2.2, spot.height.mul_add(0.25, 0.15));
    ink.shade(SILVER, sheen, splat(spot.height.simd, opacity));
}

/// A window of diamond quarries, with a frosted margin. No two cames cross at eye level, where aim is taken.
#[inline(always)]
fn leaded<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>) {
    const QUARRY: f32 = 0.233;
    let frame = spot.to_frame();
    let within = ink.inside(frame + 0.045);
    ink.paint(FROST, spot.streaks().mul_add(0.09, within.mul_add(-0.17, 0.2)));
    let [rising, falling] = unrolled!(i in 0 1 => {
        repeat((spot.height - 0.95 - QUARRY / 2.0).mul_add(0.5, spot.across * [0.866, -0.866][i] + QUARRY / 2.0), QUARRY).abs()
    });
    let came = rising.at_most(falling).at_most(length(rising, falling) - 0.008).at_least(0.0);
    ink.bead(SILVER, within.simd_gt(0.5).select(came, splat(came.simd, 1.0)), 0.0032);
    ink.bead(SILVER, frame + 0.045, 0.004);
    ink.bead(SILVER, frame, 0.009);
}

/// Slats of silvering that thin out towards eye level, and an eye: open on the side that sees through.
#[inline(always)]
fn one_way<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>, is_clear: bool) {
    const SLAT: f32 = 0.05;
    let frame = spot.to_frame();
    let lateral = spot.lateral();
    let thickness = (spot.height - 0.95).abs().mul_add(0.017, -0.002).at_least(0.0006);
    let slats = ink.stripes(repeat(spot.height, SLAT), thickness, SLAT);
    ink.shade(SILVER, spot.streaks() + 0.45, slats * ink.inside(frame) * if is_clear { 0.5 } else { 0.8 });
    ink.paint(ENAMEL, ink.line(frame, 0.02));
    ink.bead(SILVER, frame.abs() - 0.018, 0.004);

    let up = spot.height - EMBLEM_HEIGHT;
    let almond = length(lateral, up.abs() + 0.085) - 0.145;
    ink.paint(ENAMEL, ink.inside(almond));
    if is_clear {
        let radius = length(lateral, up);
        ink.glow(FROST * 1.4, ink.inside(almond + 0.008));
        ink.paint(ENAMEL, ink.inside(radius - 0.044));
        ink.glow(FROST * 0.5, ink.line(radius - 0.028, 0.008));
    } else {
        let lid = length(lateral, up - 0.2) - 0.212;
        let lashes = repeat(lateral * 0.2 / (-up + 0.2).at_least(0.01), 0.036)
            .abs()
            .at_least((lid - 0.013).abs() - 0.013);
        ink.glow(FROST * 1.4, ink.line(lid.abs().at_most(lashes), 0.004) * ink.inside(almond + 0.006));
    }
    ink.bead(SILVER, almond, 0.006);
}

/// The signed distance to a channel's sign: a triangle for red, a square for green, a circle for blue.
#[inline(always)]
fn sign_of<S: Isa>(channel: usize, x: Floats<S>, y: Floats<S>, size: f32) -> Floats<S> {
    match channel {
        0 => x.abs().mul_add(0.866, y * 0.5 + 0.12 * size).at_least(-y - 0.24 * size) - 0.56 * size,
        1 => x.abs().at_least(y.abs()) - 0.75 * size,
        _ => length(x, y) - 0.85 * size,
    }
}

/// The first and the last of a tint's channels, which are one for a primary colour.
#[inline(always)]
fn channels_of(tint: Tint) -> [usize; 2] {
    [tint.index().trailing_zeros(), (tint.index() | 1).ilog2()].map(|channel| channel as usize)
}

/// A tint's signs, side by side.
#[inline(always)]
fn emblem<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>, tint: Tint) {
    let [first, last] = channels_of(tint);
    let colour = Vec3A::from(tint_light(tint));
    let channel = if spot.across < 0.0 { first } else { last };
    let offset = if first == last { 0.0 } else { 0.075 };
    let sign = sign_of(channel, spot.lateral() - offset, spot.height - EMBLEM_HEIGHT, 0.07);
    ink.glow(colour * 0.2, ink.inside(sign));
    ink.glow((colour + 0.04) * 3.0, ink.line(sign + 0.012, 0.005));
    ink.bead(GOLD, sign, 0.005);
}

/// A border of lit glass, with the tint's signs up each side.
#[inline(always)]
fn tinted<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>, tint: Tint) {
    const PITCH: f32 = 0.075;
    let frame = spot.to_frame() + 0.02;
    let colour = Vec3A::from(tint_light(tint));
    let halo = frame.mul_add(12.0, 1.0).saturate();
    ink.glow(colour * 0.7, (halo * halo).mul_add(0.09, spot.streaks().mul_add(0.025, 0.008)));
    ink.glow(colour * 0.06, ink.line(frame, 0.03));
    let [first, last] = unrolled!(i in 0 1 => {
        let up = repeat(spot.height + [0.0, PITCH][i], 2.0 * PITCH);
        sign_of(channels_of(tint)[i], spot.lateral() - 0.385, up, 0.022)
    });
    let on_upright = ink.inside((spot.height - 0.6375).abs() - 0.525);
    ink.glow((colour + 0.04) * 2.4, ink.inside(first.at_most(last)) * on_upright);
    ink.bead(GOLD, frame.abs() - 0.031, 0.004);
    emblem(ink, spot, tint);
}

/// A riveted copper frame, with strap hinges on the negative side and a ring to pull on the other.
#[inline(always)]
fn hinged<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>) {
    let frame = spot.to_frame();
    let simd = spot.height.simd;
    let burnish = spot.streaks().mul_add(0.3, (frame + 0.03).mul_add(-1.2, 0.2).at_least(0.06));
    ink.shade(COPPER, burnish, ink.inside(-frame - 0.03));
    ink.bead(COPPER, frame + 0.03, 0.012);
    ink.bead(COPPER, length(spot.lateral() - 0.415, repeat(spot.height, 0.09)), 0.011);

    let from_pivot = spot.across + 0.44;
    let up = repeat(spot.height - 0.3, 0.43);
    let blade = (up.abs() + (from_pivot * 0.09 - 0.036)).at_least(from_pivot - 0.27);
    let boss = length(splat(simd, from_pivot - 0.27), up) - 0.03;
    let tip = up.abs().mul_add(0.9, (from_pivot - 0.32).abs() * 0.42) - 0.019;
    let strap = blade.at_most(boss).at_most(tip).at_least(spot.height - 1.3);
    ink.paint(ENAMEL * 2.0, ink.inside(strap));
    ink.bead(COPPER, strap, 0.005);
    let rivets = length(repeat(splat(simd, from_pivot), 0.09), up);
    ink.bead(GOLD, rivets.at_least(strap + 0.018), 0.009);

    let ring = length(splat(simd, spot.across - 0.28), spot.height - 0.8);
    ink.bead(GOLD, ring - 0.05, 0.009);
    ink.bead(COPPER, length(splat(simd, spot.across - 0.28), spot.height - 0.853), 0.02);
}

/// A tall oval in a gilt frame, whose glass ripples like a pool.
#[inline(always)]
fn looking_glass<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>) {
    let (x, y) = (spot.lateral() * (1.0 / 0.34), (spot.height - 0.8) * (1.0 / 0.68));
    let radius = length(x, y).at_least(1e-3);
    let oval = (radius - 1.0) * radius / length(x * (1.0 / 0.34), y * (1.0 / 0.68)).at_least(1e-3);
    let ripple = repeat(radius.mul_add(radius, spot.glance), 0.2).abs().mul_add(-10.0, 1.0);
    let rim = (radius * radius * radius).at_most(1.0);
    ink.glow(VIOLET * 1.3, (ripple * ripple * ripple).mul_add(rim.mul_add(0.3, 0.04), rim * rim * 0.3));

    let outside = ink.inside(-oval);
    ink.paint(VIOLET * 0.03, outside);
    let (across, up) = (repeat(spot.lateral(), 0.08).abs(), repeat(spot.height, 0.08).abs());
    let star = (across * up).sqrt().mul_add(2.5, across + up) - 0.03;
    ink.paint(GOLD, ink.inside(star * 0.5) * outside * ink.detail(0.02));
    let scallop = repeat(x.mul_add(-0.5, y.abs()), 0.11).abs();
    ink.bead(GOLD, (scallop * scallop).mul_add(7.0, oval - 0.052), 0.013);
    ink.bead(GOLD, oval - 0.017, 0.019);
    ink.glow((VIOLET + 0.3) * 3.0, ink.line(oval + 0.004, 0.003));
}

/// Studded lacquer, with a medallion that bears its number in strokes, which read alike in a mirror.
#[inline(always)]
fn door<S: Isa>(ink: &mut Ink<S>, spot: PanePoint<S>, number: u8) {
    const STROKE: f32 = 0.042;
    let frame = spot.to_frame();
    let lateral = spot.lateral();
    let plank = repeat(lateral, 0.1).abs().mul_add(6.0, 0.6);
    ink.shade(LACQUER, spot.streaks().mul_add(0.5, plank), splat(lateral.simd, 1.0));
    ink.paint(ENAMEL, ink.line(repeat(lateral, 0.1), 0.003));
    let studs = length(repeat(lateral + 0.05, 0.1), repeat(spot.height, 0.125));
    ink.bead(GOLD, studs.at_least(frame + 0.04), 0.009);
    ink.bead(GOLD, frame, 0.016);

    let up = spot.height - 0.95;
    let radius = length(lateral, up);
    let medallion = (lateral.at_least(up.abs())).at_most((lateral + up.abs()) * 0.707) - 0.16;
    ink.paint(GOLD * 0.35, ink.inside(medallion));
    ink.bead(GOLD, medallion, 0.008);
    ink.paint(ENAMEL, ink.inside(radius - 0.135));
    ink.bead(GOLD, radius - 0.135, 0.008);
    let half_row = f32::from(number) * STROKE / 2.0;
    let strokes =
        (repeat(lateral + (half_row + STROKE / 2.0), STROKE).abs() - 0.009).at_least(lateral - half_row);
    let serifs = ((up.abs() - 0.06).abs() - 0.006).at_least(lateral - (half_row + 0.008));
    ink.glow(Vec3A::new(3.0, 2.2, 1.0), ink.inside(strokes.at_least(up.abs() - 0.06).at_most(serifs)));
}
