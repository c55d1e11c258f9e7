//! What a sheet is drawn with.

use glam::Vec2;

use base::work::Pace;
use canvas::{Colour, Rect, TextStyle};

/// Lines reach a pen this many at a time: XML readers refuse attributes of many megabytes.
const LINES_AT_ONCE: usize = 2000;
const EFFORT_OF_A_LINE: usize = 8;
/// From one dash of the solution to the next, in its own widths.
const DASH_PERIOD: f32 = 4.0;

/// Drawing in points, with y running down.
pub trait Pen {
    /// Separate lines with round ends.
    fn lines(&mut self, lines: impl Iterator<Item = [Vec2; 2]>, width: f32, colour: Colour);
    fn rounded(&mut self, rect: Rect, radius: f32, colour: Colour);
    /// `at` is level with the middle of the capitals.
    fn text(&mut self, at: Vec2, style: TextStyle, text: &str);
}

pub fn legs(mut points: impl Iterator<Item = Vec2>) -> impl Iterator<Item = [Vec2; 2]> {
    let first = points.next().unwrap_or_default();
    points.scan(first, |last, point| Some([std::mem::replace(last, point), point]))
}

/// A line through some points in dashes, which no wall has, so that it reads in grey.
pub fn dashes(points: impl Iterator<Item = Vec2>, width: f32) -> impl Iterator<Item = [Vec2; 2]> {
    legs(points).flat_map(move |[from, to]| {
        let count = (from.distance(to) / (DASH_PERIOD * width)).round().max(1.0);
        (0..count as u32).map(move |dash| [0.3, 0.7].map(|part| from.lerp(to, (dash as f32 + part) / count)))
    })
}

/// Draws lines of one kind, [`LINES_AT_ONCE`] at a time.
pub struct LineBatch {
    lines: Vec<[Vec2; 2]>,
    pub width: f32,
    colour: Colour,
    is_used: bool,
}

impl LineBatch {
    pub fn new(width: f32, colour: Colour) -> LineBatch {
        LineBatch { lines: Vec::new(), width, colour, is_used: false }
    }

    pub async fn add(&mut self, pen: &mut impl Pen, lines: impl Iterator<Item = [Vec2; 2]>, pace: &Pace) {
        for line in lines {
            self.lines.push(line);
            if self.lines.len() == LINES_AT_ONCE {
                self.flush(pen);
                pace.spend(LINES_AT_ONCE * EFFORT_OF_A_LINE).await;
            }
        }
    }

    /// Returns whether it has ever had a line.
    pub fn flush(&mut self, pen: &mut impl Pen) -> bool {
        if !self.lines.is_empty() {
            self.is_used = true;
            pen.lines(self.lines.drain(..), self.width, self.colour);
        }
        self.is_used
    }
}
