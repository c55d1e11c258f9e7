//! The exit gate of each style: doors with daylight behind them, under a sign on both faces that no mirror leaves alike.

use std::sync::LazyLock;

use glam::Vec3;

use model::{Material, Part, Rig, Stance, Substance};
use theme::Pattern;

use crate::stroke::stroke;

const SIGN_HEIGHT: f32 = 1.2;
/// The size of a unit of [`LETTERS`].
const LETTER_SIZE: f32 = 0.046;
/// The letters stand this far out on each face, in tubes of this radius.
const STAND_OFF: f32 = 0.018;
const TUBE_RADIUS: f32 = 0.008;
/// The sign turns green this many times as fast as the doors open.
const SIGN_LEAD: f32 = 3.0;
const LOCKED_LIGHT: f32 = 0.25;
const LOCKED: Vec3 = Vec3::new(1.0, 0.018, 0.012);
const OPEN: Vec3 = Vec3::new(0.025, 1.0, 0.12);
const DAYLIGHT: Vec3 = Vec3::new(1.3, 1.0, 0.65);

/// In the order of [`Pattern`].
static GATES: LazyLock<[Rig; 4]> = LazyLock::new(|| assets::figures::GATES.map(Rig::built_in));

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
pub fn build(style: Pattern, open: f32, parts: &mut Vec<Part>) -> Vec3 {
    let colour = LOCKED.lerp(OPEN, (SIGN_LEAD * open).min(1.0));
    let act = open * open * (3.0 - 2.0 * open);
    let doors = GATES[style as usize].parts(Stance { sway: 0.0, act, accent: Some(colour) });
    let has_sunk = |part: &Part| part.from.z.max(part.to.z) <= 0.0;
    let is_shut_out = |part: &Part| part.material.substance == Substance::Daylight && open == 0.0;
    parts.extend(doors.filter(|part| !has_sunk(part) && !is_shut_out(part)));
    // Only a funhouse spells it out. The others have a crescent in their tables.
    if style == Pattern::Neon {
        spell_exit(colour, parts);
    }
    (LOCKED * LOCKED_LIGHT).lerp(DAYLIGHT, act)
}

fn spell_exit(colour: Vec3, parts: &mut Vec<Part>) {
    for face in [-1.0, 1.0] {
        for letter in LETTERS {
            let points =
                letter.iter().map(|[right, up]| [face * right * LETTER_SIZE, SIGN_HEIGHT + up * LETTER_SIZE]);
            stroke(points, face * STAND_OFF, TUBE_RADIUS, Material::glowing(colour + 0.05, 4.5), parts);
        }
    }
}
