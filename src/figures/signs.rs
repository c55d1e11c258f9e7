//! The signs by which a colour is known without seeing it: a triangle for red, a square for green and a
//! circle for blue. A mixed colour bears two, and white none.

use std::f32::consts::TAU;

use maze::Tint;
use model::{Material, Part};
use render::tint_light;

use crate::stroke::stroke;

const SIZE: f32 = 0.04;
const LINE_RADIUS: f32 = 0.006;
/// From one sign to the next above it.
const PITCH: f32 = 2.4 * SIZE;
/// Each sign's corners, and how many corners from the top the first one lies.
const OUTLINES: [(u8, f32); 3] = [(3, 0.0), (4, 0.5), (10, 0.0)];

/// Stands a tint's signs one above another, from a height up.
pub fn build(tint: Tint, mut height: f32, parts: &mut Vec<Part>) {
    let material = Material::glowing(tint_light(tint) + 0.03, 3.0);
    for ((corners, turn), has) in OUTLINES.into_iter().zip(tint.channels()) {
        if has && tint != Tint::WHITE {
            let angles = (0..=corners).map(|corner| (f32::from(corner) + turn) / f32::from(corners) * TAU);
            let points = angles.map(|angle| [SIZE * angle.sin(), height + SIZE * angle.cos()]);
            stroke(points, 0.0, LINE_RADIUS, material, parts);
            height += PITCH;
        }
    }
}
