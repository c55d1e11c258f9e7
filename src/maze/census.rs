//! Counts that describe a maze's shape.

use super::{Maze, Wall};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub cells: usize,
    /// Cells with exactly one opening.
    pub dead_ends: usize,
    /// How many openings could be closed without cutting anything off.
    pub loops: usize,
}

impl Census {
    pub fn of(maze: &Maze) -> Census {
        let mut census = Census::default();
        let mut seen = vec![false; maze.grid_len()];
        let mut first_sight =
            |cell| maze.index(cell).is_some_and(|at| !std::mem::replace(&mut seen[at], true));
        let (mut regions, mut waiting) = (0, Vec::new());
        for cell in maze.cells() {
            census.cells += 1;
            census.dead_ends += usize::from(maze.exits(cell).count() == 1);
            if first_sight(cell) {
                regions += 1;
                waiting.push(cell);
                while let Some(cell) = waiting.pop() {
                    waiting.extend(maze.exits(cell).filter(|&next| first_sight(next)));
                }
            }
        }
        let openings = maze.sides().filter(|&(cell, side)| maze.wall(cell, side) == Wall::Open).count();
        census.loops = openings + regions - census.cells;
        census
    }
}
