//! What lies on the floor: the marks of a scene, and the soft shadows of its objects.

use glam::{Vec2, Vec3A};

use super::columns::{Columns, displaced_fog, lay_under};
use super::cull::Frustum;
use super::shader::Shader;
use crate::prepare::{CellItem, MARK_RADIUS};
use crate::scene::MarkShape;
use crate::simd::*;
use crate::solid::{Axes, Bounds, SHADOW_REACH, Shelter};
use crate::walk::CellCrossing;

/// How dark a shadow is where its figure stands, and the height at which it takes the figure's outline.
const SHADOW_DEPTH: f32 = 0.8;
const SHADOW_HEIGHT: f32 = 0.05;
/// Shadows fade over the far half of this depth, where they are only a row or two high.
const SHADOWS_WITHIN: f32 = 9.0;
/// A mark's reflection has this share of its light, and is an outline of this half width.
const REFLECTED_MARK: f32 = 0.3;
const OUTLINE: f32 = 0.005;
/// A pixel's footprint on the floor is taken as these shares of its length and of its width.
const FOOTPRINT_LENGTH: f32 = 0.7;
const FOOTPRINT_WIDTH: f32 = 0.5;
/// A blurred mark fades out over the inverse of this, inside the radius that it is listed with.
const RIM_SHARPNESS: f32 = 40.0;

#[derive(Clone, Copy)]
enum Decal<'a> {
    Shadow(&'a Shelter<3>),
    Mark { shape: MarkShape, colour: Vec3A, is_hollow: bool },
}

impl Shader<'_> {
    /// Lays a cell's marks, and under them its shadows. All that stands on the floor must be there already.
    #[inline(always)]
    pub(super) fn paint_decals<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        cell: &CellCrossing,
        columns: &mut Columns,
    ) {
        let is_hollow = cell.path.bounces > 0;
        // Shadows are listed before marks.
        for item in self.cells.items(cell.path.contents).rev() {
            let (placement, radius, decal) = match *item {
                CellItem::Mark { placement, shape, colour } => {
                    (placement, MARK_RADIUS, Decal::Mark { shape, colour, is_hollow })
                }
                CellItem::Shadow { placement, radius, footprint, seen }
                    if seen.after(cell.path.bounces) && cell.corners[0].y < SHADOWS_WITHIN + 1.0 =>
                {
                    (placement, radius, Decal::Shadow(&self.cells.footprints[footprint]))
                }
                _ => continue,
            };
            self.paint_decal(frustum, cell, &placement.in_image(cell.corners), radius, decal, columns);
        }
    }

    #[inline(always)]
    fn paint_decal<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        cell: &CellCrossing,
        axes: &Axes,
        radius: f32,
        decal: Decal,
        columns: &mut Columns,
    ) {
        let simd = frustum.top.simd;
        let layer = self.layer;
        let blocks = frustum.rows_of_bounds(axes, Bounds { radius, bottom: 0.0, top: 0.0 });
        if !blocks.lanes.any() {
            return;
        }
        let gain = cell.path.throughput * layer.attenuation.clarity(axes.origin.y);
        let fog =
            Pixels::splat(simd, displaced_fog(cell.path.displaced_fog(&layer.attenuation, axes.origin.y)));
        let darkest = SHADOW_DEPTH * (2.0 - 2.0 * axes.origin.y / SHADOWS_WITHIN).clamp(0.0, 1.0);
        let inward = |vector: Vec2| Vec2::new(vector.dot(axes.ahead), vector.dot(axes.left));
        for lane in blocks.lanes {
            let origin = inward(-axes.origin);
            let direction = inward(Vec2::new(frustum.packet.ray_x[lane], 1.0));
            for block in blocks.of(lane) {
                if columns.is_covered(simd, lane, block) {
                    continue;
                }
                let depth = load(simd, &layer.plane_rows[block].depth);
                let [x, y] = unrolled!(i in 0 1 => depth.mul_add(direction[i], origin[i]));
                let squared = x.mul_add(x, y * y);
                let (ink, alpha) = match decal {
                    Decal::Shadow(footprint) => {
                        if squared.simd_ge(radius * radius).all_true() {
                            continue;
                        }
                        let close = footprint.closeness([x, y, splat(simd, SHADOW_HEIGHT)], SHADOW_REACH);
                        let rim = ((splat(simd, radius * radius) - squared) * RIM_SHARPNESS).saturate();
                        (Vec3A::ZERO, close * close * close.mul_add(-2.0, 3.0) * rim * darkest)
                    }
                    Decal::Mark { shape, colour, is_hollow } => {
                        let outside = distance_to(shape, x, y, squared.sqrt());
                        let outside = if is_hollow { outside.abs() - OUTLINE } else { outside };
                        // A pixel's footprint grows with the square of the depth.
                        let per_depth = depth.mul_add(FOOTPRINT_LENGTH / layer.view.eye, FOOTPRINT_WIDTH);
                        let footprint = depth * per_depth * layer.view.pixel;
                        let edge = (-outside).mul_add(footprint.inverse(), 0.5).saturate();
                        let rim = ((splat(simd, radius) - squared.sqrt()) * RIM_SHARPNESS).saturate();
                        let colour = colour * gain;
                        let dimming = if is_hollow { REFLECTED_MARK } else { 1.0 };
                        let light = colour * (dimming * self.baked.lighting.exposure);
                        (light, edge * rim * at_most(colour.max_element(), 1.0))
                    }
                };
                let is_floor = layer.view.slopes(simd, (block * LANES) as i32).simd_lt(0.0);
                let in_cell = depth.simd_ge(cell.near[lane]) & depth.simd_lt(cell.far[lane]);
                let alpha = alpha.only(is_floor & in_cell);
                let light = [alpha * ink.x, alpha * ink.y, alpha * ink.z, alpha];
                lay_under(light, fog, columns.block(lane, block));
            }
        }
    }
}

/// The signed distance to a mark that points along x, from a point `radius` from its middle.
#[inline(always)]
fn distance_to<S: Isa>(shape: MarkShape, x: Floats<S>, y: Floats<S>, radius: Floats<S>) -> Floats<S> {
    /// A chevron's arms: their normal, their distance from the middle, and their sizes.
    const ARM_NORMAL: Vec2 = Vec2::new(0.66, 0.75);
    const ARM_OFFSET: f32 = 0.045;
    const ARM_HALF_WIDTH: f32 = 0.035;
    const HALF_SPAN: f32 = 0.12;
    const RING_RADIUS: f32 = 0.145;
    const RING_HALF_WIDTH: f32 = 0.02;
    const DOT_RADIUS: f32 = 0.06;
    match shape {
        MarkShape::Arrow => {
            let from_arm = y.abs().mul_add(ARM_NORMAL.y, x * ARM_NORMAL.x) - ARM_OFFSET;
            (from_arm.abs() - ARM_HALF_WIDTH).at_least(y.abs() - HALF_SPAN)
        }
        MarkShape::Ring => (radius - RING_RADIUS).abs() - RING_HALF_WIDTH,
        MarkShape::Dot => radius - DOT_RADIUS,
    }
}
