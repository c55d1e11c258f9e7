//! The exit gate: a glowing arch with bars that sink as it opens, under a sign on both faces.

use std::f32::consts::PI;

use glam::Vec3;

use super::stroke;
use crate::model::{Material, Part};

const HALF_WIDTH: f32 = 0.215;
const SHOULDER: f32 = 0.88;
const SIGN_HEIGHT: f32 = 1.21;

/// The strokes of EXIT, on a grid two units high.
const LETTERS: [&[[f32; 2]]; 7] = [
    &[[-1.9, 1.0], [-3.0, 1.0], [-3.0, -1.0], [-1.9, -1.0]],
    &[[-3.0, 0.0], [-2.15, 0.0]],
    &[[-1.2, 1.0], [0.1, -1.0]],
    &[[-1.2, -1.0], [0.1, 1.0]],
    &[[0.9, 1.0], [0.9, -1.0]],
    &[[1.7, 1.0], [3.0, 1.0]],
    &[[2.35, 1.0], [2.35, -1.0]],
];

/// Adds the gate's parts and returns the colour of its light.
pub fn build(open: f32, parts: &mut Vec<Part>) -> Vec3 {
    let colour = Vec3::new(1.0, 0.018, 0.012).lerp(Vec3::new(0.025, 1.0, 0.12), open);
    let iron = Material { colour: Vec3::splat(0.012), shine: 0.3, glow: 0.0, plasma: false };
    let curve = (0..=8u8)
        .map(|step| (f32::from(step) / 8.0 * PI).sin_cos())
        .map(|(sin, cos)| [HALF_WIDTH * cos, SHOULDER + HALF_WIDTH * sin]);
    let frame = [[HALF_WIDTH, 0.06]].into_iter().chain(curve).chain([[-HALF_WIDTH, 0.06]]);
    stroke(frame, 0.0, 0.017, Material::glowing(colour, 2.8), parts);
    for side in [-HALF_WIDTH, HALF_WIDTH] {
        parts.push(
            Part::taper(Vec3::new(0.0, side, 0.02), Vec3::new(0.0, side, 0.12), [0.04, 0.024], iron)
                .squashed(Vec3::new(1.0, 1.0, 0.45)),
        );
    }
    if open < 1.0 {
        let bar = Material { colour: Vec3::new(0.45, 0.015, 0.01), shine: 0.8, glow: 0.25, plasma: false };
        for left in [-0.14f32, -0.07, 0.0, 0.07, 0.14] {
            let top = SHOULDER + (HALF_WIDTH.powi(2) - left.powi(2)).sqrt();
            stroke([[left, 0.012], [left, 0.012 + top * (1.0 - open)]], 0.0, 0.0095, bar, parts);
        }
        for up in [0.3, 0.72] {
            stroke(
                [-HALF_WIDTH, HALF_WIDTH].map(|left| [left, 0.012 + up * (1.0 - open)]),
                0.0,
                0.011,
                bar,
                parts,
            );
        }
    }
    let plate = [-0.125, 0.125].map(|left| Vec3::new(0.0, left, SIGN_HEIGHT));
    parts.push(Part::rod(plate[0], plate[1], 0.1, iron).squashed(Vec3::new(0.14, 1.0, 1.0)));
    for face in [-1.0, 1.0] {
        for letter in LETTERS {
            let points = letter.iter().map(|[right, up]| [face * right * 0.05, SIGN_HEIGHT + up * 0.05]);
            stroke(points, face * 0.018, 0.009, Material::glowing(colour + 0.05, 4.5), parts);
        }
    }
    colour
}
