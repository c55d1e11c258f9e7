//! A large maze is cut into districts, each with its own light and inlay. They follow from the start alone.

use glam::Vec3A;

use maze::Maze;
use maze::lattice::Cell;
use theme::Theme;

/// Each floor pattern comes in so many designs, by which districts differ.
pub const INLAYS: usize = 3;

/// A smaller grid is one district.
const FEWEST_CELLS: usize = 200;
/// A district is 16 columns by 8 rows, laid as bricks are, and the pattern repeats after 8 each way.
const COLUMN_BITS: u32 = 4;
const ROW_BITS: u32 = 3;
const REPEAT: i32 = 8;

/// The start's is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct District(u8);

#[derive(Clone, Copy)]
pub struct Districts {
    /// The first cell of the start's district.
    origin: Cell,
    /// Wraps a district's row and column to the pattern. Zero makes the whole grid one district.
    mask: i32,
}

impl Districts {
    pub fn of(maze: &Maze) -> Districts {
        let origin = Cell::new(maze.start.col - (1 << COLUMN_BITS) / 2, maze.start.row - (1 << ROW_BITS) / 2);
        Districts { origin, mask: if maze.grid_len() < FEWEST_CELLS { 0 } else { REPEAT - 1 } }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> District {
        let course = cell.row.wrapping_sub(self.origin.row) >> ROW_BITS;
        // Each course of bricks is set off from the last by half a brick.
        let stagger = course << (COLUMN_BITS - 1);
        let brick = cell.col.wrapping_sub(self.origin.col).wrapping_add(stagger) >> COLUMN_BITS;
        District(((course & self.mask) * REPEAT + (brick & self.mask)) as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Multiplies all that is seen in the district.
    pub light: Vec3A,
    pub inlay: usize,
}

/// What each district looks like in one theme.
pub struct Styles([Style; (REPEAT * REPEAT) as usize]);

impl Styles {
    pub fn new(theme: &Theme) -> Styles {
        let lights = &theme.light.districts;
        Styles(std::array::from_fn(|index| {
            let signed = |place: i32| (place + REPEAT / 2) % REPEAT - REPEAT / 2;
            let course = signed(index as i32 / REPEAT);
            let brick = signed(index as i32 % REPEAT);
            // The six neighbours are at (±1, 0), (0, ±1) and ±(1, 1), so both sums differ for each.
            let light = (brick + 2 * course).rem_euclid(lights.len() as i32 + 1) as usize;
            Style {
                light: light.checked_sub(1).map_or(Vec3A::ONE, |light| lights[light].0.into()),
                inlay: (brick + course).rem_euclid(INLAYS as i32) as usize,
            }
        }))
    }

    #[inline(always)]
    pub fn of(&self, district: District) -> &Style {
        &self.0[usize::from(district.0) % self.0.len()]
    }
}
