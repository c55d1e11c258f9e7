//! The two crystals. One that stays lit is a tall gem; one that needs a lamp's steady beam is a small sun
//! with golden rays. Each bears its colour's signs above, and its doors' numbers in rings below.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use maze::{Crystal, CrystalKind};
use model::{Form, Material, Part, Skin, Substance};
use render::{BEAM_HEIGHT, tint_light};

use crate::signs;

/// Degrees a second.
pub const TURN_RATE: f64 = 35.0;
const SILVER: Material = Material::metal(vec3(0.7, 0.75, 0.85)).of(Substance::Metal);
const GOLD: Material = Material::new(vec3(1.0, 0.55, 0.1), 0.9, 0.5).of(Substance::Metal);
/// The spark on top, by which an unlit crystal is found from afar.
const GLINT: f32 = 7.0;
const ENAMEL: Material = Material::new(vec3(0.01, 0.012, 0.03), 0.6, 0.0).of(Substance::Enamel);
const NUMERAL: Material = Material::glowing(vec3(1.0, 0.72, 0.33), 3.0);
const RING_PITCH: f32 = 0.028;

/// `charge` runs from 0, dark, to 1, lit. `doors` has a bit for each door that it opens.
/// Returns the colour of its light.
pub fn build(crystal: Crystal, charge: f32, doors: u16, parts: &mut Vec<Part>) -> Vec3 {
    let colour = tint_light(crystal.colour);
    let middle = Vec3::Z * BEAM_HEIGHT;
    let glass = colour.lerp(vec3(0.45, 0.6, 0.9) * colour + 0.02, 1.0 - charge);
    let gem = Material::new(glass, 1.0, 1.3 + 9.0 * charge * charge).of(Substance::Gem);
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
            parts.push(Part::ball(middle, 0.066, gem));
            // Its rays go every way, so that it is a sun from all sides.
            let level = (0..6).map(|ray| around(ray, 6)).map(|(sin, cos)| vec3(cos, sin, 0.0));
            let slanting =
                (0..6).map(|ray| (around(2 * ray + 1, 12), if ray % 2 == 0 { 0.75 } else { -0.75 }));
            let slanting = slanting.map(|((sin, cos), rise)| vec3(0.66 * cos, 0.66 * sin, rise));
            let rays = Material { glow: GOLD.glow + 4.0 * charge, ..GOLD };
            for way in level.chain(slanting).chain([Vec3::Z]) {
                parts.push(Part::prism(
                    4,
                    middle + way * 0.06,
                    middle + way * (0.15 + 0.025 * charge),
                    [0.013, 0.001],
                    rays,
                ));
            }
        }
    }
    parts.push(Part::ball(middle + Vec3::Z * 0.175, 0.012, Material::glowing(colour + 0.05, GLINT)));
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

/// A dark drum with so many rings of light, which can be counted from any side.
fn numeral(number: u8, height: f32, parts: &mut Vec<Part>) {
    let pitch = RING_PITCH.min(0.085 / f32::from(number));
    let drum = |middle: f32, half: f32, radius: f32, material| {
        Part::cone(Vec3::Z * (middle - half), Vec3::Z * (middle + half), [radius; 2], material)
    };
    parts.push(drum(height, 0.05, 0.04, ENAMEL));
    for ring in 0..number {
        let up = (f32::from(ring) - f32::from(number - 1) / 2.0) * pitch;
        parts.push(Part { form: Form::Cone(Skin::Outer), ..drum(height + up, 0.22 * pitch, 0.042, NUMERAL) });
    }
}
