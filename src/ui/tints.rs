//! A tint in the interface: its colour, and the signs that say the same without colour.

use glam::{Vec2, vec2};

use canvas::{Colour, Painter, Rect};
use maze::Tint;

const RIM: Colour = Colour::hex(0x0b0d14);

pub fn tint_colour(tint: Tint) -> Colour {
    const COLOURS: [u32; 8] =
        [0x000000, 0xff5148, 0x3fdc68, 0xffd630, 0x5c8cff, 0xff5fdc, 0x35dcf0, 0xfff6dc];
    Colour::hex(COLOURS[tint.index()])
}

/// A triangle for red, a square for green and a circle for blue, side by side. White has none.
pub fn draw_tint_signs(painter: &mut Painter, tint: Tint, middle: Vec2, radius: f32) {
    let count = tint.index().count_ones();
    let channels = (0..3).filter(|&channel| tint.channels()[channel] && tint != Tint::WHITE);
    for (place, channel) in channels.enumerate() {
        let at = middle + Vec2::X * (place as f32 - (count - 1) as f32 / 2.0) * radius * 2.5;
        for (rim, colour) in [(1.5, RIM), (0.0, tint_colour(tint))] {
            let size = radius * 1.2 + 2.0 * rim;
            let side = 2.0 * (radius * 0.85 + rim);
            match channel {
                0 => painter.polygon(
                    [vec2(0.0, -1.0), vec2(0.866, 0.5), vec2(-0.866, 0.5)]
                        .map(|corner| at + Vec2::Y * radius * 0.25 + corner * size),
                    colour,
                ),
                1 => painter.rect(Rect::around(at, side, side), colour),
                _ => painter.circle(at, radius + rim, colour),
            }
        }
    }
}
