//! How a solid takes the light of the hall.
//!
//! The hall is much alike in all directions, so the light on a surface depends only on its height and on how
//! far it faces upward.

use glam::{Vec2, Vec3A};

use model::{Material, Substance};
use theme::{EYE_HEIGHT, downlight};

use super::crowding::Exposure;
use super::environment::Compass;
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

/// How a model stands in the hall.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// Multiplies the hall's own light.
    pub light: Vec3A,
    /// The share of its cell's downlight that falls on it.
    pub under_downlight: f32,
    /// The point of the floor under that light, in the model's axes.
    pub downlight_at: Vec2,
    pub compass: Compass,
    /// Whether any image of it can be near enough for its creases to show.
    pub is_near: bool,
}

impl Default for Standing {
    fn default() -> Standing {
        Standing {
            light: Vec3A::ONE,
            under_downlight: 0.0,
            downlight_at: Vec2::ZERO,
            compass: Compass::new(Vec2::X),
            is_near: false,
        }
    }
}

/// The shares of the light on it that a material returns.
struct Reflectance {
    /// Times its colour.
    diffuse: f32,
    /// Of what it mirrors: head on, and what a grazing angle adds.
    specular: Vec3A,
    grazing: Vec3A,
}

impl Reflectance {
    /// The shinier a material, the less of its light is diffuse and the more is mirrored.
    fn of(material: &Material) -> Reflectance {
        use Substance::*;
        let colour = Vec3A::from(material.colour);
        let shine = material.shine;
        let white = |share: f32| Vec3A::splat(share * shine);
        match material.substance {
            Plain => Reflectance {
                diffuse: 0.55 - 0.42 * shine,
                specular: (colour * shine + 0.12) * shine,
                grazing: Vec3A::ZERO,
            },
            Metal | Lattice => Reflectance {
                diffuse: 1.0 - shine,
                specular: colour * shine,
                grazing: (1.0 - colour) * shine,
            },
            // Cloth has no highlight, but a sheen of its own colour.
            Cloth | Motley => {
                Reflectance { diffuse: 1.0, specular: Vec3A::ZERO, grazing: (colour + 0.03) * (0.2 + shine) }
            }
            Lens => Reflectance { diffuse: 0.0, specular: white(0.04), grazing: white(0.9) },
            Glass => Reflectance { diffuse: 0.1, specular: colour * 0.3 + 0.1, grazing: white(0.9) },
            Gem => {
                Reflectance { diffuse: 0.25, specular: (colour * 0.3 + 0.08) * shine, grazing: white(0.7) }
            }
            Enamel | Stone | Foliage | Embers | Mist | Flame | Plasma | Daylight | Halo => {
                Reflectance { diffuse: 1.0, specular: white(0.04), grazing: white(0.7) }
            }
        }
    }
}

/// The share of each channel that it scatters.
pub fn albedo(material: &Material) -> Vec3A {
    Vec3A::from(material.colour) * Reflectance::of(material).diffuse
}

/// A material with the light on it folded in.
#[derive(Clone, Copy, Debug)]
pub struct LitMaterial {
    /// The diffuse light of an upright surface, and what facing straight up or down adds to it.
    pub(super) level: Vec3A,
    pub(super) upward: Vec3A,
    pub(super) downward: Vec3A,
    /// How much of `upward` comes straight from the downlight.
    pub(super) direct: Vec3A,
    /// What it returns of the hall's light: head on, and more at a grazing angle.
    pub(super) specular: Vec3A,
    pub(super) grazing: Vec3A,
    /// The hall's mean light, for where its picture is not worth looking up.
    pub(super) surroundings: Vec3A,
    /// What a lens lets through: its colour, much diluted.
    pub(super) transmitted: Vec3A,
    pub(super) emission: Vec3A,
    /// In radians: how much it blurs what it mirrors.
    pub(super) roughness: f32,
    emits: bool,
    pub substance: Substance,
}

