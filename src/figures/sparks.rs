//! A burst of sparks.

use glam::Vec3;

use model::{Material, Part};
use render::noise::hash;

const COUNT: u32 = 28;
/// Directions are drawn from the unit cube, seen from this point, so more go up than down.
const SOURCE: Vec3 = Vec3::new(0.5, 0.5, 0.35);
/// How far the slowest flies, how much farther the fastest does, and how far all of them fall.
const SHORTEST_FLIGHT: f32 = 0.15;
const FLIGHT_RANGE: f32 = 0.25;
const FALL: f32 = 0.25;
/// A spark's radius at its end, and how much larger it is when new.
const LAST_RADIUS: f32 = 0.001;
const SHRINKING: f32 = 0.0035;
/// Its tail is where it was this much younger, and has this share of its radius.
const TAIL_AGE: f32 = 0.04;
const TAIL_WIDTH: f32 = 0.4;
const WHITENESS: f32 = 0.1;
const GLOW: f32 = 9.0;
const LIGHT: f32 = 5.0;

/// Adds them and returns the colour of their light. `age` runs from 0 to 1, when they are gone.
pub fn build(age: f32, height: f32, colour: Vec3, parts: &mut Vec<Part>) -> Vec3 {
    parts.extend((0..COUNT).map(|index| spark(index, age, height, colour)));
    colour * LIGHT * (1.0 - age).powi(2)
}

fn spark(index: u32, age: f32, height: f32, colour: Vec3) -> Part {
    let [x, y, z, speed] = [0, 1, 2, 3].map(|draw| hash(index * 4 + draw + 1));
    let direction = (Vec3::new(x, y, z) - SOURCE).normalize_or(Vec3::Z);
    let flight = direction * (SHORTEST_FLIGHT + FLIGHT_RANGE * speed);
    let at = |age: f32| Vec3::Z * (height - FALL * age * age) + flight * (1.0 - (1.0 - age).powi(3));
    let radius = LAST_RADIUS + SHRINKING * (1.0 - age);
    let material = Material::glowing(colour + WHITENESS, GLOW * (1.0 - age));
    Part::taper(at((age - TAIL_AGE).max(0.0)), at(age), [radius * TAIL_WIDTH, radius], material)
}
