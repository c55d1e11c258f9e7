//! Paints the parts that a packet meets in one cell, ordered against each other by depth.
//!
//! Parts go nearest first, and blocks that are already hidden are never shaded, so a crowd of images
//! costs little more than its front row. They are composited apart, and laid down together.

use fearless_simd::Fallback;
use glam::{Vec2, Vec3A, Vec4};

use theme::EYE_HEIGHT;

use super::columns::{Columns, displaced_fog, lay_under};
use super::cull::{Candidate, Frustum, upright_at};
use super::fragments::{Fragments, HIDDEN, OPEN};
use super::material::ShadingAngles;
use super::part::{Outline, PartPainter};
use super::rays::ColumnRays;
use crate::prepare::{Solid, Solids};
use crate::simd::*;
use crate::walk::PerColumn;

/// Working memory.
#[derive(Default)]
pub struct SolidScratch {
    pub candidates: Vec<Candidate>,
    order: Vec<(f32, u32)>,
    painter: PartPainter,
}

/// How some solids reach the eye.
pub struct Batch<'a, S: Isa> {
    pub solids: &'a Solids,
    pub frustum: Frustum<'a, S>,
    pub gain: Vec3A,
    /// The fog's colour times the share of it that the solids displace.
    pub fog: Vec3A,
    pub opacity: PerColumn,
}

impl SolidScratch {
    pub fn fit(&mut self, blocks: usize) {
        self.painter.fit(blocks);
        self.candidates.clear();
        self.candidates.reserve(512);
        self.order.clear();
        self.order.reserve(512);
    }

    /// Paints the candidates, and forgets them.
    #[inline(always)]
    pub fn paint<S: Isa>(&mut self, batch: &Batch<S>, columns: &mut Columns) {
        let simd = batch.frustum.top.simd;
        let (mut first, mut end) = (Ints::splat(simd, i32::MAX), Ints::splat(simd, 0));
        self.order.clear();
        for (index, Candidate { blocks, near, .. }) in self.candidates.iter().enumerate() {
            let held = blocks.held(simd);
            (first, end) = (first.min(held[0]), end.max(held[1]));
            self.order
                .push((at_most(near[blocks.lanes.lowest()], near[blocks.lanes.highest()]), index as u32));
        }
        self.order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let blocks = first.reduce_min() as usize..end.reduce_max() as usize;
        for (block, hidden_from) in blocks.clone().zip(&mut self.painter.hidden_from[blocks.clone()]) {
            columns
                .uncovered(simd, block)
                .mask(simd)
                .select(splat(simd, OPEN), splat(simd, HIDDEN))
                .store_array(hidden_from);
        }
        for &(_, candidate) in &self.order {
            self.painter.paint(&batch.frustum, batch.solids, &self.candidates[candidate as usize]);
        }
        self.candidates.clear();

        let fog = Pixels::splat(simd, displaced_fog(batch.fog, 1.0));
        for block in blocks {
            let tile = &mut columns.tiles()[block];
            for lane in std::mem::take(&mut self.painter.touched[block]) {
                let Fragments { colour, coverage, .. } = &self.painter.fragments[block][lane];
                let gain = batch.gain * batch.opacity[lane];
                let [red, green, blue] = unrolled!(c in 0 1 2 => load(simd, &colour[c]) * gain[c]);
                lay_under(
                    [red, green, blue, load(simd, coverage) * batch.opacity[lane]],
                    fog,
                    &mut tile[lane],
                );
            }
        }
    }
}

/// One column of a picture of some parts, whose axis stands at `axis` as the eye looks straight ahead.
/// Each texel gets colour times opacity, and opacity. Nothing shows beyond `far`.
pub fn photograph(
    solids: &[Solid],
    axis: Vec2,
    far: f32,
    scale: f32,
    slope_of_row: impl Fn(usize) -> f32,
    texels: &mut [Vec4],
) {
    let simd = Fallback::new();
    let mut fragments = vec![Fragments::default(); texels.len().div_ceil(LANES)];
    for solid in solids {
        let rays =
            ColumnRays::new(solid.from, &upright_at(axis), splat(simd, 0.0), splat(simd, axis.y), EYE_HEIGHT);
        let outline = Outline::new(solid, scale * axis.y, EYE_HEIGHT, scale);
        for (block, fragments) in fragments.iter_mut().enumerate() {
            let slope = Floats::from_fn(simd, |row| slope_of_row(block * LANES + row));
            let hit = rays.meet(solid, 0, slope);
            let alpha =
                (outline.inside(&hit, slope).saturate() * outline.fullest).only(hit.depth.simd_lt(far));
            if alpha.simd_gt(0.0).any_true() {
                let colour = solid.material.shade(ShadingAngles::new(hit.normal, rays.unit_rays(0, slope)));
                fragments.add(colour, alpha, hit.depth, scale);
            }
        }
    }
    for (row, texel) in texels.iter_mut().enumerate() {
        let Fragments { colour, coverage, .. } = &fragments[row / LANES];
        let row = row % LANES;
        *texel = Vec4::new(colour[0][row], colour[1][row], colour[2][row], coverage[row]);
    }
}
