//! The outline of the arch that spans every side: a flat panel, solid above its edge.

use super::simd::index_within;
use crate::theme::ArchOutline;

const STEPS: usize = 512;

/// Bounds on the edge within a pixel, with which the walk rules out hidden arches.
pub struct ArchEnvelope {
    /// The lowest edge from the middle out to each step, and the highest from it on.
    lowest: [f32; STEPS + 1],
    highest: [f32; STEPS + 1],
}

impl ArchEnvelope {
    pub fn new(outline: &ArchOutline) -> ArchEnvelope {
        const FINER: usize = 8;
        let edges: Vec<f32> = (0..=(STEPS + 1) * FINER)
            .map(|step| outline.edge(step as f32 / (2 * STEPS * FINER) as f32))
            .collect();
        ArchEnvelope {
            lowest: std::array::from_fn(|step| {
                edges[..=(step + 1) * FINER].iter().copied().fold(f32::MAX, f32::min)
            }),
            highest: std::array::from_fn(|step| {
                edges[step * FINER..].iter().copied().fold(f32::MIN, f32::max)
            }),
        }
    }

    /// The lowest and highest that the edge can be under a pixel.
    #[inline(always)]
    pub fn edge_between(&self, across: f32, footprint: f32) -> [f32; 2] {
        let step = |across: f32| index_within(across * (2 * STEPS) as f32, STEPS as f32).min(STEPS);
        [self.lowest[step(across.abs() + 0.6 * footprint)], self.highest[step(across.abs() - footprint)]]
    }
}
