//! Breadth-first search through the openings: walking distances and shortest paths.

use glam::DVec2;

use super::Maze;
use crate::lattice::Cell;

const UNREACHED: u32 = u32::MAX;

/// A shortest path, both ends included, if there is one.
pub fn shortest_path(maze: &Maze, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let mut solver = Solver::new(maze, from);
    while solver.distances().get(to).is_none() {
        solver.step(maze)?;
    }
    solver.distances().path_to(maze, to)
}

/// A line along a path, from centre to centre through the middle of each opening, so that it runs
/// straight where the corridor does.
pub fn waypoints(path: &[Cell]) -> impl Iterator<Item = DVec2> + '_ {
    let openings = path.array_windows().map(|[from, to]| from.centre().midpoint(to.centre()));
    let [first, last] = [path.first(), path.last()].map(|end| end.map(|cell| cell.centre()));
    first.into_iter().chain(openings).chain(last)
}

/// The number of steps from one cell to each cell that has been reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    cols: i32,
    steps: Vec<u32>,
}

impl Distances {
    /// Searches the whole maze.
    pub fn from(maze: &Maze, origin: Cell) -> Distances {
        let mut solver = Solver::new(maze, origin);
        while solver.step(maze).is_some() {}
        solver.distances
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let inside = (0..self.cols).contains(&cell.col) && cell.row >= 0;
        let index = inside.then(|| cell.row as u64 * self.cols as u64 + cell.col as u64)?;
        self.steps.get(usize::try_from(index).ok()?).copied().filter(|&steps| steps != UNREACHED)
    }

    /// The distance of the farthest cell that was reached.
    pub fn greatest(&self) -> u32 {
        self.steps.iter().copied().filter(|&steps| steps != UNREACHED).max().unwrap_or(0)
    }

    /// The neighbour that is one step nearer the origin.
    pub fn towards_origin(&self, maze: &Maze, cell: Cell) -> Option<Cell> {
        let nearer = self.get(cell)?.checked_sub(1)?;
        maze.exits(cell).find(|&next| self.get(next) == Some(nearer))
    }

    /// A shortest path from the origin, both ends included.
    pub fn path_to(&self, maze: &Maze, goal: Cell) -> Option<Vec<Cell>> {
        self.get(goal)?;
        let mut path: Vec<_> =
            std::iter::successors(Some(goal), |&cell| self.towards_origin(maze, cell)).collect();
        path.reverse();
        Some(path)
    }
}

/// The search as a stepper. Every call must pass the maze that it began on.
#[derive(Clone, Debug)]
pub struct Solver {
    distances: Distances,
    /// Cells in the order of their discovery: first the explored ones, then the frontier.
    reached: Vec<Cell>,
    explored: usize,
}

impl Solver {
    pub fn new(maze: &Maze, origin: Cell) -> Solver {
        let distances = Distances { cols: maze.cols(), steps: vec![UNREACHED; maze.grid_len()] };
        let mut solver = Solver { distances, reached: Vec::new(), explored: 0 };
        solver.restart(maze, origin);
        solver
    }

    /// Begins again from another cell and keeps the memory.
    pub fn restart(&mut self, maze: &Maze, origin: Cell) {
        for index in self.reached.drain(..).filter_map(|cell| maze.index(cell)) {
            self.distances.steps[index] = UNREACHED;
        }
        self.explored = 0;
        if maze.contains(origin) {
            self.reach(maze, origin, 0);
        }
    }

    /// Explores the nearest cell of the frontier and returns it.
    pub fn step(&mut self, maze: &Maze) -> Option<Cell> {
        let cell = *self.reached.get(self.explored)?;
        self.explored += 1;
        let steps = self.distances.get(cell)? + 1;
        for next in maze.exits(cell) {
            self.reach(maze, next, steps);
        }
        Some(cell)
    }

    pub fn distances(&self) -> &Distances {
        &self.distances
    }

    /// The explored cells, nearest first.
    pub fn explored(&self) -> &[Cell] {
        &self.reached[..self.explored]
    }

    /// The cells that have been found but not yet explored.
    pub fn frontier(&self) -> &[Cell] {
        &self.reached[self.explored..]
    }

    fn reach(&mut self, maze: &Maze, cell: Cell, steps: u32) {
        if let Some(index) = maze.index(cell).filter(|&index| self.distances.steps[index] == UNREACHED) {
            self.distances.steps[index] = steps;
            self.reached.push(cell);
        }
    }
}
