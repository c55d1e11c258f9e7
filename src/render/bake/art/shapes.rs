//! Small pieces that the patterns are drawn with.
//!
//! A pattern is a drawing: it lays shapes one over another, each given by a signed distance that is negative
//! inside. Its numbers are the shapes' places and sizes, in sides of a cell, and factors on the theme's colours.

use std::f32::consts::PI;

use glam::Vec2;

use maze::lattice::ROW_HEIGHT;

use crate::noise;

/// The softness of a drawn edge, about one texel.
const EDGE: f32 = 0.0012;

/// From a cell's centre to its sides.
pub const INRADIUS: f32 = ROW_HEIGHT as f32 / 3.0;

/// A point of the floor or ceiling, in the sixth of a cell that the pattern repeats.
pub struct PlanePoint {
    /// From the nearest corner, with x along the nearest side.
    pub from_corner: Vec2,
    /// From the cell's centre, with x towards the middle of the nearest side.
    pub from_centre: Vec2,
}

impl PlanePoint {
    pub fn new(from_corner: Vec2) -> PlanePoint {
        PlanePoint { from_corner, from_centre: Vec2::new(INRADIUS - from_corner.y, 0.5 - from_corner.x) }
    }

    pub fn to_side(&self) -> f32 {
        self.from_corner.y
    }
}

/// 1 where a signed distance is negative, with a soft edge.
pub fn inside(distance: f32) -> f32 {
    (0.5 - distance / EDGE).clamp(0.0, 1.0)
}

/// 1 within `half_width` of the place where a distance is zero.
pub fn line(distance: f32, half_width: f32) -> f32 {
    inside(distance.abs() - half_width)
}

/// A bell that is 1 at zero and has mostly faded at `reach`.
pub fn falloff(distance: f32, reach: f32) -> f32 {
    let x = distance / reach;
    1.0 / (1.0 + x * x * (1.0 + 0.5 * x * x))
}

pub fn smooth_step(from: f32, to: f32, value: f32) -> f32 {
    let x = ((value - from) / (to - from)).clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// How bright a rounded bead is at `offset`, from -1 to 1 across it, lit from the negative side.
pub fn bead(offset: f32) -> f32 {
    const AT_EDGES: f32 = 0.25;
    const ROUNDNESS: f32 = 0.7;
    const SIDE_LIGHT: f32 = 0.2;
    const GLINT: f32 = 1.1;
    const GLINT_AT: f32 = -0.35;
    const GLINT_WIDTH: f32 = 0.2;
    let offset = offset.clamp(-1.0, 1.0);
    let matte = AT_EDGES + ROUNDNESS * (1.0 - offset * offset).sqrt() - SIDE_LIGHT * offset;
    matte + GLINT * falloff(offset - GLINT_AT, GLINT_WIDTH)
}

/// The distance to the nearest multiple of `period`.
pub fn repeat(value: f32, period: f32) -> f32 {
    (value.abs() - (value.abs() / period + 0.5) as i32 as f32 * period).abs()
}

/// The signed distance to a star with a tip on the x axis, whose tips open by twice `sharpness` radians.
#[inline(always)]
pub fn star(point: Vec2, tips: u32, radius: f32, sharpness: f32) -> f32 {
    (wedge(point, tips) - Vec2::X * radius).dot(Vec2::new(sharpness.sin(), sharpness.cos()))
}

/// A point turned and mirrored into the half of a wedge about the x axis, of so many in a circle.
#[inline(always)]
pub fn wedge(point: Vec2, count: u32) -> Vec2 {
    let edge = Vec2::from_angle(PI / count as f32);
    let turn = Vec2::from_angle(-2.0 * PI / count as f32);
    let mut point = point.with_y(point.y.abs());
    for _ in 0..count.div_ceil(2) {
        if edge.perp_dot(point) <= 0.0 {
            break;
        }
        point = turn.rotate(point);
    }
    point.with_y(point.y.abs())
}

/// A point in the axes of a grid of tall diamonds.
pub fn diamond_grid(point: Vec2) -> Vec2 {
    const TAN_30: f32 = 0.577;
    Vec2::new(point.x + point.y * TAN_30, point.y * TAN_30 - point.x)
}

/// The signed distance to a lancet: an upright slot that closes in a point at the origin.
pub fn lancet(point: Vec2, half_width: f32) -> f32 {
    let shoulder = Vec2::new(point.x.abs() + half_width, (point.y + 3f32.sqrt() * half_width).max(0.0));
    shoulder.length() - 2.0 * half_width
}

/// The distance from a point to a segment.
pub fn segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, along))
}

/// A number from 0 to 1 for each pair of whole numbers.
pub fn hash(x: f32, y: f32) -> f32 {
    noise::hash((x as i32).wrapping_mul(7919).wrapping_add((y as i32).wrapping_mul(104_729)) as u32)
}

fn value_noise(point: Vec2) -> f32 {
    let cell = point.floor();
    let share = (point - cell).map(|x| x * x * (3.0 - 2.0 * x));
    let row = |y: f32| hash(cell.x, y) + (hash(cell.x + 1.0, y) - hash(cell.x, y)) * share.x;
    row(cell.y) + (row(cell.y + 1.0) - row(cell.y)) * share.y
}

/// Soft blotches from 0 to 1, about a unit in size.
pub fn clouds(point: Vec2) -> f32 {
    // Three octaves, each turned or shifted so that their grids do not line up.
    0.55 * value_noise(point)
        + 0.3 * value_noise(point.perp() * 2.3 + 17.0)
        + 0.15 * value_noise(point * 5.7 + 41.0)
}

/// The shade of veined stone, a little below 1.
pub fn marble(point: Vec2) -> f32 {
    const CLOUDS_A_UNIT: f32 = 11.0;
    const DARKEST_CLOUD: f32 = 0.78;
    const CLOUD_RANGE: f32 = 0.4;
    /// Veins are slanting lines, which the clouds bend.
    const SLANT: Vec2 = Vec2::new(1.3, 2.1);
    const VEIN_PITCH: f32 = 0.37;
    const VEIN_WIDTH: f32 = 0.014;
    const VEIN_DARKNESS: f32 = 0.22;
    let cloud = clouds(point * CLOUDS_A_UNIT);
    let to_vein = repeat(cloud + SLANT.x * point.x + SLANT.y * point.y, VEIN_PITCH);
    DARKEST_CLOUD + CLOUD_RANGE * cloud - VEIN_DARKNESS * falloff(to_vein, VEIN_WIDTH)
}
