//! How a maze file names a cell and a side.

use std::fmt;

use serde::{Deserialize, Serialize};

use base::value::read_whole;

use crate::Maze;
use crate::lattice::{Cell, Side};

/// A cell's column and row.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a cell as [col, row]")]
pub struct Place(
    #[serde(deserialize_with = "read_whole")] i32,
    #[serde(deserialize_with = "read_whole")] i32,
);

impl Place {
    pub fn of(cell: Cell) -> Place {
        Place(cell.col, cell.row)
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.0, self.1)
    }

    pub fn inside(self, maze: &Maze) -> Result<Cell, String> {
        maze.contains(self.cell()).then_some(self.cell()).ok_or_else(|| format!("{self} is outside the maze"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cell().fmt(f)
    }
}

/// The two cells that share a side.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a pair of cells as [[col, row], [col, row]]")]
pub struct Pair(pub Place, pub Place);

impl Pair {
    pub fn of(cell: Cell, side: Side) -> Pair {
        Pair(Place::of(cell), Place::of(cell.neighbour(side)))
    }

    /// The side that the pair names, from a cell that exists.
    pub fn side(self, maze: &Maze) -> Result<(Cell, Side), String> {
        let mut inside = self.0.cell();
        let mut other = self.1.cell();
        if !maze.contains(inside) {
            std::mem::swap(&mut inside, &mut other);
        }
        if !maze.contains(inside) {
            return Err(format!("both cells of {self} are outside the maze"));
        }
        let side = inside.side_towards(other).ok_or_else(|| {
            let [a, b, c] = Side::ALL.map(|side| inside.neighbour(side));
            format!("the cells of {self} are not neighbours: {inside} touches {a}, {b} and {c}")
        })?;
        Ok((inside, side))
    }

    /// The same, if there is a cell on either hand of it.
    pub fn inner_side(self, maze: &Maze) -> Result<(Cell, Side), String> {
        let (cell, side) = self.side(maze)?;
        let found = maze.is_inner(cell, side).then_some((cell, side));
        found.ok_or_else(|| {
            format!("{self} would lead to {}, which is outside the maze", cell.neighbour(side))
        })
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{},{}]", self.0, self.1)
    }
}
