//! The flood fill: a breadth-first search that gives each cell its steps to the nearest origin.

use std::collections::VecDeque;

use base::work::Pace;

use crate::Maze;
use crate::lattice::Cell;

const UNREACHED: u32 = u32::MAX;
/// A flood in slices explores this many cells between two looks at its pace.
pub(super) const CELLS_AT_ONCE: usize = 4096;

/// Walking distances in one maze, which every call must pass unchanged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distances {
    cols: i32,
    steps: Vec<u32>,
    /// Cells that have a distance but whose exits are unexplored, nearest first.
    frontier: VecDeque<Cell>,
}

impl Distances {
    /// No origin yet, so no cell is reached.
    pub fn new(maze: &Maze) -> Distances {
        let mut distances = Distances::default();
        distances.reset(maze);
        distances
    }

    /// Floods the whole maze from one cell.
    pub fn from(maze: &Maze, origin: Cell) -> Distances {
        let mut distances = Distances::new(maze);
        distances.flood(maze, [origin]);
        distances
    }

    /// Forgets every origin, and keeps the memory.
    pub fn reset(&mut self, maze: &Maze) {
        self.cols = maze.cols();
        self.steps.clear();
        self.steps.resize(maze.grid_len(), UNREACHED);
        self.frontier.clear();
    }

    /// Adds origins. It visits only the cells that are nearer to them than to the earlier ones.
    pub fn flood(&mut self, maze: &Maze, origins: impl IntoIterator<Item = Cell>) {
        for origin in origins {
            self.add_origin(maze, origin);
        }
        while self.explore(maze).is_some() {}
    }

    /// [`Distances::from`], in slices.
    pub async fn from_paced(maze: &Maze, origin: Cell, pace: &Pace) -> Distances {
        let mut distances = Distances::new(maze);
        distances.flood_paced(maze, Some(origin), pace).await;
        distances
    }

    /// [`Distances::flood`], in slices.
    pub async fn flood_paced(&mut self, maze: &Maze, origin: Option<Cell>, pace: &Pace) {
        if let Some(origin) = origin {
            self.add_origin(maze, origin);
        }
        while let explored @ 1.. = std::iter::from_fn(|| self.explore(maze)).take(CELLS_AT_ONCE).count() {
            pace.spend(explored).await;
        }
    }

    pub(super) fn add_origin(&mut self, maze: &Maze, origin: Cell) {
        if maze.contains(origin) {
            self.reach(maze, origin, 0);
        }
    }

    /// Explores the nearest cell of the frontier and returns it.
    pub(super) fn explore(&mut self, maze: &Maze) -> Option<Cell> {
        let cell = self.frontier.pop_front()?;
        let steps = self.get(cell)? + 1;
        for next in maze.exits(cell) {
            self.reach(maze, next, steps);
        }
        Some(cell)
    }

    fn reach(&mut self, maze: &Maze, cell: Cell, steps: u32) {
        if let Some(index) = maze.index(cell).filter(|&index| steps < self.steps[index]) {
            self.steps[index] = steps;
            self.frontier.push_back(cell);
        }
    }

    pub(super) fn frontier(&self) -> &VecDeque<Cell> {
        &self.frontier
    }

    /// The steps to the nearest origin, if one can be reached.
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

    /// The neighbour that is one step nearer an origin.
    pub fn towards_origin(&self, maze: &Maze, cell: Cell) -> Option<Cell> {
        let nearer = self.get(cell)?.checked_sub(1)?;
        maze.exits(cell).find(|&next| self.get(next) == Some(nearer))
    }

    /// The cells from `from` to the nearest origin, both included; none if there is no way.
    pub fn route<'a>(&'a self, maze: &'a Maze, from: Cell) -> impl Iterator<Item = Cell> + 'a {
        std::iter::successors(self.get(from).map(|_| from), move |&cell| self.towards_origin(maze, cell))
    }

    /// A shortest path from the nearest origin, both ends included.
    pub fn path_to(&self, maze: &Maze, goal: Cell) -> Option<Vec<Cell>> {
        let mut path: Vec<Cell> = self.route(maze, goal).collect();
        path.reverse();
        (!path.is_empty()).then_some(path)
    }
}
