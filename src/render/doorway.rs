//! A gate through which another maze is seen: the gate's cell stands for that maze's start.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use maze::Maze;
use maze::lattice::{Cell, Side, direction};

use crate::seen::Seen;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doorway {
    pub gate: Cell,
    pub start: Cell,
    /// For each class of the gate's corners, the class of the start's corner that lies there.
    pub classes: [u8; 3],
    pub seen: Seen,
}

impl Doorway {
    /// Turns the next maze so that whoever comes in by `entrance` faces the way that it begins, as nearly as
    /// can be. Seen from the mirrored house it is turned over too, so that it looks as it will.
    pub fn new(gate: Cell, entrance: Side, next: &Maze, is_mirrored: bool, seen: Seen) -> Doorway {
        let start = next.start;
        let facing = |side: &Side| start.inward_normal(*side).dot(direction(next.heading));
        let behind = Side::ALL.into_iter().max_by(|a, b| facing(a).total_cmp(&facing(b))).unwrap_or(entrance);
        // The classes run one way round a cell that points north, and the other way round the rest.
        let step = if (gate.points_north() == start.points_north()) != is_mirrored { 1 } else { 2 };
        let classes =
            [0, 1, 2].map(|class| ((behind.index() + step * (class + 3 - entrance.index())) % 3) as u8);
        Doorway { gate, start, classes, seen }
    }

    /// The point of the next maze that is seen at a point of this one.
    pub fn carry(&self, point: DVec2) -> DVec2 {
        let corners = self.start.corners();
        let weighted = self.gate.weights(point).into_iter().zip(self.classes);
        weighted.map(|(weight, class)| corners[usize::from(class)] * weight).sum()
    }
}
