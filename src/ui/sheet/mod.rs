//! The map as a printed sheet. One layout drives two pens, so the PNG and the SVG agree.

mod pieces;
mod raster;
mod svg;
mod wall_runs;

use glam::{DVec2, Vec2, dvec2, vec2};

use base::work::Pace;
use canvas::{Colour, Rect, TextStyle};
use maze::lattice::{Cell, direction};
use maze::{Maze, Tour, Wall, keeping_right};

use crate::KEY_COLOURS;

/// A4, in points.
const PAGE: Vec2 = vec2(595.0, 842.0);
const MARGIN: f32 = 36.0;
const HEADER: f32 = 52.0;
const FOOTER: f32 = 38.0;
const INK: Colour = Colour::hex(0x14202e);
const FAINT: Colour = Colour::hex(0x555b6b);
const MATTE: Colour = Colour::hex(0xa8642c);
const ROUTE: Colour = Colour::hex(0xe0457b);
/// Lines reach a pen this many at a time: XML readers refuse attributes of many megabytes.
const LINES_AT_ONCE: usize = 2000;
const EFFORT_OF_A_LINE: usize = 8;
/// From one dash of the solution to the next, in its own widths.
const DASH_PERIOD: f32 = 4.0;

/// What goes on a sheet.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    pub maze: &'a Maze,
    pub title: &'a str,
    /// None for a sheet to be solved with a pencil.
    pub solution: Option<&'a Tour>,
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
        let (mut low, mut high) = (DVec2::MAX, DVec2::MIN);
        for row in 0..maze.rows() {
            let mut cells =
                (0..maze.cols()).map(|col| Cell::new(col, row)).filter(|&cell| maze.contains(cell));
            for corner in [cells.next(), cells.next_back()].into_iter().flatten().flat_map(Cell::corners) {
                (low, high) = (low.min(corner), high.max(corner));
            }
        }
        let extent = (high - low).as_vec2();
        let page = if extent.x > 1.3 * extent.y { vec2(PAGE.y, PAGE.x) } else { PAGE };
        let frame = vec2(2.0 * MARGIN, 2.0 * MARGIN + HEADER + FOOTER + pieces::legend_height(maze, page.x));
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

fn legs(mut points: impl Iterator<Item = Vec2>) -> impl Iterator<Item = [Vec2; 2]> {
    let first = points.next().unwrap_or_default();
    points.scan(first, |last, point| Some([std::mem::replace(last, point), point]))
}

/// A line through some points in dashes, which no wall has, so that it reads in grey.
fn dashes(points: impl Iterator<Item = Vec2>, width: f32) -> impl Iterator<Item = [Vec2; 2]> {
    legs(points).flat_map(move |[from, to]| {
        let count = (from.distance(to) / (DASH_PERIOD * width)).round().max(1.0);
        (0..count as u32).map(move |dash| [0.3, 0.7].map(|part| from.lerp(to, (dash as f32 + part) / count)))
    })
}

/// Draws lines of one kind, [`LINES_AT_ONCE`] at a time.
struct Batch {
    lines: Vec<[Vec2; 2]>,
    width: f32,
    colour: Colour,
    is_used: bool,
}

impl Batch {
    fn new(width: f32, colour: Colour) -> Batch {
        Batch { lines: Vec::new(), width, colour, is_used: false }
    }

    async fn add(&mut self, pen: &mut impl Pen, lines: impl Iterator<Item = [Vec2; 2]>, pace: &Pace) {
        for line in lines {
            self.lines.push(line);
            if self.lines.len() == LINES_AT_ONCE {
                self.flush(pen);
                pace.spend(LINES_AT_ONCE * EFFORT_OF_A_LINE).await;
            }
        }
    }

    /// Returns whether it has ever had a line.
    fn flush(&mut self, pen: &mut impl Pen) -> bool {
        if !self.lines.is_empty() {
            self.is_used = true;
            pen.lines(self.lines.drain(..), self.width, self.colour);
        }
        self.is_used
    }
}

