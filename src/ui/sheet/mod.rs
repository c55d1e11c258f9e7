//! The map as a printed sheet. One layout drives two pens, so the PNG and the SVG agree.

mod raster;
mod svg;
mod wall_runs;

use glam::{DVec2, Vec2, dvec2, vec2};

use super::KEY_COLOURS;
use crate::canvas::{Colour, Rect, TextStyle};
use crate::lattice::{Cell, direction};
use crate::maze::{Maze, Wall, waypoints};

/// A4, in points.
const PAGE: Vec2 = vec2(595.0, 842.0);
const MARGIN: f32 = 36.0;
const HEADER: f32 = 52.0;
const FOOTER: f32 = 38.0;
const INK: Colour = Colour::hex(0x14202e);
const FAINT: Colour = Colour::hex(0x555b6b);
const MATTE: Colour = Colour::hex(0xa8642c);
const ROUTE: Colour = Colour::hex(0xe0457b);

/// What goes on a sheet.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    pub maze: &'a Maze,
    pub title: &'a str,
    /// A route to draw; empty for a sheet to be solved with a pencil.
    pub solution: &'a [Cell],
    /// A position and a heading to mark.
    pub pose: Option<(DVec2, f64)>,
}

/// Drawing in points, with y running down.
trait Pen {
    /// Separate lines with round ends.
    fn lines(&mut self, lines: impl Iterator<Item = [Vec2; 2]>, width: f32, colour: Colour);
    fn rounded(&mut self, rect: Rect, radius: f32, colour: Colour);
    /// `at` is level with the middle of the capitals.
    fn text(&mut self, at: Vec2, style: TextStyle, text: &str);
}

/// Where the maze lies on its page, which is no taller than it needs to be.
struct Layout {
    size: Vec2,
    /// Points to a cell's side.
    side: f32,
    /// The maze's north-west corner, on the page and in the maze.
    corner: (Vec2, DVec2),
}

impl Layout {
    fn of(maze: &Maze) -> Layout {
        let corners = maze.cells().flat_map(Cell::corners);
        let (low, high) =
            corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let extent = (high - low).as_vec2();
        let page = if extent.x > 1.3 * extent.y { vec2(PAGE.y, PAGE.x) } else { PAGE };
        let frame = vec2(2.0 * MARGIN, 2.0 * MARGIN + HEADER + FOOTER);
        let side = ((page - frame) / extent).min_element().min(220.0);
        let on_page = vec2((page.x - extent.x * side) / 2.0, MARGIN + HEADER);
        Layout {
            size: vec2(page.x, frame.y + extent.y * side),
            side,
            corner: (on_page, dvec2(low.x, high.y)),
        }
    }

    fn at(&self, point: DVec2) -> Vec2 {
        self.corner.0 + ((point - self.corner.1) * dvec2(1.0, -1.0) * f64::from(self.side)).as_vec2()
    }
}

/// A marker differs from the others in its letter, so it survives a black-and-white printer.
#[derive(Clone, Copy)]
struct Badge {
    letter: &'static str,
    meaning: &'static str,
    colour: Colour,
    roundness: f32,
}

const START: Badge = Badge { letter: "S", meaning: "start", colour: Colour::hex(0x8fe3ae), roundness: 1.0 };
const KEY: Badge = Badge { letter: "K", meaning: "key", colour: KEY_COLOURS[0], roundness: 1.0 };
const GATE: Badge = Badge { letter: "G", meaning: "gate", colour: Colour::hex(0xff9c94), roundness: 0.3 };
const ORB: Badge = Badge { letter: "O", meaning: "orb", colour: Colour::hex(0xbfe9fb), roundness: 1.0 };

