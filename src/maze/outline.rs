//! The shapes that a maze can have. Each is connected and has no holes.

use crate::lattice::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outline {
    #[default]
    Rectangle,
    /// As tall as fits, and stretched to the full width.
    Hexagon,
    /// The largest equilateral triangle that fits, pointing north.
    Triangle,
}

impl Outline {
    pub const ALL: [Outline; 3] = [Outline::Rectangle, Outline::Hexagon, Outline::Triangle];

    pub fn name(self) -> &'static str {
        match self {
            Outline::Rectangle => "rectangle",
            Outline::Hexagon => "hexagon",
            Outline::Triangle => "triangle",
        }
    }

    /// The outline laid on a grid, if there is room for it.
    pub(super) fn fit(self, cols: i32, rows: i32) -> Option<FittedOutline> {
        match self {
            Outline::Rectangle => Some(FittedOutline { outline: self, corner: Cell::default(), cols, rows }),
            Outline::Triangle => {
                let side = rows.min((cols + 1) / 2);
                let width = 2 * side - 1;
                // Even offsets keep the corner cell pointing north.
                let corner = Cell::new(((cols - width) / 2) & !1, ((rows - side) / 2) & !1);
                (side >= 2).then_some(FittedOutline { outline: self, corner, cols: width, rows: side })
            }
            Outline::Hexagon => (1..=(rows / 2).min((cols + 1) / 4)).rev().find_map(|side| {
                // The row below the middle must begin with a cell that points south.
                let spare_rows = rows - 2 * side;
                let row = spare_rows / 2;
                let corner = match ((row + side) % 2, spare_rows) {
                    (0, _) => Cell::new(0, row),
                    (_, 0) => Cell::new(1, row),
                    _ => Cell::new(0, row + 1),
                };
                let width = (cols - corner.col - 1) | 1;
                let width = if width + corner.col > cols { width - 2 } else { width };
                (width >= 4 * side - 1).then_some(FittedOutline {
                    outline: self,
                    corner,
                    cols: width,
                    rows: 2 * side,
                })
            }),
        }
    }
}

/// An outline with its bounding box on the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct FittedOutline {
    outline: Outline,
    corner: Cell,
    pub cols: i32,
    pub rows: i32,
}

impl FittedOutline {
    pub fn contains(&self, cell: Cell) -> bool {
        let col = cell.col - self.corner.col;
        let row = cell.row - self.corner.row;
        let inset = match self.outline {
            Outline::Rectangle => 0,
            Outline::Triangle => row,
            Outline::Hexagon => (2 * row + 1 - self.rows).abs() / 2,
        };
        (0..self.rows).contains(&row) && (inset..self.cols - inset).contains(&col)
    }
}
