//! The pillar's shaft.
//!
//! A pillar is round and the hall is alike in all directions, so one picture serves every side.

use std::f32::consts::PI;

use glam::Vec2;

use theme::{Pattern, Theme};

use super::finish::Finish;
use super::shapes::*;
use crate::lighting::Lighting;

pub fn finish(theme: &Theme, lighting: &Lighting, Vec2 { x: round, y: height }: Vec2) -> Finish {
    let [body, ornament] = theme.pillar.colours.map(|colour| colour.0);
    let finish = match theme.pillar.pattern {
        Pattern::Moorish => {
            let from_band = (height - 0.62).abs();
            let lattice = repeat(round + height * 0.6, 0.02).min(repeat(round - height * 0.6, 0.02));
            let veins = marble(Vec2::new(round * 3.0, height * 0.9));
            let stone = body * veins * veins * (1.0 - 0.85 * inside(from_band - 0.072));
            Finish { gloss: 0.3, ..Finish::matte(stone) }
                .under(Finish::metal(ornament), inside(from_band - 0.056) * line(lattice, 0.0018))
                .moulded(Finish::metal(ornament), from_band - 0.062, 0.006)
        }
        Pattern::Neon => {
            let ring = repeat(height - 0.64, 0.03).max((height - 0.64).abs() - 0.03);
            Finish::metal(body).glowing(ornament * (0.3 * line(ring, 0.004) + 0.01 * falloff(ring, 0.03)))
        }
        Pattern::Crystal => {
            // A twisted rod of glass, whose ridges catch the light that runs up inside it.
            let angle = round / theme.shaft_radius();
            let ridge = repeat(angle + height * 9.0, PI / 3.0).min(repeat(angle - height * 9.0, PI / 3.0))
                / (PI / 6.0);
            let caustic = clouds(Vec2::new(angle * 4.0, height * 3.0));
            let inner = 0.3 + falloff(height - 0.15, 0.25) + falloff(height - 1.1, 0.2);
            Finish::metal(ornament.lerp(body, smooth_step(0.3, 0.8, caustic)) * (1.0 - 0.6 * ridge))
                .glowing(body * 0.05 * falloff(ridge, 0.1) * caustic * inner)
        }
    };
    finish.powered_by(lighting.strip)
}
