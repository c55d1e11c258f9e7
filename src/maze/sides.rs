//! The part of a maze that is sent to another thread to be drawn.

use serde::{Deserialize, Serialize};

use crate::Maze;
use crate::fittings::Fittings;
use crate::lattice::Cell;

/// The start and what stands on the sides, which is all that the renderer reads of a maze.
#[derive(Serialize, Deserialize)]
pub struct Sides {
    size: [i32; 2],
    start: Cell,
    cells: Vec<u8>,
    fittings: Fittings,
}

impl Maze {
    pub fn copy_sides(&self) -> Sides {
        let cells = self.cells.clone();
        let fittings = (*self.fittings).clone();
        Sides { size: [self.cols, self.rows], start: self.start, cells, fittings }
    }

    pub fn replace_sides(&mut self, Sides { size, start, cells, fittings }: Sides) {
        [self.cols, self.rows] = size;
        self.start = start;
        self.cells = cells;
        *self.fittings = fittings;
    }
}
