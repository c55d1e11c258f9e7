//! The lighting that all substances share, and the factors by which each changes it.

use super::patch::Patch;
use crate::simd::*;
use crate::solid::material::LitMaterial;
use crate::solid::rays::Vector;

/// A part glows this much at its outline, and this much more where it faces the eye.
const GLOW_AT_EDGE: f32 = 0.4;
const GLOW_FACING: f32 = 0.6;
/// The way to the key light, which models the form: towards the eye, to one side, and up.
const KEY_FRONT: f32 = 0.6;
const KEY_SIDE: f32 = 0.52;
const KEY_UP: f32 = 0.6;
/// The way to the rim light, which edges it from behind and the other side.
const RIM_FRONT: f32 = -0.7;
const RIM_SIDE: f32 = -0.9;
const KEY_STRENGTH: f32 = 1.15;
const RIM_STRENGTH: f32 = 0.4;
const AMBIENT: f32 = 0.13;
/// The key light comes from above already, so only this share of the hall's own gradient is added.
const GRADIENT_SHARE: f32 = 0.5;

pub struct Look<S: Isa> {
    /// Multiplies the diffuse light.
    pub tint: Floats<S>,
    /// How far the normal points to one side of the ray.
    pub sideways: Floats<S>,
    /// The brightness of what it mirrors.
    pub mirrored: Floats<S>,
    /// Multiplies its emission.
    pub glow: Floats<S>,
    pub opacity: Floats<S>,
}

impl<S: Isa> Look<S> {
    #[inline(always)]
    pub fn plain(Patch { normal, ray, .. }: &Patch<S>, facing: Floats<S>) -> Self {
        let one = splat(facing.simd, 1.0);
        Look {
            tint: one,
            sideways: normal[0].mul_sub(ray[1], normal[1] * ray[0]),
            mirrored: one,
            glow: facing.mul_add(GLOW_FACING, GLOW_AT_EDGE),
            opacity: one,
        }
    }

    /// The sum of diffuse, mirrored and emitted light. `upward` is the normal's height.
    #[inline(always)]
    pub fn lit(&self, material: &LitMaterial, upward: Floats<S>, facing: Floats<S>) -> Vector<S> {
        let key = facing.mul_add(KEY_FRONT, self.sideways.mul_add(KEY_SIDE, upward * KEY_UP)).at_least(0.0);
        let rim = facing.mul_add(RIM_FRONT, self.sideways * RIM_SIDE).at_least(0.0);
        let diffuse = (key * key).mul_add(KEY_STRENGTH, rim.mul_add(RIM_STRENGTH, AMBIENT)) * self.tint;
        let edge = splat(facing.simd, 1.0) - facing;
        let fresnel = edge * edge * edge;
        unrolled!(c in 0 1 2 => {
            let scattered = upward.mul_add(GRADIENT_SHARE * material.upward[c], material.level[c]) * diffuse;
            let reflectance = fresnel.mul_add(material.grazing[c], material.specular[c]);
            let returned = reflectance.mul_add(self.mirrored, scattered);
            self.glow.mul_add(material.emission[c], returned)
        })
    }
}