impl LitMaterial {
    pub fn new(
        material: &Material,
        lighting: &Lighting,
        standing: &Standing,
        height: f32,
        exposure: Exposure,
    ) -> LitMaterial {
        /// The blur of a material with no shine.
        const ROUGHEST: f32 = 0.4;
        const CLEARNESS: f32 = 0.7;
        let colour = Vec3A::from(material.colour);
        let substance = material.substance;
        let ambient = &lighting.ambient;
        // Above the eye, a part's top is not seen.
        let nearness = downlight::THROW / (downlight::THROW - height.min(EYE_HEIGHT));
        let direct = ambient.downlight * standing.under_downlight * nearness * nearness * exposure.overhead;
        let light = standing.light * exposure.ambient;
        let [above, level, below] = match substance {
            Substance::Plain => [2.0 * lighting.above, lighting.above + lighting.below, 2.0 * lighting.below],
            _ => [ambient.above + direct, ambient.level_at(height), ambient.below],
        }
        .map(Vec3A::from);
        let Reflectance { diffuse, specular, grazing } = Reflectance::of(material);
        let scattered = colour * diffuse * light;
        // A plain part's highlights are painted, in the theme's light.
        let mirrored = if substance == Substance::Plain { light * above / 2.0 } else { light };
        let emission = material.glow * lighting.exposure;
        LitMaterial {
            level: match substance {
                // The sea beyond a window is lit by its own sun, and a flame's heart is paler than its edge.
                Substance::Daylight => colour * emission,
                Substance::Flame => colour.map(f32::sqrt) * emission,
                _ => scattered * level,
            },
            upward: scattered * (above - level),
            downward: scattered * (below - level),
            direct: scattered * Vec3A::from(direct),
            specular: specular * mirrored,
            grazing: grazing * mirrored,
            surroundings: level,
            transmitted: colour.lerp(Vec3A::ONE, CLEARNESS),
            emission: if substance == Substance::Daylight { Vec3A::ONE } else { colour } * emission,
            roughness: ROUGHEST * (1.0 - material.shine).powi(2),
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
        /// The diffuse light at the outline, and what facing the eye adds.
        const AT_EDGE: f32 = 0.25;
        const FACING: f32 = 0.75;
        /// The same for emission, which also has a hot spot in the middle.
        const GLOW_AT_EDGE: f32 = 0.12;
        const GLOW_FACING: f32 = 0.2;
        let facing_squared = facing * facing;
        let specular = highlights(facing_squared, rise);
        let diffuse = facing.mul_add(FACING, AT_EDGE);
        let lit = unrolled!(c in 0 1 2 => {
            let scattered = upward.mul_add(self.upward[c], self.level[c]);
            scattered.mul_add(diffuse, specular * self.specular[c])
        });
        if !self.emits {
            return lit;
        }
        let emission = facing_squared.mul_add(facing_squared, facing.mul_add(GLOW_FACING, GLOW_AT_EDGE));
        unrolled!(c in 0 1 2 => emission.mul_add(self.emission[c], lit[c]))
    }
}

/// The arches mirror as a level band, and the lamps as a ring round the middle. It is brightest where they cross.
#[inline(always)]
fn highlights<S: Isa>(facing_squared: Floats<S>, rise: Floats<S>) -> Floats<S> {
    /// Each lies at its offset over its sharpness: the band at a rise of 0.5, the ring 30° off the middle.
    const BAND_SHARPNESS: f32 = 2.8;
    const BAND_OFFSET: f32 = 1.4;
    const RING_SHARPNESS: f32 = 7.0;
    const RING_OFFSET: f32 = 5.3;
    const BAND: f32 = 1.1;
    const RING: f32 = 0.6;
    const CROSSING: f32 = 2.0;
    let band = hump(rise.mul_add(BAND_SHARPNESS, -BAND_OFFSET));
    let ring = hump(facing_squared.mul_add(RING_SHARPNESS, -RING_OFFSET));
    (band * band).mul_add(ring.mul_add(CROSSING, BAND), ring * ring * RING)
}
