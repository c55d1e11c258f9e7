//! Beams of light: a hot core in a soft halo, drawn as a line on the screen, a cell at a time.
//!
//! A stretch is cut square at both ends, so those of one straight line join without a seam.

use glam::{Vec2, Vec3, Vec3A};

use super::columns::{Columns, displaced_fog, lay_under};
use super::cull::Frustum;
use super::shader::Shader;
use crate::prepare::CellItem;
use crate::scene::BEAM_HEIGHT;
use crate::simd::*;
use crate::solid::Axes;
use crate::view::{BlockRanges, View};
use crate::walk::CellCrossing;

const CORE_RADIUS: f32 = 0.003;
const HALO_RADIUS: f32 = 0.016;
/// A far beam is drawn at least so many pixels from its axis, and fainter to match.
const THINNEST_CORE: f32 = 0.5;
const THINNEST_HALO: f32 = 2.0;
/// In units of white paper.
const CORE_LIGHT: f32 = 6.0;
const HALO_LIGHT: f32 = 1.6;
/// The halo hides this much of what is behind it, which keeps its colour in a bright hall.
const HALO_OPACITY: f32 = 0.45;
/// Nearer than this, a beam is far below the picture.
const NEAREST_SHOWN: f32 = 0.05;
/// It fades out on the way to this depth, or its countless far images would bleach the horizon.
const BEAM_RANGE: f32 = 13.0;

/// Its strength falls with the square of the way left to that depth, from this much above full.
const NEAR_HEADROOM: f32 = 1.2;
/// The white that is added to the core's hue.
const CORE_WHITENESS: f32 = 0.12;
/// In pixels: a stretch that is narrower counts as this wide, and one that is shorter, squared, is not drawn.
const NARROWEST: f32 = 1e-3;
const SHORTEST_SQUARED: f32 = 1e-4;
const STEEPEST: f32 = 1e3;
/// On a stretch of fewer pixels the gaps between dashes close up, or they would flicker.
const SHORTEST_DASHED: f32 = 16.0;

impl Shader<'_> {
    #[inline(always)]
    pub(super) fn paint_beams<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        cell: &CellCrossing,
        columns: &mut Columns,
    ) {
        // The floor's reflection is too coarse for so thin a line, which it would show as stairs.
        if !self.layer.view.sees_floor() {
            return;
        }
        for item in self.cells.items(cell.path.contents) {
            if let CellItem::Beam { placement, colour } = item
                && let Some(ends) = project(&placement.in_image(cell.corners), frustum.view)
            {
                self.paint_beam(frustum, cell, ends, *colour, columns);
            }
        }
    }

    #[inline(always)]
    fn paint_beam<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        cell: &CellCrossing,
        [from, to]: [Vec3; 2],
        colour: Vec3A,
        columns: &mut Columns,
    ) {
        let simd = frustum.top.simd;
        let layer = self.layer;
        let run = to - from;
        let reach = at_least(HALO_RADIUS * at_least(from.z, to.z), THINNEST_HALO);
        let across = counting_from(simd, frustum.packet.first_column as f32 - from.x);
        let lanes = frustum.lanes.and((across - run.x * 0.5).abs().simd_lt(run.x.abs() * 0.5 + reach));
        if !lanes.any() {
            return;
        }
        // Each column needs only the rows of the part that comes within reach of it.
        let per_column = if run.x.abs() > NARROWEST { run.x.recip() } else { STEEPEST };
        let first = ((across - reach) * per_column).saturate().mul_add(run.y, from.y);
        let last = ((across + reach) * per_column).saturate().mul_add(run.y, from.y);
        let top = (first.at_most(last) - reach).at_least(frustum.top);
        let bottom = first.at_least(last) + reach;
        let blocks = BlockRanges::between(lanes, top, bottom, frustum.blocks);

        let depth = 2.0 * layer.view.focal / (from.z + to.z);
        let reaching = cell.path.throughput * layer.attenuation.clarity(depth);
        let nearness = at_most(NEAR_HEADROOM * at_least(1.0 - depth / BEAM_RANGE, 0.0).powi(2), 1.0);
        let strength = at_most(colour.max_element(), 1.0) * nearness;
        let hue = colour / colour.max_element();
        let exposure = self.baked.lighting.exposure;
        let core_light = (hue + CORE_WHITENESS) * CORE_LIGHT * reaching * exposure;
        let halo_light = hue * HALO_LIGHT * reaching * exposure;
        let fog = Pixels::splat(simd, displaced_fog(cell.path.displaced_fog(&layer.attenuation, depth)));
        let length = run.truncate().length();
        let is_image = self.marks_mirrors && cell.path.bounces > 0;
        let gaps = if is_image { at_most(length / SHORTEST_DASHED, 1.0) } else { 0.0 };
        let across = across.to_array();
        let way = run.truncate() / length;
        for lane in blocks.lanes {
            for block in blocks.of(lane) {
                let down = counting_from(simd, (block * LANES) as f32 - from.y);
                let along = down.mul_add(way.y, across[lane] * way.x);
                let lateral = down.mul_add(way.x, -across[lane] * way.y).abs();
                let scale = along.mul_add(run.z / length, from.z);
                let within = (along + 0.5).saturate() - (along + (0.5 - length)).saturate();
                // How far along the stretch a pixel is in the maze, from 0 to 1.
                let share = along * (to.z / length) * scale.at_least(NARROWEST).inverse();
                let within = within * dashes(share).mul_add(gaps, 1.0 - gaps);
                let core = core(lateral, scale * CORE_RADIUS) * within * strength;
                let halo = halo(lateral, scale * HALO_RADIUS) * within * strength;
                let [red, green, blue] =
                    unrolled!(c in 0 1 2 => core.mul_add(core_light[c], halo * halo_light[c]));
                let alpha = core.at_least(halo * HALO_OPACITY);
                lay_under([red, green, blue, alpha], fog, columns.block(lane, block));
            }
        }
    }
}

