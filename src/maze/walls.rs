//! The maze's cells and walls. Both cells of a side agree on it, but for a one-way mirror, and
//! neither an opening nor glass leads out.

use crate::fittings::Fittings;
use crate::lattice::{Cell, Side};
use crate::{Candle, Crystal, Decor, Lamp, Presence};

/// What stands on a side, as it is met from one of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    Mirror = 0,
    Open = 1,
    Matte = 2,
    /// It stops bodies and passes light.
    Glass = 3,
}

impl Wall {
    #[inline]
    pub fn passes_light(self) -> bool {
        matches!(self, Wall::Open | Wall::Glass)
    }
}

const EXISTS: u8 = 1 << 6;

/// A maze on a `cols` × `rows` patch of the lattice.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub(super) cols: i32,
    pub(super) rows: i32,
    /// A byte a cell: two bits for each side's wall, and `EXISTS`.
    pub(super) cells: Vec<u8>,
    pub start: Cell,
    /// Degrees counter-clockwise from east.
    pub heading: f64,
    pub keys: Vec<Cell>,
    pub gate: Option<Cell>,
    pub orb: Option<Cell>,
    pub(super) fittings: Box<Fittings>,
    pub lamps: Vec<Lamp>,
    pub candles: Vec<Candle>,
    pub crystals: Vec<Crystal>,
    pub decor: Box<Decor>,
}

impl Maze {
    /// A maze of the cells that `exists` accepts, each closed in by mirrors.
    pub fn closed(cols: i32, rows: i32, mut exists: impl FnMut(Cell) -> bool) -> Maze {
        let grid = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(col, row)));
        let cells = grid.map(|cell| if exists(cell) { EXISTS } else { 0 }).collect();
        let mut maze = Maze {
            cols,
            rows,
            cells,
            start: Cell::default(),
            heading: 0.0,
            keys: Vec::new(),
            gate: None,
            orb: None,
            fittings: Box::default(),
            lamps: Vec::new(),
            candles: Vec::new(),
            crystals: Vec::new(),
            decor: Box::default(),
        };
        let first = maze.cells().next();
        maze.start = first.unwrap_or_default();
        maze
    }

    /// Whether the two differ at most in their words and ornaments, so that a run in one is a run in the other.
    pub fn plays_like(&self, other: &Maze) -> bool {
        let Maze {
            cols,
            rows,
            cells,
            start,
            heading,
            keys,
            gate,
            orb,
            fittings,
            lamps,
            candles,
            crystals,
            decor: _,
        } = self;
        (cols, rows, cells, fittings) == (&other.cols, &other.rows, &other.cells, &other.fittings)
            && (start, heading, keys, gate, orb)
                == (&other.start, &other.heading, &other.keys, &other.gate, &other.orb)
            && (lamps, candles, crystals) == (&other.lamps, &other.candles, &other.crystals)
    }

    pub fn cols(&self) -> i32 {
        self.cols
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The length of a table with an entry for each [`Maze::index`].
    pub fn grid_len(&self) -> usize {
        self.cells.len()
    }

    /// A cell's place in row order, if it lies within `cols` × `rows`.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.col as u32) < self.cols as u32 && (cell.row as u32) < self.rows as u32;
        inside.then(|| cell.row as usize * self.cols as usize + cell.col as usize)
    }

    /// The inverse of [`Maze::index`].
    pub fn cell_at(&self, index: usize) -> Cell {
        Cell::new((index % self.cols as usize) as i32, (index / self.cols as usize) as i32)
    }

    #[inline]
    fn bits(&self, cell: Cell) -> u8 {
        self.index(cell).map_or(0, |index| self.cells[index])
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bits(cell) & EXISTS != 0
    }

    /// The cells that exist, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.cells.len())
            .filter(|&index| self.cells[index] & EXISTS != 0)
            .map(|index| self.cell_at(index))
    }

    /// Every side of every cell, each named once, by a cell that exists.
    pub fn sides(&self) -> impl Iterator<Item = (Cell, Side)> + '_ {
        self.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))).filter(|&(cell, side)| {
            let other = cell.neighbour(side);
            cell < other || !self.contains(other)
        })
    }

    #[inline]
    pub fn wall(&self, cell: Cell, side: Side) -> Wall {
        match (self.bits(cell) >> (2 * side.index())) & 3 {
            0 => Wall::Mirror,
            1 => Wall::Open,
            2 => Wall::Matte,
            _ => Wall::Glass,
        }
    }

    /// Adds a cell within `cols` × `rows`, open to each of its neighbours.
    pub fn add_cell(&mut self, cell: Cell) {
        let Some(index) = self.index(cell).filter(|_| !self.contains(cell)) else { return };
        self.cells[index] = EXISTS;
        for side in Side::ALL {
            self.set_wall(cell, side, Wall::Open);
        }
    }

    /// Takes away a cell in which nothing stands, and leaves mirrors in its place.
    pub fn remove_cell(&mut self, cell: Cell) {
        let Some(index) = self.index(cell).filter(|_| self.contains(cell)) else { return };
        // Taking a hinge off one side opens another, so every side is bared first.
        Side::ALL.into_iter().for_each(|side| self.strip(cell, side));
        Side::ALL.into_iter().for_each(|side| self.put_wall(cell, side, Wall::Mirror));
        self.set_presence(cell, Presence::Always);
        self.cells[index] = 0;
    }

    /// Whether both cells of a side exist.
    pub fn is_inner(&self, cell: Cell, side: Side) -> bool {
        self.contains(cell) && self.contains(cell.neighbour(side))
    }

    /// Makes a side plain, for both of its cells. Refuses, with `false`, an opening or glass that
    /// would lead out.
    pub fn set_wall(&mut self, cell: Cell, side: Side, wall: Wall) -> bool {
        if wall.passes_light() && !self.is_inner(cell, side) {
            return false;
        }
        self.strip(cell, side);
        self.put_wall(cell, side, wall);
        true
    }

    pub(super) fn put_wall(&mut self, cell: Cell, side: Side, wall: Wall) {
        self.put_face(cell, side, wall);
        self.put_face(cell.neighbour(side), side, wall);
    }

    pub(super) fn put_face(&mut self, cell: Cell, side: Side, wall: Wall) {
        let shift = 2 * side.index();
        if let Some(index) = self.index(cell).filter(|_| self.contains(cell)) {
            self.cells[index] = self.cells[index] & !(3 << shift) | (wall as u8) << shift;
        }
    }

    /// The cells one step away through an opening.
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        Side::ALL
            .into_iter()
            .filter(move |&side| self.wall(cell, side) == Wall::Open)
            .map(move |side| cell.neighbour(side))
    }
}
