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
/// In a hall of lanterns it is a quarter as long each way, since its colour is all that tells places apart.
const FINER_AMONG_LANTERNS: u32 = 2;
/// There, this share of the light on figures and on the water has the lanterns' colour.
const LANTERN_TINT: f32 = 0.45;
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
    column_bits: u32,
    row_bits: u32,
}

impl Districts {
    pub fn of(maze: &Maze, theme: &Theme) -> Districts {
        let finer = if theme.has_arches() { 0 } else { FINER_AMONG_LANTERNS };
        let column_bits = COLUMN_BITS - finer;
        let row_bits = ROW_BITS - finer;
        let origin = Cell::new(maze.start.col - (1 << column_bits) / 2, maze.start.row - (1 << row_bits) / 2);
        let is_one = theme.has_arches() && maze.grid_len() < FEWEST_CELLS;
        Districts { origin, mask: if is_one { 0 } else { REPEAT - 1 }, column_bits, row_bits }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> District {
        let course = cell.row.wrapping_sub(self.origin.row) >> self.row_bits;
        // Each course of bricks is set off from the last by half a brick.
        let stagger = course << (self.column_bits - 1);
        let brick = cell.col.wrapping_sub(self.origin.col).wrapping_add(stagger) >> self.column_bits;
        District(((course & self.mask) * REPEAT + (brick & self.mask)) as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Multiplies all that is seen in the district.
    pub light: Vec3A,
    pub inlay: usize,
    /// Which of the theme's colours its lanterns have.
    pub lantern: usize,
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
            if let Some(lanterns) = &theme.lanterns {
                let lantern = (brick + 2 * course).rem_euclid(lanterns.colours.len() as i32) as usize;
                let colour = Vec3A::from(lanterns.colours[lantern].0);
                let hue = colour / colour.max_element().max(f32::MIN_POSITIVE);
                return Style { light: Vec3A::ONE.lerp(hue, LANTERN_TINT), inlay: 0, lantern };
            }
            let light = (brick + 2 * course).rem_euclid(lights.len() as i32 + 1) as usize;
            Style {
                light: light.checked_sub(1).map_or(Vec3A::ONE, |light| lights[light].0.into()),
                inlay: (brick + course).rem_euclid(INLAYS as i32) as usize,
                lantern: 0,
            }
        }))
    }

    #[inline(always)]
    pub fn of(&self, district: District) -> &Style {
        &self.0[usize::from(district.0) % self.0.len()]
    }
}
