//! The things that a cell can hold, and their places in it.
//!
//! Places are kept as barycentric weights, which are the same in every image of a cell, so each mirror
//! image comes out in the right place and the right way round for nothing.

use glam::{DVec2, Vec2, Vec3A};

use maze::lattice::{Cell, ROW_HEIGHT, Side};

use crate::pane::Pane;
use crate::scene::{Handprint, MarkShape, Surface};
use crate::seen::Seen;
use crate::solid::{Axes, PreparedModel};

#[derive(Clone, Debug)]
pub enum CellItem {
    /// `index` is the object's place in the scene's list. One beyond the gate has none.
    Object {
        placement: Placement,
        index: Option<usize>,
        model: PreparedModel,
        surface: Surface,
        seen: Seen,
    },
    Mark {
        placement: Placement,
        shape: MarkShape,
        colour: Vec3A,
    },
    Shadow {
        placement: Placement,
        radius: f32,
        /// Its place among the frame's footprints.
        footprint: usize,
        seen: Seen,
    },
    Handprint(Handprint),
    /// It runs from the placement's origin to the tip of its `ahead`.
    Beam {
        placement: Placement,
        colour: Vec3A,
    },
    /// The placement is at its middle, and heads for its second end.
    Leaf {
        placement: Placement,
        pane: Pane,
        raised: f32,
        silvered: f32,
    },
}

/// A point and a heading within a cell, as barycentric weights.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    origin: [f32; 3],
    ahead: [f32; 3],
    left: [f32; 3],
}

impl Placement {
    pub(super) fn new(cell: Cell, position: DVec2, ahead: DVec2) -> Placement {
        let along = |direction: DVec2| {
            Side::ALL.map(|side| (cell.inward_normal(side).dot(direction) / ROW_HEIGHT) as f32)
        };
        let origin = cell.weights(position).map(|weight| weight as f32);
        Placement { origin, ahead: along(ahead), left: along(ahead.perp()) }
    }

    /// Its axes in the image of the cell that has these corners.
    #[inline(always)]
    pub fn in_image(&self, [a, b, c]: [Vec2; 3]) -> Axes {
        let along = |weights: [f32; 3]| (b - a) * weights[1] + (c - a) * weights[2];
        Axes { origin: a + along(self.origin), ahead: along(self.ahead), left: along(self.left) }
    }
}
