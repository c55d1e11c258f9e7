//! A fixed lamp: a brass projector on a tripod, which shines the way that it faces.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use maze::Tint;
use model::{Material, Part, Substance};
use render::{BEAM_HEIGHT, tint_light};

use crate::signs;

const BRASS: Material = Material::metal(vec3(0.9, 0.58, 0.16)).of(Substance::Metal);
const IRON: Material = Material::new(vec3(0.02, 0.02, 0.03), 0.8, 0.0).of(Substance::Enamel);

const LEG_SPREAD: f32 = 0.11;
const SIGNS_HEIGHT: f32 = BEAM_HEIGHT + 0.13;
const LIGHT: f32 = 0.7;

/// Adds its parts and returns the colour of its light.
pub fn build(tint: Tint, parts: &mut Vec<Part>) -> Vec3 {
    let colour = tint_light(tint);
    let on_axis = |ahead: f32| vec3(ahead, 0.0, BEAM_HEIGHT);
    let hub = vec3(-0.03, 0.0, 0.5);
    let flattened = |thickness: f32| vec3(thickness, 1.0, 1.0);
    for leg in [0.0, 1.0, 2.0] {
        let (sin, cos) = (leg / 3.0 * TAU).sin_cos();
        let foot = vec3(hub.x + LEG_SPREAD * cos, LEG_SPREAD * sin, 0.008);
        parts.push(Part::taper(hub, foot, [0.011, 0.007], IRON));
    }
    let band_glow = Material::glowing(colour, 3.0).of(Substance::Enamel);
    let lens_glow = Material::glowing(colour + 0.06, 7.0);
    let knuckle = Part::ball(hub, 0.024, BRASS);
    let post = Part::rod(hub, on_axis(hub.x), 0.01, BRASS);
    let barrel = Part::cone(on_axis(-0.105), on_axis(0.015), [0.036, 0.052], IRON);
    let end_cap = Part::ball(on_axis(-0.11), 0.03, BRASS).squashed(flattened(0.9));
    let band = Part::cone(on_axis(-0.052), on_axis(-0.038), [0.046, 0.048], band_glow);
    let hood = Part::cone(on_axis(0.012), on_axis(0.046), [0.054, 0.068], BRASS);
    let lens = Part::ball(on_axis(0.046), 0.05, lens_glow).squashed(flattened(0.4));
    parts.extend([knuckle, post, barrel, end_cap, band, hood, lens]);
    signs::build(tint, SIGNS_HEIGHT, parts);
    colour * LIGHT
}
