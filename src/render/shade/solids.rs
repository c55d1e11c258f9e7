//! Paints the parts that a packet meets in one cell, ordered against each other by depth.
//!
//! Parts go nearest first, and blocks that are already hidden are never shaded, so a crowd of images
//! costs little more than its front row. They are composited apart, and laid down together.

use fearless_simd::{Fallback, u16x8};
use glam::{Vec2, Vec3A, Vec4};

use super::capsule::CapsuleRays;
use super::columns::{Columns, displaced_fog, lay_under};
use super::convex;
use super::cull::{Candidate, Frustum, upright_at};
use super::material::ShadingAngles;
use super::rays::{ColumnRays, PartHit};
use super::substance::{self, Patch};
use crate::model::Substance;
use crate::render::prepare::{Geometry, Solid, Solids};
use crate::render::simd::*;
use crate::render::view::NEAREST;
use crate::render::walk::PerColumn;
use crate::theme::EYE_HEIGHT;

/// With more coverage than this, a pixel hides what is behind it.
const COVERED: f32 = 0.997;
/// Values of [`SolidScratch::hidden_from`].
const HIDDEN: f32 = f32::MIN;
const OPEN: f32 = f32::MAX;
/// A halo counts as this much deeper than it is.
const HALO_BEHIND: f32 = 0.5;

/// The parts so far on eight rows. Colour and depth are weighted by coverage.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Fragments {
    colour: [[f32; LANES]; 3],
    depth: [f32; LANES],
    coverage: [f32; LANES],
}

impl Fragments {
    /// Puts a part over or under what is there. The choice is soft over about a pixel, which
    /// anti-aliases the line where two parts cut each other. Returns the depth beyond which all is hidden.
    #[inline(always)]
    fn add<S: Isa>(
        &mut self,
        colour: [Floats<S>; 3],
        alpha: Floats<S>,
        depth: Floats<S>,
        scale: f32,
    ) -> Floats<S> {
        let simd = alpha.simd;
        let (coverage, depths) = (load(simd, &self.coverage), load(simd, &self.depth));
        let lead = (-depth).mul_add(coverage, depths) * coverage.at_least(1e-6).approximate_recip();
        let over = lead.mul_add(scale, 0.5).saturate() * alpha;
        let (kept, under) = (splat(simd, 1.0) - over, (-alpha).mul_add(coverage, alpha));
        let weight = over.mul_add(coverage, under);
        for (held, colour) in self.colour.iter_mut().zip(colour) {
            load(simd, held).mul_add(kept, colour * weight).store_array(held);
        }
        let (coverage, depths) = (coverage + under, depths.mul_add(kept, depth * weight));
        coverage.store_array(&mut self.coverage);
        depths.store_array(&mut self.depth);
        coverage.simd_gt(COVERED).select(depths * (1.0 / COVERED), splat(simd, OPEN))
    }
}

/// One block of one column, on its way through the loops of one part.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sample {
    slope: [f32; LANES],
    station: [f32; LANES],
    in_cone: [f32; LANES],
    alpha: [f32; LANES],
    depth: [f32; LANES],
    normal: [[f32; LANES]; 3],
    place: u16,
}

/// Working memory.
#[derive(Default)]
pub struct SolidScratch {
    pub candidates: Vec<Candidate>,
    order: Vec<(f32, u32)>,
    /// These three have an entry for each tile.
    fragments: Vec<[Fragments; LANES]>,
    /// The depth beyond which nothing shows.
    hidden_from: Vec<PerColumn>,
    /// The columns whose fragments are in use.
    touched: Vec<Lanes>,
    /// Where the part in hand may show: a block times eight, plus a column.
    places: Vec<u16>,
    samples: Box<[Sample; RUN]>,
}

/// How some solids reach the eye.
pub struct Batch<'a, S: Isa> {
    pub solids: &'a Solids,
    pub frustum: Frustum<'a, S>,
    pub gain: Vec3A,
    /// The fog's colour times the share of it that the solids displace.
    pub fog: Vec3A,
    pub opacity: PerColumn,
}

/// Samples go through each loop in runs of this many, which stay in the nearest cache.
const RUN: usize = 32;

impl SolidScratch {
    pub fn fit(&mut self, blocks: usize) {
        let room = self.fragments.len().max(blocks);
        self.fragments.resize(room, Default::default());
        self.hidden_from.resize(room, [OPEN; LANES]);
        self.touched.resize(room, Lanes::NONE);
        self.places.resize(room * LANES, 0);

        self.candidates.clear();
        self.candidates.reserve(512);
        self.order.clear();
        self.order.reserve(512);
    }

