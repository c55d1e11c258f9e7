//! Adds up the lanterns and the bulbs that are too far off to be objects, and the images of all of them in
//! the water.
//!
//! Where they hang in the unfolded world does not depend on the maze: it is one pattern, repeated to the
//! horizon. The maze says only how much of each one's light reaches a column, which the march has found.

use std::ops::Range;

use super::columns::Columns;
use super::reflection::ReflectionTile;
use super::shader::Shader;
use super::spot::{PlacedSpots, Spots, profile};
use super::wedge::{Sighted, Wedge};
use crate::bake::{Family, Pendants};
use crate::prepare::{FarFamily, share_within, slab, water_reflectance};
use crate::simd::*;
use crate::walk::{ColumnLight, March, Packet};

/// A spot is added so many rows at a time, which for most spots is once, and may overshoot by as many.
const ROWS_AT_ONCE: usize = 4;

/// The far light on one packet, and the working memory for it.
#[derive(Default)]
pub struct FarLightBuffer {
    pub march: Box<March>,
    sighted: Sighted,
    /// The light on each row. It is all zeros between packets.
    rows: Vec<ColumnLight>,
    /// The same light, in fixed point and by column.
    tiles: Vec<Tile>,
    /// The blocks that have any, above the horizon and below it.
    sky: Range<usize>,
    water: Range<usize>,
    /// The columns to which the sky's light has not been added yet.
    without_sky: Lanes,
}

/// What adding one family's light to a packet needs.
struct FamilyPass<'a, S: Isa> {
    shader: &'a Shader<'a>,
    family: &'a Family,
    plan: &'a FarFamily,
    /// What a column gets from one pendant, by slab.
    light: &'a [ColumnLight],
    ray_x: Floats<S>,
    cosine: Floats<S>,
}

/// The rows that are being added to.
struct Target<'a> {
    rows: &'a mut [ColumnLight],
    wanted: Range<usize>,
    /// The rows that have had light.
    sky: Range<usize>,
    water: Range<usize>,
    horizon: usize,
}

impl FarLightBuffer {
    pub fn make_room(&mut self, blocks: usize) {
        self.rows.resize(self.rows.len().max(blocks * LANES + ROWS_AT_ONCE), ColumnLight::default());
        self.tiles.resize(self.tiles.len().max(blocks), Tile::default());
        self.sighted.make_room();
        self.without_sky = Lanes::NONE;
        self.water = 0..0;
    }

    /// Finds the far light on some blocks of a packet.
    #[inline(always)]
    pub fn gather<S: Isa>(
        &mut self,
        simd: S,
        shader: &Shader,
        pendants: &Pendants,
        packet: &Packet,
        blocks: &Range<usize>,
    ) {
        let lights = &shader.layer.far_lights;
        let surroundings = &shader.cells.surroundings;
        vectorized!(simd, self.march.run(simd, packet, shader.eye, surroundings, lights, pendants));

        let wanted = blocks.start * LANES..blocks.end * LANES;
        let horizon = (shader.layer.view.horizon.max(0.0) as usize / LANES + 1) * LANES;
        let none = Range { start: wanted.end, end: 0 };
        let mut target = Target { rows: &mut self.rows, sky: none.clone(), water: none, horizon, wanted };
        for (family, plan, light) in [
            (&pendants.lanterns, &lights.lanterns, &self.march.lanterns),
            (&pendants.bulbs, &lights.bulbs, &self.march.bulbs),
        ] {
            let light = &light[..=self.march.dark_from];
            let ray_x = load(simd, &packet.ray_x);
            let pass = FamilyPass { shader, family, plan, light, ray_x, cosine: load(simd, &packet.cosine) };
            let farthest = at_most(plan.spots_within, slab::depth(self.march.dark_from));
            let wedge = Wedge::new(&shader.layer.view, shader.eye, packet, family, farthest);
            vectorized!(simd, wedge.scan(simd, family, &mut self.sighted));
            vectorized!(simd, pass.add_spots(&self.sighted, &mut target));
            pass.add_mean(&mut target);
        }

        let in_blocks = |rows: Range<usize>| rows.start / LANES..rows.end.div_ceil(LANES).min(blocks.end);
        self.sky = in_blocks(target.sky);
        self.water = in_blocks(target.water);
        self.rows[blocks.end * LANES..][..ROWS_AT_ONCE].fill(ColumnLight::default());
        self.without_sky = Lanes::ALL;
        for block in self.sky.clone().chain(self.water.clone()) {
            let mut by_row = [Block::default(); LANES];
            for (pixels, light) in by_row.iter_mut().zip(&mut self.rows[block * LANES..]) {
                let [red, green, blue] = unrolled!(c in 0 1 2 => load(simd, &light[c]));
                Pixels::from_floats([red, green, blue, splat(simd, 0.0)]).store(&mut pixels.0);
                *light = ColumnLight::default();
            }
            for (lane, column) in self.tiles[block].iter_mut().enumerate() {
                column.0 = unrolled!(row in 0 1 2 3 4 5 6 7 => by_row[row].0[lane]);
            }
        }
    }

    /// Adds the light above the horizon behind what some columns hold so far, unless they have had it.
    #[inline(always)]
    pub fn add_sky<S: Isa>(&mut self, simd: S, lanes: Lanes, columns: &mut Columns) {
        let lanes = Lanes(lanes.0 & self.without_sky.0);
        self.without_sky = self.without_sky.without(lanes);
        for lane in lanes {
            for block in self.sky.clone() {
                add_behind(Pixels::load(simd, &self.tiles[block][lane].0), columns.block(lane, block));
            }
        }
    }

