//! The orb, and the wisps that it gives to whoever touches it.

use std::f64::consts::TAU;

use glam::Vec3;

use model::{Material, Part, Substance};

pub const ORB_RADIUS: f32 = 0.115;
/// Where the orb and the keys hover.
pub const FLOATING_HEIGHT: f32 = 0.8;

pub const ORB_COLOUR: Vec3 = Vec3::new(0.05, 0.26, 1.0);
/// How far it rises when it is stirred, which clears the player's hood.
const LEAP: f32 = 0.48;
const STIRRED_COLOUR: Vec3 = Vec3::new(0.35, 0.6, 1.0);
/// How far it bobs, and in radians a second how fast.
const BOB: f32 = 0.025;
const BOB_RATE: f64 = 1.3;
const ORB_LIGHT: f32 = 2.6;

const WISPS: u8 = 3;
const WISP_LIGHT: f32 = 1.2;
/// Their orbit: its radius, its radians a second, and its middle height.
const ORBIT_RADIUS: f32 = 0.135;
const ORBIT_RATE: f64 = 2.4;
const ORBIT_HEIGHT: f64 = 0.88;
/// How far they rise and sink, and how often beside their turning.
const WINDING: f64 = 0.2;
const WINDING_RATE: f64 = 0.37;
/// A wisp's waist and its tail are where its head was so many seconds before.
const WAIST_LAG: f64 = 0.14;
const TAIL_LAG: f64 = 0.34;
const HEAD_RADIUS: f32 = 0.015;
const WAIST_RADIUS: f32 = 0.006;
const TAIL_RADIUS: f32 = 0.001;

/// Adds it and returns the colour of its light.
pub fn build(time: f64, stir: f32, parts: &mut Vec<Part>) -> Vec3 {
    let centre = Vec3::Z * (FLOATING_HEIGHT + BOB * (time * BOB_RATE).sin() as f32 + LEAP * stir);
    let colour = ORB_COLOUR.lerp(STIRRED_COLOUR, stir);
    parts.push(Part::ball(centre, ORB_RADIUS, Material::new(colour, 1.0, 4.5).of(Substance::Lens)));
    colour * ORB_LIGHT
}

/// Adds small comets that wind up and down round the axis, and returns the colour of their light.
pub fn wisps(time: f64, strength: f32, parts: &mut Vec<Part>) -> Vec3 {
    let flame = Material::glowing(ORB_COLOUR + 0.08, 10.0).of(Substance::Flame);
    for wisp in 0..WISPS {
        let place = |lag: f64| {
            let turn = (time - lag) * ORBIT_RATE + TAU * f64::from(wisp) / f64::from(WISPS);
            let height = ORBIT_HEIGHT + WINDING * (WINDING_RATE * turn + 2.0 * f64::from(wisp)).sin();
            Vec3::new(ORBIT_RADIUS * turn.cos() as f32, ORBIT_RADIUS * turn.sin() as f32, height as f32)
        };
        let waist = WAIST_RADIUS * strength;
        parts.push(Part::taper(place(0.0), place(WAIST_LAG), [HEAD_RADIUS * strength, waist], flame));
        parts.push(Part::taper(place(WAIST_LAG), place(TAIL_LAG), [waist, TAIL_RADIUS], flame));
    }
    ORB_COLOUR * WISP_LIGHT * strength
}