    /// Paints the candidates, and forgets them.
    #[inline(always)]
    pub fn paint<S: Isa>(&mut self, batch: &Batch<S>, columns: &mut Columns) {
        let simd = batch.frustum.top.simd;
        let (mut first, mut end) = (Ints::splat(simd, i32::MAX), Ints::splat(simd, 0));
        self.order.clear();
        for (index, Candidate { blocks, near, .. }) in self.candidates.iter().enumerate() {
            let held = blocks.held(simd);
            (first, end) = (first.min(held[0]), end.max(held[1]));
            self.order
                .push((at_most(near[blocks.lanes.lowest()], near[blocks.lanes.highest()]), index as u32));
        }
        self.order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let blocks = first.reduce_min() as usize..end.reduce_max() as usize;
        for (block, hidden_from) in blocks.clone().zip(&mut self.hidden_from[blocks.clone()]) {
            columns
                .uncovered(simd, block)
                .mask(simd)
                .select(splat(simd, OPEN), splat(simd, HIDDEN))
                .store_array(hidden_from);
        }
        for index in 0..self.order.len() {
            let candidate = self.order[index].1 as usize;
            let count = self.list_places(simd, candidate);
            if count > 0 {
                vectorized!(simd, self.paint_part(batch, candidate, count));
            }
        }
        self.candidates.clear();

        let fog = Pixels::splat(simd, displaced_fog(batch.fog, 1.0));
        for block in blocks {
            let tile = &mut columns.tiles()[block];
            for lane in std::mem::take(&mut self.touched[block]) {
                let Fragments { colour, coverage, .. } = std::mem::take(&mut self.fragments[block][lane]);
                let gain = batch.gain * batch.opacity[lane];
                let [red, green, blue] = unrolled!(c in 0 1 2 => load(simd, &colour[c]) * gain[c]);
                lay_under(
                    [red, green, blue, load(simd, &coverage) * batch.opacity[lane]],
                    fog,
                    &mut tile[lane],
                );
            }
        }
    }

    /// Lists the places at which a part is not yet hidden, a tile at a time and without a branch for each.
    #[inline(always)]
    fn list_places<S: Isa>(&mut self, simd: S, candidate: usize) -> usize {
        /// For each set of lanes, its members.
        const MEMBERS: [[u16; LANES]; 256] = {
            let mut table = [[0; LANES]; 256];
            let mut index = 0;
            while index < 256 * LANES {
                let (set, lane) = (index / LANES, index % LANES);
                if set >> lane & 1 != 0 {
                    table[set][(set & ((1 << lane) - 1)).count_ones() as usize] = lane as u16;
                }
                index += 1;
            }
            table
        };
        let Candidate { blocks, near, .. } = &self.candidates[candidate];
        let ([first, end], near) = (blocks.held(simd), load(simd, near));
        let mut count = 0;
        for block in first.reduce_min()..end.reduce_max() {
            let in_range = first.simd_le(block) & end.simd_gt(block);
            let lanes =
                Lanes::ALL.and(in_range & near.simd_lt(load(simd, &self.hidden_from[block as usize])));
            let places = u16x8::load_array_ref(simd, &MEMBERS[lanes.0 as usize % 256])
                + (block as usize * LANES) as u16;
            places.store_slice(&mut self.places[count..count + LANES]);

            count += lanes.0.count_ones() as usize;
        }
        count
    }

    /// Short loops keep more blocks in flight than one long chain of arithmetic would.
    #[inline(always)]
    fn paint_part<S: Isa>(&mut self, batch: &Batch<S>, candidate: usize, count: usize) {
        let candidate = &self.candidates[candidate];
        let Frustum { view, packet, near, far, .. } = batch.frustum;
        let (simd, solid) = (near.simd, &batch.solids.parts[candidate.part]);
        let middle = load(simd, &candidate.middle);
        let rays = ColumnRays::new(solid.from, &candidate.axes, load(simd, &packet.lean), middle, view.eye);
        let scale = view.focal / at_least(candidate.middle[candidate.blocks.lanes.lowest()].abs(), NEAREST);
        let (near, far) = (near.to_array(), far.to_array());
        let outline =
            Outline { focal: view.focal, eye: view.eye, scale, fullest: at_most(solid.girth * scale, 1.0) };
        let (fragments, hidden_from) =
            (self.fragments.as_flattened_mut(), self.hidden_from.as_flattened_mut());
        let samples = &mut *self.samples;
        for places in self.places[..count].chunks(RUN) {
            // The samples that show are moved to the front.
            let mut shown = 0;
            match &solid.geometry {
                Geometry::Capsule(capsule) => {
                    let rays = CapsuleRays::new(simd, capsule, &rays);
                    for (&place, sample) in places.iter().zip(&mut *samples) {
                        let slope = view.slopes(simd, i32::from(place) & -(LANES as i32));
                        let (station, in_cone) = match capsule.length > 0.0 {
                            true => rays.station(usize::from(place) % LANES, slope),
                            false => (splat(simd, 0.0), splat(simd, 0.0)),
                        };
                        (sample.slope, sample.station, sample.in_cone) =
                            (slope.to_array(), station.to_array(), in_cone.to_array());
                    }
                    for (index, &place) in places.iter().enumerate() {
                        let (lane, Sample { slope, station, in_cone, .. }) =
                            (usize::from(place) % LANES, &samples[index % RUN]);
                        let slope = load(simd, slope);
                        let hit = rays.meet(lane, slope, (load(simd, station), load(simd, in_cone)));
                        shown +=
                            samples[shown % RUN].keep(place, slope, &hit, &outline, [near[lane], far[lane]]);
                    }
                }
                Geometry::Convex(shape) => {
                    let bevel = at_least(shape.bevel, 1.2 / scale);
                    for &place in places {
                        let (lane, slope) = (
                            usize::from(place) % LANES,
                            view.slopes(simd, i32::from(place) & -(LANES as i32)),
                        );
                        let hit = convex::meet(shape, &rays, lane, slope, bevel);
                        shown +=
                            samples[shown % RUN].keep(place, slope, &hit, &outline, [near[lane], far[lane]]);
                    }
                }
            }
            let behind = if solid.material.substance == Substance::Halo { HALO_BEHIND } else { 0.0 };
            for sample in &samples[..shown] {
                let (place, alpha) = (usize::from(sample.place), load(simd, &sample.alpha));
                let (slope, depth) = (load(simd, &sample.slope), load(simd, &sample.depth));
                let normal = unrolled!(i in 0 1 2 => load(simd, &sample.normal[i]));
                let ray = rays.unit_rays(place % LANES, slope);
                let (colour, alpha) = if solid.material.substance == Substance::Plain {
                    (solid.material.shade(ShadingAngles::new(normal, ray)), alpha)
                } else {
                    let point = rays.points(place % LANES, slope, depth);
                    substance::shade(
                        solid,
                        Patch { point, normal, ray, scale, phase: batch.solids.phase },
                        alpha,
                    )
                };
                hidden_from[place] = fragments[place].add(colour, alpha, depth + behind, scale).reduce_max();
                self.touched[place / LANES].0 |= 1 << (place % LANES);
            }
        }
    }
}

