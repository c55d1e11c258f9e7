//! The ceiling: a lamp in the middle of each cell, and the ornament that it lights.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::Lighting;
use super::shapes::*;
use crate::theme::{Pattern, Theme};

/// The light and the gloss at a point with these barycentric weights, largest first.
pub fn at(theme: &Theme, lighting: &Lighting, weights: [f32; 3]) -> (Vec3, f32) {
    let [ground, ornament] = theme.ceiling.colours.map(|colour| colour.0);
    let spot = Spot::new(weights);
    let (to_lamp, to_side) = (spot.from_centre.length(), spot.to_side());
    let (drawn, lamp) = match theme.ceiling.pattern {
        Pattern::Moorish => {
            let turned = Vec2::from_angle(PI / 12.0).rotate(spot.from_centre);
            let stars = line(star(spot.from_centre, 12, 0.21, PI / 6.0), 0.004)
                .max(line(star(turned, 12, 0.15, PI / 4.0), 0.003));
            let border = line(to_side - 0.035, 0.008) * bead((to_side - 0.035) / 0.008);
            (
                stars.max(border).max(inside(to_lamp - 0.088)),
                inside(star(spot.from_centre, 12, 0.075, PI / 4.0)),
            )
        }
        Pattern::Neon => (line(repeat(to_side, 0.06), 0.004), line(to_lamp - 0.07, 0.009)),
        Pattern::Crystal => {
            let spokes = repeat(spot.from_centre.to_angle(), PI / 6.0) * to_lamp;
            let ribs = line(spokes.min(repeat(to_lamp, 0.11)), 0.005).max(inside(to_side - 0.04));
            (ribs, inside(to_lamp - 0.07))
        }
    };
    let corner_shadow = 1.0 - 0.6 * falloff(to_side, 0.05);
    let light = lighting.above * 0.35 + lighting.lamp * 0.4 * falloff(to_lamp, 0.13);
    let colour = ground.lerp(ornament, drawn.min(1.0)) * light * corner_shadow;
    (colour.lerp(lighting.lamp + colour, lamp), 0.0)
}
