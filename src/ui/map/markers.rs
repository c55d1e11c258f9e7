//! What lies on a map: the player, things to find, routes and sight lines.
//!
//! Each marker has its own shape, so that colour is never the only cue.

use glam::{DVec2, Vec2};

use canvas::{Colour, Icon, Rect};
use maze::lattice::{Cell, direction};
use maze::{Maze, SightLine};

use super::Map;
use crate::KEY_COLOURS;

const SIGHT_LINES: u32 = 15;
/// Bounds the work for a line that is still bright, such as one down a long corridor.
const MOST_SEGMENTS: usize = 96;

impl Map<'_, '_> {
    /// The radius of a marker, in points: it follows the zoom but stays legible.
    pub fn marker_radius(&self) -> f32 {
        (self.side() * 0.21).clamp(5.5, 15.0)
    }

    /// An arrowhead that points along a heading.
    pub fn player(&mut self, position: DVec2, heading: f64) {
        let at = self.at(position);
        let radius = self.marker_radius();
        let ahead = self.towards(heading);
        self.painter.glow(at, radius * 3.0, self.palette.sight.alpha(0.5));
        for (size, colour) in [(radius + 3.0, self.palette.backdrop), (radius, self.palette.text)] {
            let [tip, notch] = [1.15, -0.35].map(|along| at + ahead * size * along);
            let [left, right] =
                [0.8, -0.8].map(|sideways| at + (ahead.perp() * sideways - ahead * 0.8) * size);
            self.painter.polygon([tip, left, notch], colour);
            self.painter.polygon([tip, right, notch], colour);
            self.painter.line(tip.lerp(notch, 0.15), notch.lerp(tip, 0.1), 1.0, colour);
        }
    }

    pub fn start(&mut self, cell: Cell) {
        let at = self.at(cell.centre());
        let radius = self.marker_radius();
        self.painter.circle(at, radius * 0.65, self.palette.backdrop);
        self.painter.ring(at, radius * 0.65, 2.0, self.palette.text);
    }

    pub fn orb(&mut self, cell: Cell) {
        let at = self.at(cell.centre());
        let radius = self.marker_radius();
        self.painter.glow(at, radius * 2.6, Colour::hex(0x5fd4ff).alpha(0.85));
        self.painter.circle(at, radius * 0.68, Colour::hex(0x2aa8e0));
        self.painter.circle(at, radius * 0.52, Colour::hex(0xeafaff));
    }

    /// The key at `index` in the maze's list.
    pub fn key(&mut self, cell: Cell, index: usize) {
        let at = self.at(cell.centre());
        let radius = self.marker_radius();
        self.painter.circle(at, radius, KEY_COLOURS[index % KEY_COLOURS.len()]);
        self.marker_icon(Icon::Key, at, Colour::hex(0x17140c));
    }

    pub fn gate(&mut self, cell: Cell, open: bool) {
        let at = self.at(cell.centre());
        let radius = self.marker_radius();
        let (colour, icon) =
            if open { (self.palette.good, Icon::Check) } else { (self.palette.bad, Icon::Gate) };
        self.painter.rounded(Rect::around(at, 2.0 * radius, 2.0 * radius), radius * 0.3, colour);
        self.marker_icon(icon, at, self.palette.backdrop);
    }

    /// A line through points of the maze. Use an opaque colour, for its joints overlap.
    pub fn path(&mut self, points: impl IntoIterator<Item = DVec2>, width: f32, colour: Colour) {
        self.legs(points, |map, from, to| map.painter.line(from, to, width, colour));
    }

    /// As [`Map::path`], in dots: the second of two routes.
    pub fn dotted_path(&mut self, points: impl IntoIterator<Item = DVec2>, width: f32, colour: Colour) {
        self.legs(points, |map, from, to| {
            let dots = (from.distance(to) / (width * 2.2)).round().clamp(1.0, 256.0);
            for dot in 0..dots as u32 {
                map.painter.circle(from.lerp(to, dot as f32 / dots), width * 0.65, colour);
            }
        });
    }

    /// A width for a route that suits the zoom.
    pub fn path_width(&self) -> f32 {
        (self.side() * 0.07).clamp(1.5, 4.0)
    }

    /// A fan of sight lines across the field of view, bouncing up to `depth` times and fading as
    /// they do. A line ends where it enters a cell that `shown` refuses.
    pub fn sight_lines(
        &mut self,
        maze: &Maze,
        (position, heading, fov): (DVec2, f64, f64),
        depth: u32,
        shown: impl Fn(Cell) -> bool,
    ) {
        if self.painter.is_blind() {
            return;
        }
        let ahead = direction(heading);
        let spread = (fov / 2.0).to_radians().tan();
        for line in 0..SIGHT_LINES {
            let sideways = (2.0 * f64::from(line) / f64::from(SIGHT_LINES - 1) - 1.0) * spread;
            // The line of the middle column is the one to follow by eye.
            let (width, strength) = if line == SIGHT_LINES / 2 { (1.8, 1.0) } else { (1.0, 0.6) };
            let fade: f32 = if line == SIGHT_LINES / 2 { 0.93 } else { 0.82 };
            for segment in SightLine::new(maze, position, ahead + ahead.perp() * sideways).take(MOST_SEGMENTS)
            {
                let light = strength * fade.powi(segment.bounces as i32);
                if segment.bounces > depth || light < 0.02 || !shown(segment.cell) {
                    break;
                }
                let colour = self.palette.sight.alpha(light);
                self.painter.line(self.at(segment.from), self.at(segment.to), width, colour);
            }
        }
    }

    fn marker_icon(&mut self, icon: Icon, at: Vec2, colour: Colour) {
        // A few sizes only, so that zooming does not rasterise an icon a frame.
        let size = (self.marker_radius() * 1.5 / 3.0).round() * 3.0;
        self.painter.icon(icon, at, size, colour);
    }

    /// Visits the legs in view. Those shorter than a point are joined, which bounds the drawing.
    fn legs(&mut self, points: impl IntoIterator<Item = DVec2>, mut draw: impl FnMut(&mut Self, Vec2, Vec2)) {
        if self.painter.is_blind() {
            return;
        }
        let clip = self.painter.clip().inset(-8.0);
        let mut last: Option<Vec2> = None;
        for point in points {
            let to = self.at(point);
            let from = *last.get_or_insert(to);
            if from.distance_squared(to) >= 1.0 {
                let low = from.min(to);
                let high = from.max(to);
                if high.x >= clip.x && low.x <= clip.right() && high.y >= clip.y && low.y <= clip.bottom() {
                    draw(self, from, to);
                }
                last = Some(to);
            }
        }
    }
}
