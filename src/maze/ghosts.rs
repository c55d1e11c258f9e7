//! What a sight line shows beyond a half-silvered pane: two rooms in one place, as in Pepper's ghost.
//!
//! Unfolded, the room behind the pane and the reflected room lie on the same lattice. So the line runs
//! straight on, and each triangle that it crosses shows two real cells. Two things appear in the same
//! place exactly when they are in the two cells of one triangle. Only the first such pane splits a line.

use glam::DVec2;

use crate::lattice::{Cell, Side};
use crate::{Maze, PILLAR_SHAFT_RADIUS, Tint, Wall, nearest_within};

/// Neither room is followed through more reflections than this, the pane's own included.
const GHOST_BOUNCES: u32 = 4;
/// Farther off than this, things are too small to be told apart.
const GHOST_RANGE: f64 = 9.0;
/// A line sees what stands in a triangle if it passes this near the middle.
pub const GHOST_RADIUS: f64 = 0.22;

/// What one of the two rooms has in a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    /// `None` just behind a shut door, where there is nothing to see but that door.
    pub cell: Option<Cell>,
    /// A shut door that the line meets on its way into the triangle, or out of it.
    pub door: Option<usize>,
    pub bounces: u32,
    /// What the mirrors between it and the eye leave of white.
    pub tint: Tint,
}

/// A triangle in whose middle the eye sees both rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap {
    pub apparent: Cell,
    /// The room that is seen through the pane, and the one that is seen in it.
    pub rooms: [Glimpse; 2],
}

/// An iterator over the overlaps along a sight line, nearest first. It ends where either room does.
#[derive(Clone, Debug)]
pub struct Overlaps<'a> {
    maze: &'a Maze,
    eye: DVec2,
    direction: DVec2,
    /// The triangle that the line is about to cross, and how far from the eye it comes in.
    apparent: Cell,
    entry: f64,
    rooms: Option<Rooms>,
}

#[derive(Clone, Copy, Debug)]
enum Rooms {
    One(Glimpse),
    Two([Glimpse; 2]),
}

impl<'a> Overlaps<'a> {
    /// The eye is in `cell`, or on its edge.
    pub fn new(maze: &'a Maze, cell: Cell, eye: DVec2, direction: DVec2) -> Overlaps<'a> {
        let here = Glimpse { cell: Some(cell), door: None, bounces: 0, tint: Tint::WHITE };
        let direction = direction.normalize_or_zero();
        Overlaps { maze, eye, direction, apparent: cell, entry: 0.0, rooms: Some(Rooms::One(here)) }
    }

    /// The side by which the line leaves its triangle, and how far from the eye.
    fn exit(&self) -> Option<(f64, Side)> {
        let sides = Side::ALL.into_iter().filter_map(|side| {
            let approach = -self.direction.dot(self.apparent.inward_normal(side));
            (approach > 0.0).then(|| (self.apparent.clearance(side, self.eye) / approach, side))
        });
        sides.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn beyond(&self, rooms: Rooms, side: Side) -> Option<Rooms> {
        let maze = self.maze;
        Some(match rooms {
            Rooms::One(room) if maze.is_half_silvered(room.cell?, side) => {
                Rooms::Two([room.across(maze, side)?, room.reflected(maze, side)?])
            }
            Rooms::One(room) => Rooms::One(room.across(maze, side)?),
            Rooms::Two([first, second]) => {
                Rooms::Two([first.across(maze, side)?, second.across(maze, side)?])
            }
        })
    }
}

impl Iterator for Overlaps<'_> {
    type Item = Overlap;

    fn next(&mut self) -> Option<Overlap> {
        loop {
            let rooms = self.rooms.take().filter(|_| self.entry < GHOST_RANGE)?;
            let apparent = self.apparent;
            let (exit, side) = self.exit()?;
            let [from, to] = [self.entry, exit].map(|distance| self.eye + self.direction * distance);
            let pillars =
                apparent.corners().map(|corner| nearest_within(from, to, corner, PILLAR_SHAFT_RADIUS));
            let pillar = pillars.into_iter().flatten().min_by(f64::total_cmp);
            let middle = nearest_within(from, to, apparent.centre(), GHOST_RADIUS);
            self.rooms = self.beyond(rooms, side).filter(|_| pillar.is_none());
            self.apparent = apparent.neighbour(side);
            self.entry = exit;
            if let Rooms::Two(rooms) = rooms
                && middle.is_some_and(|middle| pillar.is_none_or(|pillar| middle < pillar))
            {
                return Some(Overlap { apparent, rooms: rooms.map(|room| room.facing(self.maze, side)) });
            }
        }
    }
}

impl Glimpse {
    /// What its room has in the next triangle. A half-silvered pane counts as clear.
    fn across(self, maze: &Maze, side: Side) -> Option<Glimpse> {
        let cell = self.cell?;
        match maze.wall(cell, side) {
            Wall::Open | Wall::Glass => Some(Glimpse { cell: Some(cell.neighbour(side)), ..self }),
            Wall::Mirror => self.reflected(maze, side),
            Wall::Matte => Some(Glimpse { cell: None, door: Some(maze.door_on(cell, side)?), ..self }),
        }
    }

    fn reflected(self, maze: &Maze, side: Side) -> Option<Glimpse> {
        let tint = self.tint.filter(maze.tint(self.cell?, side));
        (tint != Tint::BLACK && self.bounces < GHOST_BOUNCES).then_some(Glimpse {
            bounces: self.bounces + 1,
            tint,
            ..self
        })
    }

    /// With the door, if any, that shuts the side ahead.
    fn facing(self, maze: &Maze, side: Side) -> Glimpse {
        let ahead = self.cell.filter(|&cell| maze.wall(cell, side) == Wall::Matte);
        Glimpse { door: self.door.or_else(|| maze.door_on(ahead?, side)), ..self }
    }
}
