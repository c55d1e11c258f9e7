//! The light that moving sources add to the cells around them, mirror images of the sources included.

use glam::{DVec2, Vec3A};

use maze::lattice::{Cell, Side};
use maze::{Maze, Wall};

use crate::scene::Light;
use crate::simd::*;

/// How far a source's light carries.
const REACH: f64 = 1.3;
/// The columns and the rows of cells to each side that may lie within that reach.
const COLUMNS: i32 = 3;
const ROWS: i32 = 2;
/// How fast the light falls with the square of the distance, besides fading out at its reach.
const FALLOFF: f64 = 2.5;
/// A share of the source's light that is not worth a cell's cost.
const NEGLIGIBLE: f32 = 0.004;
/// Each bounce keeps only this much more, so that a cell of three mirrors does not burn out.
const KEPT_BY_BOUNCE: f32 = 0.5;

/// Light at six points of a cell, as a multiple of the hall's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellLight {
    pub corners: [Vec3A; 3],
    /// At the middle of each side.
    pub sides: [Vec3A; 3],
}

impl CellLight {
    pub fn add(&mut self, other: &CellLight) {
        for class in 0..3 {
            self.corners[class] += other.corners[class];
            self.sides[class] += other.sides[class];
        }
    }

    #[inline(always)]
    pub fn middle(&self) -> Vec3A {
        (self.sides[0] + self.sides[1] + self.sides[2]) / 3.0
    }

    /// At distances from the middle of a side, by channel.
    #[inline(always)]
    pub fn on_side<S: Isa>(&self, side: Side, across: Floats<S>) -> [Floats<S>; 3] {
        let simd = across.simd;
        let [first, second] = side.ends();
        let towards_second = across.simd_gt(0.0);
        let share = across * across * 4.0;
        unrolled!(c in 0 1 2 => {
            let end = towards_second.select(splat(simd, self.corners[second][c]), splat(simd, self.corners[first][c]));
            splat(simd, self.sides[side.index()][c]).lerp(end, share)
        })
    }

    /// At barycentric weights, by channel: the quadratic through the six points.
    #[inline(always)]
    pub fn within<S: Isa>(&self, weights: [Floats<S>; 3]) -> [Floats<S>; 3] {
        let mut sum = [splat(weights[0].simd, 0.0); 3];
        for class in 0..3 {
            let at_corner = weights[class] * weights[class].mul_add(2.0, -1.0);
            let at_side = weights[(class + 1) % 3] * weights[(class + 2) % 3] * 4.0;
            sum = unrolled!(c in 0 1 2 => {
                at_corner.mul_add(self.corners[class][c], at_side.mul_add(self.sides[class][c], sum[c]))
            });
        }
        sum
    }
}

/// The real cells that a source lights, found in its own unfolded world. A cell may come more than once.
pub fn spread(maze: &Maze, light: Light, reflectance: f32) -> impl Iterator<Item = (Cell, CellLight)> {
    let home = Cell::containing(light.position);
    let images = (-COLUMNS..=COLUMNS)
        .flat_map(move |col| (-ROWS..=ROWS).map(move |row| Cell::new(home.col + col, home.row + row)));
    images.filter_map(move |image| {
        let falloff = |point: DVec2| {
            let squared = point.distance_squared(light.position);
            let within_reach = (1.0 - squared / (REACH * REACH)).max(0.0);
            (within_reach.powi(2) / (1.0 + FALLOFF * squared)) as f32
        };
        let corners = image.corners();
        let middles = Side::ALL.map(|side| corners[side.ends()[0]].midpoint(corners[side.ends()[1]]));
        let shares = [corners.map(falloff), middles.map(falloff)];
        if shares.as_flattened().iter().all(|&share| share < NEGLIGIBLE) {
            return None;
        }
        let (cell, bounces) = fold(maze, light.position, image)?;
        let colour = Vec3A::from(light.colour) * (KEPT_BY_BOUNCE * reflectance).powi(bounces);
        let [corners, sides] = shares.map(|shares| shares.map(|share| colour * share));
        Some((cell, CellLight { corners, sides }))
    })
}

/// The real cell that is seen from `source` at the middle of `image`, and the bounces on the way.
fn fold(maze: &Maze, source: DVec2, image: Cell) -> Option<(Cell, i32)> {
    let target = image.centre();
    let mut triangle = Cell::containing(source);
    let mut cell = triangle;
    let mut bounces = 0;
    while triangle != image {
        let crossings = Side::ALL.into_iter().filter_map(|side| {
            let start = triangle.clearance(side, source);
            let end = triangle.clearance(side, target);
            (end < 0.0).then(|| (start / (start - end), side))
        });
        let (_, side) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        match maze.wall(cell, side) {
            Wall::Open | Wall::Glass => cell = cell.neighbour(side),
            Wall::Mirror => bounces += 1,
            Wall::Matte => return None,
        }
        triangle = triangle.neighbour(side);
    }
    Some((cell, bounces))
}