impl Badge {
    fn draw(self, pen: &mut impl Pen, at: Vec2, radius: f32) {
        for (radius, colour) in [(radius, INK), (radius * 0.88, self.colour)] {
            pen.rounded(Rect::around(at, 2.0 * radius, 2.0 * radius), radius * self.roundness, colour);
        }
        pen.text(at, TextStyle::new(radius * 1.25, INK).bold().centred(), self.letter);
    }
}

impl Sheet<'_> {
    fn draw(&self, pen: &mut impl Pen, layout: &Layout) {
        let maze = self.maze;
        let title: String = self.title.chars().filter(|letter| !letter.is_control()).take(48).collect();
        pen.text(vec2(MARGIN, MARGIN + 8.0), TextStyle::new(20.0, INK).bold(), &title);
        pen.text(vec2(MARGIN, MARGIN + 29.0), TextStyle::new(10.0, FAINT), self.instruction());
        let width = (layout.side * 0.16).min(0.7 + layout.side * 0.022).min(3.0);
        for (wall, width, colour) in [(Wall::Matte, width * 2.2, MATTE), (Wall::Mirror, width, INK)] {
            pen.lines(wall_runs::of(maze, wall).map(|ends| ends.map(|end| layout.at(end))), width, colour);
        }
        let points = || waypoints(self.solution).map(|point| layout.at(point));
        let legs = points().zip(points().skip(1)).map(<[Vec2; 2]>::from);
        pen.lines(legs, (width * 1.8).max(0.5), ROUTE);
        let radius = (layout.side * 0.21).clamp(4.5, 14.0);
        if let Some((position, heading)) = self.pose {
            let (at, ahead) = (layout.at(position), direction(heading).as_vec2() * vec2(radius, -radius));
            let barbs = [0.7, -0.7].map(|aside| [at + ahead, at + ahead.perp() * aside]);
            pen.lines(
                barbs.into_iter().chain([[at - ahead, at + ahead]]),
                radius * 0.3,
                Colour::hex(0x1668c9),
            );
        }
        for (badge, cells) in self.badges() {
            cells.iter().for_each(|cell| badge.draw(pen, layout.at(cell.centre()), radius));
        }
        self.draw_legend(pen, vec2(MARGIN, layout.size.y - MARGIN - 6.0));
    }

    fn badges(&self) -> [(Badge, &[Cell]); 4] {
        let maze = self.maze;
        let start = std::slice::from_ref(&maze.start);
        [(START, start), (KEY, &maze.keys), (GATE, maze.gate.as_slice()), (ORB, maze.orb.as_slice())]
    }

    fn instruction(&self) -> &'static str {
        match self.maze.gate {
            _ if !self.solution.is_empty() => "The shortest way from the start to the gate.",
            Some(_) if self.maze.keys.is_empty() => "Find the way from the start to the gate.",
            Some(_) => "Collect every key, then leave by the gate.",
            None => "A mirror maze, seen from above.",
        }
    }

    fn draw_legend(&self, pen: &mut impl Pen, mut at: Vec2) {
        let style = TextStyle::new(10.0, FAINT);
        for (badge, _) in self.badges().into_iter().filter(|(_, cells)| !cells.is_empty()) {
            badge.draw(pen, at + vec2(7.0, 0.0), 7.0);
            pen.text(at + vec2(19.0, 0.0), style, badge.meaning);
            at.x += 60.0;
        }
        let has = |wall| wall_runs::of(self.maze, wall).next().is_some();
        let strokes = [
            ("mirror", 1.6, INK, has(Wall::Mirror)),
            ("matte wall", 3.5, MATTE, has(Wall::Matte)),
            ("solution", 2.8, ROUTE, !self.solution.is_empty()),
        ];
        for (meaning, width, colour, _) in strokes.into_iter().filter(|stroke| stroke.3) {
            pen.lines([[at, at + vec2(18.0, 0.0)]].into_iter(), width, colour);
            pen.text(at + vec2(25.0, 0.0), style, meaning);
            at.x += 44.0 + 5.0 * meaning.len() as f32;
        }
    }
}
