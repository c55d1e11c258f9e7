//! Paints the underside of an arch. A column sees one stretch of it, from the edge of the face down to the
//! lowest point that its ray passes under, and its light depends on the height alone: one run of texels.

use std::ops::Range;

use glam::Vec3A;

use super::columns::Columns;
use super::panel::{FRACTION, OVERLAP, SpanLight, TEXEL};
use crate::bake::{BakedTheme, SoffitStrips};
use crate::prepare::Layer;
use crate::simd::*;
use crate::view::{BlockRanges, View};
use crate::walk::{SoffitHit, rates_on_side};

/// Over a longer stretch of a ray, height is too far from linear in the row.
const LONGEST_RUN: f32 = 0.12;
/// The soft edge of an arch that is seen edge on is held to this width.
const WIDEST_EDGE: f32 = 0.05;
/// The rows over which the line of a cusp fades, as it seldom runs level.
const CUSP_SOFTNESS: f32 = 1.5;
/// Keeps a ray that runs along the arch, or square to it, from dividing by zero.
const LEAST_RATE: f32 = 1e-4;
/// Where a float's exponent lies in its bits, and what stands there for 2⁰.
const EXPONENT_SHIFT: u32 = 23;
const EXPONENT_BIAS: i32 = 127;

/// For each column, the point of the underside that appears lowest.
struct LowerEdge<S: Isa> {
    row: Floats<S>,
    height: Floats<S>,
    depth: Floats<S>,
    /// The rows over which it fades.
    softness: Floats<S>,
}

impl<S: Isa> LowerEdge<S> {
    /// It is where the ray leaves the arch, or at a cusp on the way.
    #[inline(always)]
    fn find(baked: &BakedTheme, view: &View, hit: &SoffitHit, ray_x: Floats<S>) -> Self {
        let simd = ray_x.simd;
        let profile = &baked.occluders.profile;
        let far = load(simd, &hit.far);
        let [along, towards] = rates_on_side(hit.line.along, ray_x);
        let first = hit.line.across(ray_x, load(simd, &hit.near));
        let last = hit.line.across(ray_x, far);
        // The edge's height at each side of the pixel.
        let half_pixel = far * (0.5 * view.filter_width * view.pixel) / towards.at_least(LEAST_RATE);
        let half_pixel = half_pixel.at_most(WIDEST_EDGE);
        let inner = profile.height(last.abs() - half_pixel);
        let outer = profile.height(last.abs() + half_pixel);
        let height = (inner + outer) * 0.5;
        let at_exit = LowerEdge {
            row: view.rows_of(height, view.scales(far)),
            height,
            depth: far,
            softness: ((inner - outer).abs() * view.scales(far)).at_least(1.0),
        };
        if profile.cusps.len() <= 1 {
            return at_exit;
        }
        let [across, height] = profile.cusp_within(last.abs().at_least(first.abs()));
        let across = across.copysign(last.abs().simd_gt(first.abs()).select(last, first));
        let depth = far - (last - across).abs() / along.abs().at_least(LEAST_RATE);
        let row = view.rows_of(height, view.scales(depth));
        let is_passed = ((across - first) * (last - across)).simd_gt(0.0);
        let hangs_lower = is_passed & row.simd_gt(at_exit.row);
        LowerEdge {
            row: hangs_lower.select(row, at_exit.row),
            height: hangs_lower.select(height, at_exit.height),
            depth: hangs_lower.select(depth, at_exit.depth),
            softness: hangs_lower.select(splat(simd, CUSP_SOFTNESS), at_exit.softness),
        }
    }
}

#[derive(Clone, Copy)]
pub struct SoffitSpan {
    gain: Pixel,
    fog: Pixel,
    blocks: BlockRanges,
    /// The first row's place among the texels, and the step, in fixed point.
    position: [i32; LANES],
    step: [i32; LANES],
    /// The opacity of the first row before it is held to 1, and how much it falls with each row.
    opacity: [f32; LANES],
    fading: [f32; LANES],
}

