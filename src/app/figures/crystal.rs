//! The two crystals. One that stays lit is a tall gem; one that needs a lamp's steady beam is a small sun
//! in a ring of rays. Each bears its colour's signs above, and its doors' numbers in strokes below.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::signs;
use crate::maze::{Crystal, CrystalKind};
use crate::model::{Form, Material, Part, Skin, Substance};
use crate::render::{BEAM_HEIGHT, tint_light};

/// Degrees a second.
pub const TURN_RATE: f64 = 35.0;
const SILVER: Material = Material::metal(vec3(0.7, 0.75, 0.85)).of(Substance::Metal);
const ENAMEL: Material = Material::new(vec3(0.01, 0.012, 0.03), 0.6, 0.0).of(Substance::Enamel);
const NUMERAL: Material = Material::glowing(vec3(1.0, 0.72, 0.33), 3.0);
const STROKE_PITCH: f32 = 0.026;

/// `charge` runs from 0, dark, to 1, lit. `doors` has a bit for each door that it opens.
/// Returns the colour of its light.
pub fn build(crystal: Crystal, charge: f32, doors: u16, parts: &mut Vec<Part>) -> Vec3 {
    let (colour, middle) = (tint_light(crystal.colour), Vec3::Z * BEAM_HEIGHT);
    let glass = colour.lerp(vec3(0.45, 0.6, 0.9) * colour + 0.02, 1.0 - charge);
    let gem = Material::new(glass, 1.0, 0.8 + 9.0 * charge * charge).of(Substance::Gem);
    let around = |index: u8, count: u8| (f32::from(index) / f32::from(count) * TAU).sin_cos();
    match crystal.kind {
        CrystalKind::Lasting => {
            for (from, to, radii) in
                [(-0.14, -0.03, [0.001, 0.05]), (-0.03, 0.07, [0.05, 0.056]), (0.07, 0.17, [0.056, 0.001])]
            {
                parts.push(Part::prism(6, middle + Vec3::Z * from, middle + Vec3::Z * to, radii, gem));
            }
            for (sin, cos) in (0..3).map(|shard| around(shard, 3)) {
                let at = |out: f32, up: f32| vec3(out * cos, out * sin, BEAM_HEIGHT + up);
                parts.push(Part::prism(
                    4,
                    at(0.03, -0.14),
                    at(0.1 + 0.03 * charge, -0.03),
                    [0.012, 0.001],
                    gem,
                ));
            }
        }
        CrystalKind::Fleeting => {
            parts.push(Part::ball(middle, 0.055, gem));
            let hoop = Part::cone(middle - Vec3::X * 0.014, middle + Vec3::X * 0.014, [0.088; 2], SILVER);
            parts.extend([Skin::Outer, Skin::Inner].map(|skin| Part { form: Form::Cone(skin), ..hoop }));
            for (sin, cos) in (0..8).map(|ray| around(ray, 8)) {
                let at = |out: f32| middle + vec3(0.0, out * sin, out * cos);
                parts.push(Part::prism(4, at(0.09), at(0.15 + 0.025 * charge), [0.013, 0.001], gem));
            }
        }
    }
    parts.extend([
        Part::prism(6, Vec3::ZERO, Vec3::Z * 0.07, [0.075, 0.014], SILVER),
        Part::rod(Vec3::Z * 0.06, Vec3::Z * 0.58, 0.009, SILVER),
        Part::prism(6, Vec3::Z * 0.565, Vec3::Z * 0.6, [0.01, 0.036], SILVER),
    ]);
    for (row, number) in (1..=16u8).filter(|number| doors >> (number - 1) & 1 != 0).take(3).enumerate() {
        numeral(number.min(8), 0.51 - 0.11 * row as f32, parts);
    }
    signs::build(crystal.colour, BEAM_HEIGHT + 0.24, parts);
    colour * (0.12 + 1.6 * charge)
}

/// A plaque with so many strokes, which stand out of both its faces.
fn numeral(number: u8, height: f32, parts: &mut Vec<Part>) {
    let half = f32::from(number - 1) * STROKE_PITCH / 2.0;
    parts.push(Part::block(Vec3::Z * height, vec3(0.011, half + 0.034, 0.046), ENAMEL));
    for left in (0..number).map(|index| f32::from(index) * STROKE_PITCH - half) {
        let [foot, head] = [-0.026, 0.026].map(|up| vec3(0.0, left, height + up));
        parts.push(Part::rod(foot, head, 0.0065, NUMERAL).squashed(vec3(2.6, 1.0, 1.0)));
    }
}
