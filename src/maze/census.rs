//! Counts that describe a maze's shape.

use base::work::Pace;

use crate::{Distances, Maze, Wall};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub cells: usize,
    /// Cells with exactly one opening.
    pub dead_ends: usize,
    /// How many openings could be closed without cutting anything off.
    pub loops: usize,
}

impl Census {
    pub async fn take(maze: &Maze, pace: &Pace) -> Census {
        let mut census = Census::default();
        let mut regions = 0;
        let mut flooded = Distances::new(maze);
        for cell in maze.cells() {
            census.cells += 1;
            census.dead_ends += usize::from(maze.exits(cell).count() == 1);
            if flooded.get(cell).is_none() {
                regions += 1;
                flooded.flood_paced(maze, Some(cell), pace).await;
            }
            pace.spend(1).await;
        }
        let openings = maze.sides().filter(|&(cell, side)| maze.wall(cell, side) == Wall::Open).count();
        census.loops = openings + regions - census.cells;
        census
    }
}
