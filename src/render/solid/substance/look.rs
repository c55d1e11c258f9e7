//! The lighting that all substances share, and the factors by which each changes it.

use super::patch::Patch;
use crate::simd::*;
use crate::solid::material::LitMaterial;
use crate::solid::rays::Vector;

/// A part glows this much at its outline, and this much more where it faces the eye.
const GLOW_AT_EDGE: f32 = 0.4;
const GLOW_FACING: f32 = 0.6;
/// Light that is alike on all sides would leave a form flat. So it is shaded a little towards its outline and
/// towards one side, by amounts whose mean over a cylinder is 1.
const AT_OUTLINE: f32 = 0.84;
const FACING: f32 = 0.2;
const SIDE_LIGHT: f32 = 0.12;

pub struct Look<S: Isa> {
    /// Multiplies the diffuse light.
    pub tint: Floats<S>,
    /// How far the normal points to one side of the ray.
    pub sideways: Floats<S>,
    /// Multiplies what it mirrors.
    pub polish: Floats<S>,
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
            polish: one,
            glow: facing.mul_add(GLOW_FACING, GLOW_AT_EDGE),
            opacity: one,
        }
    }

    /// Multiplies all the light that it scatters.
    #[inline(always)]
    pub fn diffuse(&self, facing: Floats<S>) -> Floats<S> {
        facing.mul_add(FACING, self.sideways.mul_add(SIDE_LIGHT, AT_OUTLINE)) * self.tint
    }

    /// The sum of diffuse, mirrored and emitted light. `upward` is the normal's height.
    #[inline(always)]
    pub fn lit(
        &self,
        material: &LitMaterial,
        upward: Floats<S>,
        facing: Floats<S>,
        mirrored: Vector<S>,
    ) -> Vector<S> {
        let diffuse = self.diffuse(facing);
        let downward = (-upward).at_least(0.0);
        let upward = upward + downward;
        let edge = splat(facing.simd, 1.0) - facing;
        let fresnel = (edge * edge) * (edge * edge);
        unrolled!(c in 0 1 2 => {
            let level_or_down = downward.mul_add(material.downward[c], material.level[c]);
            let scattered = upward.mul_add(material.upward[c], level_or_down) * diffuse;
            let reflectance = fresnel.mul_add(material.grazing[c], material.specular[c]) * self.polish;
            let returned = reflectance.mul_add(mirrored[c], scattered);
            self.glow.mul_add(material.emission[c], returned)
        })
    }
}