impl Sheet<'_> {
    async fn draw(&self, pen: &mut impl Pen, layout: &Layout, pace: &Pace) {
        let maze = self.maze;
        let title: String = self.title.chars().filter(|letter| !letter.is_control()).take(48).collect();
        pen.text(vec2(MARGIN, MARGIN + 8.0), TextStyle::new(20.0, INK).bold(), &title);
        pen.text(vec2(MARGIN, MARGIN + 29.0), TextStyle::new(10.0, FAINT), self.instruction());
        let width = (layout.side * 0.16).min(0.7 + layout.side * 0.022).min(3.0);
        let kinds = [(Wall::Matte, width * 2.2, MATTE), (Wall::Mirror, width, INK)];
        let mut has_walls = [false; 2];
        let rows = maze.rows() as usize + 1;
        for (kind, (wall, width, colour)) in kinds.into_iter().enumerate() {
            let mut batch = Batch::new(width, colour);
            for row in 0..rows {
                pace.report("Drawing the map", kind * rows + row, kinds.len() * rows);
                pace.spend(maze.cols() as usize).await;
                let runs = wall_runs::in_row(maze, wall, row as i32);
                batch.add(pen, runs.map(|ends| ends.map(|end| layout.at(end))), pace).await;
            }
            has_walls[kind] = batch.flush(pen);
        }
        if let Some(tour) = self.solution {
            let mut batch = Batch::new((width * 1.3).max(0.5), ROUTE);
            let points = keeping_right(&tour.cells, &maze.keys).map(|point| layout.at(point));
            batch.add(pen, dashes(points, batch.width), pace).await;
            batch.flush(pen);
        }
        let radius = (layout.side * 0.21).clamp(4.5, 14.0);
        pieces::draw(pen, maze, layout, width, radius);
        if let Some((position, heading)) = self.pose {
            let at = layout.at(position);
            let ahead = direction(heading).as_vec2() * vec2(radius, -radius);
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
        let legend = vec2(MARGIN, layout.size.y - MARGIN - 6.0 - pieces::legend_height(maze, layout.size.x));
        self.draw_legend(pen, legend, has_walls);
        pieces::draw_legend(pen, maze, legend, layout.size.x);
    }

    fn badges(&self) -> [(Badge, &[Cell]); 4] {
        let maze = self.maze;
        let start = std::slice::from_ref(&maze.start);
        [(START, start), (KEY, &maze.keys), (GATE, maze.gate.as_slice()), (ORB, maze.orb.as_slice())]
    }

    fn instruction(&self) -> &'static str {
        match (self.solution, self.maze.keys.is_empty()) {
            (Some(_), true) => "The shortest way from the start to the gate.",
            (Some(tour), false) if tour.is_shortest => "The shortest way through every key to the gate.",
            (Some(_), false) => "A way through every key to the gate, the nearest key first.",
            _ if self.maze.gate.is_none() => "A mirror maze, seen from above.",
            (None, true) => "Find the way from the start to the gate.",
            (None, false) => "Collect every key, then leave by the gate.",
        }
    }

    fn draw_legend(&self, pen: &mut impl Pen, mut at: Vec2, [has_matte, has_mirror]: [bool; 2]) {
        let style = TextStyle::new(10.0, FAINT);
        for (badge, _) in self.badges().into_iter().filter(|(_, cells)| !cells.is_empty()) {
            badge.draw(pen, at + vec2(7.0, 0.0), 7.0);
            pen.text(at + vec2(19.0, 0.0), style, badge.meaning);
            at.x += 60.0;
        }
        let strokes = [
            ("mirror", 1.6, INK, has_mirror),
            ("matte wall", 3.5, MATTE, has_matte),
            ("solution", 2.2, ROUTE, self.solution.is_some()),
        ];
        for (meaning, width, colour, _) in strokes.into_iter().filter(|stroke| stroke.3) {
            let line = [at, at + vec2(18.0, 0.0)].into_iter();
            match colour == ROUTE {
                true => pen.lines(dashes(line, width), width, colour),
                false => pen.lines(legs(line), width, colour),
            }
            pen.text(at + vec2(25.0, 0.0), style, meaning);
            at.x += 44.0 + 5.0 * meaning.len() as f32;
        }
    }
}
