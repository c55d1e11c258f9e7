//! Paints one part into the fragments of a packet.
//!
//! Down a column, most of a tall part changes slowly. So one vector of rays first *probes* the top rows of
//! eight blocks, and a block whose two ends agree is filled in between them, or passed over if both miss
//! widely. Only the rest get a ray a pixel.

use std::ops::Range;

use fearless_simd::u16x8;

use model::Substance;

use super::cull::{Candidate, Frustum};
use super::samples::{self, Limits, RUN, Sample};
use crate::simd::*;
use crate::solid::substance::{self, Patch, Shaded};
use crate::solid::{
    ColumnRays, Coverage, Environment, Fragments, Geometry, OPEN, ShadingAngles, Solid, Solids,
};
use crate::view::NEAREST;

/// The blocks between the rays of one probe, and the lanes of the rays at their tops.
const PROBED: usize = LANES - 1;
const PROBED_LANES: Lanes = Lanes((1 << PROBED) - 1);
/// The lowest bit of a byte for each of those blocks.
const PROBED_BYTES: u64 = 0x0001_0101_0101_0101;
/// A probe must stand a chance of sparing this many blocks.
const LEAST_PROBED: u32 = 5;
/// The ends of a block agree if their light differs by less than this share, plus this much for the dark.
const SMOOTH: f32 = 0.2;
const UNSEEN_CHANGE: f32 = 0.004;
/// Their normals must also differ by less than this. Between two faces, the depth would cut the corner.
const CREASE: f32 = 0.5;
/// An edge runs nearly down a column if it moves less than so many pixels sideways in a block.
const UPRIGHT_EDGE: f32 = 0.6;
/// A halo counts as this much deeper than it is.
const HALO_BEHIND: f32 = 0.5;
/// It is hollow beyond this far from its outline, plus so many pixels.
const HALO_WIDTH: f32 = 0.007;
const HALO_PIXELS: f32 = 2.0;

