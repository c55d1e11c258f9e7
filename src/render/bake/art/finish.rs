//! What one point of a surface is made of, and the ways in which patterns build it up in layers.

use glam::Vec3;

use super::shapes::{bead, falloff, line};

#[derive(Clone, Copy, Debug, Default)]
pub struct Finish {
    /// The share of the light falling on it that it scatters.
    pub albedo: Vec3,
    /// The light that it gives off.
    pub emission: Vec3,
    /// How much it mirrors, from 0 to 1.
    pub gloss: f32,
}

impl Finish {
    /// Nothing scatters more than this, so light between mirrors always dies away.
    pub const WHITEST: f32 = 0.9;

    pub fn matte(albedo: Vec3) -> Finish {
        Finish { albedo, ..Finish::default() }
    }

    pub fn metal(albedo: Vec3) -> Finish {
        Finish { gloss: 1.0, ..Finish::matte(albedo) }
    }

    /// With a share of it covered by another.
    pub fn under(self, top: Finish, share: f32) -> Finish {
        Finish {
            albedo: self.albedo.lerp(top.albedo, share),
            emission: self.emission.lerp(top.emission, share),
            gloss: self.gloss + (top.gloss - self.gloss) * share,
        }
    }

    /// Darkened by relief that is too fine to be traced.
    pub fn shaded(self, shade: f32) -> Finish {
        Finish { albedo: self.albedo * shade, gloss: self.gloss * shade.min(1.0), ..self }
    }

    /// With a rounded moulding laid where a distance is zero, and the shadow beside it.
    pub fn moulded(self, top: Finish, distance: f32, half_width: f32) -> Finish {
        const SHADOW_DEPTH: f32 = 0.6;
        const SHADOW_WIDTH: f32 = 0.9;
        let shadow = SHADOW_DEPTH * falloff(distance - half_width, half_width * SHADOW_WIDTH);
        let moulding = top.shaded(bead(distance / half_width));
        self.shaded(1.0 - shadow).under(moulding, line(distance, half_width))
    }

    pub fn glowing(self, emission: Vec3) -> Finish {
        Finish { emission: self.emission + emission, ..self }
    }

    /// With the light that a strip standing proud of it throws along the surface.
    pub fn spilling(self, light: f32) -> Finish {
        self.glowing(self.albedo * light)
    }

    /// Patterns give emission as a share of some source's light.
    pub fn powered_by(self, source: Vec3) -> Finish {
        Finish { emission: self.emission * source, ..self }
    }
}
