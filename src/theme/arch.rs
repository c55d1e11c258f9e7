//! The outline of the arch that spans every side: a flat panel, solid above its edge.

use std::f32::consts::PI;

use serde::Deserialize;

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
