//! The ceiling: a lamp in the middle of each cell, and the ornament round it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use theme::{Pattern, Theme};

use super::finish::Finish;
use super::shapes::*;
use crate::lighting::Lighting;

pub fn finish(theme: &Theme, lighting: &Lighting, spot: &PlanePoint) -> Finish {
    let colours = theme.ceiling.colours.map(|colour| colour.0);
    let [_, first, second, third] = theme.arch.colours.map(|colour| colour.0);
    // The arches cover the edge of the cell.
    let to_arch = spot.to_side() - theme.arch_depth();
    let finish = match theme.ceiling.pattern {
        Pattern::Moorish => moorish(spot.from_centre, to_arch, colours, [first, second]),
        Pattern::Lanterns => Finish::matte(colours[0]),
        Pattern::Neon => neon(spot, colours),
        Pattern::Crystal => crystal(spot.from_centre, to_arch, colours, [first, second, third]),
    };
    finish.powered_by(lighting.lamp)
}

/// A ring of so many niches, between two radii.
struct Tier {
    inner: f32,
    outer: f32,
    count: u32,
    paint: Vec3,
}

/// A pierced lantern in a dome of gilded niches, on a starry ground.
fn moorish(point: Vec2, to_arch: f32, [ground, gold]: [Vec3; 2], paints: [Vec3; 2]) -> Finish {
    const RIM: f32 = 0.228;
    let radius = point.length();
    let metal = Finish::metal(gold);
    // Three stars in each corner: their places and sizes.
    let in_corner = wedge(Vec2::from_angle(PI / 3.0).rotate(point), 3);
    let stars = [(0.305, 0.0, 0.04), (0.385, 0.0, 0.02), (0.255, 0.075, 0.016)]
        .map(|(x, y, size)| star(in_corner - Vec2::new(x, y), 8, size, PI / 7.0));
    let starred = inside(stars[0].min(stars[1]).min(stars[2]));
    let mut finish = Finish::matte(ground).under(metal.glowing(gold * 0.08), starred);

    // Tiers of niches, the outer first. Each is lit from the lantern, so its hood is bright.
    let tiers = [
        Tier { inner: 0.175, outer: RIM, count: 24, paint: paints[1] * 2.0 },
        Tier { inner: 0.13, outer: 0.18, count: 24, paint: paints[0] * 1.5 },
        Tier { inner: 0.082, outer: 0.136, count: 12, paint: ground * 4.0 },
    ];
    for (tier, Tier { inner, outer, count, paint }) in tiers.into_iter().enumerate() {
        let local = wedge(Vec2::from_angle(PI / 24.0 * (tier % 2) as f32).rotate(point), count);
        let half_width = inner * PI / count as f32;
        let niche = lancet(Vec2::new(local.y, inner + 0.004 - local.x), half_width);
        let depth = smooth_step(outer, inner, radius) * smooth_step(0.004, -half_width, niche);

        let painted = Finish::matte(paint.lerp(gold, depth * 0.5)).shaded(0.35 + depth);
        let ring = metal.shaded(0.45).under(painted, inside(niche)).moulded(metal, niche, 0.0028);
        finish = finish.under(ring, inside(radius - outer));
    }
    finish = finish.moulded(metal, radius - RIM - 0.006, 0.007).moulded(metal, to_arch - 0.012, 0.008);

    pierced_lantern(finish, point, gold)
}

/// Lays a lantern of three nested stars over the dome.
fn pierced_lantern(dome: Finish, point: Vec2, gold: Vec3) -> Finish {
    let radius = point.length();
    let metal = Finish::metal(gold);
    let turned = Vec2::from_angle(PI / 12.0).rotate(point);
    let lantern = star(point, 12, 0.088, PI / 4.0);
    let bars = [lantern, star(turned, 12, 0.068, PI / 6.0), star(point, 12, 0.045, PI / 6.0)];
    let pierced = bars.iter().map(|&bar| 1.0 - line(bar, 0.0022)).product::<f32>();
    let glass = gold.lerp(Vec3::ONE, falloff(radius, 0.05)) * (0.6 + 11.0 * falloff(radius, 0.036));
    dome.spilling(0.2 * falloff(radius, 0.16))
        .under(metal.shaded(0.2).glowing(glass * pierced), inside(lantern - 0.002))
}

/// An infinity mirror: a frame of lights, and its images ever smaller and fainter.
fn neon(spot: &PlanePoint, [ground, light]: [Vec3; 2]) -> Finish {
    const SHRINK: f32 = 0.8;
    const FRAME: f32 = INRADIUS - 0.06;
    let point = spot.from_centre;
    // Which image of the frame is nearest, counting inward.
    let image = ((point.x.max(1e-4) / FRAME).ln() / SHRINK.ln()).round().max(0.0);
    let scale = SHRINK.powf(image);
    let along = point.y / scale;
    let off_frame = point.x / scale - FRAME;
    let to_bulb = Vec2::new(repeat(along, FRAME * 3f32.sqrt() / 8.0), off_frame).length();
    let bulbs = inside((to_bulb - 0.008) * scale)
        + 0.1 * falloff(to_bulb, 0.014)
        + 0.1 * line(off_frame * scale, 0.001);
    let colour = Vec3::ONE.lerp(light, (image / 3.0).min(1.0));
    Finish::matte(ground)
        .glowing(colour * bulbs * 0.66f32.powf(image) + light * 0.02 * falloff(point.length(), 0.12))
        .glowing(Vec3::splat(inside(point.length() - 0.022)))
}

/// A rose window, with a roundel in each corner.
fn crystal(point: Vec2, to_arch: f32, [ground, stone]: [Vec3; 2], [deep, pale, accent]: [Vec3; 3]) -> Finish {
    const RIM: f32 = 0.232;
    let radius = point.length();
    let tracery = Finish::matte(stone * 0.35);
    let petal = wedge(point, 12);
    let between = wedge(Vec2::from_angle(PI / 12.0).rotate(point), 12);
    let in_corner = wedge(Vec2::from_angle(PI / 3.0).rotate(point), 3) - Vec2::X * 0.325;
    let trefoil = (wedge(in_corner, 3) - Vec2::X * 0.027).length() - 0.03;
    let lights = [
        (
            lancet(Vec2::new(petal.y, petal.x - 0.205), 0.036).max(0.008 - between.y).max(0.072 - radius),
            deep.lerp(pale, falloff(radius - 0.07, 0.06)),
        ),
        ((petal - Vec2::X * 0.155).length() - 0.019, accent),
        ((between - Vec2::X * 0.203).length() - 0.018, accent.lerp(pale, 0.5)),
        (trefoil, deep.lerp(accent, inside(in_corner.length() - 0.018))),
    ];
    let shard = (Vec2::new(petal.x + petal.y, petal.x - petal.y) / 0.024).floor();
    let ripple = 0.6 + 0.8 * hash(shard.x, shard.y);
    let mut finish = Finish::matte(ground).under(tracery.shaded(0.4), inside(radius - RIM));
    for (distance, glass) in lights {
        let pane = Finish::matte(glass * 0.2).glowing(glass * 0.55 * ripple);
        finish = finish.under(pane, inside(distance)).moulded(tracery, distance, 0.0035);
    }
    let eye = (wedge(point, 6) - Vec2::X * 0.034).length().min(radius - 0.012) - 0.022;
    finish
        .moulded(tracery, radius - RIM, 0.008)
        .moulded(tracery, to_arch - 0.01, 0.008)
        .spilling(0.1 * falloff(radius, 0.2))
        .under(Finish::matte(stone).glowing(Vec3::splat(1.3)), inside(eye))
}
