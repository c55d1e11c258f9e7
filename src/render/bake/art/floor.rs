//! The floor: its inlay, the pools under the lamps, the strips along the sides and the pillars' shadows.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::Lighting;
use super::shapes::*;
use crate::theme::{Pattern, Theme};

/// The light and the gloss at a point with these barycentric weights, largest first.
pub fn at(theme: &Theme, lighting: &Lighting, weights: [f32; 3]) -> (Vec3, f32) {
    let colours = theme.floor.colours.map(|colour| colour.0);
    let spot = Spot::new(weights);
    let (colour, glow) = match theme.floor.pattern {
        Pattern::Moorish => moorish(&spot, colours, lighting),
        Pattern::Neon => neon(&spot, colours, lighting),
        Pattern::Crystal => crystal(&spot, colours, lighting),
    };
    let to_pillar = spot.from_corner.length();
    let shadow = 1.0 - 0.8 * falloff((to_pillar - 0.06).max(0.0), 0.035) - 0.15 * falloff(to_pillar, 0.25);
    let light = lighting.above * (0.8 - 0.45 * lighting.power)
        + lighting.lamp * 0.15 * falloff(spot.from_centre.length(), 0.22);
    (colour * light * shadow + glow * lighting.power, shadow.min(1.0))
}

/// Twelve-pointed stars round the pillars, in stone and brass.
fn moorish(spot: &Spot, [ground, dark, accent, metal]: [Vec3; 4], lighting: &Lighting) -> (Vec3, Vec3) {
    let turned = Vec2::from_angle(PI / 12.0).rotate(spot.from_corner);
    let outer = star(turned, 12, 0.385, PI / 4.0);
    let middle = star(spot.from_corner, 12, 0.3, PI / 6.0);
    let inner = star(turned, 12, 0.185, PI / 4.5);
    let rosette = star(spot.from_centre, 6, 0.13, PI / 6.0);
    let heart = spot.from_centre.length() - 0.036;
    let mut colour = ground;
    for (distance, stone) in
        [(outer, dark), (middle, ground), (inner, accent), (rosette, accent), (heart, dark)]
    {
        colour = colour.lerp(stone, inside(distance)) * (1.0 - 0.55 * line(distance, 0.0065));
    }
    colour *= marble(spot.from_corner);
    let joints = [outer, middle, inner, rosette, heart]
        .into_iter()
        .fold(f32::MAX, |least, distance| least.min(distance.abs()));
    colour = colour.lerp(metal * 1.3, line(joints, 0.0035));
    colour = colour.lerp(dark * 0.3, inside(spot.to_side() - 0.019));
    let lit = smooth_step(0.085, 0.11, spot.from_corner.x);
    let strip = spot.to_side() - 0.0095;
    (
        colour,
        lighting.strip * lit * (0.3 * line(strip, 0.003) + 0.07 * falloff(strip, 0.035) * (colour + 0.05)),
    )
}

/// Black glass with lines of light.
fn neon(spot: &Spot, [ground, tile, first, second]: [Vec3; 4], lighting: &Lighting) -> (Vec3, Vec3) {
    let to_side = spot.to_side();
    let colour =
        ground.lerp(tile, inside(0.1 - to_side) - inside(0.16 - to_side) + inside(0.22 - to_side)) * 2.0;
    let ring = spot.from_corner.length() - 0.115;
    let strip = to_side - 0.013;
    let tube = |distance: f32| 0.2 * line(distance, 0.003) + 0.012 * falloff(distance, 0.03);
    let glow = first * tube(strip) * smooth_step(0.02, 0.04, ring)
        + second * (tube(ring) + 0.25 * tube(to_side - 0.22));
    (colour, glow * lighting.strip)
}

/// White marble with a compass rose round each pillar.
fn crystal(spot: &Spot, [ground, blue, dark, silver]: [Vec3; 4], lighting: &Lighting) -> (Vec3, Vec3) {
    let turned = Vec2::from_angle(PI / 6.0).rotate(spot.from_corner);
    let (long, short) = (star(turned, 6, 0.5, PI / 17.0), star(spot.from_corner, 6, 0.33, PI / 10.0));
    let ring = spot.from_corner.length() - 0.27;
    let mut colour = ground.lerp(blue, line(ring, 0.022)).lerp(blue, inside(short)).lerp(dark, inside(long));
    colour *= marble(spot.from_corner * 0.8);
    colour = colour.lerp(silver, line(long, 0.0025).max(line(short, 0.002) * inside(-long)));
    colour = colour.lerp(dark, inside(spot.to_side() - 0.012));
    (
        colour,
        lighting.strip
            * 0.3
            * line(spot.to_side() - 0.006, 0.002)
            * smooth_step(0.08, 0.1, spot.from_corner.x),
    )
}
