//! The pillar's shaft.
//!
//! A pillar is round and the hall is alike in all directions, so one picture serves every side.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use theme::{Pattern, Theme};

use super::finish::Finish;
use super::shapes::*;
use crate::lighting::Lighting;

pub fn finish(theme: &Theme, lighting: &Lighting, point: Vec2) -> Finish {
    let colours = theme.pillar.colours.map(|colour| colour.0);
    let finish = match theme.pillar.pattern {
        Pattern::Moorish => moorish(point, colours),
        Pattern::Neon => neon(point.y, colours),
        Pattern::Crystal => crystal(point.x / theme.shaft_radius(), point.y, colours),
        Pattern::Lanterns => bamboo(point.y, colours),
    };
    finish.powered_by(lighting.strip)
}

/// Marble, with a dark band in a net of metal.
fn moorish(Vec2 { x: round, y: height }: Vec2, [body, ornament]: [Vec3; 2]) -> Finish {
    const BAND_HEIGHT: f32 = 0.62;
    /// From the middle of the band: where the net ends, the mouldings run, and the dark ends.
    const NET: f32 = 0.056;
    const MOULDINGS: f32 = 0.062;
    const DARK: f32 = 0.072;
    const NET_PITCH: f32 = 0.02;
    const NET_SLANT: f32 = 0.6;
    let from_band = (height - BAND_HEIGHT).abs();
    let twist = height * NET_SLANT;
    let to_net = repeat(round + twist, NET_PITCH).min(repeat(round - twist, NET_PITCH));
    let veins = marble(Vec2::new(round * 3.0, height * 0.9));
    let stone = body * veins * veins * (1.0 - 0.85 * inside(from_band - DARK));
    Finish { gloss: 0.3, ..Finish::matte(stone) }
        .under(Finish::metal(ornament), inside(from_band - NET) * line(to_net, 0.0018))
        .moulded(Finish::metal(ornament), from_band - MOULDINGS, 0.006)
}

/// Polished metal, with three rings of light.
fn neon(height: f32, [body, ornament]: [Vec3; 2]) -> Finish {
    const MIDDLE_RING: f32 = 0.64;
    const PITCH: f32 = 0.03;
    let up = height - MIDDLE_RING;
    let to_ring = repeat(up, PITCH).max(up.abs() - PITCH);
    let light = 0.3 * line(to_ring, 0.004) + 0.01 * falloff(to_ring, 0.03);
    Finish::metal(body).glowing(ornament * light)
}

/// A twisted rod of glass, whose ridges catch the light that runs up inside it.
fn crystal(angle: f32, height: f32, [body, ornament]: [Vec3; 2]) -> Finish {
    /// In radians: for a unit of height, and from one ridge to the next.
    const TWIST: f32 = 9.0;
    const PITCH: f32 = PI / 3.0;
    let twist = height * TWIST;
    let off_ridge = repeat(angle + twist, PITCH).min(repeat(angle - twist, PITCH)) / (PITCH / 2.0);
    let caustic = clouds(Vec2::new(angle * 4.0, height * 3.0));
    // The light is strongest near the base and the capital.
    let inner = 0.3 + falloff(height - 0.15, 0.25) + falloff(height - 1.1, 0.2);
    let glass = ornament.lerp(body, smooth_step(0.3, 0.8, caustic));
    Finish::metal(glass * (1.0 - 0.6 * off_ridge))
        .glowing(body * 0.05 * falloff(off_ridge, 0.1) * caustic * inner)
}

/// A lacquered cane with brass at its joints, which catches the light of the ring at its foot.
fn bamboo(height: f32, [lacquer, brass]: [Vec3; 2]) -> Finish {
    const JOINT_SPACING: f32 = 0.38;
    const JOINT: f32 = 0.005;
    const FOOT_REACH: f32 = 0.12;
    const FOOT_GLOW: f32 = 0.06;
    Finish::matte(lacquer)
        .moulded(Finish::metal(brass), repeat(height, JOINT_SPACING), JOINT)
        .glowing(brass * FOOT_GLOW * falloff(height, FOOT_REACH))
}
