//! Five keys, told apart by the shape of the bow and the cut of the bit as well as by colour.

use std::f32::consts::TAU;

use glam::Vec3;

use model::{Material, Part, Substance};

use crate::stroke::stroke;

#[derive(Clone, Copy)]
struct Cut {
    /// The bow's corners, evenly spaced in angle and starting `turn` corners from the bottom.
    corners: usize,
    turn: f32,
    /// Their distances from the middle, repeated up each side.
    reach: &'static [f32],
    /// Their lengths, from the tip up. Zero leaves a gap.
    teeth: &'static [f32],
}

/// Above the height at which a key floats: the middle of its bow, its collar, and its tip.
const BOW_AT: f32 = 0.12;
const COLLAR_AT: f32 = 0.01;
const TIP_AT: f32 = -0.19;
/// From the tip to the first tooth, and from each to the next.
const FIRST_TOOTH: f32 = 0.015;
const TOOTH_PITCH: f32 = 0.023;

/// A ring, a diamond, a heart, a triangle and a star.
const CUTS: [Cut; 5] = [
    Cut { corners: 16, turn: 0.0, reach: &[0.062], teeth: &[0.06, 0.0, 0.06] },
    Cut { corners: 4, turn: 0.0, reach: &[0.08, 0.062], teeth: &[0.04, 0.055, 0.07] },
    Cut {
        corners: 12,
        turn: 0.0,
        reach: &[0.078, 0.056, 0.056, 0.068, 0.08, 0.07, 0.034],
        teeth: &[0.065, 0.04, 0.065],
    },
    Cut { corners: 3, turn: 0.5, reach: &[0.085], teeth: &[0.07, 0.07] },
    Cut { corners: 10, turn: 0.0, reach: &[0.04, 0.088], teeth: &[0.07, 0.035, 0.05, 0.035] },
];

/// The linear colour of each shape of key.
pub fn key_colour(shape: u8) -> Vec3 {
    const COLOURS: [[f32; 3]; 5] =
        [[1.0, 0.58, 0.07], [0.25, 0.8, 1.0], [1.0, 0.25, 0.5], [0.35, 1.0, 0.3], [0.7, 0.45, 1.0]];
    COLOURS[usize::from(shape) % COLOURS.len()].into()
}

pub fn build(shape: u8, height: f32, parts: &mut Vec<Part>) {
    let metal = Material::new(key_colour(shape), 1.0, 0.6).of(Substance::Metal);
    let middle = height + BOW_AT;
    let Cut { corners, reach, turn, teeth } = CUTS[usize::from(shape) % CUTS.len()];
    let corner = |index: usize| {
        let (sin, cos) = ((index as f32 + turn) / corners as f32 * TAU).sin_cos();
        let reach = reach[index.min(corners - index) % reach.len()];
        [sin * reach, middle - cos * reach]
    };
    stroke((0..=corners).map(corner), 0.0, 0.012, metal, parts);
    let tip = height + TIP_AT;
    let [_, foot_of_bow] = corner(0);
    let jewel = Part::ball(Vec3::Z * middle, 0.018, Material::glowing(key_colour(shape) + 0.3, 5.0));
    let shank = Part::rod(Vec3::Z * foot_of_bow, Vec3::Z * tip, 0.0125, metal);
    let collar = Part::ball(Vec3::Z * (height + COLLAR_AT), 0.026, metal).squashed(Vec3::new(1.0, 1.0, 0.4));
    parts.extend([jewel, shank, collar]);
    for (index, &length) in teeth.iter().enumerate().filter(|(_, length)| **length > 0.0) {
        let up = tip + FIRST_TOOTH + TOOTH_PITCH * index as f32;
        stroke([[0.0, up], [length, up]], 0.0, 0.0115, metal, parts);
    }
}
