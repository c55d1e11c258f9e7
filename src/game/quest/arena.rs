//! The cells on which a fight is fought: all within a few steps of where it began.

use maze::Maze;
use maze::lattice::Cell;

const REACH: u8 = 5;
/// 1 + 3 + 6 + 9 + 12 + 15, when every side is open.
const MAX_CELLS: usize = 46;

#[derive(Clone, Debug, PartialEq)]
pub struct Arena {
    cells: [Cell; MAX_CELLS],
    steps: [u8; MAX_CELLS],
    count: usize,
}

impl Arena {
    pub fn around(maze: &Maze, origin: Cell) -> Arena {
        Arena::flood(maze, origin, REACH, |_| true)
    }

    /// The part of this arena that can be reached from `origin` through cells that are `free`.
    pub fn seen_from(&self, maze: &Maze, origin: Cell, free: impl Fn(Cell) -> bool) -> Arena {
        Arena::flood(maze, origin, u8::MAX, |cell| self.contains(cell) && free(cell))
    }

    fn flood(maze: &Maze, origin: Cell, reach: u8, allowed: impl Fn(Cell) -> bool) -> Arena {
        let mut arena = Arena { cells: [origin; _], steps: [0; _], count: 1 };
        let mut done = 0;
        while done < arena.count && arena.steps[done] < reach {
            for next in maze.exits(arena.cells[done]) {
                if !arena.contains(next) && allowed(next) {
                    arena.cells[arena.count] = next;
                    arena.steps[arena.count] = arena.steps[done] + 1;
                    arena.count += 1;
                }
            }
            done += 1;
        }
        arena
    }

    /// Nearest first, starting with the origin.
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.count]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells().contains(&cell)
    }

    /// The walking distance from the origin.
    pub fn steps(&self, cell: Cell) -> Option<u8> {
        self.cells().iter().position(|&own| own == cell).map(|place| self.steps[place])
    }

    /// The neighbour of `cell` that is one step nearer the origin.
    pub fn towards_origin(&self, maze: &Maze, cell: Cell) -> Option<Cell> {
        let nearer = self.steps(cell)?.checked_sub(1)?;
        maze.exits(cell).find(|&next| self.steps(next) == Some(nearer))
    }
}
