//! Paints one part into the fragments of a packet.
//!
//! Down a column, most of a tall part changes slowly. So one vector of rays first *probes* the top rows of
//! eight blocks, and a block whose two ends agree is filled in between them, or passed over if both miss
//! widely. Only the rest get a ray a pixel.

use fearless_simd::u16x8;

use model::Substance;

use super::cull::{Candidate, Frustum};
use crate::simd::*;
use crate::solid::Coverage;
use crate::solid::substance::Patch;
use crate::solid::{
    AxialHit, CapsuleRays, ColumnRays, Convex, Fragments, Geometry, OPEN, PartHit, ShadingAngles, Solid,
    Solids, convex_rays, substance,
};
use crate::view::NEAREST;

/// Samples go through each loop in runs of this many, which stay in the nearest cache.
const RUN: usize = u32::BITS as usize;
/// The blocks between the rays of one probe.
const PROBED: usize = LANES - 1;
/// A probe must stand a chance of sparing this many blocks.
const LEAST_PROBED: u32 = 3;
/// The ends of a block agree if their light differs by less than this share.
const SMOOTH: f32 = 0.2;
/// In pixels.
const FAR_OUTSIDE: f32 = 64.0;
/// A halo counts as this much deeper than it is, and is hollow beyond this far from its outline.
const HALO_BEHIND: f32 = 0.5;
const HALO_WIDTH: f32 = 0.007;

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

