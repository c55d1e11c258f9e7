//! How a solid takes the light of the hall.
//!
//! The hall is alike in all directions, so the light on a surface depends only on how far it faces
//! upward and towards the eye: dark floor below, a bright band of arches, lamps above.

use glam::Vec3A;

use crate::model::Material;
use crate::render::bake::Lighting;
use crate::render::simd::*;

/// How rays meet a surface: all that its shade depends on.
#[derive(Clone, Copy)]
pub struct ShadingAngles<S: Isa> {
    /// The cosine between the normal and the way to the eye.
    pub facing: Floats<S>,
    /// The upward parts of the normal and of the reflected ray.
    pub upward: Floats<S>,
    pub rise: Floats<S>,
}

impl<S: Isa> ShadingAngles<S> {
    /// From a unit normal and a unit ray.
    #[inline(always)]
    pub fn new(normal: [Floats<S>; 3], ray: [Floats<S>; 3]) -> Self {
        let facing = normal[0].mul_add(ray[0], normal[1].mul_add(ray[1], normal[2] * ray[2])).abs();
        ShadingAngles { facing, upward: normal[2], rise: (facing + facing).mul_add(normal[2], ray[2]) }
    }
}

/// A material with the light on it folded in.
#[derive(Clone, Copy, Debug)]
pub struct LitMaterial {
    /// The diffuse light on an upright surface, and what facing upward adds to it.
    level: Vec3A,
    upward: Vec3A,
    specular: Vec3A,
    emission: Vec3A,
    emits: bool,
    pub is_plasma: bool,
}

impl LitMaterial {
    /// `light` multiplies the hall's own light.
    pub fn new(material: &Material, lighting: &Lighting, light: Vec3A) -> LitMaterial {
        let (colour, shine) = (Vec3A::from(material.colour), material.shine);
        let (above, below) = (Vec3A::from(lighting.above) * light, Vec3A::from(lighting.below) * light);
        let diffuse = colour * (0.55 - 0.42 * shine);
        LitMaterial {
            level: diffuse * (above + below),
            upward: diffuse * (above - below),
            specular: (colour * shine + 0.12) * above * shine,
            emission: colour * (material.glow * lighting.exposure),
            emits: material.glow > 0.0,
            is_plasma: material.plasma,
        }
    }

    /// Only its own emission, `strength` times over.
    #[inline(always)]
    pub fn emit<S: Isa>(&self, strength: Floats<S>) -> [Floats<S>; 3] {
        unrolled!(c in 0 1 2 => strength * self.emission[c])
    }

    #[inline(always)]
    pub fn shade<S: Isa>(&self, ShadingAngles { facing, upward, rise }: ShadingAngles<S>) -> [Floats<S>; 3] {
        let facing_squared = facing * facing;
        // The arches mirror as a level band, and the lamps as a ring round the middle.
        let (band, ring) = (hump(rise.mul_add(2.8, -1.4)), hump(facing_squared.mul_add(7.0, -5.3)));
        let specular = (band * band).mul_add(ring.mul_add(2.0, 1.1), ring * ring * 0.6);
        let diffuse = facing.mul_add(0.75, 0.25);
        let lit = unrolled!(c in 0 1 2 => upward.mul_add(self.upward[c], self.level[c]).mul_add(diffuse, specular * self.specular[c]));
        if !self.emits {
            return lit;
        }
        // A glowing thing is hottest where it faces the eye.
        let emission = facing_squared.mul_add(facing_squared, facing.mul_add(0.2, 0.12));
        unrolled!(c in 0 1 2 => emission.mul_add(self.emission[c], lit[c]))
    }
}

/// 1 at zero, and 0 from 1 away.
#[inline(always)]
fn hump<S: Isa>(x: Floats<S>) -> Floats<S> {
    (-x).mul_add(x, 1.0).at_least(0.0)
}
