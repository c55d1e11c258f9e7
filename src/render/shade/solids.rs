//! Paints the parts that a packet meets in one cell, ordered against each other by depth.
//!
//! Parts go nearest first, and blocks that are already hidden are never shaded, so a crowd of images
//! costs little more than its front row. They are composited apart, and laid down together.

use glam::Vec3A;

use super::columns::{Columns, displaced_fog, lay_under};
use super::cull::{Candidate, Frustum};
use super::part::PartPainter;
use crate::simd::*;
use crate::solid::{Environment, Fragments, HIDDEN, OPEN, Solids};

/// Room for the parts that a packet meets in a crowded cell, so that play allocates nothing.
const USUAL_CANDIDATES: usize = 512;

/// Working memory.
#[derive(Default)]
pub struct SolidScratch {
    pub candidates: Vec<Candidate>,
    order: Vec<Queued>,
    painter: PartPainter,
}

#[derive(Clone, Copy)]
struct Queued {
    depth: f32,
    candidate: u32,
}

/// How some solids reach the eye.
pub struct SolidBatch<'a, S: Isa> {
    pub solids: &'a Solids,
    pub hall: &'a Environment,
    pub frustum: Frustum<'a, S>,
    pub gain: Vec3A,
    /// The fog's colour times the share of it that the solids displace.
    pub fog: Vec3A,
    /// Less than 1 in the columns where an exhibit is a ghost.
    pub opacity: PerColumn,
}

impl SolidScratch {
    pub fn make_room(&mut self, blocks: usize) {
        self.painter.make_room(blocks);
        self.candidates.clear();
        self.candidates.reserve(USUAL_CANDIDATES);
        self.order.clear();
        self.order.reserve(USUAL_CANDIDATES);
    }

    /// Paints the candidates, and forgets them.
    #[inline(always)]
    pub fn paint<S: Isa>(&mut self, batch: &SolidBatch<S>, columns: &mut Columns) {
        let simd = batch.frustum.top.simd;
        let mut first = Ints::splat(simd, i32::MAX);
        let mut end = Ints::splat(simd, 0);
        self.order.clear();
        for (index, Candidate { blocks, near, .. }) in self.candidates.iter().enumerate() {
            let [its_first, its_end] = blocks.as_vectors(simd);
            first = first.min(its_first);
            end = end.max(its_end);
            let depth = at_most(near[blocks.lanes.lowest()], near[blocks.lanes.highest()]);
            self.order.push(Queued { depth, candidate: index as u32 });
        }
        self.order.sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth));
        let blocks = first.reduce_min() as usize..end.reduce_max() as usize;
        for (block, hidden_from) in blocks.clone().zip(&mut self.painter.hidden_from[blocks.clone()]) {
            let is_open = columns.uncovered(simd, block).mask(simd);
            is_open.select(splat(simd, OPEN), splat(simd, HIDDEN)).store_array(hidden_from);
        }
        for queued in &self.order {
            self.painter.paint(
                &batch.frustum,
                batch.solids,
                batch.hall,
                &self.candidates[queued.candidate as usize],
            );
        }
        self.candidates.clear();

        let fog = Pixels::splat(simd, displaced_fog(batch.fog));
        for block in blocks {
            let tile = &mut columns.tiles()[block];
            for lane in std::mem::take(&mut self.painter.touched[block]) {
                let Fragments { colour, coverage, .. } = &self.painter.fragments[block][lane];
                let gain = batch.gain * batch.opacity[lane];
                let [red, green, blue] = unrolled!(c in 0 1 2 => load(simd, &colour[c]) * gain[c]);
                let alpha = load(simd, coverage) * batch.opacity[lane];
                lay_under([red, green, blue, alpha], fog, &mut tile[lane]);
            }
        }
    }
}
