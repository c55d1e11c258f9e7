//! The cells round the eye as one small table, in which eight sight lines can each take a step at once.

use maze::lattice::{Cell, Side};
use maze::{Maze, Tint, Wall};

use crate::district::{Districts, Styles};
use crate::pane::Pane;

/// The table reaches this far each way, about 20 sides. Between mirrors a sight line seldom strays farther
/// in the real maze, and one that does is turned back as by a mirror.
const COLUMNS_AROUND: i32 = 40;
const ROWS_AROUND: i32 = 23;
/// Room for a cell's three sides.
const STRIDE: i32 = 4;
const MOST_FILTERS: usize = 16;

/// The fields of an entry: what the side does, the colour of the lanterns beyond it, its filter, and where
/// the entries of the cell beyond it start.
pub mod entry {
    pub const REFLECTS: i32 = 1;
    pub const STOPS: i32 = 2;
    pub const COLOUR_SHIFT: u32 = 2;
    pub const COLOUR_MASK: i32 = 7;
    pub const FILTER_SHIFT: u32 = 5;
    pub const FILTER_MASK: i32 = 15;
    pub const NEXT_SHIFT: u32 = 9;
}

#[derive(Default)]
pub struct Surroundings {
    /// One for each side of each cell.
    pub entries: Vec<i32>,
    /// An entry that leads to the eye's cell.
    pub start: i32,
    /// One mirror of each colour. The first stands for the plain ones.
    pub filters: Vec<Pane>,
}

impl Surroundings {
    pub fn fill(&mut self, maze: &Maze, eye: Cell, districts: Districts, styles: &Styles) {
        let around = |middle: i32, reach: i32, count: i32| {
            let middle = middle.clamp(0, count - 1);
            (middle - reach).max(0)..(middle + reach + 1).min(count)
        };
        let columns = around(eye.col, COLUMNS_AROUND, maze.cols());
        let rows = around(eye.row, ROWS_AROUND, maze.rows());
        let leading_to = |cell: Cell| {
            let is_listed = columns.contains(&cell.col) && rows.contains(&cell.row);
            is_listed.then(|| {
                let index = (cell.row - rows.start) * columns.len() as i32 + cell.col - columns.start;
                let colour = styles.of(districts.at(cell)).lantern as i32;
                (index * STRIDE) << entry::NEXT_SHIFT | colour << entry::COLOUR_SHIFT
            })
        };
        self.start = leading_to(eye).unwrap_or_default();
        self.filters.clear();
        self.filters.reserve(MOST_FILTERS);
        self.filters.push(Pane::Tinted(Tint::WHITE));
        self.entries.clear();
        self.entries.reserve(((2 * COLUMNS_AROUND + 1) * (2 * ROWS_AROUND + 1) * STRIDE) as usize);
        for cell in rows.clone().flat_map(|row| columns.clone().map(move |col| Cell::new(col, row))) {
            let stays = leading_to(cell).unwrap_or_default();
            for side in Side::ALL {
                let entry = match maze.wall(cell, side) {
                    Wall::Matte => stays | entry::STOPS,
                    Wall::Open | Wall::Glass => {
                        leading_to(cell.neighbour(side)).unwrap_or(stays | entry::REFLECTS)
                    }
                    Wall::Mirror => {
                        let pane = maze.has_panels().then(|| Pane::on(maze, cell, side)).flatten();
                        let filter = pane.map_or(0, |pane| self.number_of(pane));
                        stays | entry::REFLECTS | filter << entry::FILTER_SHIFT
                    }
                };
                self.entries.push(entry);
            }
            self.entries.push(stays | entry::STOPS);
        }
    }

    /// There are only the tints and the looking-glass, so the numbers fit their field.
    fn number_of(&mut self, pane: Pane) -> i32 {
        let known = self.filters.iter().position(|known| known.filter() == pane.filter());
        known.unwrap_or_else(|| {
            self.filters.push(pane);
            self.filters.len() - 1
        }) as i32
    }
}
