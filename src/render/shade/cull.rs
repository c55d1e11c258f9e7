//! Finds the parts that a packet may meet, and on which rows. Eight parts are ruled out at once against
//! the whole packet, and each that is left is bounded for eight columns at once.

use std::ops::Range;

use glam::Vec2;

use super::panel::OVERLAP;
use crate::prepare::{CellIndex, CellItem};
use crate::scene::Surface;
use crate::simd::*;
use crate::solid::{Axes, Bounds, PartBounds, PreparedModel, Solids};
use crate::view::{BlockRanges, View};
use crate::walk::{CellCrossing, Packet, PillarHit, half_chord};

/// A cell's depths overlap its neighbours' by this share, so that rounding opens no crack in an object.
const DEPTH_OVERLAP: f32 = 1e-5;
/// A part is left out of an image in which its prominence is under this many pixels.
const LEAST_PIXELS: f32 = 2.5;
/// With fewer pixels than this to a unit that number grows, for parts under this share of the largest.
const FULL_DETAIL: f32 = 400.0;
const MINOR_SHARE: f32 = 0.3;
/// Before it is left out it fades, from this share above the least prominence.
const FADING_SHARE: f32 = 0.25;

/// A part that a packet may meet.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// Its place among the solids.
    pub part: usize,
    pub axes: Axes,
    pub surface: Surface,
    pub blocks: BlockRanges,
    /// The depths of its front and its middle.
    pub near: PerColumn,
    pub middle: PerColumn,
    /// Under 1 while it is fading out.
    pub opacity: f32,
}

/// Where a point of the plan lies from each ray of a packet.
#[derive(Clone, Copy)]
struct Offset<S: Isa> {
    /// To the ray's right, and along it from the eye.
    lateral: Floats<S>,
    along: Floats<S>,
}

/// The least and the most of some measure, for each column.
#[derive(Clone, Copy)]
struct Interval<S: Isa> {
    low: Floats<S>,
    high: Floats<S>,
}

impl<S: Isa> Interval<S> {
    /// Of a measure that runs evenly between a part's ends, over a stretch of the way between them.
    #[inline(always)]
    fn over([first, last]: [Floats<S>; 2], stretch: [Floats<S>; 2]) -> Self {
        let [from, to] = unrolled!(end in 0 1 => first.lerp(last, stretch[end]));
        Interval { low: from.at_most(to), high: from.at_least(to) }
    }
}

/// What of a packet can see some solids.
#[derive(Clone, Copy)]
pub struct Frustum<'a, S: Isa> {
    pub view: &'a View,
    pub packet: &'a Packet,
    pub blocks: &'a Range<usize>,
    pub lanes: Lanes,
    /// Nothing shows above these rows, or outside these depths.
    pub top: Floats<S>,
    pub near: Floats<S>,
    pub far: Floats<S>,
}

impl<'a, S: Isa> Frustum<'a, S> {
    /// Everything in front of the eye.
    #[inline(always)]
    pub fn open(simd: S, view: &'a View, packet: &'a Packet, blocks: &'a Range<usize>) -> Self {
        let top = splat(simd, -1.0);
        let near = splat(simd, 0.0);
        let far = splat(simd, f32::MAX);
        Frustum { view, packet, blocks, lanes: Lanes::ALL, top, near, far }
    }

    #[inline(always)]
    pub fn in_cell(self, cell: &CellCrossing) -> Self {
        let simd = self.top.simd;
        Frustum {
            lanes: cell.path.lanes,
            top: load(simd, &cell.window) - OVERLAP,
            near: load(simd, &cell.near) * (1.0 - DEPTH_OVERLAP),
            far: load(simd, &cell.far) * (1.0 + DEPTH_OVERLAP),
            ..self
        }
    }

    /// What lies in front of a pillar's shaft, or beside it.
    #[inline(always)]
    pub fn before_shaft(self, hit: &PillarHit, radius: f32) -> Self {
        let simd = self.top.simd;
        let lateral = load(self.top.simd, &hit.lateral);
        let front = load(simd, &hit.depth) - half_chord(radius, lateral) * load(simd, &self.packet.cosine);
        let far = lateral.simd_lt(radius).select(front, self.far);
        Frustum { lanes: hit.path.lanes, top: load(simd, &hit.window) - OVERLAP, far, ..self }
    }

