//! The rays of a packet as one part sees them, and where they meet it.

use glam::{Vec2, Vec3};

use crate::simd::*;

/// The axes of one image of a model, in camera space. They are left-handed in a mirror image.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub origin: Vec2,
    pub ahead: Vec2,
    pub left: Vec2,
}

impl Axes {
    /// For a round model, such as a pillar, whose axes may as well be the camera's.
    #[inline(always)]
    pub fn unturned(origin: Vec2) -> Axes {
        Axes { origin, ahead: Vec2::X, left: Vec2::Y }
    }
}

/// Added to a squared length, this keeps a vector of nothing finite when it is normalised.
pub const TINY_SQUARE: f32 = 1e-20;

/// Eight vectors, by axis.
pub type Vector<S> = [Floats<S>; 3];

/// Where eight rays meet a part, or pass closest to it.
pub struct PartHit<S: Isa> {
    pub depth: Floats<S>,
    /// How far inside the outline each ray passes, in world units; negative for a miss.
    pub inside: Floats<S>,
    /// In the model's frame.
    pub normal: Vector<S>,
}

/// The rays of each column in the model's axes, from a part's origin. They start close to it, at
/// `depth`, which keeps the numbers small however far away it is.
pub struct ColumnRays {
    pub depth: PerColumn,
    /// In plan: where each starts, and how far it goes for a unit of depth.
    pub origin: [PerColumn; 2],
    pub heading: [PerColumn; 2],
    heading_squared: PerColumn,
    /// The eye's height.
    pub eye: f32,
}

impl ColumnRays {
    #[inline(always)]
    pub fn new<S: Isa>(from: Vec3, axes: &Axes, ray_x: Floats<S>, depth: Floats<S>, eye: f32) -> ColumnRays {
        let x = ray_x.mul_sub(depth, axes.origin.x);
        let y = depth - axes.origin.y;
        let basis = [axes.ahead, axes.left];
        ColumnRays {
            depth: depth.to_array(),
            origin: unrolled!(i in 0 1 => (x.mul_add(basis[i].x, y * basis[i].y) - from[i]).to_array()),
            heading: unrolled!(i in 0 1 => ray_x.mul_add(basis[i].x, basis[i].y).to_array()),
            heading_squared: ray_x.mul_add(ray_x, 1.0).to_array(),
            eye: eye - from.z,
        }
    }

    /// Where one column's rays start, and how they go for a unit of depth.
    #[inline(always)]
    pub fn of_column<S: Isa>(&self, lane: usize, slope: Floats<S>) -> (Vector<S>, Vector<S>) {
        let [x, y] = unrolled!(i in 0 1 => splat(slope.simd, self.origin[i][lane]));
        let [ahead, left] = unrolled!(i in 0 1 => splat(slope.simd, self.heading[i][lane]));
        ([x, y, slope.mul_add(self.depth[lane], self.eye)], [ahead, left, slope])
    }

    /// One column's rays, with unit length.
    #[inline(always)]
    pub fn unit_rays<S: Isa>(&self, lane: usize, slope: Floats<S>) -> Vector<S> {
        let inverse_length = slope.mul_add(slope, self.heading_squared[lane]).inverse_sqrt();
        [
            inverse_length * self.heading[0][lane],
            inverse_length * self.heading[1][lane],
            inverse_length * slope,
        ]
    }

    /// The points of one column's rays at some depths.
    #[inline(always)]
    pub fn points<S: Isa>(&self, lane: usize, slope: Floats<S>, depth: Floats<S>) -> Vector<S> {
        let step = depth - self.depth[lane];
        let [x, y] = unrolled!(i in 0 1 => step.mul_add(self.heading[i][lane], self.origin[i][lane]));
        [x, y, slope.mul_add(depth, self.eye)]
    }
}

#[inline(always)]
pub fn dot<S: Isa>(a: Vector<S>, b: Vector<S>) -> Floats<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

/// How far each vector goes along one direction.
#[inline(always)]
pub fn along<S: Isa>(a: Vector<S>, direction: Vec3) -> Floats<S> {
    a[0].mul_add(direction.x, a[1].mul_add(direction.y, a[2] * direction.z))
}
