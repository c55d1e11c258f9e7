//! The spanning tree that every carver grows, and what one step of growing it does.

use crate::lattice::{Cell, Side};
use crate::{Maze, Wall};

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CarvingStep {
    /// Wilson's walk began at, or moved on to, a cell.
    Walked(Cell),
    /// The walk met itself at a cell, and the loop was erased.
    Erased { back_to: Cell, cells: u32 },
    /// A cell joined the maze.
    Carved(Cell),
    /// The backtracker left a cell that has no uncarved neighbour.
    Retreated(Cell),
    /// An extra opening was made.
    Opened(Cell, Side),
    /// The matte walls, start, keys, gate and orb were placed. This is the last step.
    Furnished,
}

/// The maze being carved, and which of its cells have joined the tree.
#[derive(Clone, Debug)]
pub struct Tree {
    pub maze: Maze,
    carved: Vec<bool>,
    pub carved_count: usize,
}

impl Tree {
    pub fn new(maze: Maze) -> Tree {
        Tree { carved: vec![false; maze.grid_len()], carved_count: 0, maze }
    }

    #[inline]
    pub fn is_carved(&self, cell: Cell) -> bool {
        self.maze.index(cell).is_some_and(|index| self.carved[index])
    }

    /// Adds a cell to the tree, with an opening to the neighbour that it hangs from.
    pub fn carve(&mut self, cell: Cell, parent: Option<Cell>) -> CarvingStep {
        if let Some(index) = self.maze.index(cell) {
            self.carved[index] = true;
            self.carved_count += 1;
        }
        if let Some(side) = parent.and_then(|parent| cell.side_towards(parent)) {
            self.maze.set_wall(cell, side, Wall::Open);
        }
        CarvingStep::Carved(cell)
    }
}
