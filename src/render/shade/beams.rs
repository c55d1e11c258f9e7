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
        let per_column = if run.x.abs() > 1e-3 { run.x.recip() } else { 1e3 };
        let [first, last] = unrolled!(i in 0 1 => {
            ((across + [-reach, reach][i]) * per_column).saturate().mul_add(run.y, from.y)
        });
        let (top, bottom) =
            ((first.at_most(last) - reach).at_least(frustum.top), first.at_least(last) + reach);
        let blocks = BlockRanges::between(lanes, top, bottom, frustum.blocks);

        let depth = 2.0 * layer.view.focal / (from.z + to.z);
        let reaching = cell.path.throughput * layer.attenuation.clarity(depth);
        let strength = at_most(colour.max_element(), 1.0)
            * at_most(1.2 * at_least(1.0 - depth / BEAM_RANGE, 0.0).powi(2), 1.0);
        let hue = colour / colour.max_element();
        let [core_light, halo_light] = [(hue + 0.12) * CORE_LIGHT, hue * HALO_LIGHT]
            .map(|light| light * reaching * self.baked.lighting.exposure);
        let fog = Pixels::splat(simd, displaced_fog(cell.path.displaced_fog(&layer.attenuation, depth)));
        let length = run.truncate().length();
        let across = across.to_array();
        let way = run.truncate() / length;
        for lane in blocks.lanes {
            for block in blocks.of(lane) {
                let down = counting_from(simd, (block * LANES) as f32 - from.y);
                let along = down.mul_add(way.y, across[lane] * way.x);
                let lateral = down.mul_add(way.x, -across[lane] * way.y).abs();
                let scale = along.mul_add(run.z / length, from.z);
                let within = (along + 0.5).saturate() - (along + (0.5 - length)).saturate();
                let [core_radius, halo_radius] = [scale * CORE_RADIUS, scale * HALO_RADIUS];
                let core = (core_radius.at_least(THINNEST_CORE) - lateral + 0.5).saturate()
                    * (core_radius * (1.0 / THINNEST_CORE)).saturate().sqrt();
                let spread = halo_radius.at_least(THINNEST_HALO).approximate_recip();
                let halo = (-lateral).mul_add(spread, 1.0).at_least(0.0);
                let halo = halo * halo * halo * (halo_radius * spread).at_least(0.0);
                let core = core * within * strength;
                let halo = halo * within * strength;
                let [red, green, blue] =
                    unrolled!(c in 0 1 2 => core.mul_add(core_light[c], halo * halo_light[c]));
                let alpha = core.at_least(halo * HALO_OPACITY);
                lay_under([red, green, blue, alpha], fog, columns.block(lane, block));
            }
        }
    }
}

/// The column, the row and the pixels to a unit at each end of the part that is in front of the eye.
#[inline(always)]
fn project(axes: &Axes, view: &View) -> Option<[Vec3; 2]> {
    let (start, end) = (axes.origin, axes.origin + axes.ahead);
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
        Vec3::new(
            point.x * scale + view.centre as f32,
            (view.eye - BEAM_HEIGHT) * scale + view.horizon,
            scale,
        )
    };
    let ends = [on_screen(near), on_screen(far)];
    (ends[0].truncate().distance_squared(ends[1].truncate()) > 1e-4).then_some(ends)
}
