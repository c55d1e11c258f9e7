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
/// Parts that glow this much are there to be read: a sign's strokes, a key's bow, a crystal's rays.
const SIGNAL_GLOW: f32 = 0.5;
/// The reach of a spare lane, which no ray is within.
const NO_REACH: f32 = -1e9;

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
    pub bottom: [f32; LANES],
    pub top: [f32; LANES],
}

/// One model among [`Solids`].
#[derive(Clone, Debug, Default)]
pub struct PreparedModel {
    /// A range of [`Solids::hulls`].
    pub groups: Range<usize>,
    pub bounds: Bounds,
}

/// The parts of any number of models.
#[derive(Debug, Default)]
pub struct Solids {
    /// Eight for each of `hulls`.
    pub parts: Vec<Solid>,
    pub hulls: Vec<PartBounds>,
    /// From 0 to 1 and round again, for what flows over a surface.
    pub phase: f32,
    /// The parts of the model in hand, most prominent first.
    order: Vec<Ranked>,
}

#[derive(Clone, Copy, Debug)]
struct Ranked {
    prominence: f32,
    /// Its place in the model.
    index: usize,
}

impl Solids {
    pub fn with_capacity(parts: usize) -> Solids {
        Solids {
            parts: Vec::with_capacity(parts),
            order: Vec::with_capacity(parts / LANES),
            hulls: Vec::with_capacity(parts / LANES),
            phase: 0.0,
        }
    }

    pub fn clear(&mut self, time: f64) {
        self.parts.clear();
        self.hulls.clear();
        self.phase = (time * PLASMA_RATE).rem_euclid(1.0) as f32;
    }

    /// Adds a model that stands in `light` times the hall's own light. Its most prominent parts come first,
    /// so that a small image can stop early.
    pub fn add(&mut self, parts: &[Part], lighting: &Lighting, light: Vec3A) -> PreparedModel {
        let first = self.hulls.len();
        self.rank(parts);
        let mut bounds = Bounds::EMPTY;
        for group in self.order.chunks(LANES) {
            let mut hulls = PartBounds { reach: [[NO_REACH; LANES]; 2], ..PartBounds::default() };
            for (lane, &Ranked { prominence, index }) in group.iter().enumerate() {
                let part = &parts[index];
                let hull = Hull::of(part);
                bounds.take_in(&hull);
                hulls.prominence[lane] = prominence;
                hulls.bulge[lane] = hull.bulge;
                hulls.bottom[lane] = hull.bottom;
                hulls.top[lane] = hull.top;
                for (end, centre) in hull.ends.into_iter().enumerate() {
                    [hulls.x[end][lane], hulls.y[end][lane], hulls.z[end][lane]] = centre.to_array();
                    hulls.reach[end][lane] = hull.reach[end];
                }
                self.parts.push(Solid::new(part, LitMaterial::new(&part.material, lighting, light)));
            }
            self.hulls.push(hulls);
            let last = self.parts[self.parts.len() - 1];
            self.parts.resize(self.hulls.len() * LANES, last);
        }
        PreparedModel { groups: first..self.hulls.len(), bounds }
    }

    fn rank(&mut self, parts: &[Part]) {
        self.order.clear();
        // A run of them comes and goes as one, or from afar it would lose its outline.
        for run in parts.chunk_by(|a, b| a.material == b.material && a.material.glow >= SIGNAL_GLOW) {
            let boost = if run[0].material.glow > 1.0 { PROMINENCE_OF_LIGHT } else { 1.0 };
            let prominence = run.iter().map(Part::area).sum::<f32>().sqrt() * boost;
            let first = self.order.len();
            self.order.extend((first..first + run.len()).map(|index| Ranked { prominence, index }));
        }
        self.order.sort_unstable_by(|a, b| b.prominence.total_cmp(&a.prominence).then(a.index.cmp(&b.index)));
    }
}
