//! Paints the lanterns, the bulbs and the wires of a cell that is near enough for them to be objects.

use glam::{Vec2, Vec3A};

use theme::Garland;

use super::columns::Columns;
use super::cull::Frustum;
use super::far_lights::add_behind;
use super::lantern::Lantern;
use super::shader::Shader;
use super::spot::{PlacedSpots, Spots, profile};
use crate::bake::{Family, PendantGroup, Pendants};
use crate::prepare::{FILTER_RADIUS, SPOT_OVER_DISC, share_within};
use crate::simd::*;
use crate::view::BlockRanges;
use crate::walk::PendantCell;

/// Pendants nearer than this are above every view.
const NEAREST: f32 = 0.1;
/// A near bulb has a halo this many times as wide, with this share of its brightness, up to a depth.
const HALO_WIDTH: f32 = 3.5;
const HALO_BRIGHTNESS: f32 = 0.01;
const HALOS_WITHIN: f32 = 3.0;
/// A wire shows by the light of its bulbs, with this share of their brightness, up to a depth.
const WIRE_WIDTH: f32 = 0.002;
const WIRE_BRIGHTNESS: f32 = 0.008;
const WIRES_WITHIN: f32 = 3.5;
/// A wire that is seen end on fades out as it comes to fall so many rows in one column.
const STEEPEST_WIRE: f32 = 24.0;
/// How much of a cell's moving light falls on its lanterns, which shows when they are out.
const LIGHT_ON_PAPER: f32 = 0.5;

impl Shader<'_> {
    /// The lanterns go first, and the rest behind them: a bulb or a wire in front of one is nearly always higher.
    #[inline(always)]
    pub(super) fn paint_pendants<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        pendants: &Pendants,
        cell: &PendantCell,
        columns: &mut Columns,
    ) {
        let lights = &self.layer.far_lights;
        let frustum = &Frustum { lanes: cell.lanes, ..*frustum };
        self.paint_lanterns(frustum, pendants, cell, columns);
        if !lights.are_lit {
            return;
        }
        let centre = (cell.corners[0] + cell.corners[1] + cell.corners[2]) / 3.0;
        let light = pendants.bulb * cell.throughput * lights.attenuation.clarity(centre.y);
        self.paint_bulbs(frustum, &pendants.bulbs, cell, light, 1.0, columns);
        if centre.y < HALOS_WITHIN {
            let halo = light * (HALO_BRIGHTNESS * (1.0 - centre.y / HALOS_WITHIN));
            self.paint_bulbs(frustum, &pendants.bulbs, cell, halo, HALO_WIDTH, columns);
        }
        let wires_within = at_most(WIRES_WITHIN, lights.objects_within);
        if centre.y < wires_within {
            let light = light * (WIRE_BRIGHTNESS * (1.0 - centre.y / wires_within));
            for (&garland, corner) in pendants.garlands.iter().zip(cell.corners) {
                paint_wire(frustum, garland, [centre, corner], light, columns);
            }
        }
    }

    #[inline(always)]
    fn paint_lanterns<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        pendants: &Pendants,
        cell: &PendantCell,
        columns: &mut Columns,
    ) {
        let lights = &self.layer.far_lights;
        // One group holds all of a cell's lanterns.
        let Some(group) = pendants.lanterns.in_cell.first() else { return };
        let (mut unpainted, [x, y]) = self.locate(frustum, group, cell, 1.0);
        let opacity = share_within(lights.objects_within, y).to_array();
        let [x, y] = [x.to_array(), y.to_array()];
        while let Some(nearest) = unpainted.min_by(|&a, &b| y[a].total_cmp(&y[b])) {
            unpainted = unpainted.without(Lanes(1 << nearest));
            let moving = self.cells.light(cell.contents).filter(|_| !lights.are_lit);
            let lit = moving.map_or(Vec3A::ZERO, |light| light.middle()) * LIGHT_ON_PAPER + 1.0;
            let lantern = Lantern {
                at: Vec2::new(x[nearest], y[nearest]),
                pendant: &pendants.lanterns.pendants[nearest],
                paper: pendants.paper[cell.colour] * lit,
                flame: pendants.flame,
                gain: cell.throughput * lights.attenuation.clarity(y[nearest]),
                opacity: opacity[nearest],
            };
            vectorized!(frustum.top.simd, lantern.paint(self, frustum, columns));
        }
    }

    /// Paints the cell's bulbs, at some multiple of their size.
    #[inline(always)]
    fn paint_bulbs<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        bulbs: &Family,
        cell: &PendantCell,
        light: Vec3A,
        size: f32,
        columns: &mut Columns,
    ) {
        let simd = frustum.top.simd;
        for group in &bulbs.in_cell {
            let (shown, [x, y]) = self.locate(frustum, group, cell, size * SPOT_OVER_DISC);
            if shown.any() {
                let spots =
                    Spots::new(frustum.view, [x, y], load(simd, &group.radius) * size, bulbs.tallness);
                let share = share_within(self.layer.far_lights.objects_within, y);
                let spots = spots.at_heights(frustum.view, load(simd, &group.height), share);
                for index in shown {
                    paint_spot(frustum, &spots, index, light, columns);
                }
            }
        }
    }

    /// Which of a group lie between the outer rays, at some multiple of their size, and where they all are.
    #[inline(always)]
    fn locate<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        group: &PendantGroup,
        cell: &PendantCell,
        size: f32,
    ) -> (Lanes, [Floats<S>; 2]) {
        let simd = frustum.top.simd;
        let packet = frustum.packet;
        let [origin, second, third] = cell.corners;
        let weights = unrolled!(axis in 0 1 => load(simd, &group.plan[axis]));
        let [x, y] = unrolled!(i in 0 1 => {
            weights[0].mul_add((second - origin)[i], weights[1].mul_add((third - origin)[i], origin[i]))
        });
        let reach = y.mul_add(FILTER_RADIUS * frustum.view.pixel, load(simd, &group.radius) * size);
        let [left, right] = [cell.lanes.lowest(), cell.lanes.highest()];
        let beyond_left = y.mul_sub(packet.ray_x[left], x) * packet.cosine[left];
        let beyond_right = y.mul_add(-packet.ray_x[right], x) * packet.cosine[right];
        let is_in_range = y.simd_gt(NEAREST) & y.simd_lt(self.layer.far_lights.objects_within);
        (group.lanes.and(beyond_left.at_least(beyond_right).simd_lt(reach) & is_in_range), [x, y])
    }
}

