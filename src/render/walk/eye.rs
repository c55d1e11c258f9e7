//! The eye's place in the lattice, from which any corner is located without gathering error.

use glam::{DVec2, IVec2, Vec2, Vec3A};

use maze::lattice::{self, Cell, ROW_HEIGHT};

use crate::pane::MIRRORED_CAST;
use crate::scene::Camera;

/// An eye exactly on a side would see it edge on, so it moves this share of the way to its cell's centre.
const OFF_THE_SIDE: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub cell: Cell,
    /// Lattice coordinates, in which a rhombus is the unit square, counted from the corner of class 0.
    pub origin: DVec2,
    /// One unit to the right and one ahead, in lattice coordinates.
    pub right: DVec2,
    pub ahead: DVec2,
    /// The cell's corners by class, in lattice coordinates.
    pub corners: [IVec2; 3],
    /// The throughput with which every sight line starts.
    pub cast: Vec3A,
    /// The two lattice axes in camera space.
    axes: [DVec2; 2],
}

impl Eye {
    pub fn new(camera: &Camera) -> Eye {
        let cell = Cell::containing(camera.position);
        let corners = cell.corners();
        // From the plan to lattice coordinates.
        let skew = |v: DVec2| DVec2::new(v.x - 0.5 * v.y / ROW_HEIGHT, v.y / ROW_HEIGHT);
        let position = (camera.position - corners[0]).lerp(cell.centre() - corners[0], OFF_THE_SIDE);
        let ahead = lattice::direction(camera.heading);
        let right = if camera.mirrored { ahead.perp() } else { -ahead.perp() };
        Eye {
            cell,
            origin: skew(position),
            right: skew(right),
            ahead: skew(ahead),
            corners: corners.map(|corner| skew(corner - corners[0]).round().as_ivec2()),
            cast: if camera.mirrored { MIRRORED_CAST } else { Vec3A::ONE },
            axes: [DVec2::X, DVec2::new(0.5, ROW_HEIGHT)]
                .map(|axis| DVec2::new(axis.dot(right), axis.dot(ahead))),
        }
    }

    /// The direction of one of the lattice's lines, in camera space.
    #[inline(always)]
    pub fn lattice_line(&self) -> Vec2 {
        self.axes[0].as_vec2()
    }

    /// A corner of the lattice in camera space.
    #[inline(always)]
    pub fn locate(&self, corner: IVec2) -> DVec2 {
        let from_eye = corner.as_dvec2() - self.origin;
        self.axes[0] * from_eye.x + self.axes[1] * from_eye.y
    }
}
