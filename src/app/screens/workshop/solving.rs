//! The solver being watched: it searches out from the start, then traces the way through every key to the gate.

use base::work::Pace;
use maze::lattice::Cell;
use maze::{Distances, Flood, Maze};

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
    flood: Flood,
    explored: Vec<bool>,
    /// The distance of the cell explored last.
    reach: u32,
    /// How many of the keys and the gate the search has yet to explore.
    missing: usize,
    /// Set when the search is over: the way through them, or empty if there is none.
    path: Option<Vec<Cell>>,
    traced: usize,
}

impl Solving {
    pub fn new(maze: &Maze) -> Solving {
        let explored = vec![false; maze.grid_len()];
        let flood = Flood::new(maze, maze.start);
        let missing = maze.keys.len() + 1;
        Solving { flood, explored, reach: 0, missing, path: None, traced: 0 }
    }

    pub fn is_searching(&self) -> bool {
        self.path.is_none()
    }

    pub fn is_finished(&self) -> bool {
        self.path.as_ref().is_some_and(|path| self.traced == path.len())
    }

    pub fn explored_count(&self) -> usize {
        self.flood.explored().len()
    }

    pub fn frontier_count(&self) -> usize {
        self.flood.frontier().len()
    }

    /// As much of the way as has been traced.
    pub fn path(&self) -> &[Cell] {
        self.path.as_deref().map_or(&[], |path| &path[..self.traced])
    }

    pub fn knowledge(&self, maze: &Maze, cell: Cell) -> Knowledge {
        match self.flood.distances().get(cell) {
            None => Knowledge::Unseen,
            Some(steps) if maze.index(cell).is_some_and(|index| self.explored[index]) => {
                Knowledge::Explored { depth: steps as f32 / self.reach.max(1) as f32 }
            }
            Some(_) => Knowledge::Frontier,
        }
    }

    /// Whether the search has found all that it will, and waits for [`Solving::begin_tracing`].
    pub fn awaits_path(&self) -> bool {
        self.path.is_none() && (self.missing == 0 || self.frontier_count() == 0)
    }

    pub fn begin_tracing(&mut self, path: Vec<Cell>) {
        self.path = Some(path);
    }

    /// Explores a cell or traces one. Does nothing once it is finished.
    pub fn step(&mut self, maze: &Maze) {
        if let Some(path) = &self.path {
            self.traced = path.len().min(self.traced + 1);
        } else if let Some((cell, index)) =
            self.flood.step(maze).and_then(|cell| Some((cell, maze.index(cell)?)))
        {
            self.explored[index] = true;
            self.reach = self.flood.distances().get(cell).unwrap_or(0);
            self.missing -= maze.keys.iter().chain(&maze.gate).filter(|&&stop| stop == cell).count();
        }
    }
}

/// The keys and the gate that no walk from the start can reach.
pub async fn stranded(maze: &Maze, pace: &Pace) -> Vec<Cell> {
    let distances = Distances::from_paced(maze, maze.start, pace).await;
    maze.keys.iter().chain(&maze.gate).copied().filter(|&cell| distances.get(cell).is_none()).collect()
}