    /// Adds the images in the water, but for where the water shows something that stands in front of them.
    #[inline(always)]
    pub fn add_water<S: Isa>(&mut self, simd: S, shader: &Shader, packet: &Packet, columns: &mut Columns) {
        for block in std::mem::take(&mut self.water) {
            let mut unhidden = [Pixels::splat(simd, [ONE; 4]); LANES];
            if let Some(layer) = shader.reflection {
                let tile = ReflectionTile::new(simd, layer, packet.first_column, block);
                let zero = Pixels::splat(simd, [0; 4]);
                unhidden = unrolled!(lane in 0 1 2 3 4 5 6 7 => zero - tile.column(lane).fourth());
            }
            for (lane, light) in self.tiles[block].iter().enumerate() {
                add_behind(Pixels::load(simd, &light.0) * unhidden[lane], columns.block(lane, block));
            }
        }
    }
}

/// Adds light that covers nothing, behind what a block holds.
#[inline(always)]
pub fn add_behind<S: Isa>(light: Pixels<S>, block: &mut Block) {
    let held = Pixels::load(light.0.simd, &block.0);
    (held - light * held.fourth()).store(&mut block.0);
}

impl<S: Isa> FamilyPass<'_, S> {
    #[inline(always)]
    fn add_spots(&self, sighted: &Sighted, target: &mut Target) {
        let simd = self.ray_x.simd;
        let view = &self.shader.layer.view;
        let lights = &self.shader.layer.far_lights;
        for batch in sighted.batches() {
            let mut pendants = [batch[0]; LANES];
            pendants[..batch.len()].copy_from_slice(batch);
            let [x, y, height, radius] = unrolled!(field in 0 1 2 3 => {
                load(simd, &unrolled!(lane in 0 1 2 3 4 5 6 7 => pendants[lane][field]))
            });
            let spots = Spots::new(view, [x, y], radius, self.family.tallness);
            let as_spot = share_within(self.plan.spots_within, y);
            let in_sky = (-as_spot).mul_add(share_within(lights.objects_within, y), as_spot);
            let in_water = as_spot * water_reflectance(lights.polish, (height + view.eye) / y);
            let sky = spots.at_heights(view, height, in_sky);
            let water = spots.at_heights(view, -height, in_water);
            for (index, &[_, depth, ..]) in batch.iter().enumerate() {
                let index = index % LANES;
                let (slab, onward) = slab::before(depth);
                let Some([before, after]) = self.light[slab..].first_chunk() else { continue };
                let light =
                    unrolled!(c in 0 1 2 => load(simd, &before[c]).lerp(load(simd, &after[c]), onward));
                let across = sky.across(index, self.ray_x);
                if sky.peak[index] > 0.0 {
                    target.add_spot(&sky, index, across, light);
                }
                target.add_spot(&water, index, across, light);
            }
        }
    }

    #[inline(always)]
    fn add_mean(&self, target: &mut Target) {
        let simd = self.ray_x.simd;
        // A slanting ray goes farther through each slab.
        let secant = splat(simd, 1.0) / self.cosine;
        for share in &self.plan.mean {
            let Some(light) = self.light.get(share.slab) else { break };
            if target.wanted.contains(&share.row) {
                target.note(share.row..share.row + 1);
                let light = unrolled!(c in 0 1 2 => load(simd, &light[c]));
                add(&mut target.rows[share.row], light, secant * share.share);
            }
        }
    }
}

impl Target<'_> {
    #[inline(always)]
    fn add_spot<S: Isa>(
        &mut self,
        spots: &PlacedSpots,
        index: usize,
        across: Floats<S>,
        light: [Floats<S>; 3],
    ) {
        let middle = spots.middle[index];
        let step = spots.inverse_radius[index];
        let end = at_most(middle + spots.radius[index], self.wanted.end as i32 as f32);
        let mut row = at_least((middle - spots.radius[index]).ceil(), self.wanted.start as i32 as f32);
        let top = row as i32 as usize;
        let mut first = top;
        let light = unrolled!(c in 0 1 2 => light[c] * spots.peak[index]);
        while row < end {
            let up = splat(across.simd, (row - middle) * step);
            for (offset, row) in self.rows[first..][..ROWS_AT_ONCE].iter_mut().enumerate() {
                add(row, light, profile(across, up + offset as f32 * step));
            }
            row += ROWS_AT_ONCE as f32;
            first += ROWS_AT_ONCE;
        }
        if first > top {
            self.note(top..first);
        }
    }

    #[inline(always)]
    fn note(&mut self, rows: Range<usize>) {
        if rows.start < self.horizon {
            self.sky = self.sky.start.min(rows.start)..self.sky.end.max(rows.end).min(self.horizon);
        }
        if rows.end > self.horizon {
            self.water = self.water.start.min(rows.start).max(self.horizon)..self.water.end.max(rows.end);
        }
    }
}

#[inline(always)]
fn add<S: Isa>(row: &mut ColumnLight, light: [Floats<S>; 3], share: Floats<S>) {
    *row = unrolled!(c in 0 1 2 => light[c].mul_add(share, load(share.simd, &row[c])).to_array());
}
