//! The spot from which the preview looks, and at which the keys edit.

use glam::DVec2;

use maze::lattice::{Cell, Side, direction};
use maze::{Maze, Wall};

/// Degrees turned by a press of a key.
pub const TURN: f64 = 30.0;
/// A step goes through the side that faces its way best. An opening wins a tie by this much.
const OPENING_BONUS: f64 = 0.05;
const LEAST_MERIT: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub cell: Cell,
    pub heading: f64,
}

impl Viewpoint {
    pub fn at_start(maze: &Maze) -> Viewpoint {
        Viewpoint { cell: maze.start, heading: maze.heading }
    }

    pub fn position(self) -> DVec2 {
        self.cell.centre()
    }

    pub fn turn(&mut self, degrees: f64) {
        self.heading = (self.heading + degrees).rem_euclid(360.0);
    }

    /// The side that lies most nearly ahead.
    pub fn side_ahead(self) -> Side {
        let facing = |side: &Side| -self.cell.inward_normal(*side).dot(direction(self.heading));
        Side::ALL.into_iter().max_by(|a, b| facing(a).total_cmp(&facing(b))).unwrap_or(Side::ALL[0])
    }

    /// Moves a cell forwards or backwards. Walls do not stop it, so every cell can be edited by key.
    pub fn step(&mut self, maze: &Maze, forwards: bool) {
        let way = direction(self.heading) * if forwards { 1.0 } else { -1.0 };
        let merit = |side: &Side| {
            let is_open = maze.wall(self.cell, *side) == Wall::Open;
            -self.cell.inward_normal(*side).dot(way) + if is_open { OPENING_BONUS } else { 0.0 }
        };
        let sides = Side::ALL
            .into_iter()
            .filter(|side| merit(side) > LEAST_MERIT && maze.contains(self.cell.neighbour(*side)));
        if let Some(side) = sides.max_by(|a, b| merit(a).total_cmp(&merit(b))) {
            self.cell = self.cell.neighbour(side);
        }
    }
}
