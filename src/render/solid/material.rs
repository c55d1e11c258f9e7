//! How a solid takes the light of the hall.
//!
//! The hall is alike in all directions, so the light on a surface depends only on how far it faces
//! upward and towards the eye: dark floor below, a bright band of arches, lamps above.

use glam::Vec3A;

use model::{Material, Substance};

use super::waves::hump;
use crate::lighting::Lighting;
use crate::simd::*;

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
    pub(super) level: Vec3A,
    pub(super) upward: Vec3A,
    /// What it returns of a highlight, and of the hall at a grazing angle.
    pub(super) specular: Vec3A,
    pub(super) grazing: Vec3A,
    pub(super) emission: Vec3A,
    emits: bool,
    pub substance: Substance,
}

impl LitMaterial {
    /// `light` multiplies the hall's own light.
    pub fn new(material: &Material, lighting: &Lighting, light: Vec3A) -> LitMaterial {
        let colour = Vec3A::from(material.colour);
        let shine = material.shine;
        let substance = material.substance;
        let above = Vec3A::from(lighting.above) * light;
        let below = Vec3A::from(lighting.below) * light;
        let (diffuse, specular, grazing) = match substance {
            Substance::Plain => (0.55 - 0.42 * shine, (colour * shine + 0.12) * shine, Vec3A::ZERO),
            Substance::Metal | Substance::Lattice => {
                (0.55 - 0.43 * shine, colour * shine, Vec3A::splat(0.3 * shine))
            }
            Substance::Cloth | Substance::Motley => (0.65, Vec3A::ZERO, (colour + 0.03) * (0.2 + shine)),
            Substance::Glass => (0.1, colour * 0.6 + 0.1, Vec3A::splat(shine)),
            Substance::Gem => (0.15, (colour * 0.3 + 0.04) * shine, Vec3A::splat(0.5 * shine)),
            _ => (0.7, Vec3A::splat(0.035 * shine), Vec3A::splat(0.3 * shine)),
        };
        let emission = material.glow * lighting.exposure;
        LitMaterial {
            level: match substance {
                // The land beyond a window is lit by its own sun, and a flame's heart is paler than its edge.
                Substance::Daylight => colour * emission,
                Substance::Flame => colour.map(f32::sqrt) * emission,
                _ => colour * diffuse * (above + below),
            },
            upward: colour * diffuse * (above - below),
            specular: specular * above,
            grazing: grazing * above,
            emission: if substance == Substance::Daylight { Vec3A::ONE } else { colour } * emission,
            emits: material.glow > 0.0,
            substance,
        }
    }

    /// Whether its shade depends on where a part is met.
    pub fn has_pattern(&self) -> bool {
        use Substance::*;
        matches!(self.substance, Lattice | Cloth | Motley | Stone | Foliage | Embers | Gem | Mist | Flame)
    }

    /// Only its own emission, `strength` times over.
    #[inline(always)]
    pub fn emit<S: Isa>(&self, strength: Floats<S>) -> [Floats<S>; 3] {
        unrolled!(c in 0 1 2 => strength * self.emission[c])
    }

    /// As [`Substance::Plain`].
    #[inline(always)]
    pub fn shade<S: Isa>(&self, ShadingAngles { facing, upward, rise }: ShadingAngles<S>) -> [Floats<S>; 3] {
        let facing_squared = facing * facing;
        // The arches mirror as a level band, and the lamps as a ring round the middle.
        let band = hump(rise.mul_add(2.8, -1.4));
        let ring = hump(facing_squared.mul_add(7.0, -5.3));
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
