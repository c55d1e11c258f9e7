//! Follows one line of sight through the real maze, bouncing off its mirrors. Pillars are ignored.

use glam::DVec2;

use crate::lattice::{Cell, Side};
use crate::{Maze, Wall};

/// The part of a sight line that lies in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub from: DVec2,
    pub to: DVec2,
    pub cell: Cell,
    /// The side on which `to` lies.
    pub side: Side,
    /// What stands on that side.
    pub wall: Wall,
    /// The reflections before this segment.
    pub bounces: u32,
}

/// An iterator over segments that allocates nothing. Only a matte wall ends it, so bound it with
/// `take` or `take_while`.
#[derive(Clone, Debug)]
pub struct SightLine<'a> {
    maze: &'a Maze,
    point: DVec2,
    direction: DVec2,
    cell: Option<Cell>,
    bounces: u32,
}

impl<'a> SightLine<'a> {
    /// The line is empty if it starts outside the maze or has no direction.
    pub fn new(maze: &'a Maze, from: DVec2, direction: DVec2) -> SightLine<'a> {
        let direction = direction.normalize_or_zero();
        let cell = Some(Cell::containing(from)).filter(|&cell| from.is_finite() && maze.contains(cell));
        SightLine { maze, point: from, direction, cell, bounces: 0 }
    }

    /// The line that a mirror at the end of a segment would return.
    pub(super) fn reflected_at(&self, segment: &Segment) -> SightLine<'a> {
        let direction = self.direction.reflect(segment.cell.inward_normal(segment.side));
        SightLine {
            maze: self.maze,
            point: segment.to,
            direction,
            cell: Some(segment.cell),
            bounces: segment.bounces + 1,
        }
    }
}

impl Iterator for SightLine<'_> {
    type Item = Segment;

    fn next(&mut self) -> Option<Segment> {
        let cell = self.cell?;
        let (distance, side) = Side::ALL
            .into_iter()
            .filter_map(|side| {
                let approach = -self.direction.dot(cell.inward_normal(side));
                // Rounding can leave the point a hair beyond a side, or a parallel line approaching it.
                (approach > 1e-12).then(|| (cell.clearance(side, self.point).max(0.0) / approach, side))
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let wall = self.maze.wall(cell, side);
        let to = self.point + distance * self.direction;
        let segment = Segment { from: self.point, to, cell, side, wall, bounces: self.bounces };
        self.point = to;
        match wall {
            Wall::Open | Wall::Glass => self.cell = Some(cell.neighbour(side)),
            Wall::Matte => self.cell = None,
            Wall::Mirror => {
                let normal = cell.inward_normal(side);
                self.direction -= 2.0 * self.direction.dot(normal) * normal;
                self.bounces = self.bounces.saturating_add(1);
            }
        }
        Some(segment)
    }
}
