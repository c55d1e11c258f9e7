//! The same sight lines twice: straight through the endless lattice that the player seems to stand
//! in, and folded up in the real maze. A cell's colour counts the reflections on the way to it.

use glam::{DVec2, dvec2};

use canvas::{Colour, TextStyle};
use maze::lattice::{Cell, ROW_HEIGHT, direction};
use maze::{Crystal, Leg, Maze, Segment, SightLine, Wall};

use super::Map;
use super::pieces::is_special;

/// Across the field of view, from -1 to 1. The middle one comes last, so that it lies on top.
const LINES: [f64; 5] = [-1.0, 1.0, -0.5, 0.5, 0.0];
const MOST_SEGMENTS: usize = 64;
const BOUNCE_COLOURS: [u32; 6] = [0xf2b632, 0xf0764a, 0xe2589b, 0x9a72f0, 0x3f9ff0, 0x2fbf9a];

/// A look into the maze.
#[derive(Clone, Copy)]
pub struct Gaze<'a> {
    pub maze: &'a Maze,
    pub position: DVec2,
    pub heading: f64,
    pub fov: f64,
    pub depth: u32,
    /// A line ends where it enters a cell that this refuses.
    pub shown: &'a (dyn Fn(Cell) -> bool + Sync),
}

/// A real segment, and where it seems to be.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub real: Segment,
    pub cell: Cell,
    pub from: DVec2,
    pub to: DVec2,
}

impl Gaze<'_> {
    /// Follows the line `sideways` of the way from the middle of the view to its left edge.
    pub fn follow(self, sideways: f64) -> impl Iterator<Item = Image> {
        let ahead = direction(self.heading);
        let way = (ahead + ahead.perp() * sideways * (self.fov / 2.0).to_radians().tan()).normalize();
        let mut cell = Cell::containing(self.position);
        let mut at = self.position;
        SightLine::new(self.maze, self.position, way)
            .take(MOST_SEGMENTS)
            .take_while(move |real| real.bounces <= self.depth && (self.shown)(real.cell))
            .map(move |real| {
                let image = Image { real, cell, from: at, to: at + way * real.from.distance(real.to) };
                // Opening or mirror, the seeming world just goes on into the next triangle.
                cell = cell.neighbour(real.side);
                at = image.to;
                image
            })
    }
}

impl Map<'_, '_> {
    /// The world as it seems: the lattice, and the images of the cells along each sight line.
    pub fn unfolded(&mut self, gaze: Gaze) {
        if self.painter.is_blind() {
            return;
        }
        self.lattice();
        let images = || LINES.into_iter().flat_map(|sideways| gaze.follow(sideways));
        let floor = self.palette.floor;
        let width = self.path_width();
        for image in images() {
            self.fill(image.cell, floor.mix(bounce_colour(image.real.bounces), 0.3));
        }
        for Image { real, cell, .. } in images() {
            match real.wall {
                _ if is_special(gaze.maze, real.cell, real.side) => {
                    self.pane(gaze.maze, real.cell, real.side, cell)
                }
                Wall::Mirror => self.stroke_side(cell, real.side, width * 0.7, self.palette.mirror),
                Wall::Matte => self.stroke_side(cell, real.side, width * 1.3, self.palette.matte),
                Wall::Open | Wall::Glass => {}
            }
            if gaze.maze.orb == Some(real.cell) {
                self.orb(cell);
            }
        }
        self.gaze_lines(gaze, |image| (image.from, image.to));
    }

    /// The images of beams and crystals, in the cells of [`Map::unfolded`].
    pub fn unfolded_pieces(
        &mut self,
        gaze: Gaze,
        legs: impl Iterator<Item = Leg> + Clone,
        is_lit: impl Fn(usize) -> bool,
    ) {
        if self.painter.is_blind() {
            return;
        }
        for Image { real, cell, .. } in LINES.into_iter().flat_map(|sideways| gaze.follow(sideways)) {
            // A point has the same weights in every image of its cell.
            let seeming = |point| {
                cell.corners()
                    .into_iter()
                    .zip(real.cell.weights(point))
                    .map(|(corner, weight)| corner * weight)
                    .sum()
            };
            for leg in legs.clone().filter(|leg| leg.cell == real.cell) {
                self.beam(seeming(leg.from), seeming(leg.to), leg.colour);
            }
            let is_there = gaze.maze.presence(real.cell).shows(self.is_mirrored != (real.bounces % 2 == 1));
            if let Some(index) = gaze.maze.crystal_in(real.cell).filter(|_| is_there) {
                self.crystal(Crystal { cell, ..gaze.maze.crystals[index] }, is_lit(index));
            }
        }
    }

    /// The same lines in the real maze, whose cells have been drawn.
    pub fn folded(&mut self, gaze: Gaze) {
        if !self.painter.is_blind() {
            self.gaze_lines(gaze, |image| (image.real.from, image.real.to));
        }
    }

    fn gaze_lines(&mut self, gaze: Gaze, ends: fn(Image) -> (DVec2, DVec2)) {
        for sideways in LINES {
            let (width, strength) = if sideways == 0.0 { (3.0, 1.0) } else { (1.2, 0.75) };
            for image in gaze.follow(sideways) {
                let (from, to) = ends(image);
                let colour = bounce_colour(image.real.bounces);
                self.painter.line(self.at(from), self.at(to), width, colour.alpha(strength));
            }
        }
        // Numbers pair the middle line's reflections across the two maps.
        for image in gaze
            .follow(0.0)
            .filter(|image| image.real.wall == Wall::Mirror && image.real.bounces < gaze.depth)
        {
            let at = self.at(ends(image).1);
            let count = image.real.bounces + 1;
            self.painter.circle(at, 8.5, bounce_colour(count));
            self.painter.text(at, TextStyle::new(11.0, Colour::hex(0x10131d)).bold().centred(), count);
        }
    }

    /// The three families of lines, as far as they are in view.
    pub fn lattice(&mut self) {
        if self.side() < 10.0 {
            return;
        }
        let low = self.view.to_maze(self.rect, self.rect.at(0.0, 1.0));
        let high = self.view.to_maze(self.rect, self.rect.at(1.0, 0.0));
        for row in (low.y / ROW_HEIGHT).ceil() as i32..=(high.y / ROW_HEIGHT).floor() as i32 {
            let y = f64::from(row) * ROW_HEIGHT;
            let ends = [low.x, high.x].map(|x| self.at(dvec2(x, y)));
            self.painter.level_bar(ends, 1.0, self.palette.edge);
        }
        for slope in [0.5 / ROW_HEIGHT, -0.5 / ROW_HEIGHT] {
            let [bottom, top] = [low.y * slope, high.y * slope];
            for foot in (low.x - bottom.max(top)).ceil() as i32..=(high.x - bottom.min(top)).floor() as i32 {
                let ends =
                    [(bottom, low.y), (top, high.y)].map(|(x, y)| self.at(dvec2(f64::from(foot) + x, y)));
                self.painter.steep_bar(ends, 1.0 / ROW_HEIGHT as f32, self.palette.edge);
            }
        }
    }
}

pub fn bounce_colour(bounces: u32) -> Colour {
    Colour::hex(BOUNCE_COLOURS[bounces as usize % BOUNCE_COLOURS.len()])
}
