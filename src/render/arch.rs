//! The outline of the arch that spans every side: a flat panel, solid above its edge.

use std::f32::consts::PI;

use serde::Deserialize;

use super::simd::index_within;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ArchShape {
    Round,
    /// Two arcs that meet in a point.
    Pointed,
    /// A pointed arch edged with small lobes.
    Multifoil,
    /// Straight facets.
    Faceted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArchOutline {
    pub shape: ArchShape,
    /// The heights at which the curve starts and peaks.
    pub spring: f32,
    pub crown: f32,
}

impl ArchOutline {
    /// Half the width of the opening; the rest of the side rests on the capitals.
    pub const HALF_SPAN: f32 = 0.455;

    /// The height of the edge before any lobes are cut, at a distance from the middle.
    pub fn smooth_edge(&self, across: f32) -> f32 {
        let x = (across.abs() / Self::HALF_SPAN).min(1.0);
        let rise = match self.shape {
            ArchShape::Round => (1.0 - x * x).sqrt(),
            ArchShape::Pointed | ArchShape::Multifoil => {
                ((1.45f32.powi(2) - (x + 0.45).powi(2)).max(0.0) / 1.9).sqrt()
            }
            ArchShape::Faceted => (1.0 - 0.55 * x).min(1.32 - 1.1 * x).min(3.6 * (1.0 - x)),
        };
        self.spring + (self.crown - self.spring) * rise
    }

    /// The height of the edge at a distance from the middle of the side.
    pub fn edge(&self, across: f32) -> f32 {
        let smooth = self.smooth_edge(across);
        if self.shape != ArchShape::Multifoil {
            return smooth;
        }
        // Lobes of equal angle about the middle of the springing line, one of them at the crown.
        let angle = across.abs().atan2(smooth - self.spring);
        let lobe = (angle * 11.0 / PI + 0.5).fract() * 2.0 - 1.0;
        let cusp = 1.0 - (1.0 - lobe * lobe).sqrt();
        (smooth - 0.045 * cusp / angle.cos().max(0.45)).max(self.spring)
    }
}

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
