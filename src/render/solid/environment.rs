//! The hall as seen from the middle of a cell: an environment map, for what metal mirrors and glass bends.
//!
//! The hall repeats six times round that point, every other time mirrored, so 60° of it is all there is.

use fearless_simd::u16x16;
use glam::{Vec2, Vec3, Vec3A};

use super::rays::Vector;
use crate::simd::*;

const SQRT_3: f32 = 1.732_050_8;
/// Texels are blended with weights of so many bits, so that a byte times a weight fits in sixteen.
const WEIGHT_BITS: u32 = 8;
/// Keeps a ray that points straight up from dividing by zero.
const TINY: f32 = 1e-9;

/// One mip level. Columns go from facing a side to facing a corner, and rows from the floor to the ceiling.
#[derive(Clone, Copy, Debug)]
pub struct EnvironmentLevel {
    pub start: usize,
    pub columns: usize,
    pub rows: usize,
}

pub struct Environment {
    /// Each is half as fine as the one before.
    pub levels: Vec<EnvironmentLevel>,
    /// The square roots of red, green and blue, as shares of `peak`.
    pub texels: Vec<u32>,
    pub peak: Vec3A,
}

/// The outward normals of two of its cell's sides, in a model's axes.
#[derive(Clone, Copy, Debug)]
pub struct Compass([Vec2; 2]);

impl Compass {
    /// For a model that faces `ahead`, in a cell whose flat side is to the south.
    pub fn new(ahead: Vec2) -> Compass {
        let normals = [Vec2::NEG_Y, Vec2::new(SQRT_3 / 2.0, 0.5)];
        Compass(normals.map(|normal| Vec2::new(normal.dot(ahead), normal.dot(ahead.perp()))))
    }
}

impl Environment {
    /// The direction that a place in the map shows, in a cell whose flat side is to the south.
    /// Both shares run from 0 to 1.
    pub fn direction(across: f32, up: f32) -> Vec3 {
        let middle = Vec2::new(0.5, -SQRT_3 / 2.0);
        let level = (middle + middle.perp() * (2.0 * across - 1.0) / SQRT_3).normalize();
        let rise = 2.0 * up - 1.0;
        (level * (1.0 - rise * rise).max(0.0).sqrt()).extend(rise)
    }

    /// The level for a blur of so many radians.
    #[inline(always)]
    pub fn level(&self, blur: f32) -> EnvironmentLevel {
        let texels = (blur * self.levels[0].rows as f32 / 2.0) as u32;
        self.levels[((texels | 1).ilog2() as usize).min(self.levels.len() - 1)]
    }

    /// The light that comes from eight unit directions.
    #[inline(always)]
    pub fn light<S: Isa>(
        &self,
        level: EnvironmentLevel,
        compass: Compass,
        [x, y, z]: Vector<S>,
    ) -> Vector<S> {
        // How far a direction goes towards each side names it, in whatever order the sides are taken.
        let [first, second] = unrolled!(i in 0 1 => x.mul_add(compass.0[i].x, y * compass.0[i].y));
        let third = -first - second;
        let most = first.at_least(second).at_least(third);
        let least = first.at_most(second).at_most(third);
        let across = ((most + least) * -1.5).mul_add((most - least + TINY).inverse(), 0.5);
        let column = in_fixed_point(across, level.columns);
        let row = in_fixed_point(z.mul_add(0.5, 0.5), level.rows);

        let width = level.columns as i32;
        let place = (row >> WEIGHT_BITS) * width + (column >> WEIGHT_BITS);
        let texels = &self.texels[level.start..];
        let corners = unrolled!(corner in 0 1 2 3 => {
            let offset = (corner % 2) as i32 + (corner / 2) as i32 * width;
            Ints::load_array(x.simd, bytemuck::cast(gather(texels, place + offset)))
        });
        // Red and blue are blended together, each in its own half of a word.
        let [red_and_blue, green] = unrolled!(byte in 0 1 => {
            let [a, b, c, d] = unrolled!(i in 0 1 2 3 => (corners[i] >> (8 * byte as u32)) & 0x00ff_00ff);
            blend(blend(a, b, column), blend(c, d, column), row)
        });
        let codes = [red_and_blue & 0xff, green & 0xff, red_and_blue >> 16];
        unrolled!(c in 0 1 2 => {
            let root: Floats<S> = codes[c].to_float();
            root * root * (self.peak[c] / (255.0 * 255.0))
        })
    }
}

/// A place among some texels, short of the last so that it has a neighbour.
#[inline(always)]
fn in_fixed_point<S: Isa>(share: Floats<S>, texels: usize) -> Ints<S> {
    let one = (1 << WEIGHT_BITS) as f32;
    share.mul_add(texels as f32 * one, -0.5 * one).index_within((texels - 1) as f32 * one - 1.0)
}

/// Blends two pairs of bytes by the fraction of a place.
#[inline(always)]
fn blend<S: Isa>(from: Ints<S>, to: Ints<S>, place: Ints<S>) -> Ints<S> {
    let fraction = place & ((1 << WEIGHT_BITS) - 1);
    let weight: u16x16<S> = (fraction | fraction << 16).bitcast();
    let from: u16x16<S> = from.bitcast();
    let change = (to.bitcast::<u16x16<S>>() - from) * weight;
    (((from << WEIGHT_BITS) + change + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS).bitcast()
}