    #[inline(always)]
    fn locate(&self, point: Vec2) -> Offset<S> {
        let simd = self.top.simd;
        let ray_x = load(simd, &self.packet.ray_x);
        let cosine = load(simd, &self.packet.cosine);
        Offset {
            lateral: ray_x.mul_add(-point.y, point.x) * cosine,
            along: ray_x.mul_add(point.x, point.y) * cosine,
        }
    }

    /// Half a pixel, at the distance of a model.
    #[inline(always)]
    fn margin(&self, axes: &Axes) -> f32 {
        0.5 * self.view.filter_width * self.view.pixel * axes.origin.length()
    }

    /// The rows on which what lies between two heights and two depths may show.
    #[inline(always)]
    fn rows(&self, lanes: Lanes, heights: Interval<S>, depths: Interval<S>) -> BlockRanges {
        let view = self.view;
        let lanes = lanes.and(depths.low.simd_lt(self.far) & depths.high.simd_gt(self.near));
        let near = view.scales(depths.low);
        let far = view.scales(depths.high);
        // Half a row more each way takes in the soft edge.
        let top = view.rows_of(heights.high, near).at_most(view.rows_of(heights.high, far)) - 0.5;
        let bottom = view.rows_of(heights.low, near).at_least(view.rows_of(heights.low, far)) + 0.5;
        BlockRanges::between(lanes, top.at_least(self.top), bottom, self.blocks)
    }

    /// The rows on which a model's bounds show.
    #[inline(always)]
    pub fn rows_of_bounds(&self, axes: &Axes, bounds: Bounds) -> BlockRanges {
        let simd = self.top.simd;
        let Offset { lateral, along } = self.locate(axes.origin);
        let radius = bounds.radius + self.margin(axes);
        let cosine = load(simd, &self.packet.cosine);
        let lanes = self.lanes.and(lateral.abs().simd_lt(radius));
        let depths = Interval { low: (along - radius) * cosine, high: (along + radius) * cosine };
        let heights = Interval { low: splat(simd, bounds.bottom), high: splat(simd, bounds.top) };
        self.rows(lanes, heights, depths)
    }

    /// Adds the parts of the objects that show in a cell.
    #[inline(always)]
    pub fn select_objects(&self, cells: &CellIndex, cell: &CellCrossing, found: &mut Vec<Candidate>) {
        for item in cells.items(cell.path.contents) {
            if let CellItem::Object { placement, model, surface, seen, .. } = item
                && seen.after(cell.path.bounces)
            {
                let axes = placement.in_image(cell.corners);
                let radius = model.bounds.radius + self.margin(&axes);
                if self.lanes.and(self.locate(axes.origin).lateral.abs().simd_lt(radius)).any() {
                    let lanes = self.rows_of_bounds(&axes, model.bounds).lanes;
                    Frustum { lanes, ..*self }.select(&cells.solids, model, &axes, *surface, found);
                }
            }
        }
    }

    /// Adds the parts of one image of a model.
    #[inline(always)]
    pub fn select(
        &self,
        solids: &Solids,
        model: &PreparedModel,
        axes: &Axes,
        surface: Surface,
        found: &mut Vec<Candidate>,
    ) {
        if self.lanes.any() {
            vectorized!(self.top.simd, self.select_parts(solids, model, axes, surface, found));
        }
    }

    /// The prominence below which a part is left out of one image of a model.
    #[inline(always)]
    fn least_prominence(&self, solids: &Solids, model: &PreparedModel, axes: &Axes) -> f32 {
        if !self.view.is_antialiased {
            return 0.0;
        }
        let pixel = self.view.pixel * axes.origin.y;
        let largest = solids.hulls.get(model.groups.start).map_or(0.0, |first| first.prominence[0]);
        let for_minor_parts = pixel * FULL_DETAIL * pixel * LEAST_PIXELS;
        at_least(at_most(for_minor_parts, MINOR_SHARE * largest), LEAST_PIXELS * pixel)
    }

