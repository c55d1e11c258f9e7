//! A fixed lamp: a brass projector on a tripod, which shines the way that it faces.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use maze::Tint;
use model::{Material, Part, Substance};
use render::{BEAM_HEIGHT, tint_light};

use crate::signs;

const BRASS: Material = Material::metal(vec3(0.9, 0.58, 0.16)).of(Substance::Metal);
const IRON: Material = Material::new(vec3(0.02, 0.02, 0.03), 0.8, 0.0).of(Substance::Enamel);

/// Adds its parts and returns the colour of its light.
pub fn build(tint: Tint, parts: &mut Vec<Part>) -> Vec3 {
    let colour = tint_light(tint);
    let on_axis = |ahead: f32| vec3(ahead, 0.0, BEAM_HEIGHT);
    let hub = vec3(-0.03, 0.0, 0.5);
    let disc = |thickness: f32| vec3(thickness, 1.0, 1.0);
    for leg in [0.0, 1.0, 2.0] {
        let (sin, cos) = (leg / 3.0 * TAU).sin_cos();
        parts.push(Part::taper(hub, vec3(hub.x + 0.11 * cos, 0.11 * sin, 0.008), [0.011, 0.007], IRON));
    }
    parts.extend([
        Part::ball(hub, 0.024, BRASS),
        Part::rod(hub, on_axis(hub.x), 0.01, BRASS),
        Part::cone(on_axis(-0.105), on_axis(0.015), [0.036, 0.052], IRON),
        Part::ball(on_axis(-0.11), 0.03, BRASS).squashed(disc(0.9)),
        Part::cone(
            on_axis(-0.052),
            on_axis(-0.038),
            [0.046, 0.048],
            Material::glowing(colour, 3.0).of(Substance::Enamel),
        ),
        Part::cone(on_axis(0.012), on_axis(0.046), [0.054, 0.068], BRASS),
        Part::ball(on_axis(0.046), 0.05, Material::glowing(colour + 0.06, 7.0)).squashed(disc(0.4)),
    ]);
    signs::build(tint, BEAM_HEIGHT + 0.13, parts);
    colour * 0.7
}
