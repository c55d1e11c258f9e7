//! Models made ready for drawing. Rays are carried into a model's own frame, so it is prepared once a
//! frame however many mirrors show it, and a mirrored frame mirrors it.

use std::ops::Range;

use glam::Vec3A;

use model::Part;

use super::hull::{Bounds, Hull};
use super::material::LitMaterial;
use super::part::Solid;
use crate::lighting::Lighting;
use crate::simd::LANES;

/// The plasma's pattern comes round this often a second.
pub const PLASMA_RATE: f64 = 0.09;

/// A glowing part is noticed as much as one this many times as large.
const PROMINENCE_OF_LIGHT: f32 = 2.5;

/// Eight parts as discs in plan at each end, with which most are ruled out at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct PartBounds {
    /// By end, then by part.
    pub x: [[f32; LANES]; 2],
    pub y: [[f32; LANES]; 2],
    pub z: [[f32; LANES]; 2],
    pub reach: [[f32; LANES]; 2],
    /// How far the larger ball stands above and below its centre.
    pub bulge: [f32; LANES],
    /// The side of a square that is as easily noticed. It never grows from one part to the next.
    pub prominence: [f32; LANES],
    /// The lowest and the highest that it reaches.
    pub heights: [[f32; LANES]; 2],
}

/// One model among [`Solids`].
#[derive(Clone, Debug, Default)]
pub struct PreparedModel {
    /// A range of [`Solids::outlines`].
    pub groups: Range<usize>,
    pub bounds: Bounds,
}

/// The parts of any number of models.
#[derive(Debug, Default)]
pub struct Solids {
    /// Eight for each of `outlines`.
    pub parts: Vec<Solid>,
    pub outlines: Vec<PartBounds>,
    /// From 0 to 1 and round again, for what flows over a surface.
    pub phase: f32,
    /// The prominence and the place of each part of the model in hand.
    order: Vec<(f32, usize)>,
}

impl Solids {
    pub fn with_capacity(parts: usize) -> Solids {
        Solids {
            parts: Vec::with_capacity(parts),
            order: Vec::with_capacity(parts / LANES),
            outlines: Vec::with_capacity(parts / LANES),
            phase: 0.0,
        }
    }

    pub fn clear(&mut self, time: f64) {
        self.parts.clear();
        self.outlines.clear();
        self.phase = (time * PLASMA_RATE).rem_euclid(1.0) as f32;
    }

    /// Adds a model that stands in `light` times the hall's own light. Its most prominent parts come first,
    /// so that a small image can stop early.
    pub fn add(&mut self, parts: &[Part], lighting: &Lighting, light: Vec3A) -> PreparedModel {
        let first = self.outlines.len();
        self.order.clear();
        for run in parts.chunk_by(|a, b| a.material == b.material && a.material.glow > 1.0) {
            // Glowing parts that follow each other, as the strokes of a sign do, come and go as one.
            let boost = if run[0].material.glow > 1.0 { PROMINENCE_OF_LIGHT } else { 1.0 };
            let prominence = run.iter().map(Part::area).sum::<f32>().sqrt() * boost;
            self.order.extend((self.order.len()..).take(run.len()).map(|index| (prominence, index)));
        }
        self.order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut bounds = Bounds::EMPTY;
        for group in self.order.chunks(LANES) {
            // Spare lanes get a reach that no ray is within.
            let mut outlines = PartBounds { reach: [[-1e9; LANES]; 2], ..PartBounds::default() };
            for (lane, &(prominence, index)) in group.iter().enumerate() {
                let part = &parts[index];
                let hull = Hull::of(&parts[index]);
                bounds.take_in(&hull);
                outlines.prominence[lane] = prominence;
                outlines.bulge[lane] = hull.bulge;
                for (end, centre) in hull.ends.into_iter().enumerate() {
                    [outlines.x[end][lane], outlines.y[end][lane], outlines.z[end][lane]] = centre.to_array();
                    outlines.reach[end][lane] = hull.reach[end];
                    outlines.heights[end][lane] = hull.heights[end];
                }
                self.parts.push(Solid::new(part, LitMaterial::new(&part.material, lighting, light)));
            }
            self.outlines.push(outlines);
            let last = self.parts[self.parts.len() - 1];
            self.parts.resize(self.outlines.len() * LANES, last);
        }
        PreparedModel { groups: first..self.outlines.len(), bounds }
    }
}