impl Sample {
    /// Takes down a hit that counts between two depths. Returns 1 if any of it shows, and else 0.
    #[inline(always)]
    fn keep<S: Isa>(
        &mut self,
        place: u16,
        slope: Floats<S>,
        hit: &PartHit<S>,
        outline: &Outline,
        [near, far]: [f32; 2],
    ) -> usize {
        let in_cell = hit.depth.simd_gt(near) & hit.depth.simd_lt(far);
        let alpha = outline.coverage(hit, slope).only(in_cell);
        // A miss may lie anywhere, and must not overflow what is weighted by its zero.
        (self.place, self.slope, self.alpha) = (place, slope.to_array(), alpha.to_array());
        self.depth = hit.depth.only(alpha.simd_gt(0.0)).to_array();
        self.normal = unrolled!(i in 0 1 2 => hit.normal[i].to_array());
        usize::from(alpha.simd_gt(0.0).any_true())
    }
}

/// What turns a hit into the share of its pixel that the part covers.
struct Outline {
    focal: f32,
    eye: f32,
    /// Pixels for a unit, at the part.
    scale: f32,
    /// A part thinner than a pixel covers only so much of one.
    fullest: f32,
}

impl Outline {
    #[inline(always)]
    fn coverage<S: Isa>(&self, hit: &PartHit<S>, slope: Floats<S>) -> Floats<S> {
        let inside = (hit.inside * self.focal).mul_add(hit.depth.approximate_recip(), 0.5);
        let above_floor = slope.mul_add(hit.depth, self.eye).mul_add(self.scale, 1.0);
        inside.at_most(above_floor).saturate() * self.fullest
    }
}

/// One column of a picture of some parts, whose axis stands at `axis` as the eye looks straight ahead.
/// Each texel gets colour times opacity, and opacity. Nothing shows beyond `far`.
pub fn photograph(
    solids: &[Solid],
    axis: Vec2,
    far: f32,
    scale: f32,
    slope_of_row: impl Fn(usize) -> f32,
    texels: &mut [Vec4],
) {
    let simd = Fallback::new();
    let mut fragments = vec![Fragments::default(); texels.len().div_ceil(LANES)];
    for solid in solids {
        let rays =
            ColumnRays::new(solid.from, &upright_at(axis), splat(simd, 0.0), splat(simd, axis.y), EYE_HEIGHT);
        let outline = Outline {
            focal: scale * axis.y,
            eye: EYE_HEIGHT,
            scale,
            fullest: at_most(solid.girth * scale, 1.0),
        };
        for (block, fragments) in fragments.iter_mut().enumerate() {
            let slope = Floats::from_fn(simd, |row| slope_of_row(block * LANES + row));
            let hit = rays.meet(solid, 0, slope);
            let alpha = outline.coverage(&hit, slope).only(hit.depth.simd_lt(far));
            if alpha.simd_gt(0.0).any_true() {
                let colour = solid.material.shade(ShadingAngles::new(hit.normal, rays.unit_rays(0, slope)));
                fragments.add(colour, alpha, hit.depth, scale);
            }
        }
    }
    for (row, texel) in texels.iter_mut().enumerate() {
        let (Fragments { colour, coverage, .. }, row) = (&fragments[row / LANES], row % LANES);
        *texel = Vec4::new(colour[0][row], colour[1][row], colour[2][row], coverage[row]);
    }
}
