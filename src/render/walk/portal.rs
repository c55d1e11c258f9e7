//! A span of columns on its way through the unfolded lattice.

use glam::{IVec2, Vec2, Vec3A};

use maze::Tint;
use maze::lattice::{Cell, Side};

use super::event::{Backdrop, SideLine};
use crate::district::District;
use crate::doorway::Doorway;
use crate::pane::Pane;
use crate::prepare::ContentsId;

/// A corner of a virtual triangle.
#[derive(Clone, Copy)]
pub struct Corner {
    pub lattice: IVec2,
    /// In camera space.
    pub at: Vec2,
    pub class: u8,
}

/// A span of columns about to leave a triangle between `left` and `right`.
#[derive(Clone, Copy)]
pub struct Portal {
    /// The share of light that the mirrors so far return.
    pub throughput: Vec3A,
    /// The channels that every coloured mirror so far returns.
    pub tint: Tint,
    pub left: Corner,
    pub right: Corner,
    pub behind: Corner,
    /// The real cell that the triangle shows.
    pub cell: Cell,
    pub contents: Option<ContentsId>,
    pub district: District,
    pub bounces: u32,
    /// Whether it has met a half-silvered pane, and whether it has come through the gate.
    pub has_split: bool,
    pub is_beyond: bool,
    /// Columns, counted from the first of the walk.
    pub first: usize,
    pub end: usize,
}

impl Portal {
    /// The channels that are left after a mirror that bears a pane.
    #[inline(always)]
    pub fn tint_after(&self, pane: Pane) -> Tint {
        self.tint.filter(pane.tint())
    }

    /// Takes it into the room beyond the gate, whose corners have other classes.
    #[cold]
    pub fn pass_gate(&mut self, doorway: &Doorway) {
        self.is_beyond = true;
        self.cell = doorway.start;
        for corner in [&mut self.left, &mut self.right, &mut self.behind] {
            corner.class = doorway.classes[usize::from(corner.class)];
        }
    }

    /// The triangle in camera space.
    #[inline(always)]
    pub fn corners_by_class(&self) -> [Vec2; 3] {
        let mut corners = [Vec2::ZERO; 3];
        for corner in [&self.left, &self.right, &self.behind] {
            corners[usize::from(corner.class)] = corner.at;
        }
        corners
    }
}

/// What a side does to the sight lines that reach it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Through,
    /// Through, into another district.
    Border,
    Reflect,
    Stop(Backdrop),
}

/// The line of a side, from its ends in either order.
#[inline(always)]
pub fn line_between(side: Side, [first, second]: [&Corner; 2]) -> SideLine {
    let is_in_order = side.ends()[0] == usize::from(first.class);
    let along = (second.at - first.at) * if is_in_order { 1.0 } else { -1.0 };
    SideLine { along, middle: along.dot(first.at.midpoint(second.at)) }
}
