//! The solver being watched: it searches out from the start, then traces the path to the gate.

use crate::lattice::Cell;
use crate::maze::{Distances, Maze, Solver};
use crate::work::Pace;

/// What the search knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knowledge {
    Unseen,
    Frontier,
    /// `depth` runs from 0 at the start to 1 at the frontier.
    Explored {
        depth: f32,
    },
}

/// Every call must pass the maze that it began on.
#[derive(Clone, Debug)]
pub struct Solving {
    solver: Solver,
    explored: Vec<bool>,
    /// The distance of the cell explored last.
    reach: u32,
    /// Set when the search is over: the way to the gate, or empty if there is none.
    path: Option<Vec<Cell>>,
    traced: usize,
}

impl Solving {
    pub fn new(maze: &Maze) -> Solving {
        let explored = vec![false; maze.grid_len()];
        Solving { solver: Solver::new(maze, maze.start), explored, reach: 0, path: None, traced: 0 }
    }

    pub fn is_searching(&self) -> bool {
        self.path.is_none()
    }

    pub fn is_finished(&self) -> bool {
        self.path.as_ref().is_some_and(|path| self.traced == path.len())
    }

    pub fn explored_count(&self) -> usize {
        self.solver.explored().len()
    }

    pub fn frontier_count(&self) -> usize {
        self.solver.frontier().len()
    }

    /// As much of the shortest path as has been traced.
    pub fn path(&self) -> &[Cell] {
        self.path.as_deref().map_or(&[], |path| &path[..self.traced])
    }

    pub fn knowledge(&self, maze: &Maze, cell: Cell) -> Knowledge {
        match self.solver.distances().get(cell) {
            None => Knowledge::Unseen,
            Some(steps) if maze.index(cell).is_some_and(|index| self.explored[index]) => {
                Knowledge::Explored { depth: steps as f32 / self.reach.max(1) as f32 }
            }
            Some(_) => Knowledge::Frontier,
        }
    }

    /// Explores a cell or traces one. Does nothing once it is finished.
    pub fn step(&mut self, maze: &Maze) {
        if let Some(path) = &self.path {
            self.traced = path.len().min(self.traced + 1);
            return;
        }
        let cell = self.solver.step(maze);
        if let Some((cell, index)) = cell.and_then(|cell| Some((cell, maze.index(cell)?))) {
            self.explored[index] = true;
            self.reach = self.solver.distances().get(cell).unwrap_or(0);
        }
        if cell.is_none() || cell == maze.gate {
            self.path =
                Some(cell.and_then(|gate| self.solver.distances().path_to(maze, gate)).unwrap_or_default());
        }
    }
}

/// The keys and the gate that no walk from the start can reach.
pub async fn stranded(maze: &Maze, pace: &Pace) -> Vec<Cell> {
    let distances = Distances::from_paced(maze, maze.start, pace).await;
    maze.keys.iter().chain(&maze.gate).copied().filter(|&cell| distances.get(cell).is_none()).collect()
}
