//! A beam of light: a sight line that has a colour, and that pillars and crystals stop.
//! The first half-silvered pane on its way splits it in two.

use glam::DVec2;

use crate::lattice::Cell;
use crate::{Lamp, Maze, Segment, SightLine, Tint, Wall};

/// Where beams pass, a pillar is only its shaft.
pub const PILLAR_SHAFT_RADIUS: f64 = 0.04;
/// A lamp's beam passes 0.144 from the middle of every cell, so it meets every crystal on its way.
pub const CRYSTAL_RADIUS: f64 = 0.17;
/// No beam crosses more cells, nor does the part that a half-silvered pane reflects.
pub const MAX_LEGS: usize = 128;
const LAMP_BOUNCES: u32 = 24;
/// A beam that comes this near to its own lamp has come full circle, and ends.
const LAMP_RADIUS: f64 = 1e-3;

/// The part of a beam that lies in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub from: DVec2,
    pub to: DVec2,
    pub cell: Cell,
    pub colour: Tint,
    /// The reflections before this leg.
    pub bounces: u32,
    pub source: Source,
    /// The crystal on which the beam ends at `to`.
    pub crystal: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Lantern,
    /// By its place in the maze's list.
    Lamp(usize),
}

/// An iterator over a beam's legs that allocates nothing. A reflected part follows the part that went through.
#[derive(Clone, Debug)]
pub struct Beam<'a> {
    maze: &'a Maze,
    line: SightLine<'a>,
    /// How many cells `line` has crossed.
    crossed: usize,
    has_split: bool,
    /// The reflected part and its colour, until its turn comes.
    waiting: Option<(SightLine<'a>, Tint)>,
    source: Source,
    /// Black once the beam has ended.
    colour: Tint,
    mirrored: bool,
    max_bounces: u32,
}

impl<'a> Beam<'a> {
    /// White light, in the mirrored house or the plain one.
    pub fn lantern(
        maze: &'a Maze,
        from: DVec2,
        towards: DVec2,
        mirrored: bool,
        max_bounces: u32,
    ) -> Beam<'a> {
        let line = SightLine::new(maze, from, towards);
        Beam {
            maze,
            line,
            crossed: 0,
            has_split: false,
            waiting: None,
            source: Source::Lantern,
            colour: Tint::WHITE,
            mirrored,
            max_bounces,
        }
    }

    /// It is empty if the lamp is in the other house.
    pub fn of_lamp(maze: &'a Maze, index: usize, mirrored: bool) -> Beam<'a> {
        let lamp = maze.lamps[index];
        Beam {
            source: Source::Lamp(index),
            colour: if maze.presence(lamp.cell).shows(mirrored) { lamp.colour } else { Tint::BLACK },
            ..Beam::lantern(maze, lamp.position(), lamp.direction(), mirrored, LAMP_BOUNCES)
        }
    }

    /// What stops the beam inside a cell: how far along the segment, and the crystal if it is one.
    fn obstacle(&self, segment: &Segment, is_first: bool) -> Option<(f64, Option<usize>)> {
        let Segment { from, to, cell, .. } = *segment;
        let is_there = self.maze.presence(cell).shows(self.mirrored != (segment.bounces % 2 == 1));
        let crystal = self.maze.crystal_in(cell).filter(|_| is_there).and_then(|crystal| {
            Some((nearest_within(from, to, cell.centre(), CRYSTAL_RADIUS)?, Some(crystal)))
        });
        let pillars = cell.corners().map(|corner| nearest_within(from, to, corner, PILLAR_SHAFT_RADIUS));
        let own_lamp = match self.source {
            Source::Lamp(index) if !is_first => {
                Some(&self.maze.lamps[index]).filter(|lamp| lamp.cell == cell)
            }
            _ => None,
        };
        let home = own_lamp.map(Lamp::position).and_then(|lamp| nearest_within(from, to, lamp, LAMP_RADIUS));
        let others = pillars.into_iter().chain([home]).flatten().map(|share| (share, None));
        crystal.into_iter().chain(others).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Iterator for Beam<'_> {
    type Item = Leg;

    fn next(&mut self) -> Option<Leg> {
        self.next_leg().or_else(|| {
            (self.line, self.colour) = self.waiting.take()?;
            self.crossed = 0;
            self.next_leg()
        })
    }
}

impl Beam<'_> {
    fn next_leg(&mut self) -> Option<Leg> {
        if self.colour == Tint::BLACK || self.crossed == MAX_LEGS {
            return None;
        }
        let segment = self.line.next()?;
        let is_first = self.crossed == 0 && !self.has_split;
        self.crossed += 1;
        let Segment { from, to, cell, side, wall, bounces } = segment;
        let mut leg =
            Leg { from, to, cell, colour: self.colour, bounces, source: self.source, crystal: None };
        if let Some((share, crystal)) = self.obstacle(&segment, is_first) {
            leg.to = from.lerp(to, share);
            leg.crystal = crystal;
            self.colour = Tint::BLACK;
        } else if wall == Wall::Mirror {
            self.colour = self.colour_reflected(&segment);
        } else if !self.has_split && self.maze.is_half_silvered(cell, side) {
            self.has_split = true;
            self.waiting = Some((self.line.reflected_at(&segment), self.colour_reflected(&segment)));
        }
        Some(leg)
    }

    fn colour_reflected(&self, &Segment { cell, side, bounces, .. }: &Segment) -> Tint {
        if bounces < self.max_bounces { self.colour.filter(self.maze.tint(cell, side)) } else { Tint::BLACK }
    }
}

/// The share of the way at which a line comes nearest to a point, if that is within `radius` of it.
/// A line that leads away from the point does not count.
pub fn nearest_within(from: DVec2, to: DVec2, point: DVec2, radius: f64) -> Option<f64> {
    let along = (point - from).dot(to - from);
    let share = (along / from.distance_squared(to)).min(1.0);
    (along > 0.0 && from.lerp(to, share).distance_squared(point) < radius * radius).then_some(share)
}
