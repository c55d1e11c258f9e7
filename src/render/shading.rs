//! How a solid takes the light of the hall.
//!
//! The hall is alike in all directions, so the light on a surface depends only on how far it
//! faces upward and towards the eye: dark floor below, a bright band of arches, lamps above.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3A};

use super::bake::Lighting;
use super::simd::*;
use super::texel::Shade;
use crate::model::Material;

/// How rays strike a surface: all that its shade depends on.
#[derive(Clone, Copy)]
pub struct Glance<S: Simd> {
    pub facing: Floats<S>,
    pub upward: Floats<S>,
    /// Of the reflected ray.
    pub rise: Floats<S>,
}

impl<S: Simd> Glance<S> {
    #[inline(always)]
    pub fn new(normal: [Floats<S>; 3], direction: Vec2, slope: Floats<S>) -> Self {
        let inverse_length = inverse_root(slope.mul_add(slope, direction.length_squared()));
        let towards = normal[0].mul_add(direction.x, normal[1].mul_add(direction.y, normal[2] * slope));
        let facing = (towards * inverse_length).abs();
        Glance {
            facing,
            upward: normal[2],
            rise: (facing + facing).mul_add(normal[2], slope * inverse_length),
        }
    }
}

/// A material with the light on it and the way to the eye folded in.
#[derive(Clone, Copy)]
pub struct LitMaterial {
    level: Vec3A,
    upward: Vec3A,
    mirrored: Vec3A,
    glow: Vec3A,
    veil: Vec3A,
}

impl LitMaterial {
    /// `light` multiplies the hall's own light.
    #[inline(always)]
    pub fn new(material: &Material, lighting: &Lighting, light: Vec3A, shade: Shade) -> LitMaterial {
        let (colour, gain) = (Vec3A::from(material.colour), shade.gain);
        let lit = gain * light;
        let (above, below) = (Vec3A::from(lighting.above) * lit, Vec3A::from(lighting.below) * lit);
        let diffuse = colour * (0.55 - 0.42 * material.shine);
        LitMaterial {
            level: diffuse * (above + below),
            upward: diffuse * (above - below),
            mirrored: (colour * material.shine + 0.12) * above * material.shine,
            glow: colour * gain * material.glow,
            veil: shade.veil,
        }
    }

    /// Only its own glow, `strength` times over.
    #[inline(always)]
    pub fn radiate<S: Simd>(&self, strength: Floats<S>) -> Colours<S> {
        channels!(c => strength.mul_add(self.glow[c], self.veil[c]))
    }

    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, Glance { facing, upward, rise }: Glance<S>) -> Colours<S> {
        let band = rise.mul_add(2.8, -1.4);
        let band = (-band).mul_add(band, 1.0).at_least(0.0);
        let facing_squared = facing * facing;
        let streak = facing_squared.mul_add(7.0, -5.3);
        let streak = (-streak).mul_add(streak, 1.0).at_least(0.0);
        let mirrored = (band * band).mul_add(streak.mul_add(2.0, 1.1), streak * streak * 0.6);
        let diffuse = facing.mul_add(0.75, 0.25);
        let glow = (facing_squared * facing_squared).mul_add(1.0, facing.mul_add(0.2, 0.12));
        channels!(c => upward.mul_add(self.upward[c], self.level[c]).mul_add(diffuse, mirrored.mul_add(self.mirrored[c], glow.mul_add(self.glow[c], splat(simd, self.veil[c])))))
    }
}
