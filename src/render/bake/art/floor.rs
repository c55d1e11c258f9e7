//! The floor: its inlays, and the strips of light along the sides.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use theme::{Pattern, Theme};

use super::finish::Finish;
use super::shapes::*;
use crate::lighting::Lighting;

/// The floor loses most of its gloss round the foot of a pillar.
const FOOT_RADIUS: f32 = 0.06;
const DULL_REACH: f32 = 0.035;
const DULLER_AT_FOOT: f32 = 0.8;

pub fn finish(theme: &Theme, lighting: &Lighting, inlay: usize, point: &PlanePoint) -> Finish {
    let colours = theme.floor.colours.map(|colour| colour.0);
    let finish = match theme.floor.pattern {
        Pattern::Moorish => moorish(point, inlay, colours),
        Pattern::Neon => neon(point, inlay, colours),
        Pattern::Crystal => crystal(point, inlay, colours),
        Pattern::Lanterns => water(point, colours),
    };
    // The floor's reflection is too coarse to show a pillar's foot, so it ends before it.
    let from_foot = (point.from_corner.length() - FOOT_RADIUS).max(0.0);
    let gloss = 1.0 - DULLER_AT_FOOT * falloff(from_foot, DULL_REACH);
    Finish { gloss, ..finish.powered_by(lighting.strip) }
}

/// Stones cut to outlines and laid one over another, with metal in the joints that still show. Each is
/// its signed distance and its colour.
fn pietra_dura(point: &PlanePoint, ground: Vec3, metal: Vec3, stones: &[(f32, Vec3)]) -> Finish {
    let veins = marble(point.from_corner);
    let lay = |under: Vec3, &(distance, stone): &(f32, Vec3)| {
        let laid = under.lerp(stone * veins, inside(distance));
        let shadowed = laid * (1.0 - 0.55 * line(distance, 0.005));
        shadowed.lerp(metal, line(distance, 0.0026))
    };
    Finish::matte(stones.iter().fold(ground * veins, lay))
}

/// A dark border along each side, with a strip of light set in it.
fn bordered(finish: Finish, point: &PlanePoint, border: Vec3, light: f32) -> Finish {
    const WIDTH: f32 = 0.019;
    let clear_of_pillar = smooth_step(0.085, 0.11, point.from_corner.x);
    let strip = line(point.to_side() - WIDTH / 2.0, 0.0024) * clear_of_pillar;
    finish.under(Finish::matte(border), inside(point.to_side() - WIDTH)).glowing(Vec3::splat(light * strip))
}

/// Stars, roundels or lozenges, in stone and brass.
fn moorish(point: &PlanePoint, inlay: usize, [ground, dark, accent, metal]: [Vec3; 4]) -> Finish {
    let corner = point.from_corner;
    let centre = point.from_centre;
    let turned = |point: Vec2, angle: f32| Vec2::from_angle(angle).rotate(point);
    let stones = match inlay {
        0 => [
            (star(turned(corner, PI / 12.0), 12, 0.385, PI / 4.0), dark),
            (star(corner, 12, 0.3, PI / 6.0), ground),
            (star(turned(corner, PI / 12.0), 12, 0.185, PI / 4.5), accent),
            (star(centre, 6, 0.13, PI / 6.0), accent),
            (centre.length() - 0.036, dark),
        ],
        1 => [
            (0.25 - centre.length(), dark),
            (corner.length() - 0.2, accent),
            ((centre.length() - 0.19).abs() - 0.02, accent),
            (star(centre, 12, 0.15, PI / 7.0), dark),
            (centre.length() - 0.05, ground),
        ],
        _ => [
            (point.to_side() - 0.13, accent),
            (repeat(centre.y, 0.13) + (point.to_side() - 0.075).abs() - 0.045, ground),
            (star(corner, 6, 0.21, PI / 3.0), dark),
            (star(centre, 3, 0.15, PI / 6.0), dark),
            (star(turned(centre, PI / 3.0), 3, 0.075, PI / 6.0), ground),
        ],
    };
    bordered(pietra_dura(point, ground, metal, &stones), point, dark * 0.3, 0.16)
}

