//! Paints the parts that a column meets in one cell, ordered against each other by depth.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::Column;
use crate::render::bake::Lighting;
use crate::render::shading::Material;
use crate::render::simd::*;
use crate::render::solid::Solids;
use crate::render::texel::Shade;
use crate::render::view::View;

/// What the candidates in a [`Column`] share.
pub struct Batch<'a> {
    pub solids: &'a Solids,
    pub view: &'a View,
    pub lighting: &'a Lighting,
    pub light: Vec3A,
    pub shade: Shade,
    /// Surfaces outside these depths belong to another cell, or are hidden.
    pub depths: Range<f32>,
    pub opacity: f32,
    pub moves: bool,
}

impl Batch<'_> {
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, column: &mut Column) {
        let view = self.view;
        // Far parts go first, so that a soft edge blends with what is really behind it.
        column.candidates.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth));
        for candidate in &column.candidates {
            column.depths[candidate.blocks.clone()].fill([self.depths.end; LANES]);
        }

        for candidate in &column.candidates {
            let solid = self.solids.part(candidate.part);
            let approach = solid.approach(candidate.fan, view.eye);
            let material = Material::new(&solid.finish, self.lighting, self.light, self.shade);
            let scale = view.scale(candidate.depth.abs());
            // A part thinner than a pixel covers only so much of one.
            let fullest = at_most(solid.girth() * scale, 1.0) * self.opacity;
            for block in candidate.blocks.clone() {
                let slope = (splat(simd, view.horizon - 0.5) - rows_of(simd, block)) * view.pixel;
                let meeting = approach.meet(simd, slope);
                let nearest = load(simd, &column.depths[block]);
                let coverage = (meeting.inside * view.focal).mul_add(meeting.depth.approximate_recip(), 0.5);
                let above_floor = slope.mul_add(meeting.depth, view.eye).mul_add(scale, 1.0);
                let shown = coverage.simd_gt(0.0)
                    & meeting.depth.simd_lt(nearest)
                    & meeting.depth.simd_gt(self.depths.start);

                let alpha = keep(shown, saturate(coverage.min(above_floor)) * fullest);
                (shown & coverage.simd_gt(0.75))
                    .select(meeting.depth, nearest)
                    .store_array(&mut column.depths[block]);
                material.shade(simd, meeting.normal, candidate.fan.direction, slope).cover(
                    simd,
                    &mut column.colours[block],
                    alpha,
                );
                if let Some(moving) = column.moving.get_mut(block).filter(|_| self.moves) {
                    load(simd, moving).max(alpha).store_array(moving);
                }
            }
        }
    }
}
