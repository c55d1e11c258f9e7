//! Lays the patterns of the special sides, in their frames or on the move. They are worked out for each
//! pixel, so they are sharp at any distance, and a maze without them pays nothing.

use glam::Vec3A;

use theme::{ArchOutline, CEILING_HEIGHT};

use super::columns::{Columns, displaced_fog, lay_under};
use super::cull::Frustum;

use super::panel::OVERLAP;
use super::patterns::{self, Ink, PanePoint};
use super::shader::Shader;
use crate::pane::Pane;
use crate::prepare::{CellItem, CellLight};
use crate::simd::*;
use crate::view::BlockRanges;
use crate::walk::{CellCrossing, RayPath, SideHit};

/// The share of the hall's light that reaches a pane, and the least that it gets in the dark.
const LIGHT_ON_PANES: f32 = 0.6;
const FAINTEST_LIGHT: f32 = 0.035;
/// A pattern that can be seen through fades away as a pixel grows to this size on it.
const COARSEST_PIXEL: f32 = 0.08;
/// Keeps the sharpness of a pane at the eye finite.
const FINEST_PIXEL: f32 = 1e-6;
/// How far highlights slide over the glass, for a unit of a ray's direction and for a unit of depth.
const SLIDE_WITH_ANGLE: f32 = 0.35;
const SLIDE_WITH_DEPTH: f32 = 0.12;

/// Where the columns of a packet meet a pane.
struct PaneHit<'a> {
    pane: Pane,
    path: RayPath,
    depth: &'a PerColumn,
    across: &'a PerColumn,
    footprint: &'a PerColumn,
    /// The first row that shows, and the height at which the pane ends.
    top: PerColumn,
    heights: PerColumn,
    /// As for a leaf; both are zero for a pane in its frame.
    raised: f32,
    silvered: f32,
}

impl Shader<'_> {
    #[inline(always)]
    pub(super) fn paint_pane<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        pane: Pane,
        hit: &SideHit,
        to: &mut Columns,
    ) {
        let SideHit { path, window, depth, across, footprint, .. } = hit;
        let top = window.map(|row| row - OVERLAP);
        let heights = [CEILING_HEIGHT; LANES];
        let hit =
            PaneHit { pane, path: *path, depth, across, footprint, top, heights, raised: 0.0, silvered: 0.0 };
        vectorized!(frustum.top.simd, self.lay_pane(frustum, &hit, to));
    }

    /// The panes that stand free in a cell.
    #[inline(always)]
    pub(super) fn paint_leaves<S: Isa>(&self, frustum: &Frustum<S>, cell: &CellCrossing, to: &mut Columns) {
        let simd = frustum.top.simd;
        let outline = self.baked.theme.arch_outline();
        for item in self.cells.items(cell.path.contents) {
            let &CellItem::Leaf { placement, pane, raised, silvered } = item else { continue };
            let axes = placement.in_image(cell.corners);
            let ray_x = load(simd, &frustum.packet.ray_x);
            let slant = splat(simd, 1.0) / ray_x.mul_sub(axes.ahead.y, axes.ahead.x);
            let across = ray_x.mul_add(-axes.origin.y, axes.origin.x) * slant;
            let depth = across.mul_add(axes.ahead.y, axes.origin.y);
            let in_cell = depth.simd_gt(frustum.near) & depth.simd_lt(frustum.far);
            let lanes = frustum.lanes.and(in_cell & across.abs().simd_lt(ArchOutline::HALF_SPAN));
            if lanes.any() {
                let footprint = (depth * slant).abs() * frustum.view.pixel;
                let across = across.to_array();
                let hit = PaneHit {
                    pane,
                    path: RayPath { lanes, ..cell.path },
                    depth: &depth.to_array(),
                    across: &across,
                    footprint: &footprint.to_array(),
                    top: frustum.top.to_array(),
                    heights: across.map(|across| outline.edge(across)),
                    raised,
                    silvered,
                };
                vectorized!(simd, self.lay_pane(frustum, &hit, to));
            }
        }
    }

    #[inline(always)]
    fn lay_pane<S: Isa>(&self, frustum: &Frustum<S>, hit: &PaneHit, columns: &mut Columns) {
        let simd = frustum.top.simd;
        let view = frustum.view;
        let lighting = &self.baked.lighting;
        let scale = view.scales(load(simd, hit.depth));
        let top = view.rows_of(hit.heights, scale).at_least(hit.top) - 1.0;
        let bottom = view.rows_of(hit.raised, scale) + 1.0;
        let blocks = BlockRanges::between(hit.path.lanes, top, bottom, frustum.blocks);

        let attenuation = &self.layer.attenuation;
        let depth = hit.depth[hit.path.lanes.lowest()];
        let gain = hit.path.throughput * attenuation.clarity(depth);
        let fog = Pixels::splat(simd, displaced_fog(hit.path.displaced_fog(attenuation, depth)));
        let moving = self.cells.light(hit.path.contents).map_or(Vec3A::ZERO, CellLight::middle);
        let lit = Vec3A::from(lighting.above) * (moving + 1.0) * LIGHT_ON_PANES;
        let lit = (lit + FAINTEST_LIGHT * lighting.exposure) * gain;
        for lane in blocks.lanes {
            let depth = hit.depth[lane];
            let across = hit.across[lane];
            let pixel = at_least(0.5 * (hit.footprint[lane] + depth * view.pixel), FINEST_PIXEL);
            let opacity =
                if hit.pane.is_opaque() { 1.0 } else { at_most(2.0 - pixel * (2.0 / COARSEST_PIXEL), 1.0) };
            if opacity <= 0.0 {
                continue;
            }
            // Highlights slide over the glass as the eye moves past it.
            let glance = frustum.packet.ray_x[lane] * SLIDE_WITH_ANGLE + depth * SLIDE_WITH_DEPTH;
            for block in blocks.of(lane) {
                if columns.is_covered(simd, lane, block) {
                    continue;
                }
                let height = view.slopes(simd, (block * LANES) as i32).mul_add(depth, view.eye);
                let mut ink = Ink::new(simd, pixel.recip(), lit, gain * lighting.exposure);
                let point = PanePoint { across, height: height - hit.raised, glance };
                if hit.silvered > 0.0 {
                    patterns::silver(&mut ink, point, hit.silvered);
                }
                patterns::draw(&mut ink, hit.pane, point, self.baked.theme.arch.pattern);
                let within = ink.inside((height - hit.heights[lane]).at_least(-point.height)) * opacity;
                let light = unrolled!(c in 0 1 2 3 => ink.premultiplied[c].at_least(0.0) * within);
                lay_under(light, fog, columns.block(lane, block));
            }
        }
    }
}
