//! The orb, and the wisps that it gives to whoever touches it.

use std::f64::consts::TAU;

use glam::Vec3;

use model::{Material, Part, Substance};

use crate::{FLOATING_HEIGHT, ORB_RADIUS};

pub const ORB_COLOUR: Vec3 = Vec3::new(0.05, 0.26, 1.0);
/// How far it rises when it is stirred, which clears the player's hood.
const LEAP: f32 = 0.48;
const WISPS: u8 = 3;

/// Adds it and returns the colour of its light.
pub fn build(time: f64, stir: f32, parts: &mut Vec<Part>) -> Vec3 {
    let centre = Vec3::Z * (FLOATING_HEIGHT + 0.025 * (time * 1.3).sin() as f32 + LEAP * stir);
    let colour = ORB_COLOUR.lerp(Vec3::new(0.35, 0.6, 1.0), stir);
    parts.push(Part::ball(centre, ORB_RADIUS, Material::new(colour, 0.35, 4.5).of(Substance::Plasma)));
    colour * 2.6
}

/// Adds small comets that wind up and down round the axis, and returns the colour of their light.
pub fn wisps(time: f64, strength: f32, parts: &mut Vec<Part>) -> Vec3 {
    let flame = Material::glowing(ORB_COLOUR + 0.08, 10.0).of(Substance::Flame);
    for wisp in 0..WISPS {
        let place = |lag: f64| {
            let turn = (time - lag) * 2.4 + TAU * f64::from(wisp) / f64::from(WISPS);
            let height = 0.88 + 0.2 * (0.37 * turn + 2.0 * f64::from(wisp)).sin();
            Vec3::new(0.135 * turn.cos() as f32, 0.135 * turn.sin() as f32, height as f32)
        };
        parts.push(Part::taper(place(0.0), place(0.14), [0.015 * strength, 0.006 * strength], flame));
        parts.push(Part::taper(place(0.14), place(0.34), [0.006 * strength, 0.001], flame));
    }
    ORB_COLOUR * 1.2 * strength
}
