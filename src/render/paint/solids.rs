//! Paints the parts that a column meets in one cell, ordered against each other by depth.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::Column;
use crate::render::bake::Lighting;
use crate::render::plasma;
use crate::render::shading::{Glance, LitMaterial};
use crate::render::simd::*;
use crate::render::solid::Solids;
use crate::render::texel::Shade;
use crate::render::view::View;

/// What is known so far of one part on eight rows.
#[derive(Clone, Copy, Default)]
pub struct Hit {
    station: [f32; LANES],
    alpha: [f32; LANES],
    /// A [`Glance`]; for the orb, its glow alone.
    glance: Block,
}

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

        // Three short loops keep more blocks in flight than one long chain of arithmetic would.
        for candidate in &column.candidates {
            let solid = self.solids.part(candidate.part);
            let approach = solid.approach(candidate.fan, candidate.depth, view.eye);
            let scale = view.scale(candidate.depth.abs());
            // A part thinner than a pixel covers only so much of one.
            let fullest = at_most(solid.girth * scale, 1.0) * self.opacity;
            let (first, is_orb) = (candidate.blocks.start, solid.material.plasma);
            let hits = &mut column.hits[candidate.blocks.clone()];
            for (block, hit) in (first..).zip(&mut *hits) {
                approach.station(simd, view.slopes(simd, block)).store_array(&mut hit.station);
            }
            for ((block, hit), nearest) in (first..).zip(&mut *hits).zip(&mut column.depths[first..]) {
                let slope = view.slopes(simd, block);
                let meeting = approach.meet(simd, slope, load(simd, &hit.station));
                let coverage = (meeting.inside * view.focal).mul_add(meeting.depth.approximate_recip(), 0.5);
                let above_floor = slope.mul_add(meeting.depth, view.eye).mul_add(scale, 1.0);
                let shown =
                    meeting.depth.simd_lt(load(simd, nearest)) & meeting.depth.simd_gt(self.depths.start);
                keep(shown, saturate(coverage.at_most(above_floor)) * fullest).store_array(&mut hit.alpha);
                (shown & coverage.simd_gt(0.75))
                    .select(meeting.depth, load(simd, nearest))
                    .store_array(nearest);
                if is_orb {
                    // The tone curve would turn half of so bright a pixel into all of one.
                    (load(simd, &hit.alpha) * saturate(coverage)).store_array(&mut hit.alpha);
                    let (phase, width) = (self.solids.phase, solid.girth * scale);
                    plasma::glow(meeting.normal, candidate.fan.direction, slope, phase, width)
                        .store_array(&mut hit.glance.0[0]);
                } else {
                    let glance = Glance::new(meeting.normal, candidate.fan.direction, slope);
                    Colours([glance.facing, glance.upward, glance.rise]).store(&mut hit.glance);
                }
            }
            let material = LitMaterial::new(&solid.material, self.lighting, self.light, self.shade);
            for (hit, colours) in hits.iter().zip(&mut column.colours[first..]) {
                let [facing, upward, rise] = Colours::load(simd, &hit.glance).0;
                let colour = if is_orb {
                    material.radiate(facing)
                } else {
                    material.shade(simd, Glance { facing, upward, rise })
                };
                colour.cover(simd, colours, load(simd, &hit.alpha));
            }
            if self.moves && !column.moving.is_empty() {
                for (hit, moving) in hits.iter().zip(&mut column.moving[first..]) {
                    load(simd, moving).at_least(load(simd, &hit.alpha)).store_array(moving);
                }
            }
        }
    }
}
