//! The shapes of the props, posed for a moment in time.

mod gate;
mod key;
mod player;

use glam::Vec3;

use super::model::{Finish, Model, Part};
use super::scene::{Figure, Prop, Surface};
use super::texel::scatter;

pub use key::key_colour;

/// Degrees a second.
pub const KEY_TURN_RATE: f64 = 70.0;
pub const ORB_RADIUS: f32 = 0.115;
/// Where the orb and the keys hover.
pub const FLOATING_HEIGHT: f32 = 0.8;
const ORB_FINISH: Finish = Finish { colour: Vec3::new(0.05, 0.26, 1.0), shine: 0.35, glow: 4.5 };

/// What is true of a posed prop as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// Degrees, with any spin added.
    pub heading: f64,
    pub surface: Surface,
    /// The light that it casts, in units of the lit hall's.
    pub light: Vec3,
    /// The radius of its shadow on the floor.
    pub shadow: f32,
}

/// Replaces `parts` with those of a prop at a time.
pub fn pose(prop: &Prop, time: f64, parts: &mut Vec<Part>) -> Pose {
    parts.clear();
    let wave = |rate: f64| (time * rate).sin() as f32;
    let still =
        |surface: Surface, light: Vec3, shadow: f32| Pose { heading: prop.heading, surface, light, shadow };
    match &prop.figure {
        Figure::Orb => {
            parts.push(Part::ball(Vec3::Z * (FLOATING_HEIGHT + 0.025 * wave(1.3)), ORB_RADIUS, ORB_FINISH));
            still(Surface::Orb, ORB_FINISH.colour * 2.6, 0.0)
        }
        &Figure::Key { shape } => {
            key::build(shape, FLOATING_HEIGHT + 0.02 * wave(2.0), parts);
            Pose {
                heading: prop.heading + time * KEY_TURN_RATE,
                ..still(Surface::Key, key_colour(shape) * 0.9, 0.1)
            }
        }
        &Figure::Gate { open } => still(Surface::Gate, gate::build(open.clamp(0.0, 1.0), parts) * 1.0, 0.0),
        &Figure::Player { stride, pace } => {
            player::build(stride, pace.clamp(0.0, 1.0), wave(1.7), parts);
            still(Surface::Player, player::FLAME * (0.55 + 0.015 * wave(9.0) + 0.01 * wave(23.0)), 0.16)
        }
        &Figure::Sparks { age, height, colour } => {
            let age = age.clamp(0.0, 1.0);
            parts.extend((0..28).map(|index| spark(index, age, height, colour)));
            still(Surface::Other, colour * 5.0 * (1.0 - age).powi(2), 0.0)
        }
        Figure::Model { model, scale, lift, glow } => {
            parts.extend(
                model.parts.iter().take(Model::MAX_PARTS).map(|part| adjusted(part, *scale, *lift, *glow)),
            );
            still(Surface::Other, model.light + *glow, 0.2 * scale)
        }
    }
}

fn spark(index: u32, age: f32, height: f32, colour: Vec3) -> Part {
    let [x, y, z, speed] = [0, 1, 2, 3].map(|draw| scatter(index * 4 + draw + 1));
    let direction = (Vec3::new(x, y, z) - Vec3::new(0.5, 0.5, 0.35)).normalize_or(Vec3::Z);
    let at = |age: f32| {
        Vec3::Z * (height - 0.25 * age * age)
            + direction * (0.15 + 0.25 * speed) * (1.0 - (1.0 - age).powi(3))
    };
    let radius = 0.001 + 0.008 * (1.0 - age);
    Part::taper(
        at((age - 0.06).max(0.0)),
        at(age),
        [radius * 0.4, radius],
        Finish::glowing(colour + 0.1, 9.0 * (1.0 - age)),
    )
}

/// A part resized, raised and flushed with a glow.
pub fn adjusted(part: &Part, scale: f32, lift: f32, glow: Vec3) -> Part {
    let mut finish = part.finish;
    let flash = glow.max_element();
    if flash > 0.0 {
        finish.colour = finish.colour.lerp(glow / flash, flash.min(1.0) * 0.7);
        finish.glow += flash;
    }
    let place = |point: Vec3| point * scale + Vec3::Z * lift;
    Part {
        from: place(part.from),
        to: place(part.to),
        radii: part.radii.map(|radius| (radius * scale).max(1e-4)),
        finish,
        ..*part
    }
}

/// Rods through points in the figure's upright plane, given as `[left, up]` at a distance `ahead`.
fn stroke(
    points: impl IntoIterator<Item = [f32; 2]>,
    ahead: f32,
    radius: f32,
    finish: Finish,
    parts: &mut Vec<Part>,
) {
    let mut points = points.into_iter().map(|[left, up]| Vec3::new(ahead, left, up));
    let Some(mut from) = points.next() else { return };
    for to in points {
        parts.push(Part::rod(from, to, radius, finish));
        from = to;
    }
}
