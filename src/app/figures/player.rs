//! The player: a slim lamplighter with a tilted hat, a red scarf over the left shoulder and a
//! lantern in the right hand. Lopsided on purpose, so that a mirror image is plain to see.

use glam::{Vec3, vec3};

use crate::model::{Material, Part};

pub const FLAME: Vec3 = vec3(1.0, 0.62, 0.26);

const COAT: Material = Material { colour: vec3(0.025, 0.2, 0.3), shine: 0.2, glow: 0.0, plasma: false };
const SCARF: Material = Material::matte(vec3(0.85, 0.06, 0.04));
const SKIN: Material = Material { colour: vec3(0.95, 0.62, 0.45), shine: 0.1, glow: 0.15, plasma: false };
const DARK: Material = Material { colour: vec3(0.03, 0.025, 0.04), shine: 0.45, glow: 0.0, plasma: false };
const HAIR: Material = Material::matte(vec3(0.22, 0.07, 0.025));
const BRASS: Material = Material::metal(vec3(0.9, 0.6, 0.18));

/// `idle` sways from -1 to 1 with time.
pub fn build(stride: f32, pace: f32, idle: f32, parts: &mut Vec<Part>) {
    let (swing, lift) = (stride * 7.5).sin_cos();
    let (swing, lift) = (swing * pace, lift * pace);
    for side in [1.0, -1.0] {
        let ankle = vec3(0.075 * swing * side, 0.028 * side, 0.04 + 0.025 * (lift * side).max(0.0));
        parts.push(Part::taper(vec3(0.0, 0.028 * side, 0.44), ankle, [0.026, 0.016], DARK));
        parts.push(Part::taper(
            ankle - Vec3::Z * 0.018,
            ankle + vec3(0.045, 0.004 * side, -0.023),
            [0.021, 0.016],
            DARK,
        ));
        parts
            .push(Part::ball(vec3(0.0505, 0.021 * side, 0.945), 0.0075, DARK).squashed(vec3(0.7, 1.0, 1.35)));
    }

    let flat = |thickness: f32| vec3(1.0, 1.0, thickness);
    parts.extend([
        Part::taper(vec3(-0.006, 0.0, 0.4), vec3(0.0, 0.0, 0.64), [0.082, 0.046], COAT)
            .squashed(vec3(0.85, 1.0, 0.2)),
        Part::taper(vec3(0.0, 0.0, 0.65), vec3(0.0, 0.0, 0.79), [0.046, 0.06], COAT)
            .squashed(vec3(0.78, 1.0, 0.8)),
        Part::ball(vec3(0.0, 0.0, 0.635), 0.052, BRASS).squashed(vec3(0.86, 1.0, 0.25)),
        Part::ball(vec3(0.041, 0.0, 0.7), 0.007, BRASS),
        Part::ball(vec3(0.045, 0.0, 0.755), 0.007, BRASS),
        Part::ball(vec3(0.0, 0.0, 0.858), 0.05, SCARF).squashed(flat(0.5)),
        Part::taper(
            vec3(0.034, 0.03, 0.85),
            vec3(0.05 - 0.02 * pace, 0.05 + 0.004 * idle, 0.69),
            [0.015, 0.02],
            SCARF,
        )
        .squashed(vec3(0.5, 1.0, 0.6)),
        Part::ball(vec3(0.0, 0.0, 0.935), 0.058, SKIN),
        Part::ball(vec3(0.057, 0.0, 0.926), 0.009, SKIN),
        Part::rod(vec3(0.0495, -0.01, 0.908), vec3(0.0495, 0.014, 0.911), 0.003, SCARF),
        Part::ball(vec3(-0.014, 0.0, 0.945), 0.06, HAIR),
        Part::ball(vec3(0.0, 0.004, 0.988), 0.092, DARK).squashed(flat(0.11)),
        Part::taper(vec3(0.0, 0.004, 1.0), vec3(-0.005, 0.014, 1.085), [0.049, 0.055], DARK)
            .squashed(flat(0.15)),
        Part::rod(vec3(0.0, 0.004, 1.003), vec3(-0.001, 0.006, 1.018), 0.053, SCARF).squashed(flat(0.1)),
        Part::taper(
            vec3(0.0, 0.055, 1.015),
            vec3(-0.035, 0.085, 1.11),
            [0.004, 0.014],
            Material::matte(Vec3::splat(0.9)),
        ),
    ]);

    let left_hand = vec3(-0.06 * swing, 0.092, 0.56);
    let (elbow, right_hand) = (vec3(0.02, -0.085, 0.68), vec3(0.085, -0.095, 0.735));
    let lantern = right_hand + vec3(0.012 * swing + 0.003 * idle, 0.0, -0.085);
    parts.extend([
        Part::taper(vec3(0.0, 0.062, 0.8), left_hand + Vec3::Z * 0.025, [0.021, 0.016], COAT),
        Part::ball(left_hand, 0.016, SKIN),
        Part::taper(vec3(0.0, -0.062, 0.8), elbow, [0.021, 0.018], COAT),
        Part::taper(elbow, elbow.lerp(right_hand, 0.8), [0.018, 0.016], COAT),
        Part::ball(right_hand, 0.016, SKIN),
        Part::taper(right_hand, lantern + Vec3::Z * 0.035, [0.003, 0.031], BRASS).squashed(flat(0.2)),
        Part::ball(lantern, 0.027, Material::glowing(FLAME, 9.0)).squashed(flat(1.35)),
        Part::ball(lantern - Vec3::Z * 0.036, 0.028, BRASS).squashed(flat(0.3)),
    ]);
}
