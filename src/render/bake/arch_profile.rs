//! The arch's edge as tables, for eight columns at a time.

use glam::Vec2;

use theme::ArchOutline;

use crate::simd::*;

/// Entries from the middle of a side to its end. Cusps need them this fine.
const STEPS: usize = 2048;

pub struct ArchProfile {
    pub crown: f32,
    heights: Vec<f32>,
    /// The distance from the middle and the height of each cusp, from the middle outward.
    pub cusps: Vec<Vec2>,
}

impl ArchProfile {
    pub fn new(outline: ArchOutline) -> ArchProfile {
        ArchProfile {
            crown: outline.crown,
            heights: (0..STEPS).map(|step| outline.edge((step as f32 + 0.5) / (2 * STEPS) as f32)).collect(),
            cusps: outline
                .cusps()
                .into_iter()
                .map(|across| Vec2::new(across, outline.edge(across)))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn height<S: Isa>(&self, across: Floats<S>) -> Floats<S> {
        let step = (across.abs() * (2 * STEPS) as f32).index_within(STEPS as f32);
        load(across.simd, &gather(&self.heights, step))
    }

    /// The outermost cusp within a distance of the middle, or the first if there is none.
    #[inline(always)]
    pub fn cusp_within<S: Isa>(&self, distance: Floats<S>) -> [Floats<S>; 2] {
        let mut found = unrolled!(i in 0 1 => splat(distance.simd, self.cusps[0][i]));
        for cusp in &self.cusps[1..] {
            let is_within = distance.simd_gt(cusp.x);
            found = unrolled!(i in 0 1 => is_within.select(splat(distance.simd, cusp[i]), found[i]));
        }
        found
    }
}
