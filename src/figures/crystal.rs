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
const MIDDLE: Vec3 = vec3(0.0, 0.0, BEAM_HEIGHT);
/// Each of these is the value for a dark crystal, and what a full charge adds.
const GEM_GLOW: Charged = Charged { dark: 1.3, added: 9.0 };
const LIGHT: Charged = Charged { dark: 0.12, added: 1.6 };
const SHARD_SPREAD: Charged = Charged { dark: 0.1, added: 0.03 };
const RAY_LENGTH: Charged = Charged { dark: 0.15, added: 0.025 };
const RAY_GLOW: Charged = Charged { dark: GOLD.glow, added: 4.0 };
/// Multiplies the colour of a dark crystal.
const DARK_CAST: Vec3 = vec3(0.45, 0.6, 0.9);
/// The stand has room for so many numerals, from this height down, each of so many rings.
const MOST_NUMERALS: usize = 3;
const FIRST_NUMERAL: f32 = 0.51;
const NUMERAL_PITCH: f32 = 0.11;
const MOST_RINGS: u8 = 8;
/// From one ring to the next, unless that would take them past this height in all.
const RING_PITCH: f32 = 0.028;
const RINGS_HEIGHT: f32 = 0.085;

struct Charged {
    dark: f32,
    added: f32,
}

impl Charged {
    fn at(&self, charge: f32) -> f32 {
        self.dark + self.added * charge
    }
}

/// `charge` runs from 0, dark, to 1, lit. `doors` has a bit for each door that it opens.
/// Returns the colour of its light.
pub fn build(crystal: Crystal, charge: f32, doors: u16, parts: &mut Vec<Part>) -> Vec3 {
    let colour = tint_light(crystal.colour);
    let glass = colour.lerp(DARK_CAST * colour + 0.02, 1.0 - charge);
    let glow = GEM_GLOW.dark + GEM_GLOW.added * charge * charge;
    let gem = Material::new(glass, 1.0, glow).of(Substance::Gem);
    match crystal.kind {
        CrystalKind::Lasting => tall_gem(gem, charge, parts),
        CrystalKind::Fleeting => sun(gem, charge, parts),
    }
    let spark = Part::ball(MIDDLE + Vec3::Z * 0.175, 0.012, Material::glowing(colour + 0.05, GLINT));
    let foot = Part::prism(6, Vec3::ZERO, Vec3::Z * 0.07, [0.075, 0.014], SILVER);
    let stem = Part::rod(Vec3::Z * 0.06, Vec3::Z * 0.58, 0.009, SILVER);
    let cup = Part::prism(6, Vec3::Z * 0.565, Vec3::Z * 0.6, [0.01, 0.036], SILVER);
    parts.extend([spark, foot, stem, cup]);
    let numbers = (1..=u16::BITS as u8).filter(|number| doors >> (number - 1) & 1 != 0);
    for (row, number) in numbers.take(MOST_NUMERALS).enumerate() {
        numeral(number.min(MOST_RINGS), FIRST_NUMERAL - NUMERAL_PITCH * row as f32, parts);
    }
    signs::build(crystal.colour, BEAM_HEIGHT + 0.24, parts);
    colour * LIGHT.at(charge)
}

/// Six-sided and pointed at both ends, with three shards that open out as it is charged.
fn tall_gem(gem: Material, charge: f32, parts: &mut Vec<Part>) {
    let section = |from: f32, to: f32, radii| {
        Part::prism(6, MIDDLE + Vec3::Z * from, MIDDLE + Vec3::Z * to, radii, gem)
    };
    let lower_point = section(-0.14, -0.03, [0.001, 0.05]);
    let body = section(-0.03, 0.07, [0.05, 0.056]);
    let upper_point = section(0.07, 0.17, [0.056, 0.001]);
    parts.extend([lower_point, body, upper_point]);
    for shard in 0..3 {
        let at = |out: f32, up: f32| outward(shard, 3) * out + Vec3::Z * (BEAM_HEIGHT + up);
        parts.push(Part::prism(4, at(0.03, -0.14), at(SHARD_SPREAD.at(charge), -0.03), [0.012, 0.001], gem));
    }
}

/// A ball whose rays go every way, so that it is a sun from all sides.
fn sun(gem: Material, charge: f32, parts: &mut Vec<Part>) {
    /// The level and the upright part of a slanting ray. They go up and down in turn.
    const SLANT_OUT: f32 = 0.66;
    const SLANT_UP: [f32; 2] = [0.75, -0.75];
    parts.push(Part::ball(MIDDLE, 0.066, gem));
    let level = (0..6).map(|ray| outward(ray, 6));
    let slanting =
        (0..6).map(|ray| (outward(2 * ray + 1, 12) * SLANT_OUT).with_z(SLANT_UP[usize::from(ray % 2)]));
    let gold = Material { glow: RAY_GLOW.at(charge), ..GOLD };
    for way in level.chain(slanting).chain([Vec3::Z]) {
        let tip = MIDDLE + way * RAY_LENGTH.at(charge);
        parts.push(Part::prism(4, MIDDLE + way * 0.06, tip, [0.013, 0.001], gold));
    }
}

/// One of so many level directions.
fn outward(index: u8, count: u8) -> Vec3 {
    let (sin, cos) = (f32::from(index) / f32::from(count) * TAU).sin_cos();
    vec3(cos, sin, 0.0)
}

/// A dark drum with so many rings of light, which can be counted from any side.
fn numeral(number: u8, height: f32, parts: &mut Vec<Part>) {
    let pitch = RING_PITCH.min(RINGS_HEIGHT / f32::from(number));
    let drum = |middle: f32, half: f32, radius: f32, material| {
        Part::cone(Vec3::Z * (middle - half), Vec3::Z * (middle + half), [radius; 2], material)
    };
    parts.push(drum(height, 0.05, 0.04, ENAMEL));
    for ring in 0..number {
        let up = (f32::from(ring) - f32::from(number - 1) / 2.0) * pitch;
        parts.push(Part { form: Form::Cone(Skin::Outer), ..drum(height + up, 0.22 * pitch, 0.042, NUMERAL) });
    }
}
