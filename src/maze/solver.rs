//! Shortest paths through the openings, at once or a step at a time.

use glam::DVec2;

use crate::lattice::Cell;
use crate::{Distances, Maze};

/// A shortest path, both ends included, if there is one.
pub fn shortest_path(maze: &Maze, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let mut distances = Distances::new(maze);
    distances.add_origin(maze, from);
    while distances.get(to).is_none() {
        distances.explore(maze)?;
    }
    distances.path_to(maze, to)
}

/// A line along a path, from centre to centre through the middle of each opening, so that it runs
/// straight where the corridor does.
pub fn waypoints(path: &[Cell]) -> impl Iterator<Item = DVec2> + '_ {
    let openings = path.array_windows().map(|[from, to]| from.centre().midpoint(to.centre()));
    let [first, last] = [path.first(), path.last()].map(|end| end.map(|cell| cell.centre()));
    first.into_iter().chain(openings).chain(last)
}

/// The flood fill as a stepper, to be watched. Every call must pass the maze that it began on.
#[derive(Clone, Debug)]
pub struct Solver {
    distances: Distances,
    explored: Vec<Cell>,
}

impl Solver {
    pub fn new(maze: &Maze, origin: Cell) -> Solver {
        let mut distances = Distances::new(maze);
        distances.add_origin(maze, origin);
        Solver { distances, explored: Vec::new() }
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