impl SoffitSpan {
    #[inline(always)]
    pub fn new<S: Isa>(
        baked: &BakedTheme,
        layer: &Layer,
        within: &Range<usize>,
        hit: &SoffitHit,
        ray_x: Floats<S>,
        tint: Vec3A,
    ) -> Option<SoffitSpan> {
        let simd = ray_x.simd;
        let view = &layer.view;
        let profile = &baked.occluders.profile;
        let near = load(simd, &hit.near);
        let far = load(simd, &hit.far);
        let start = profile.height(hit.line.across(ray_x, near));
        let top = view.rows_of(start, view.scales(near));
        let LowerEdge { row: bottom, height, depth, softness } = LowerEdge::find(baked, view, hit, ray_x);
        let window = load(simd, &hit.window);
        let end = softness.mul_add(0.5, bottom);
        let lanes = hit.path.lanes.and(end.simd_gt(window) & bottom.simd_gt(top));
        let blocks = BlockRanges::between(lanes, window - OVERLAP, end, within);
        if !blocks.lanes.any() {
            return None;
        }

        // A ray along the arch may start far above the picture, and sees only the far end, a pixel a row.
        let is_long = (depth - near).simd_gt(LONGEST_RUN);
        // How much lower the underside is with each row.
        let fall = is_long.select(depth * view.pixel, (start - height) / (bottom - top).at_least(1.0));
        // The strips are symmetric about the crown, so every run can go forward.
        let drop = (-height + profile.crown).copysign(fall);
        let fall = fall.abs();
        // Each strip is half as fine as the last, so the level is an exponent: that of the texels a row, plus 1.
        let texels_a_row = fall.at_least(far * view.pixel) * SoffitStrips::DENSITY;
        let level = (texels_a_row.bitcast::<Ints<S>>() >> EXPONENT_SHIFT) - (EXPONENT_BIAS - 1);
        let level = level.max(0).min(SoffitStrips::LEVELS as i32 - 1);
        let density =
            ((-level + EXPONENT_BIAS) << EXPONENT_SHIFT).bitcast::<Floats<S>>() * SoffitStrips::DENSITY;
        let step = (fall * density).at_most(1.0);
        let above_bottom =
            bottom - Ints::load_array(simd, blocks.first).to_float::<Floats<S>>() * LANES as f32;
        let at_bottom = drop.mul_add(density, SoffitStrips::STRIDE as f32 / 2.0 - 0.5);
        let place = (-above_bottom).mul_add(step, at_bottom);
        let place = (place.at_least(0.0) * TEXEL).to_int::<Ints<S>>();

        let fading = splat(simd, 1.0) / softness;
        let SpanLight { gain, fog } =
            SpanLight::new(layer, &hit.path, hit.far[lanes.lowest()], tint, baked.soffit.peak);
        Some(SoffitSpan {
            gain: pixel(gain.truncate().into(), gain.w),
            fog,
            blocks,
            position: (place + level * ((SoffitStrips::STRIDE as i32) << ROW_BITS)).to_array(),
            step: (step * TEXEL).index_within(TEXEL).to_array(),
            opacity: above_bottom.mul_add(fading, 0.5).to_array(),
            fading: fading.to_array(),
        })
    }

    /// As [`super::panel::PanelSpan::paint`], with the lower edge worked out and not read.
    #[inline(always)]
    pub fn paint<S: Isa>(&self, simd: S, texels: &[u32], columns: &mut Columns) {
        let gain = Pixels::splat(simd, self.gain);
        let fog = Pixels::splat(simd, self.fog);
        let tiles = columns.tiles();
        for lane in self.blocks.lanes {
            let mut position = self.position[lane];
            let step = self.step[lane];
            let steps = Ints::load_array(simd, S::ROW_ORDER) * step;
            let mut opacity = counting_from(simd, 0.0).mul_add(-self.fading[lane], self.opacity[lane]);
            for tile in &mut tiles[self.blocks.of(lane)] {
                let Some(window) =
                    texels.get((position >> ROW_BITS) as usize..).and_then(<[u32]>::first_chunk)
                else {
                    break;
                };
                let fraction = position & FRACTION;
                let half = S::filter_column(window, fraction, step, steps + fraction) * gain;
                let root = half + half;
                let held = Pixels::load(simd, &tile[lane].0);
                let covered = Pixels::grey(opacity.saturate()) * held.fourth();
                (held - (root.squared() + fog) * covered).store(&mut tile[lane].0);
                position += LANES as i32 * step;
                opacity -= LANES as f32 * self.fading[lane];
            }
        }
    }
}
