//! The pillars and arches, as far as they hide things.

use super::Profile;
use crate::render::simd::*;
use crate::theme::Theme;

/// Entries from the middle of a side to its end.
const STEPS: usize = 512;
/// Points of the outline that are tried for each entry.
const SAMPLES: usize = 8;

pub struct Occluders {
    pub shaft_radius: f32,
    /// The radius of the widest moulding, or of the shaft.
    pub pillar_radius: f32,
    /// How far an arch stands out on each side of its line.
    pub arch_depth: f32,
    pub profile: Profile,
    spring: f32,
    /// `peak - bend × across²` stays under the arch's edge, wherever it is above the springing.
    peak: f32,
    bend: f32,
    /// The edge's highest point from each step on.
    highest: [f32; STEPS + 1],
}

impl Occluders {
    pub fn new(theme: &Theme) -> Occluders {
        let outline = theme.arch_outline();
        let edges: Vec<f32> = (0..=(STEPS + 1) * SAMPLES)
            .map(|sample| outline.edge(sample as f32 / (2 * STEPS * SAMPLES) as f32))
            .collect();
        let bend = |peak: f32| {
            let needed = |(sample, edge): (usize, &f32)| {
                (peak - edge) / (sample as f32 / (2 * STEPS * SAMPLES) as f32).powi(2)
            };
            edges.iter().enumerate().skip(1).map(needed).fold(0.0, f32::max)
        };
        // Of the parabolas that fit, the one with the most area above the springing hides most.
        let area = |peak: &f32| (peak - outline.spring).powi(3) / bend(*peak);
        let peaks =
            (1..=16u8).map(|step| outline.spring + (edges[0] - outline.spring) * f32::from(step) / 16.0);
        let peak = peaks.max_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or(outline.spring);
        Occluders {
            shaft_radius: theme.shaft_radius(),
            pillar_radius: theme.pillar_radius(),
            arch_depth: theme.arch_depth(),
            profile: Profile::new(outline),
            spring: outline.spring,
            peak,
            bend: bend(peak),
            highest: std::array::from_fn(|step| {
                edges[step * SAMPLES..].iter().copied().fold(f32::MIN, f32::max)
            }),
        }
    }

    /// The arch's edge stays above this within a distance of the middle of its side.
    #[inline(always)]
    pub fn lowest_edge<S: Isa>(&self, within: Floats<S>) -> Floats<S> {
        (within * within).mul_add(-self.bend, self.peak).at_least(self.spring)
    }

    /// And it stays below this beyond such a distance.
    #[inline(always)]
    pub fn highest_edge<S: Isa>(&self, beyond: Floats<S>) -> Floats<S> {
        load(beyond.simd, &gather(&self.highest, (beyond * (2 * STEPS) as f32).index_within(STEPS as f32)))
    }
}
