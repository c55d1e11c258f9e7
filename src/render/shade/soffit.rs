//! Paints the underside of an arch. A column sees one stretch of it, from the edge of the face down to the
//! lowest point that its ray passes under, and its light depends on the height alone: one run of texels.

use std::ops::Range;

use glam::Vec3A;

use super::columns::Columns;
use super::panel::{FRACTION, OVERLAP, TEXEL, span_light};
use crate::bake::{BakedTheme, SoffitStrips};
use crate::prepare::Layer;
use crate::simd::*;
use crate::view::BlockRanges;
use crate::walk::{SoffitHit, rates_on_side};

/// Over a longer stretch of a ray, height is too far from linear in the row.
const LONGEST_RUN: f32 = 0.12;
/// The soft edge of an arch that is seen edge on is held to this width.
const WIDEST_EDGE: f32 = 0.05;
/// The rows over which the line of a cusp fades, as it seldom runs level.
const CUSP_SOFTNESS: f32 = 1.5;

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
        let (near, far) = (load(simd, &hit.near), load(simd, &hit.far));
        let [along, towards] = rates_on_side(hit.line.along, ray_x);
        let (first, last) = (hit.line.across(ray_x, near), hit.line.across(ray_x, far));
        let reach =
            (far * (0.5 * view.filter_width * view.pixel) / towards.at_least(1e-4)).at_most(WIDEST_EDGE);

        let [start, inner, outer] =
            unrolled!(i in 0 1 2 => profile.height([first, last.abs() - reach, last.abs() + reach][i]));
        let top = view.rows_of(start, view.scales(near));
        let mut height = (inner + outer) * 0.5;
        let mut depth = far;
        let mut bottom = view.rows_of(height, view.scales(far));
        let mut softness = ((inner - outer).abs() * view.scales(far)).at_least(1.0);
        if profile.cusps.len() > 1 {
            let [across, cusp] = profile.cusp_within(last.abs().at_least(first.abs()));
            let across = across.copysign(last.abs().simd_gt(first.abs()).select(last, first));
            let under = far - (last - across).abs() / along.abs().at_least(1e-4);
            let row = view.rows_of(cusp, view.scales(under));
            let hangs_lower = ((across - first) * (last - across)).simd_gt(0.0) & row.simd_gt(bottom);
            [bottom, height, depth] = unrolled!(i in 0 1 2 => hangs_lower.select([row, cusp, under][i], [bottom, height, depth][i]));
            softness = hangs_lower.select(splat(simd, CUSP_SOFTNESS), softness);
        }
        let window = load(simd, &hit.window);
        let end = softness.mul_add(0.5, bottom);
        let lanes = hit.path.lanes.and(end.simd_gt(window) & bottom.simd_gt(top));
        let blocks = BlockRanges::between(lanes, window - OVERLAP, end, within);
        if !blocks.lanes.any() {
            return None;
        }

        // A ray along the arch may start far above the picture, and sees only the far end, a pixel a row.
        let is_long = (depth - near).simd_gt(LONGEST_RUN);
        let fall = is_long.select(depth * view.pixel, (start - height) / (bottom - top).at_least(1.0));
        // The strips are symmetric about the crown, so every run can go forward.
        let drop = (-height + profile.crown).copysign(fall);
        let fall = fall.abs();
        let level =
            ((fall.at_least(far * view.pixel) * SoffitStrips::DENSITY).bitcast::<Ints<S>>() >> 23) - 126;
        let level = level.max(0).min(SoffitStrips::LEVELS as i32 - 1);
        let density = ((-level + 127) << 23).bitcast::<Floats<S>>() * SoffitStrips::DENSITY;
        let step = (fall * density).at_most(1.0);
        let above_bottom =
            bottom - Ints::load_array(simd, blocks.first).to_float::<Floats<S>>() * LANES as f32;
        let place =
            (-above_bottom).mul_add(step, drop.mul_add(density, SoffitStrips::STRIDE as f32 / 2.0 - 0.5));
        let place = (place.at_least(0.0) * TEXEL).to_int::<Ints<S>>();

        let fading = splat(simd, 1.0) / softness;
        let (gain, fog) = span_light(layer, &hit.path, hit.far[lanes.lowest()], tint, baked.soffit.peak);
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