/// For each set of lanes, its members.
const MEMBERS: [[u16; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut index = 0;
    while index < 256 * LANES {
        let set = index / LANES;
        let lane = index % LANES;
        if set >> lane & 1 != 0 {
            table[set][(set & ((1 << lane) - 1)).count_ones() as usize] = lane as u16;
        }
        index += 1;
    }
    table
};

/// What is painted so far, with an entry for each tile, and working memory.
#[derive(Default)]
pub struct PartPainter {
    pub fragments: Vec<[Fragments; LANES]>,
    /// The depth beyond which nothing shows.
    pub hidden_from: Vec<PerColumn>,
    /// The columns whose fragments are in use.
    pub touched: Vec<Lanes>,
    /// The columns in which the part in hand has yet to be painted.
    wanted: Vec<u8>,
    places: Vec<u16>,
    samples: Box<[Sample; RUN]>,
}

impl PartPainter {
    pub fn make_room(&mut self, blocks: usize) {
        let room = self.fragments.len().max(blocks);
        self.fragments.resize(room, Default::default());
        self.hidden_from.resize(room, [OPEN; LANES]);
        self.touched.resize(room, Lanes::NONE);
        self.wanted.resize(room + LANES, 0);
        self.places.resize((room + 1) * LANES, 0);
    }

    #[inline(always)]
    pub fn paint<S: Isa>(
        &mut self,
        frustum: &Frustum<S>,
        solids: &Solids,
        hall: &Environment,
        candidate: &Candidate,
    ) {
        let simd = frustum.top.simd;
        let [first, end] = candidate.blocks.as_vectors(simd);
        let near = load(simd, &candidate.near);
        let blocks = first.reduce_min() as usize..end.reduce_max() as usize;
        let mut any = 0;
        for block in blocks.clone() {
            let in_range = first.simd_le(block as i32) & end.simd_gt(block as i32);
            self.wanted[block] =
                Lanes::ALL.and(in_range & near.simd_lt(load(simd, &self.hidden_from[block]))).0 as u8;
            any |= self.wanted[block];
        }
        if any != 0 {
            vectorized!(simd, self.paint_blocks(frustum, solids, hall, candidate, blocks));
        }
    }

    /// Lists the first place of each run of blocks that is worth a probe.
    #[inline(always)]
    fn list_probes(&mut self, blocks: &Range<usize>) -> usize {
        self.wanted[blocks.end..][..LANES].fill(0);
        let mut count = 0;
        for block in blocks.clone().step_by(PROBED) {
            for lane in 0..LANES {
                self.places[count] = (block * LANES + lane) as u16;
                count += usize::from(self.wanted_below(block, lane).count_ones() >= LEAST_PROBED);
            }
        }
        count
    }

    /// A bit in a byte of its own for each of the blocks under one probe that a column still wants.
    #[inline(always)]
    fn wanted_below(&self, block: usize, lane: usize) -> u64 {
        let bytes = self.wanted[block..].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> lane & PROBED_BYTES
    }

    /// Lists the places that are still wanted, a tile at a time and without a branch for each.
    #[inline(always)]
    fn list_places<S: Isa>(&mut self, simd: S, blocks: &Range<usize>) -> usize {
        let mut count = 0;
        for block in blocks.clone() {
            let lanes = self.wanted[block];
            let places = u16x8::load_array_ref(simd, &MEMBERS[usize::from(lanes)]) + (block * LANES) as u16;
            places.store_slice(&mut self.places[count..count + LANES]);
            count += lanes.count_ones() as usize;
        }
        count
    }

    /// Goes round twice if the part is worth probing: first with the probes, and then with what they left.
    #[inline(always)]
    fn paint_blocks<S: Isa>(
        &mut self,
        frustum: &Frustum<S>,
        solids: &Solids,
        hall: &Environment,
        candidate: &Candidate,
        blocks: Range<usize>,
    ) {
        let simd = frustum.top.simd;
        let view = frustum.view;
        let solid = &solids.parts[candidate.part];
        let ray_x = load(simd, &frustum.packet.ray_x);
        let middle = load(simd, &candidate.middle);
        let rays = ColumnRays::new(solid.from, &candidate.axes, ray_x, middle, view.eye);
        let scale = view.focal / at_least(candidate.middle[candidate.blocks.lanes.lowest()].abs(), NEAREST);
        let coverage = Coverage::new(solid, view.focal, view.eye, scale);
        let near = &frustum.near.to_array();
        let far = &frustum.far.to_array();
        let is_halo = solid.material.substance == Substance::Halo;
        let is_smooth = substance::is_smooth(solid, scale);
        // A capsule fills its hull, so there is little of that to pass over.
        let mut is_probing = blocks.len() >= LEAST_PROBED as usize
            && (is_smooth || matches!(solid.geometry, Geometry::Convex(_)));
        loop {
            let count = if is_probing { self.list_probes(&blocks) } else { self.list_places(simd, &blocks) };
            let rows_apart = if is_probing { LANES as f32 } else { 1.0 };
            let down = counting_from(simd, 0.0) * (-rows_apart * view.pixel);
            // A probe's misses are of use too.
            let limits = Limits { near, far, least_inside: if is_probing { f32::MIN } else { 0.0 } };
            for start in (0..count).step_by(RUN) {
                let run = RUN.min(count - start);
                for (sample, &place) in self.samples.iter_mut().zip(&self.places[start..start + run]) {
                    sample.place = place;
                    let top_row = place & !(LANES as u16 - 1);
                    sample.slope = (down + view.slope(f32::from(top_row))).to_array();
                }
                let mut shown =
                    samples::meet(simd, &mut self.samples[..run], solid, &rays, &coverage, limits);
                while shown != 0 {
                    let sample = &self.samples[shown.trailing_zeros() as usize % RUN];
                    shown &= shown - 1;
                    let place = usize::from(sample.place);
                    let inside = load(simd, &sample.inside);
                    if is_probing {
                        // A block is missed if its two ends together miss by more than its height.
                        let both_ends = inside + inside.slide::<1>(inside);
                        let misses = PROBED_LANES.and(both_ends.simd_lt(-(LANES as f32)));
                        for step in misses {
                            self.wanted[place / LANES + step] &= !(1 << (place % LANES));
                        }
                        if !is_smooth || inside.simd_gt(0.0).all_false() {
                            continue;
                        }
                    }
                    let depth = load(simd, &sample.depth);
                    if !is_probing && self.is_hidden(place, inside, depth) {
                        continue;
                    }
                    let Shaded { colour, opacity } =
                        shade(simd, sample, solid, &rays, &coverage, hall, solids.phase);
                    let opacity = opacity * candidate.opacity;
                    if is_probing {
                        let uncreased = uncreased_blocks(simd, sample);
                        self.fill_between(place, uncreased, Shaded { colour, opacity }, inside, depth, scale);
                    } else if is_halo {
                        let rim = (splat(simd, HALO_WIDTH * scale + HALO_PIXELS) - inside).saturate();
                        self.add(
                            place,
                            colour,
                            inside.saturate() * rim * opacity,
                            depth + HALO_BEHIND,
                            scale,
                        );
                    } else {
                        self.add(place, colour, inside.saturate() * opacity, depth, scale);
                    }
                }
            }
            if !std::mem::take(&mut is_probing) {
                break;
            }
        }
    }

    #[inline(always)]
    fn is_hidden<S: Isa>(&self, place: usize, inside: Floats<S>, depth: Floats<S>) -> bool {
        let block = place / LANES;
        let lane = place % LANES;
        self.touched[block].has(lane) && self.fragments[block][lane].hide(inside, depth)
    }

    /// Paints the blocks between a probe's rays that it speaks for, and strikes them off.
    #[inline(always)]
    fn fill_between<S: Isa>(
        &mut self,
        place: usize,
        uncreased: Lanes,
        shaded: Shaded<S>,
        inside: Floats<S>,
        depth: Floats<S>,
        scale: f32,
    ) {
        let simd = inside.simd;
        let [red, green, blue] = shaded.colour;
        let values = [red, green, blue, shaded.opacity, inside, depth];
        let block = place / LANES;
        let lane = place % LANES;
        let changes = unrolled!(i in 0 1 2 3 4 5 => values[i].slide::<1>(values[i]) - values[i]);
        let [to_red, to_green, to_blue, _, inward, _] = changes;
        let tolerance = (red + green + blue).mul_add(SMOOTH, UNSEEN_CHANGE);
        let is_even = (to_red.abs() + to_green.abs() + to_blue.abs()).simd_le(tolerance);
        // A part is convex, so it covers all that lies between two pixels that it covers. Elsewhere its
        // edge must run nearly down the column.
        let least = inside.at_most(inside + inward);
        let is_known = least.simd_ge(1.0) | (least.simd_gt(-1.0) & inward.abs().simd_lt(UPRIGHT_EDGE));
        let firsts = unrolled!(i in 0 1 2 3 4 5 => values[i].to_array());
        let changes = unrolled!(i in 0 1 2 3 4 5 => changes[i].to_array());
        let shares = counting_from(simd, 0.0) * (1.0 / LANES as f32);
        for step in uncreased.and(is_even & is_known) {
            if self.wanted[block + step] >> lane & 1 != 0 {
                self.wanted[block + step] &= !(1 << lane);
                let [red, green, blue, opacity, inside, depth] =
                    unrolled!(i in 0 1 2 3 4 5 => shares.mul_add(changes[i][step], firsts[i][step]));
                self.add(place + step * LANES, [red, green, blue], inside.saturate() * opacity, depth, scale);
            }
        }
    }

    #[inline(always)]
    fn add<S: Isa>(
        &mut self,
        place: usize,
        colour: [Floats<S>; 3],
        alpha: Floats<S>,
        depth: Floats<S>,
        scale: f32,
    ) {
        let block = place / LANES;
        let lane = place % LANES;
        let fragments = &mut self.fragments[block][lane];
        let hidden_from = match self.touched[block].has(lane) {
            true => fragments.add(colour, alpha, depth, scale),
            false => fragments.start(colour, alpha, depth),
        };
        self.hidden_from[block][lane] = hidden_from.reduce_max();
        self.touched[block].0 |= 1 << lane;
    }
}

/// The blocks of a probe whose two ends face much the same way.
#[inline(always)]
fn uncreased_blocks<S: Isa>(simd: S, probe: &Sample) -> Lanes {
    let [x, y, z] = unrolled!(i in 0 1 2 => {
        let normal = load(simd, &probe.normal[i]);
        (normal.slide::<1>(normal) - normal).abs()
    });
    PROBED_LANES.and((x + y + z).simd_lt(CREASE))
}

/// The light of a sample that has met its part, and its opacity well inside the outline.
#[inline(always)]
fn shade<S: Isa>(
    simd: S,
    sample: &Sample,
    solid: &Solid,
    rays: &ColumnRays,
    coverage: &Coverage,
    hall: &Environment,
    phase: f32,
) -> Shaded<S> {
    let slope = load(simd, &sample.slope);
    let normal = unrolled!(i in 0 1 2 => load(simd, &sample.normal[i]));
    let ray = rays.unit_rays(sample.lane(), slope);
    if solid.material.substance == Substance::Plain {
        let colour = solid.material.shade(ShadingAngles::new(normal, ray));
        return Shaded { colour, opacity: splat(simd, coverage.fullest) };
    }
    let point = rays.points(sample.lane(), slope, load(simd, &sample.depth));
    let patch = Patch { point, normal, ray, depth: coverage.depth(), scale: coverage.scale, phase };
    let Shaded { colour, opacity } = substance::shade(solid, hall, patch, load(simd, &sample.inside));
    Shaded { colour, opacity: opacity * coverage.fullest }
}