/// Black glass with lines of light.
fn neon(point: &PlanePoint, inlay: usize, [ground, tile, first, second]: [Vec3; 4]) -> Finish {
    let to_side = point.to_side();
    let to_centre = point.from_centre.length();
    let to_cross = (repeat(point.from_centre.y, 0.1) - 0.025).abs().min((to_side - 0.1).abs() + 0.02);
    let (tiled, figure) = match inlay {
        0 => (inside(0.1 - to_side) - inside(0.16 - to_side) + inside(0.22 - to_side), to_side - 0.22),
        1 => (line(repeat(to_centre, 0.1), 0.025), repeat(to_centre - 0.075, 0.15).max(to_centre - 0.24)),
        _ => (inside(to_cross - 0.012), star(point.from_centre, 6, 0.2, PI / 6.0)),
    };
    let ring = point.from_corner.length() - 0.115;
    let tube = |distance: f32| 0.16 * line(distance, 0.0036) + 0.012 * falloff(distance, 0.028);
    Finish::matte(ground.lerp(tile, tiled) * 2.0)
        .glowing(first * tube(to_side - 0.013) * smooth_step(0.02, 0.04, ring))
        .glowing(second * (tube(ring) + 0.4 * tube(figure)))
}

/// A compass rose round each pillar, a snowflake or a rosette, in marble and silver.
fn crystal(point: &PlanePoint, inlay: usize, [ground, blue, dark, silver]: [Vec3; 4]) -> Finish {
    let corner = point.from_corner;
    let centre = point.from_centre;
    let arm = wedge(centre, 6);
    let stones = match inlay {
        0 => [
            (corner.length() - 0.36, dark),
            ((corner.length() - 0.27).abs() - 0.022, blue),
            (star(corner, 6, 0.33, PI / 10.0), blue),
            (star(Vec2::from_angle(PI / 6.0).rotate(corner), 6, 0.5, PI / 17.0), ground),
        ],
        1 => {
            let barb = |from: f32, length: f32| {
                segment(arm, Vec2::X * from, Vec2::new(from + 0.5 * length, 0.87 * length))
            };
            let flake =
                segment(arm, Vec2::ZERO, Vec2::X * 0.22).min(barb(0.11, 0.065)).min(barb(0.165, 0.04));
            [(-1.0, dark), (corner.length() - 0.2, blue), (flake - 0.011, ground), (arm.x - 0.055, blue)]
        }
        _ => [
            (0.23 - centre.length(), blue),
            (star(corner, 12, 0.24, PI / 6.0), dark),
            ((arm - Vec2::new(0.105, -0.14)).length() - 0.175, dark),
            (centre.length() - 0.035, blue),
        ],
    };
    bordered(pietra_dura(point, ground, silver * 0.6, &stones), point, dark, 0.12)
}

/// Still water, with a ring of light afloat round each post and a pool under each lantern.
fn water(point: &PlanePoint, [deep, sheen, ring_light, pool_light]: [Vec3; 4]) -> Finish {
    /// The ring marks how near a body can come to the corner.
    const RING: f32 = 0.05;
    const RING_HALF_WIDTH: f32 = 0.0026;
    const RING_GLOW: f32 = 0.12;
    const POOL_RADIUS: f32 = 0.13;
    const POOL_GLOW: f32 = 0.008;
    /// Ripples spread from the ring, and die away over this distance.
    const WAVELENGTH: f32 = 0.042;
    const RIPPLE_REACH: f32 = 0.07;
    const RIPPLE_GLOW: f32 = 0.012;
    let to_ring = point.from_corner.length() - RING;
    let crest = (0.5 + 0.5 * (2.0 * PI * to_ring / WAVELENGTH).cos()).powi(3);
    let ripples = crest * falloff(to_ring, RIPPLE_REACH);
    let pool = falloff(point.from_centre.length(), POOL_RADIUS);
    Finish::matte(deep.lerp(sheen, ripples.max(pool)))
        .glowing(ring_light * (RING_GLOW * line(to_ring, RING_HALF_WIDTH) + RIPPLE_GLOW * ripples))
        .glowing(pool_light * POOL_GLOW * pool)
}
