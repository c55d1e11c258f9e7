//! A flood fill that keeps the cells in the order in which it explored them.

use base::work::Pace;

use crate::distances::CELLS_AT_ONCE;
use crate::lattice::Cell;
use crate::{Distances, Maze};

/// Every call must pass the maze that it began on.
#[derive(Clone, Debug)]
pub struct Flood {
    distances: Distances,
    explored: Vec<Cell>,
}

impl Flood {
    pub fn new(maze: &Maze, origin: Cell) -> Flood {
        let mut distances = Distances::new(maze);
        distances.add_origin(maze, origin);
        Flood { distances, explored: Vec::new() }
    }

    /// Explores all that can be reached, in slices.
    pub async fn whole(maze: &Maze, origin: Cell, pace: &Pace) -> Flood {
        let mut flood = Flood::new(maze, origin);
        while let explored @ 1.. = std::iter::from_fn(|| flood.step(maze)).take(CELLS_AT_ONCE).count() {
            pace.spend(explored).await;
        }
        flood
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.distances.get(cell).is_some()
    }

    /// Explores the nearest cell of the frontier and returns it.
    pub fn step(&mut self, maze: &Maze) -> Option<Cell> {
        self.distances.explore(maze).inspect(|&cell| self.explored.push(cell))
    }

    pub fn distances(&self) -> &Distances {
        &self.distances
    }

    /// The explored cells, nearest first.
    pub fn explored(&self) -> &[Cell] {
        &self.explored
    }

    /// The cells that have been found but not yet explored.
    pub fn frontier(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.distances.frontier().iter().copied()
    }
}