    #[inline(always)]
    fn select_parts(
        &self,
        solids: &Solids,
        model: &PreparedModel,
        axes: &Axes,
        surface: Surface,
        found: &mut Vec<Candidate>,
    ) {
        let simd = self.top.simd;
        let margin = self.margin(axes);
        let least = self.least_prominence(solids, model, axes);
        for group in model.groups.clone() {
            let hulls = &solids.hulls[group];
            if hulls.prominence[0] < least {
                break;
            }
            let ends = unrolled!(end in 0 1 => {
                let x = load(simd, &hulls.x[end]);
                let y = load(simd, &hulls.y[end]);
                unrolled!(i in 0 1 => x.mul_add(axes.ahead[i], y.mul_add(axes.left[i], axes.origin[i])))
            });
            // A part is missed if it lies wholly to one side of both the outer rays.
            let mut left = splat(simd, f32::MAX);
            let mut right = splat(simd, f32::MIN);
            for lane in [self.lanes.lowest(), self.lanes.highest()] {
                for (end, [x, y]) in ends.into_iter().enumerate() {
                    let lateral = y.mul_add(-self.packet.ray_x[lane], x) * self.packet.cosine[lane];
                    let reach = load(simd, &hulls.reach[end]);
                    left = left.at_most(lateral - reach);
                    right = right.at_least(lateral + reach);
                }
            }
            let ends = unrolled!(end in 0 1 => unrolled!(i in 0 1 => ends[end][i].to_array()));
            let is_noticed = load(simd, &hulls.prominence).simd_ge(least);
            for index in Lanes::ALL.and(left.simd_le(margin) & right.simd_ge(-margin) & is_noticed) {
                let ends = unrolled!(end in 0 1 => Vec2::new(ends[end][0][index], ends[end][1][index]));
                let (blocks, depths) = self.bound_part(hulls, index, ends, margin);
                if blocks.lanes.any() {
                    let near = depths.low.to_array();
                    let middle = ((depths.low + depths.high) * 0.5).to_array();
                    let noticed = at_most((hulls.prominence[index] / least - 1.0) / FADING_SHARE, 1.0);
                    found.push(Candidate {
                        part: group * LANES + index,
                        axes: *axes,
                        surface,
                        blocks,
                        near,
                        middle,
                        opacity: noticed * (1.0 - model.faded),
                    });
                }
            }
        }
    }

    /// The rows and the depths within which each column cuts a part.
    #[inline(always)]
    fn bound_part(
        &self,
        hulls: &PartBounds,
        index: usize,
        ends: [Vec2; 2],
        margin: f32,
    ) -> (BlockRanges, Interval<S>) {
        let simd = self.top.simd;
        let offsets = unrolled!(end in 0 1 => self.locate(ends[end]));
        let lateral = unrolled!(end in 0 1 => offsets[end].lateral);
        let along = unrolled!(end in 0 1 => offsets[end].along);
        let reach = unrolled!(end in 0 1 => splat(simd, hulls.reach[end][index] + margin));
        let heights = unrolled!(end in 0 1 => splat(simd, hulls.z[end][index]));
        // Only a stretch of a slanting or tapering part lies in the column.
        let mut lanes = self.lanes;
        let mut stretch = [splat(simd, 0.0), splat(simd, 1.0)];
        for side in [1.0, -1.0] {
            let gaps = unrolled!(end in 0 1 => lateral[end].mul_sub(side, reach[end]));
            let crossing = gaps[0] / (gaps[0] - gaps[1]);
            lanes = lanes.and(gaps[0].at_most(gaps[1]).simd_le(0.0));
            stretch = unrolled!(end in 0 1 => gaps[end].simd_gt(0.0).select(crossing, stretch[end]));
        }
        let lateral = Interval::over(lateral, stretch);
        let along = Interval::over(along, stretch);
        let reach = Interval::over(reach, stretch).high;
        let heights = Interval::over(heights, stretch);
        // A column that passes off centre cuts a smaller slice.
        let off_centre = lateral.low.at_least(-lateral.high).at_least(0.0) / reach;
        let slice = half_chord(1.0, off_centre);
        let cosine = load(simd, &self.packet.cosine);
        let depths = Interval {
            low: (along.low - reach * slice) * cosine,
            high: reach.mul_add(slice, along.high) * cosine,
        };
        let bulge = slice * hulls.bulge[index];
        let heights = Interval {
            low: (heights.low - bulge).at_least(hulls.bottom[index]),
            high: (heights.high + bulge).at_most(hulls.top[index]),
        };
        (self.rows(lanes, heights, depths), depths)
    }
}
