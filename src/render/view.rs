//! The projection of one layer: which ray belongs to which column and row.
//!
//! Camera space is the plan seen from above, x to the right and y ahead. The ray of a pixel runs
//! along `(ray_x, 1)` and climbs by `slope`, so "depth" always means distance straight ahead. Looking up
//! or down moves the horizon, as a shift lens does, so columns stay columns.

use theme::EYE_HEIGHT;

use crate::scene::{Camera, MAX_PITCH};
use crate::simd::*;

/// Depths are held above this, which keeps a wall at the eye finite.
pub const NEAREST: f32 = 1e-5;
/// How far head bob may move the eye.
const MOST_LIFT: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub columns: usize,
    pub rows: usize,
    /// The focal length, in pixels.
    pub focal: f32,
    /// The inverse of `focal`.
    pub pixel: f32,
    /// The column that looks straight ahead and the row that looks level, where pixel `n` is centred on `n`.
    pub centre: f64,
    pub horizon: f32,
    /// The eye's height; below the floor for the layer that the floor reflects.
    pub eye: f32,
    /// The width of a pixel for filtering: 1 as a rule, less while refining, and 0 when point-sampled.
    pub filter_width: f32,
    /// Whether edges are soft, and what is too small to see may be left out. The lit picture is drawn so;
    /// the passes that name each pixel's surface are exact.
    pub is_antialiased: bool,
}

impl View {
    pub fn new(columns: usize, rows: usize, camera: &Camera) -> View {
        let focal = columns as f64 / 2.0 / (camera.fov.to_radians() / 2.0).tan();
        let shift = focal * camera.pitch.clamp(-MAX_PITCH, MAX_PITCH).to_radians().tan();
        View {
            columns,
            rows,
            focal: focal as f32,
            pixel: focal.recip() as f32,
            centre: columns as f64 / 2.0 - 0.5,
            horizon: (rows as f64 / 2.0 - 0.5 + shift) as f32,
            eye: EYE_HEIGHT + camera.lift.clamp(-MOST_LIFT, MOST_LIFT),
            filter_width: 1.0,
            is_antialiased: true,
        }
    }

    /// The same picture with one exact ray through the middle of each pixel.
    pub fn point_sampled(self) -> View {
        View { filter_width: 0.0, is_antialiased: false, ..self }
    }

    /// The same picture sampled at every `step`th column and row, out to the far edges of its last tile.
    pub fn coarser(self, step: usize) -> View {
        let scale = step as f32;
        View {
            columns: (self.packets() * LANES).div_ceil(step) + 1,
            rows: (self.blocks() * LANES).div_ceil(step) + 1,
            focal: self.focal / scale,
            pixel: self.pixel * scale,
            centre: self.centre / f64::from(scale),
            horizon: self.horizon / scale,
            ..self
        }
    }

    /// A part of the picture, as a picture of its own.
    pub fn cropped(self, [x, y]: [usize; 2], [columns, rows]: [usize; 2]) -> View {
        View { columns, rows, centre: self.centre - x as f64, horizon: self.horizon - y as f32, ..self }
    }

    /// What the floor reflects: the last `rows` rows, upside down, seen from under the floor.
    pub fn under_floor(self, rows: usize) -> View {
        View { rows, horizon: (self.rows - 1) as f32 - self.horizon, eye: -self.eye, ..self }
    }

    pub fn sees_floor(&self) -> bool {
        self.eye > 0.0
    }

    #[inline(always)]
    pub fn packets(&self) -> usize {
        self.columns.div_ceil(LANES)
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.rows.div_ceil(LANES)
    }

    /// How far to the right a column's ray goes for each unit of depth.
    #[inline(always)]
    pub fn ray_x(&self, column: usize) -> f64 {
        (column as f64 - self.centre) / f64::from(self.focal)
    }

    /// [`View::ray_x`] for the packet that starts at a column.
    #[inline(always)]
    pub fn packet_ray_x<S: Isa>(&self, simd: S, column: usize) -> Floats<S> {
        counting_from(simd, (column as f64 - self.centre) as f32) / self.focal
    }

    /// How far a row's ray climbs for each unit of depth.
    #[inline(always)]
    pub fn slope(&self, row: f32) -> f32 {
        (self.horizon - row) * self.pixel
    }

    /// The slopes of eight rows.
    #[inline(always)]
    pub fn slopes<S: Isa>(&self, simd: S, first_row: i32) -> Floats<S> {
        counting_from(simd, first_row as f32).mul_add(-self.pixel, self.horizon * self.pixel)
    }

    /// Pixels for one unit of length at each depth.
    #[inline(always)]
    pub fn scales<S: Isa>(&self, depth: Floats<S>) -> Floats<S> {
        splat(depth.simd, self.focal) / depth.at_least(NEAREST)
    }

    /// The rows on which a height appears, at each scale.
    #[inline(always)]
    pub fn rows_of<S: Isa>(&self, height: impl SimdInto<Floats<S>, S>, scale: Floats<S>) -> Floats<S> {
        (splat(scale.simd, self.eye) - height.simd_into(scale.simd)).mul_add(scale, self.horizon)
    }

    /// The first row below each position, held within the layer's blocks.
    #[inline(always)]
    pub fn rows_below<S: Isa>(&self, position: Floats<S>) -> Ints<S> {
        (position + 1.0).index_within((self.blocks() * LANES) as i32 as f32)
    }
}

/// For each column of a packet, a range of blocks.
#[derive(Clone, Copy, Debug)]
pub struct BlockRanges {
    /// The columns whose range is not empty.
    pub lanes: Lanes,
    pub first: [i32; LANES],
    pub end: [i32; LANES],
}

impl BlockRanges {
    /// The blocks of `within` that hold the rows from `top` to `bottom`.
    #[inline(always)]
    pub fn between<S: Isa>(
        lanes: Lanes,
        top: Floats<S>,
        bottom: Floats<S>,
        within: &std::ops::Range<usize>,
    ) -> BlockRanges {
        let per_row = 1.0 / LANES as f32;
        let limit = within.end as i32 as f32;
        // The first row that shows is the one below `top`.
        let first = top.mul_add(per_row, per_row).index_within(limit).max(within.start as i32);
        let end = bottom.mul_add(per_row, 1.0).index_within(limit);
        BlockRanges { lanes: lanes.and(first.simd_lt(end)), first: first.to_array(), end: end.to_array() }
    }

    /// The firsts and the ends, such that no block lies in the range of a lane that is not in use.
    #[inline(always)]
    pub fn as_vectors<S: Isa>(&self, simd: S) -> [Ints<S>; 2] {
        let mask = self.lanes.mask(simd);
        let first = Ints::load_array(simd, self.first);
        let end = Ints::load_array(simd, self.end);
        [mask.select(first, Ints::splat(simd, i32::MAX)), end & mask.to_vector()]
    }

    #[inline(always)]
    pub fn of(&self, lane: usize) -> std::ops::Range<usize> {
        self.first[lane] as usize..self.end[lane] as usize
    }
}
