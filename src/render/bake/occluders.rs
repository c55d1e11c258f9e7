//! The pillars and arches, as far as they hide things.

use theme::Theme;

use super::arch_profile::ArchProfile;
use crate::simd::*;

/// Entries from the middle of a side to its end.
const STEPS: usize = 512;
/// Points of the outline that are tried for each entry.
const SAMPLES: usize = 8;

/// The share of its width that turbo leaves a far shaft, so that the eye can pass.
pub const SLENDEREST: f32 = 5.0 / 32.0;

pub struct Occluders {
    pub has_arches: bool,
    pub shaft_radius: f32,
    /// The radius of the widest moulding, or of the shaft.
    pub pillar_radius: f32,
    /// How far an arch stands out on each side of its line.
    pub arch_depth: f32,
    pub profile: ArchProfile,
    /// The edge's lowest point up to each step.
    lowest: [f32; STEPS + 1],
    /// The edge's highest point from each step on.
    highest: [f32; STEPS + 1],
}

impl Occluders {
    pub fn new(theme: &Theme) -> Occluders {
        let outline = theme.arch_outline();
        let edges: Vec<f32> = (0..=(STEPS + 1) * SAMPLES)
            .map(|sample| outline.edge(sample as f32 / (2 * STEPS * SAMPLES) as f32))
            .collect();
        Occluders {
            has_arches: theme.has_arches(),
            shaft_radius: theme.shaft_radius(),
            pillar_radius: theme.pillar_radius(),
            arch_depth: theme.arch_depth(),
            profile: ArchProfile::new(outline),
            lowest: std::array::from_fn(|step| {
                edges[..=(step + 1) * SAMPLES].iter().copied().fold(f32::MAX, f32::min)
            }),
            highest: std::array::from_fn(|step| {
                edges[step * SAMPLES..].iter().copied().fold(f32::MIN, f32::max)
            }),
        }
    }

    /// The arch's edge stays above this within a distance of the middle of its side.
    #[inline(always)]
    pub fn lowest_edge<S: Isa>(&self, within: Floats<S>) -> Floats<S> {
        look_up(&self.lowest, within)
    }

    /// And it stays below this beyond such a distance.
    #[inline(always)]
    pub fn highest_edge<S: Isa>(&self, beyond: Floats<S>) -> Floats<S> {
        look_up(&self.highest, beyond)
    }
}

#[inline(always)]
fn look_up<S: Isa>(table: &[f32; STEPS + 1], across: Floats<S>) -> Floats<S> {
    load(across.simd, &gather(table, (across * (2 * STEPS) as f32).index_within(STEPS as f32)))
}
