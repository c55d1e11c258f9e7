//! The player, whose figure is in `assets/figures/player.toml`.

use std::sync::LazyLock;

use glam::{Vec3, vec3};

use model::{Part, Rig, Stance};

pub const FLAME: Vec3 = vec3(1.0, 0.62, 0.26);

static RIG: LazyLock<Rig> = LazyLock::new(|| Rig::built_in(assets::figures::PLAYER));

/// `idle` sways from -1 to 1 with time.
pub fn build(stride: f32, pace: f32, idle: f32, flinch: f32, parts: &mut Vec<Part>) {
    let sway = (stride * 5.0).sin() * pace + 0.04 * idle * (1.0 - pace);
    parts.extend(RIG.parts(Stance { sway, act: flinch, accent: None }));
}