/// Eight rays of one column, on their way through the loops.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sample {
    slope: [f32; LANES],
    axial: [f32; LANES],
    in_cone: [f32; LANES],
    /// In pixels, from where coverage begins.
    inside: [f32; LANES],
    depth: [f32; LANES],
    normal: [[f32; LANES]; 3],
    /// A block times eight, plus a column.
    place: u16,
}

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
    pub fn paint<S: Isa>(&mut self, frustum: &Frustum<S>, solids: &Solids, candidate: &Candidate) {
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
            vectorized!(simd, self.paint_blocks(frustum, solids, candidate, blocks));
        }
    }

    /// Lists the first place of each run of blocks that is worth a probe.
    #[inline(always)]
    fn list_probes(&mut self, blocks: &std::ops::Range<usize>) -> usize {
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
        u64::from_le_bytes(bytes) >> lane & 0x0001_0101_0101_0101
    }

    /// Lists the places that are still wanted, a tile at a time and without a branch for each.
    #[inline(always)]
    fn list_places<S: Isa>(&mut self, simd: S, blocks: &std::ops::Range<usize>) -> usize {
        let mut count = 0;
        for block in blocks.clone() {
            let lanes = self.wanted[block];
            let places = u16x8::load_array_ref(simd, &MEMBERS[usize::from(lanes)]) + (block * LANES) as u16;
            places.store_slice(&mut self.places[count..count + LANES]);
            count += lanes.count_ones() as usize;
        }
        count
    }

    /// Short loops keep more blocks in flight than one long chain of arithmetic would.
    #[inline(always)]
    fn paint_blocks<S: Isa>(
        &mut self,
        frustum: &Frustum<S>,
        solids: &Solids,
        candidate: &Candidate,
        blocks: std::ops::Range<usize>,
    ) {
        let simd = frustum.top.simd;
        let view = frustum.view;
        let solid = &solids.parts[candidate.part];
        let ray_x = load(simd, &frustum.packet.ray_x);
        let middle = load(simd, &candidate.middle);
        let rays = ColumnRays::new(solid.from, &candidate.axes, ray_x, middle, view.eye);
        let scale = view.focal / at_least(candidate.middle[candidate.blocks.lanes.lowest()].abs(), NEAREST);
        let outline = Coverage::new(solid, view.focal, view.eye, scale);
        let depths = [frustum.near.to_array(), frustum.far.to_array()];
        let is_halo = solid.material.substance == Substance::Halo;
        let is_smooth = substance::is_smooth(solid, scale);
        // A capsule fills its hull, so there is little of that to pass over.
        let mut is_probing = blocks.len() >= LEAST_PROBED as usize
            && (is_smooth || matches!(solid.geometry, Geometry::Convex(_)));
        loop {
            let (count, stride) = match is_probing {
                true => (self.list_probes(&blocks), LANES as f32),
                false => (self.list_places(simd, &blocks), 1.0),
            };
            let down = counting_from(simd, 0.0) * (-stride * view.pixel);
            for start in (0..count).step_by(RUN) {
                let run = RUN.min(count - start);
                for (sample, &place) in self.samples.iter_mut().zip(&self.places[start..start + run]) {
                    sample.place = place;
                    sample.slope = (down + view.slope(f32::from(place & !7))).to_array();
                }
                let limits =
                    Limits { depths: &depths, least_inside: if is_probing { f32::MIN } else { 0.0 } };
                let mut shown = meet(simd, &mut self.samples[..run], solid, &rays, &outline, limits);
                while shown != 0 {
                    let sample = &self.samples[shown.trailing_zeros() as usize % RUN];
                    shown &= shown - 1;
                    let place = usize::from(sample.place);
                    let inside = load(simd, &sample.inside);
                    if is_probing {
                        let misses = Lanes((1 << PROBED) - 1)
                            .and((inside + inside.slide::<1>(inside)).simd_lt(-(LANES as f32)));
                        for step in misses {
                            self.wanted[place / LANES + step] &= !(1 << (place % LANES));
                        }
                        if !is_smooth || inside.simd_gt(0.0).all_false() {
                            continue;
                        }
                    }
                    let slope = load(simd, &sample.slope);
                    let depth = load(simd, &sample.depth);
                    let normal = unrolled!(i in 0 1 2 => load(simd, &sample.normal[i]));
                    let ray = rays.unit_rays(place % LANES, slope);
                    let (colour, opacity) = if solid.material.substance == Substance::Plain {
                        (solid.material.shade(ShadingAngles::new(normal, ray)), splat(simd, outline.fullest))
                    } else {
                        let point = rays.points(place % LANES, slope, depth);
                        let patch = Patch { point, normal, ray, scale, phase: solids.phase };
                        let (colour, opacity) = substance::shade(solid, patch, inside);
                        (colour, opacity * outline.fullest)
                    };
                    if is_probing {
                        self.fill_between(
                            place,
                            [colour[0], colour[1], colour[2], opacity, inside, depth],
                            scale,
                        );
                    } else if is_halo {
                        let rim = (splat(simd, HALO_WIDTH * scale + 2.0) - inside).saturate();
                        self.add(place, colour, inside.saturate() * rim, depth + HALO_BEHIND, scale);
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

    /// Paints the blocks between a probe's rays that it speaks for, and strikes them off.
    #[inline(always)]
    fn fill_between<S: Isa>(&mut self, place: usize, values: [Floats<S>; 6], scale: f32) {
        let simd = values[0].simd;
        let block = place / LANES;
        let lane = place % LANES;
        let changes = unrolled!(i in 0 1 2 3 4 5 => values[i].slide::<1>(values[i]) - values[i]);
        let [red, green, blue, _, inside, _] = values;
        let is_even = (changes[0].abs() + changes[1].abs() + changes[2].abs())
            .simd_le((red + green + blue).mul_add(SMOOTH, 0.004));
        // A part is convex, so it covers all that lies between two pixels that it covers. Elsewhere its
        // edge must run nearly down the column.
        let least = inside.at_most(inside + changes[4]);
        let is_known = least.simd_ge(1.0) | (least.simd_gt(-1.0) & changes[4].abs().simd_lt(0.6));
        let firsts = unrolled!(i in 0 1 2 3 4 5 => values[i].to_array());
        let changes = unrolled!(i in 0 1 2 3 4 5 => changes[i].to_array());
        let shares = counting_from(simd, 0.0) * (1.0 / LANES as f32);
        for step in Lanes((1 << PROBED) - 1).and(is_even & is_known) {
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

/// Which hits count: those between two depths, in samples with a ray farther inside than this.
#[derive(Clone, Copy)]
struct Limits<'a> {
    depths: &'a [PerColumn; 2],
    least_inside: f32,
}

/// Meets samples with a part. Returns a bit for each that shows.
#[inline(always)]
fn meet<S: Isa>(
    simd: S,
    samples: &mut [Sample],
    solid: &Solid,
    rays: &ColumnRays,
    outline: &Coverage,
    limits: Limits,
) -> u32 {
    let mut shown = 0;
    match &solid.geometry {
        Geometry::Capsule(capsule) => {
            let rays = CapsuleRays::new(simd, capsule, rays);
            for sample in &mut *samples {
                let zero = splat(simd, 0.0);
                let cone = match capsule.length > 0.0 {
                    true => rays.meet_cone(sample.lane(), load(simd, &sample.slope)),
                    false => AxialHit { axial: zero, in_cone: zero },
                };
                sample.axial = cone.axial.to_array();
                sample.in_cone = cone.in_cone.to_array();
            }
            for (index, sample) in samples.iter_mut().enumerate() {
                let cone =
                    AxialHit { axial: load(simd, &sample.axial), in_cone: load(simd, &sample.in_cone) };
                let hit = rays.meet_ball(sample.lane(), load(simd, &sample.slope), cone);
                shown |= sample.keep(&hit, outline, limits) << index;
            }
        }
        Geometry::Convex(shape @ Convex { quadric: Some(quadric), .. })
            if outline.scale < shape.rough_below =>
        {
            for (index, sample) in samples.iter_mut().enumerate() {
                let hit =
                    convex_rays::meet_wall(shape, quadric, rays, sample.lane(), load(simd, &sample.slope));
                shown |= sample.keep(&hit, outline, limits) << index;
            }
        }
        Geometry::Convex(shape) => {
            let bevel = at_least(shape.bevel, 1.2 / outline.scale);
            for (index, sample) in samples.iter_mut().enumerate() {
                let hit = convex_rays::meet(shape, rays, sample.lane(), load(simd, &sample.slope), bevel);
                shown |= sample.keep(&hit, outline, limits) << index;
            }
        }
    }
    shown
}

impl Sample {
    #[inline(always)]
    fn lane(&self) -> usize {
        usize::from(self.place) % LANES
    }

    /// Takes down a hit. Returns 1 if it counts, and else 0.
    #[inline(always)]
    fn keep<S: Isa>(
        &mut self,
        hit: &PartHit<S>,
        outline: &Coverage,
        Limits { depths: [near, far], least_inside }: Limits,
    ) -> u32 {
        let in_cell = hit.depth.simd_gt(near[self.lane()]) & hit.depth.simd_lt(far[self.lane()]);
        let inside = outline.inside(hit, load(hit.depth.simd, &self.slope)).at_least(-FAR_OUTSIDE);
        let inside = in_cell.select(inside, -inside.abs());
        self.inside = inside.to_array();
        // A miss may lie anywhere, and must not overflow what is weighted by its zero.
        self.depth = hit.depth.only(in_cell).to_array();
        self.normal = unrolled!(i in 0 1 2 => hit.normal[i].to_array());
        u32::from(inside.simd_gt(least_inside).any_true())
    }
}
