//! The pillar's shaft.
//!
//! A pillar is round and the hall is alike in all directions, so one picture serves every side.

use std::f32::consts::PI;

use glam::Vec2;

use super::shapes::*;
use super::{Artwork, Extent, Form, Lighting};
use crate::theme::{CEILING_HEIGHT, Pattern, Theme};

pub fn shaft<'a>(theme: &'a Theme, lighting: &'a Lighting) -> Artwork<'a> {
    let radius = theme.shaft_radius();
    let spring = theme.arch.spring.0;
    let [body, ornament] = theme.pillar.colours.map(|colour| colour.0);
    let extent = Extent { width: radius, bottom: 0.0, top: CEILING_HEIGHT, form: Form::Round };
    Artwork::new(extent, [lighting.density() * 2.0, lighting.density() * 0.75], move |across, height| {
        let angle = (across / radius).asin();
        let round = angle * radius;
        let (colour, shine, glow) = match theme.pillar.pattern {
            Pattern::Moorish => {
                let from_band = (height - 0.62).abs();
                let lattice = repeat(round + height * 0.6, 0.02).min(repeat(round - height * 0.6, 0.02));
                let gilded =
                    line(from_band - 0.062, 0.006).max(inside(from_band - 0.056) * line(lattice, 0.0018));
                let stone = body
                    * marble(Vec2::new(round * 3.0, height * 0.9))
                    * (1.0 - 0.85 * inside(from_band - 0.072));
                (stone.lerp(ornament * 1.4, gilded), 0.3 + 0.7 * gilded, 0.0)
            }
            Pattern::Neon => {
                let ring = repeat(height - 0.64, 0.03).max((height - 0.64).abs() - 0.03);
                (
                    body.lerp(ornament * 0.3, line(ring, 0.004)),
                    1.0,
                    0.3 * line(ring, 0.004) + 0.012 * falloff(ring, 0.03),
                )
            }
            Pattern::Crystal => {
                let flute = repeat(angle, PI / 7.0) / (PI / 14.0);
                let caustic = clouds(Vec2::new(angle * 5.0, height * 2.5));
                (
                    ornament.lerp(body, smooth_step(0.25, 0.7, caustic)) * (0.6 + 0.9 * flute * flute),
                    0.8,
                    0.05 * falloff(flute - 1.0, 0.15) * caustic,
                )
            }
        };
        // Upright streaks: the lamps, drawn out by the shaft's curve.
        let streaks =
            1.6 * falloff(angle - 0.52, 0.1) + 0.5 * falloff(angle, 0.12) + 0.7 * falloff(angle - 1.15, 0.12);
        let under_arch = falloff(height - spring + 0.1, 0.35);
        let general = lighting.below.lerp(lighting.above, 0.35 + 0.1 * height) * (0.12 + 0.5 * angle.cos());
        let light =
            general + lighting.strip * (0.09 * under_arch + 0.06 * falloff(height - 0.1, 0.25)) * angle.cos();
        let highlight = (colour * shine + 0.05) * lighting.above * streaks * (0.3 + 0.8 * under_arch);
        let between_arches = 1.0 - 0.6 * smooth_step(spring, spring + 0.35, height);
        ((colour * light + highlight) * between_arches + ornament * lighting.strip * glow, 1.0)
    })
}
