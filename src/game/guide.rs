//! The way from every cell to the nearest goal. Aiming costs a flood; asking costs nothing.

use std::collections::VecDeque;

use crate::lattice::Cell;
use crate::maze::Maze;

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub struct Guide {
    steps: Vec<u32>,
    frontier: VecDeque<Cell>,
}

impl Guide {
    pub fn aim(&mut self, maze: &Maze, goals: impl IntoIterator<Item = Cell>) {
        self.steps.clear();
        self.steps.resize(maze.grid_len(), UNREACHED);
        for goal in goals {
            self.reach(maze, goal, 0);
        }
        while let Some(cell) = self.frontier.pop_front() {
            let steps = self.steps(maze, cell).unwrap_or_default();
            for next in maze.exits(cell) {
                self.reach(maze, next, steps + 1);
            }
        }
    }

    fn reach(&mut self, maze: &Maze, cell: Cell, steps: u32) {
        if let Some(index) = maze.index(cell).filter(|&index| self.steps[index] == UNREACHED) {
            self.steps[index] = steps;
            self.frontier.push_back(cell);
        }
    }

    /// How far the nearest goal is, if one can be reached.
    pub fn steps(&self, maze: &Maze, cell: Cell) -> Option<u32> {
        self.steps.get(maze.index(cell)?).copied().filter(|&steps| steps != UNREACHED)
    }

    pub fn next(&self, maze: &Maze, cell: Cell) -> Option<Cell> {
        let nearer = self.steps(maze, cell)?.checked_sub(1)?;
        maze.exits(cell).find(|&next| self.steps(maze, next) == Some(nearer))
    }

    /// The cells from `from` to the nearest goal, both included; none if there is no way.
    pub fn route<'a>(&'a self, maze: &'a Maze, from: Cell) -> impl Iterator<Item = Cell> + 'a {
        std::iter::successors(self.steps(maze, from).map(|_| from), move |&cell| self.next(maze, cell))
    }
}
