//! The endless lattice of equilateral triangles: cells, sides, corners and reflection.
//!
//! Every vertex has a class, 0 to 2, that survives reflection in any lattice line. A cell's
//! corners are indexed by class, and a side is named by the class of the corner opposite it, so
//! both cells that share a side call it by one name. Only `+ - * /` and `floor` are used, which
//! give the same bits on every platform.

use std::fmt;

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The height of a cell, whose side is 1.
pub const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// One of a cell's three sides, named by the class of the opposite corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Side(u8);

impl Side {
    pub const ALL: [Side; 3] = [Side(0), Side(1), Side(2)];

    /// The class of the opposite corner.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The classes of the two corners that this side joins.
    #[inline]
    pub fn ends(self) -> [usize; 2] {
        [[1, 2], [2, 0], [0, 1]][self.index()]
    }
}

/// A triangle of the lattice. It spans x from `col / 2` to `col / 2 + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    pub col: i32,
    pub row: i32,
}

/// As a maze file writes it.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{},{}]", self.col, self.row)
    }
}

impl Cell {
    #[inline]
    pub const fn new(col: i32, row: i32) -> Cell {
        Cell { col, row }
    }

    /// The cell that holds a point. A point on a side goes to one of the two cells.
    #[inline]
    pub fn containing(point: DVec2) -> Cell {
        let rows = point.y / ROW_HEIGHT;
        let rising = (point.x - rows / 2.0).floor();
        let falling = (point.x + rows / 2.0).floor();
        Cell::new((rising + falling) as i32, rows.floor() as i32)
    }

    #[inline]
    pub fn points_north(self) -> bool {
        (self.col ^ self.row) & 1 == 0
    }

    /// Where the corner of a class stands, in half sides from the cell's west end: 0, 1 or 2.
    #[inline]
    fn corner_slot(self, class: usize) -> i32 {
        (-(class as i32) - self.col % 3).rem_euclid(3)
    }

    /// The cell across a side, which is also this cell's mirror image in that side.
    #[inline]
    pub fn neighbour(self, side: Side) -> Cell {
        let slot = self.corner_slot(side.index());
        let across_flat = if self.points_north() { -1 } else { 1 };
        Cell::new(self.col.wrapping_add(1 - slot), self.row.wrapping_add((slot & 1) * across_flat))
    }

    /// The side shared with `other`, if the two are neighbours.
    pub fn side_towards(self, other: Cell) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.neighbour(side) == other)
    }

    /// The corners, indexed by class.
    #[inline]
    pub fn corners(self) -> [DVec2; 3] {
        [self.corner(0), self.corner(1), self.corner(2)]
    }

    #[inline]
    fn corner(self, class: usize) -> DVec2 {
        let slot = self.corner_slot(class);
        let on_top = (slot == 1) == self.points_north();
        DVec2::new(
            (f64::from(self.col) + f64::from(slot)) / 2.0,
            (f64::from(self.row) + f64::from(on_top)) * ROW_HEIGHT,
        )
    }

    #[inline]
    pub fn centre(self) -> DVec2 {
        let rise = if self.points_north() { 1.0 / 3.0 } else { 2.0 / 3.0 };
        DVec2::new((f64::from(self.col) + 1.0) / 2.0, (f64::from(self.row) + rise) * ROW_HEIGHT)
    }

    /// The two ends of a side, in the order of [`Side::ends`].
    #[inline]
    pub fn side_ends(self, side: Side) -> [DVec2; 2] {
        let [first, second] = side.ends();
        [self.corner(first), self.corner(second)]
    }

    /// The unit vector that points into the cell from a side.
    #[inline]
    pub fn inward_normal(self, side: Side) -> DVec2 {
        let slot = self.corner_slot(side.index());
        let north = if self.points_north() { 1.0 } else { -1.0 };
        match slot {
            1 => DVec2::new(0.0, north),
            _ => DVec2::new(f64::from(slot - 1) * ROW_HEIGHT, -0.5 * north),
        }
    }

    /// How far inside a side a point lies; negative beyond it.
    #[inline]
    pub fn clearance(self, side: Side, point: DVec2) -> f64 {
        (point - self.corner(side.ends()[0])).dot(self.inward_normal(side))
    }

    /// A point's barycentric weights, by corner class. Its mirror images have the same ones.
    #[inline]
    pub fn weights(self, point: DVec2) -> [f64; 3] {
        Side::ALL.map(|side| self.clearance(side, point) / ROW_HEIGHT)
    }
}

/// The unit vector of a heading in degrees, counter-clockwise from east, alike on every platform.
pub fn direction(heading: f64) -> DVec2 {
    let (sin, cos) = libm::sincos((heading % 360.0).to_radians());
    DVec2::new(cos, sin)
}

/// The heading of a vector, in degrees from -180 to 180, alike on every platform.
pub fn heading_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x).to_degrees()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample_cells() -> impl Iterator<Item = Cell> {
        (-7..8).flat_map(|col| (-4..5).map(move |row| Cell::new(col, row)))
    }

    #[test]
    fn neighbours_are_the_documented_three() {
        for cell in sample_cells() {
            let flat = if (cell.col + cell.row) % 2 == 0 { -1 } else { 1 };
            let mut found = Side::ALL.map(|side| cell.neighbour(side));
            found.sort();
            let expected = [(-1, 0), (0, flat), (1, 0)].map(|(c, r)| Cell::new(cell.col + c, cell.row + r));
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn reflection_in_a_side_keeps_every_class() {
        for cell in sample_cells() {
            for side in Side::ALL {
                let image = cell.neighbour(side).corners();
                for (corner, image) in cell.corners().into_iter().zip(image) {
                    let mirrored = corner - 2.0 * cell.clearance(side, corner) * cell.inward_normal(side);
                    assert!(mirrored.distance(image) < 1e-12, "{cell:?} {side:?}");
                }
            }
        }
    }

    #[test]
    fn a_cell_contains_its_inner_points() {
        for cell in sample_cells() {
            for (class, corner) in cell.corners().into_iter().enumerate() {
                assert_eq!(Cell::containing(corner.lerp(cell.centre(), 0.001)), cell);
                assert!((cell.weights(corner)[class] - 1.0).abs() < 1e-12);
            }
        }
    }
}
