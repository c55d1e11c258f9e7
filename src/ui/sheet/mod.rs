//! The map as a printed sheet. One layout drives two pens, so the PNG and the SVG agree.

mod page;
mod pen;
mod pieces;
mod raster;
mod svg;
mod wall_runs;

use glam::{DVec2, Vec2, vec2};

use base::work::Pace;
use canvas::{Colour, Rect, TextStyle};
use maze::lattice::{Cell, direction};
use maze::{Maze, Tour, Wall, keeping_right};

use self::page::{MARGIN, PageLayout};
use self::pen::{LineBatch, Pen, dashes, legs};
use crate::KEY_COLOURS;

/// A long title shrinks from the first of these sizes to the second, and then is cut.
const TITLE_SIZE: f32 = 20.0;
const LEAST_TITLE_SIZE: f32 = 8.0;
const POSE: Colour = Colour::hex(0x1668c9);
const INK: Colour = Colour::hex(0x14202e);
const FAINT: Colour = Colour::hex(0x555b6b);
const MATTE: Colour = Colour::hex(0xa8642c);
const ROUTE: Colour = Colour::hex(0xe0457b);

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
    fn layout(&self) -> PageLayout {
        PageLayout::of(self.maze, |width| pieces::legend_height(self.maze, width))
    }

    async fn draw(&self, pen: &mut impl Pen, layout: &PageLayout, pace: &Pace) {
        let maze = self.maze;
        let (title, size) = fitted_title(self.title, layout.size.x - 2.0 * MARGIN);
        pen.text(vec2(MARGIN, MARGIN + 8.0), TextStyle::new(size, INK).bold(), &title);
        pen.text(vec2(MARGIN, MARGIN + 29.0), TextStyle::new(10.0, FAINT), self.instruction());
        let width = (layout.side * 0.16).min(0.7 + layout.side * 0.022).min(3.0);
        let kinds = [(Wall::Matte, width * 2.2, MATTE), (Wall::Mirror, width, INK)];
        let mut has_walls = [false; 2];
        let rows = maze.rows() as usize + 1;
        for (kind, (wall, width, colour)) in kinds.into_iter().enumerate() {
            let mut batch = LineBatch::new(width, colour);
            for row in 0..rows {
                pace.report("Drawing the map", kind * rows + row, kinds.len() * rows);
                pace.spend(maze.cols() as usize).await;
                let runs = wall_runs::in_row(maze, wall, row as i32);
                batch.add(pen, runs.map(|ends| ends.map(|end| layout.at(end))), pace).await;
            }
            has_walls[kind] = batch.flush(pen);
        }
        if let Some(tour) = self.solution {
            let mut batch = LineBatch::new((width * 1.3).max(0.5), ROUTE);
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
            pen.lines(barbs.into_iter().chain([[at - ahead, at + ahead]]), radius * 0.3, POSE);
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
            (Some(_), _) if self.maze.has_pieces() => "The solver's way to the gate, using the pieces.",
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

/// A title and its size, for a line of so many points. An SVG's fonts are its reader's, so it is not measured.
fn fitted_title(title: &str, room: f32) -> (String, f32) {
    // From U+1100 on come the scripts of East Asia, whose letters are square, and emoji.
    let ems_of = |letter: char| if letter < '\u{1100}' { 0.6 } else { 1.1 };
    let mut line = String::new();
    let mut ems = 0.0;
    for letter in title.chars().filter(|letter| !letter.is_control()) {
        ems += ems_of(letter);
        if ems * LEAST_TITLE_SIZE > room {
            line.push('…');
            break;
        }
        line.push(letter);
    }
    (line, (room / ems).clamp(LEAST_TITLE_SIZE, TITLE_SIZE))
}