/// 1 in a dash and 0 in a gap, along a stretch.
#[inline(always)]
fn dashes<S: Isa>(share: Floats<S>) -> Floats<S> {
    const TO_A_STRETCH: f32 = 4.0;
    const HALF_GAP: f32 = 0.22;
    const SHARPNESS: f32 = 14.0;
    let phase = share * TO_A_STRETCH;
    (((phase - phase.floor() - 0.5).abs() - HALF_GAP) * SHARPNESS).saturate()
}

/// The core's share of a pixel so far from its axis. Both distances are in pixels.
#[inline(always)]
fn core<S: Isa>(lateral: Floats<S>, radius: Floats<S>) -> Floats<S> {
    let inside = (radius.at_least(THINNEST_CORE) - lateral + 0.5).saturate();
    let thinness = (radius * (1.0 / THINNEST_CORE)).saturate().sqrt();
    inside * thinness
}

/// The same for the halo.
#[inline(always)]
fn halo<S: Isa>(lateral: Floats<S>, radius: Floats<S>) -> Floats<S> {
    let per_pixel = radius.at_least(THINNEST_HALO).inverse();
    let falloff = (-lateral).mul_add(per_pixel, 1.0).at_least(0.0);
    // Past the stretch's ends, the radius may have run below zero.
    let thinness = (radius * per_pixel).at_least(0.0);
    falloff * falloff * falloff * thinness
}

/// The column, the row and the pixels to a unit at each end of the part that is in front of the eye.
#[inline(always)]
fn project(axes: &Axes, view: &View) -> Option<[Vec3; 2]> {
    let start = axes.origin;
    let end = axes.origin + axes.ahead;
    let (near, far) = if start.y < end.y { (start, end) } else { (end, start) };
    if far.y <= NEAREST_SHOWN || near.y + far.y >= 2.0 * BEAM_RANGE {
        return None;
    }
    let near = if near.y < NEAREST_SHOWN {
        near.lerp(far, (NEAREST_SHOWN - near.y) / (far.y - near.y))
    } else {
        near
    };
    let on_screen = |point: Vec2| {
        let scale = view.focal / point.y;
        let column = point.x * scale + view.centre as f32;
        let row = (view.eye - BEAM_HEIGHT) * scale + view.horizon;
        Vec3::new(column, row, scale)
    };
    let ends = [on_screen(near), on_screen(far)];
    (ends[0].truncate().distance_squared(ends[1].truncate()) > SHORTEST_SQUARED).then_some(ends)
}