#[inline(always)]
fn paint_spot<S: Isa>(
    frustum: &Frustum<S>,
    spots: &PlacedSpots,
    index: usize,
    light: Vec3A,
    columns: &mut Columns,
) {
    let simd = frustum.top.simd;
    let across = spots.across(index, load(simd, &frustum.packet.ray_x));
    let lanes = frustum.lanes.and(across.simd_gt(0.0));
    let across = across.to_array();
    let middle = spots.middle[index];
    let top = splat(simd, middle - spots.radius[index]);
    let bottom = splat(simd, middle + spots.radius[index]);
    // A spot's brightest may be more than white, so the profile is cut off before it meets the colour.
    let brightest = light.max_element() * spots.peak[index];
    let colour = Pixels::splat(simd, pixel(light / at_least(light.max_element(), f32::MIN_POSITIVE), 0.0));
    for block in BlockRanges::between(lanes, top, bottom, frustum.blocks).of(0) {
        let up = counting_from(simd, (block * LANES) as i32 as f32 - middle) * spots.inverse_radius[index];
        for lane in lanes {
            let share = (profile(splat(simd, across[lane]), up) * brightest).at_most(1.0);
            add_behind(Pixels::grey(share) * colour, columns.block(lane, block));
        }
    }
}

/// Paints a garland's wire, which runs between two points in plan.
#[inline(always)]
fn paint_wire<S: Isa>(
    frustum: &Frustum<S>,
    garland: Garland,
    [from, to]: [Vec2; 2],
    light: Vec3A,
    columns: &mut Columns,
) {
    let simd = frustum.top.simd;
    let view = frustum.view;
    let [constant, linear, square] = garland.parabola();
    // Where the wire crosses each column's left and right edge.
    let [(left_along, left_row, scale), (right_along, right_row, _)] = unrolled!(edge in 0 1 => {
        let ray_x = load(simd, &frustum.packet.ray_x) + (edge as f32 - 0.5) * view.pixel;
        let along = ray_x.mul_sub(from.y, from.x) / ray_x.mul_add(from.y - to.y, to.x - from.x);
        let held = along.saturate();
        let scale = view.scales(held.mul_add(to.y - from.y, from.y).at_least(NEAREST));
        (held, view.rows_of(held.mul_add(square, linear).mul_add(held, constant), scale), scale)
    });
    let width = scale * WIRE_WIDTH;
    let rise = right_row - left_row;
    let cover = width.at_most(1.0) * rise.abs().mul_add(-2.0 / STEEPEST_WIRE, 2.0).saturate();
    let lanes = frustum.lanes.and((left_along - right_along).abs().simd_gt(0.0) & cover.simd_gt(0.0));
    let reach = rise.mul_add(rise, 1.0).sqrt() * width.at_least(1.0);
    let middle = (left_row + right_row) * 0.5;
    let blocks = BlockRanges::between(lanes, middle - reach, middle + reach, frustum.blocks);
    let [middle, reach, cover] = [middle.to_array(), reach.to_array(), cover.to_array()];
    for lane in blocks.lanes {
        for block in blocks.of(lane) {
            let up = counting_from(simd, (block * LANES) as i32 as f32 - middle[lane]).abs();
            let share = up.mul_add(-reach[lane].recip(), 1.0).at_least(0.0);
            glow(share, light * cover[lane], columns.block(lane, block));
        }
    }
}

#[inline(always)]
fn glow<S: Isa>(share: Floats<S>, light: Vec3A, block: &mut Block) {
    let [red, green, blue] = unrolled!(c in 0 1 2 => share * light[c]);
    add_behind(Pixels::from_floats([red, green, blue, splat(share.simd, 0.0)]), block);
}
