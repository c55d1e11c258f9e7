//! The projection of one pass: which ray belongs to which column and row.
//!
//! Camera space is the plan seen from above, x to the right and y ahead. The ray of a pixel runs
//! along `(lean, 1)` and climbs by `slope`, so "depth" always means distance straight ahead.

use std::ops::Range;

use fearless_simd::Simd;

use super::simd::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub rows: usize,
    /// Pixels for one unit of lean or slope.
    pub focal: f32,
    /// The inverse of `focal`.
    pub pixel: f32,
    /// Where straight ahead and the horizon lie, in pixels from the top left corner.
    pub centre: f64,
    pub horizon: f32,
    /// The eye's height; below the floor for the pass that draws the floor's reflection.
    pub eye: f32,
    /// The width of a pixel for filtering: 1 as a rule, less while refining, 0 for none.
    pub softness: f32,
    /// How far the columns are shifted for refining. Moving things undo it, to hold still.
    pub jitter: f32,
}

impl View {
    pub fn new(width: usize, height: usize, fov: f64, eye: f32) -> View {
        let centre = width as f64 / 2.0;
        let focal = (centre / (fov.to_radians() / 2.0).tan()) as f32;
        View {
            rows: height,
            focal,
            pixel: focal.recip(),
            centre,
            horizon: height as f32 / 2.0,
            eye,
            softness: 1.0,
            jitter: 0.0,
        }
    }

    /// The same picture with pixels `step` times as large.
    pub fn coarser(self, step: usize) -> View {
        let scale = step as f32;
        View {
            rows: self.rows.div_ceil(step),
            focal: self.focal / scale,
            pixel: self.pixel * scale,
            centre: self.centre / f64::from(scale),
            horizon: self.horizon / scale,
            eye: self.eye,
            softness: 1.0,
            jitter: 0.0,
        }
    }

    /// What the floor mirrors: the lower half of the picture, seen upside down from under the floor.
    pub fn under_floor(self) -> View {
        let rows = (self.rows as f32 - self.horizon).max(0.0).ceil() as usize + 1;
        View { rows, horizon: rows as f32, eye: -self.eye, softness: 1.5, ..self }
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.rows.div_ceil(LANES)
    }

    #[inline(always)]
    pub fn lean(&self, column: i32) -> f64 {
        (f64::from(column) + 0.5 + f64::from(self.jitter) - self.centre) / f64::from(self.focal)
    }

    /// The slope of the ray through the middle of a row.
    #[inline(always)]
    pub fn slope(&self, row: f32) -> f32 {
        (self.horizon - 0.5 - row) / self.focal
    }

    /// The slopes of a block's rays.
    #[inline(always)]
    pub fn slopes<S: Simd>(&self, simd: S, block: usize) -> Floats<S> {
        (splat(simd, self.horizon - 0.5) - rows_of(simd, block)) * self.pixel
    }

    /// Pixels for one unit of length at a depth. The floor keeps a wall at the eye finite.
    #[inline(always)]
    pub fn scale(&self, depth: f32) -> f32 {
        self.focal / at_least(depth, 1e-5)
    }

    /// Where a height appears at a scale, counted so that row `n` has its middle at `n`.
    #[inline(always)]
    pub fn row(&self, height: f32, scale: f32) -> f32 {
        self.horizon - 0.5 - (height - self.eye) * scale
    }

    /// The blocks that hold the rows from `top` to `bottom`.
    #[inline(always)]
    pub fn blocks_between(&self, top: f32, bottom: f32) -> Range<usize> {
        let limit = self.blocks() as i32 as f32;
        let first = index_within((top + 1.0) * 0.125, limit);
        first..index_within(bottom * 0.125 + 1.0, limit).max(first)
    }
}
