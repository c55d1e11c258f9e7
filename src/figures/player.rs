//! The player, whose figure is in `assets/figures/player.toml`.

use std::sync::LazyLock;

use glam::{Vec3, vec3};

use model::{Part, Rig, Stance};

const FLAME: Vec3 = vec3(1.0, 0.62, 0.26);
const FLAME_STRENGTH: f32 = 0.55;
/// Radians of sway: for each side walked, and for each second at rest, when it is this much smaller.
const SWAY_A_SIDE: f32 = 5.0;
const IDLE_RATE: f64 = 1.7;
const IDLE_SWAY: f32 = 0.04;

static RIG: LazyLock<Rig> = LazyLock::new(|| Rig::built_in(assets::figures::PLAYER));

/// The flame gutters as it is carried, and burns steadily at rest.
pub fn lantern_light(time: f64, pace: f32) -> Vec3 {
    let flicker = |size: f32, rate: f64| size * (time * rate).sin() as f32;
    FLAME * (FLAME_STRENGTH + pace * (flicker(0.015, 9.0) + flicker(0.01, 23.0)))
}

pub fn build(time: f64, stride: f32, pace: f32, flinch: f32, parts: &mut Vec<Part>) {
    let walking = (stride * SWAY_A_SIDE).sin();
    let idling = IDLE_SWAY * (time * IDLE_RATE).sin() as f32;
    let sway = walking * pace + idling * (1.0 - pace);
    parts.extend(RIG.parts(Stance { sway, act: flinch, accent: None }));
}
