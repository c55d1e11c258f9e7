//! A candle in a tall brass stick. Its flame is as large as a crystal and as high, so that one can lie on the other.

use glam::{Vec3, vec3};

use maze::Tint;
use model::{Material, Part, Substance};
use render::{BEAM_HEIGHT, tint_light};

use crate::signs;

const BRASS: Material = Material::metal(vec3(0.9, 0.58, 0.16)).of(Substance::Metal);
const WAX: Material = Material::new(vec3(0.95, 0.82, 0.6), 0.3, 0.5).of(Substance::Enamel);
/// A white flame burns in this colour.
const TALLOW: Vec3 = vec3(1.0, 0.5, 0.13);
const WICK: f32 = BEAM_HEIGHT - 0.09;
const FLAME_HEIGHT: f32 = 0.26;
/// How far the flame's tip sways, and in radians a second how fast.
const SWAY: f32 = 0.012;
const SWAY_RATES: [f64; 2] = [3.1, 4.7];
const LIGHT: f32 = 1.0;

/// Adds its parts and returns the colour of its light.
pub fn build(tint: Tint, time: f64, parts: &mut Vec<Part>) -> Vec3 {
    let colour = if tint == Tint::WHITE { TALLOW } else { tint_light(tint) };
    let up = |height: f32| Vec3::Z * height;
    let flat = |thickness: f32| vec3(1.0, 1.0, thickness);
    let foot = Part::cone(up(0.0), up(0.09), [0.1, 0.014], BRASS);
    let stem = Part::rod(up(0.08), up(0.44), 0.011, BRASS);
    let knop = Part::ball(up(0.26), 0.028, BRASS);
    let pan = Part::ball(up(0.44), 0.075, BRASS).squashed(flat(0.2));
    let wax = Part::cone(up(0.445), up(WICK - 0.02), [0.034, 0.031], WAX);
    let [x, y] = SWAY_RATES.map(|rate| SWAY * (time * rate).sin() as f32);
    let tip = vec3(x, y, WICK + FLAME_HEIGHT);
    let flame = Part::taper(
        up(WICK + 0.05),
        tip,
        [0.062, 0.004],
        Material::glowing(colour, 9.0).of(Substance::Flame),
    );
    let heart = Part::taper(
        up(WICK + 0.03),
        up(WICK).midpoint(tip),
        [0.022, 0.003],
        Material::glowing(colour + 0.2, 9.0),
    );
    parts.extend([foot, stem, knop, pan, wax, flame, heart]);
    signs::build(tint, WICK + FLAME_HEIGHT + 0.08, parts);
    colour * LIGHT
}
