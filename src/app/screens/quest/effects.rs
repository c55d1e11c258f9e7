//! Things of light in a fight: bolts, the arc of a blow, and the sign of what a monster means to do.

use glam::{Vec3, vec3};

use game::quest::{Intent, PlannedAction};
use model::{Material, Model, Part, Substance};
use theme::EYE_HEIGHT;

pub const BOLT_HEIGHT: f32 = EYE_HEIGHT - 0.08;
const DANGER: Vec3 = vec3(1.0, 0.08, 0.04);
const CAUTION: Vec3 = vec3(1.0, 0.6, 0.08);
/// Beside a monster's head, where the top of the view does not cut it off.
const SIGN_AT: Vec3 = vec3(0.08, 0.21, 1.2);
const SIGN_SIZE: f32 = 0.034;

fn flame(colour: Vec3, glow: f32) -> Material {
    Material::glowing(colour, glow).of(Substance::Flame)
}

/// A comet that flies along x, with embers winding behind it.
pub fn bolt(model: &mut Model, colour: Vec3, size: f32, time: f64) {
    let head = Vec3::Z * BOLT_HEIGHT;
    model.light = colour * 1.5;
    model.parts.clear();
    model.parts.push(Part::taper(
        head,
        head - Vec3::X * 0.24 * size,
        [0.05 * size, 0.005],
        flame(colour, 12.0),
    ));
    model.parts.extend((1..=8u8).map(f32::from).map(|ember| {
        let back = ember * 0.03;
        let spin = ember * 2.4 + time as f32 * 25.0;
        let offset = vec3(-back, spin.cos() * 0.055, spin.sin() * 0.055) * size;
        Part::ball(head + offset, (0.01 - back * 0.03) * size, flame(colour, 8.0))
    }));
}

/// Curved strokes across the view, which are drawn and then fade as `age` goes from 0 to 1.
pub fn slash(model: &mut Model, colour: Vec3, strokes: u8, slant: f32, age: f32) {
    const STEPS: u8 = 7;
    let head = (3.5 * age).min(1.0);
    let tail = (1.6 * age - 0.6).max(0.0);
    model.light = colour * (1.0 - age);
    model.parts.clear();
    for stroke in 0..strokes {
        let apart = 0.04 * (f32::from(stroke) - f32::from(strokes - 1) / 2.0);
        let at = |step: u8| {
            let share = f32::from(step) / f32::from(STEPS);
            let along = 1.0 - 2.0 * (tail + (head - tail) * share);
            let point = vec3(
                0.0,
                slant * (0.17 * along + apart),
                EYE_HEIGHT - 0.02 + 0.12 * along - 0.05 * along * along - apart,
            );
            (point, 0.001 + 0.036 * share * (1.0 - share) * (1.0 - age))
        };
        model.parts.extend((0..STEPS).map(|step| {
            let (from, first) = at(step);
            let (to, last) = at(step + 1);
            Part::taper(from, to, [first, last], Material::glowing(colour, 7.0))
        }));
    }
}

/// Adds a dagger for a blow, a zigzag for a bolt, or a chevron for a walk, on a dark disc.
pub fn sign(model: &mut Model, intent: Intent) {
    let (strokes, colour): (&[&[[f32; 2]]], Vec3) = match intent.action {
        PlannedAction::Blow => (&[&[[-0.6, -0.6], [0.6, 0.6]], &[[-0.55, -0.05], [-0.05, -0.55]]], DANGER),
        PlannedAction::Bolt => (&[&[[0.25, 0.7], [-0.35, -0.05], [0.35, 0.05], [-0.25, -0.7]]], DANGER),
        PlannedAction::Nothing if intent.steps > 0 => {
            (&[&[[-0.5, 0.25], [0.0, -0.35], [0.5, 0.25]]], CAUTION)
        }
        PlannedAction::Nothing | PlannedAction::Reel | PlannedAction::BurnOut => return,
    };
    let ink = Material::glowing(colour, 3.5).of(Substance::Enamel);
    let disc = |ahead: f32, radius: f32, material| {
        Part::cone(SIGN_AT + Vec3::X * (ahead - 0.002), SIGN_AT + Vec3::X * ahead, [radius; 2], material)
    };
    model.parts.extend([
        disc(-0.004, SIGN_SIZE * 1.12, ink),
        disc(0.0, SIGN_SIZE, Material::matte(Vec3::splat(0.004))),
    ]);
    for ends in strokes.iter().flat_map(|stroke| stroke.array_windows::<2>()) {
        let [from, to] = ends.map(|[left, up]| SIGN_AT + vec3(0.1, left, up) * SIGN_SIZE);
        model.parts.push(Part::rod(from, to, 0.0036, ink));
    }
}
