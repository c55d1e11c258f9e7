//! The sheet as pixels.

use glam::Vec2;

use base::work::Pace;
use canvas::{Colour, Painter, Rect, Stamps, TextStyle};
use render::Frame;

use super::Sheet;
use super::pen::Pen;

/// The pixels to a cell's side that a large maze gets, as far as `MOST_PIXELS` a side allow.
const WANTED_SIDE: f32 = 14.0;
const MOST_PIXELS: f32 = 8192.0;
/// In pixels to a point.
const LEAST_SCALE: f32 = 3.0;
const POINTS_PER_INCH: f32 = 72.0;

impl Sheet<'_> {
    /// At 216 dots to the inch, or finer where the cells are small.
    pub async fn to_frame(self, pace: &Pace) -> Frame {
        let layout = self.layout();
        let scale = (WANTED_SIDE / layout.side).clamp(LEAST_SCALE, MOST_PIXELS / layout.size.max_element());
        let size = (layout.size * scale).round();
        let mut frame = Frame::new(size.x as usize, size.y as usize);
        let mut stamps = Stamps::default();
        let mut painter = Painter::new(&mut frame, &mut stamps, scale);
        painter.rect(painter.bounds(), Colour::WHITE);
        self.draw(&mut painter, &layout, pace).await;
        drop(painter);
        frame.dots_per_inch = Some((scale * POINTS_PER_INCH).round() as u16);
        frame
    }
}

impl Pen for Painter<'_> {
    fn lines(&mut self, lines: impl Iterator<Item = [Vec2; 2]>, width: f32, colour: Colour) {
        lines.for_each(|[from, to]| self.line(from, to, width, colour));
    }

    fn rounded(&mut self, rect: Rect, radius: f32, colour: Colour) {
        Painter::rounded(self, rect, radius, colour);
    }

    fn text(&mut self, at: Vec2, style: TextStyle, text: &str) {
        Painter::text(self, at, style, text);
    }
}
