//! The outline of the arch that spans every side: a slab, solid above its edge.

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
    /// The angle that one lobe of a multifoil arch takes.
    pub const LOBE: f32 = PI / 11.0;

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

    /// The distance from the middle at which the smooth edge has come down to a height.
    pub fn half_width_at(&self, height: f32) -> f32 {
        first_where(|across| self.smooth_edge(across) <= height)
    }

    /// How many lobes lie between the crown and a place. They take equal angles of the smooth edge.
    fn lobes_to(&self, across: f32) -> f32 {
        across.abs().atan2(self.smooth_edge(across) - self.spring) / Self::LOBE
    }

    /// The distances from the middle, least first, at which the edge points into the opening. Between two
    /// it is concave, so a straight line that clears them and its own ends clears the arch.
    pub fn cusps(&self) -> Vec<f32> {
        let between_lobes = (0..if self.shape == ArchShape::Multifoil { 5u8 } else { 0 })
            .map(|lobe| first_where(|across| self.lobes_to(across) >= f32::from(lobe) + 0.5));
        between_lobes.chain([first_where(|across| self.edge(across) <= self.spring)]).collect()
    }

    /// The height of the edge at a distance from the middle of the side.
    pub fn edge(&self, across: f32) -> f32 {
        let smooth = self.smooth_edge(across);
        if self.shape != ArchShape::Multifoil {
            return smooth;
        }
        let lobes = self.lobes_to(across);
        let angle = lobes * Self::LOBE;
        let lobe = (lobes + 0.5).fract() * 2.0 - 1.0;
        let cusp = 1.0 - (1.0 - lobe * lobe).sqrt();
        (smooth - 0.045 * cusp / angle.cos().max(0.45)).max(self.spring)
    }
}

/// The least distance within the half span from which on a condition holds.
fn first_where(holds: impl Fn(f32) -> bool) -> f32 {
    let halve = |(low, high): (f32, f32), _| match low.midpoint(high) {
        middle if holds(middle) => (low, middle),
        middle => (middle, high),
    };
    (0..f32::MANTISSA_DIGITS).fold((0.0, ArchOutline::HALF_SPAN), halve).1
}
