//! What each special side looks like. Every kind has a shape of its own, so none is told by colour alone.
//!
//! A pattern is a drawing: it lays shapes one over another, each given by a signed distance that is negative
//! inside. Lengths are in sides of a cell. The last number of a `line` or a `bead` is its half width.

mod door;
mod frames;
mod glass;
mod half_silvered;
mod hinged;
mod ink;
mod looking_glass;
mod loose;
mod pane_point;
mod tinted;

use maze::Tint;
use theme::Pattern;

use crate::pane::Pane;
use crate::simd::*;
use pane_point::SILVER;

pub use ink::Ink;
pub use pane_point::PanePoint;

#[inline(always)]
pub fn draw<S: Isa>(ink: &mut Ink<S>, pane: Pane, point: PanePoint<S>, style: Pattern) {
    match pane {
        Pane::Glass => glass::leaded(ink, point),
        Pane::OneWay { is_clear } => glass::one_way(ink, point, is_clear),
        Pane::Tinted(tint) => tinted::draw(ink, point, tint),
        Pane::Hinged { pivot_is_first, tint } => {
            let across = if pivot_is_first { point.across } else { -point.across };
            hinged::draw(ink, PanePoint { across, ..point });
            if tint != Tint::WHITE {
                tinted::emblem(ink, point, tint);
            }
        }
        Pane::LookingGlass => looking_glass::draw(ink, point),
        Pane::Door { number, has_keyhole } => {
            door::draw(ink, point, door::lacquer(style), number, has_keyhole)
        }
        Pane::HalfSilvered | Pane::Loose { is_half_silvered: true, .. } => half_silvered::draw(ink, point),
        Pane::Loose { .. } | Pane::Preview { .. } => {}
        Pane::Framed => frames::of_mirror(ink, point),
        Pane::Gateway => frames::of_gateway(ink, point),
    }
    if let Pane::Loose { tint, .. } | Pane::Preview { tint, .. } = pane {
        loose::draw(ink, point, matches!(pane, Pane::Preview { .. }));
        if tint != Tint::WHITE {
            tinted::emblem(ink, point, tint);
        }
    }
}

/// A mirror that catches the light as it turns.
#[inline(always)]
pub fn silver<S: Isa>(ink: &mut Ink<S>, point: PanePoint<S>, opacity: f32) {
    const AT_FOOT: f32 = 0.15;
    const BRIGHTER_ABOVE: f32 = 0.25;
    const STREAKS: f32 = 2.2;
    let sheen = point.streaks().mul_add(STREAKS, point.height.mul_add(BRIGHTER_ABOVE, AT_FOOT));
    ink.shade(SILVER, sheen, splat(point.height.simd, opacity));
}
