//! The window's icon: a cell and its reflections, drawn at start-up.

use glam::vec2;
use winit::window::Icon;

use canvas::{Colour, Painter, Stamps};
use render::Frame;
use ui::Palette;

const SIZE: usize = 64;
const CORNER_RADIUS: f32 = 13.0;
const BACKGROUND: Colour = Colour::hex(0x141a2b);
const REFLECTION: Colour = Colour::hex(0x5fc9c0);
/// Each triangle shrinks by this share, which leaves gaps between them.
const INSET: f32 = 0.14;

pub fn draw() -> Option<Icon> {
    let mut frame = Frame::new(SIZE, SIZE);
    let mut stamps = Stamps::default();
    frame.pixels_mut().fill(0);
    let mut painter = Painter::new(&mut frame, &mut stamps, 1.0);
    painter.rounded(painter.bounds(), CORNER_RADIUS, BACKGROUND);
    let corners = [vec2(32.0, 8.0), vec2(59.0, 54.0), vec2(5.0, 54.0)];
    let middles = [0, 1, 2].map(|at| corners[at].midpoint(corners[(at + 1) % 3]));
    let mut cell = |corners: [glam::Vec2; 3], colour| {
        let centre = corners.into_iter().sum::<glam::Vec2>() / 3.0;
        painter.polygon(corners.map(|corner| corner.lerp(centre, INSET)), colour);
    };
    for at in 0..3 {
        cell([corners[at], middles[at], middles[(at + 2) % 3]], REFLECTION);
    }
    cell(middles, Palette::DARK.accent);
    drop(painter);
    // Icons take straight alpha.
    let straight = frame.bytes().as_chunks().0.iter().flat_map(|&[r, g, b, a]: &[u8; 4]| {
        let [r, g, b] =
            [r, g, b].map(|channel| (u32::from(channel) * 255 / u32::from(a).max(1)).min(255) as u8);
        [r, g, b, a]
    });
    Icon::from_rgba(straight.collect(), SIZE as u32, SIZE as u32).ok()
}
