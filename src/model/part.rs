//! One convex piece of a figure, and the one description of its shape.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::Material;

pub const MOST_SIDES: u8 = 8;
/// A part is never scaled thinner than this, since rays are met with it by dividing by its radius.
const THINNEST: f32 = 1e-4;
/// An axis whose level part, squared, is less than this stands upright.
const UPRIGHT: f32 = 1e-6;
/// Two cuts face each other if the product of their normals is less than this.
const OPPOSED: f32 = -0.99;

/// A shape that runs from `from` to `to` while its radius changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub from: Vec3,
    pub to: Vec3,
    pub radii: [f32; 2],
    /// Scales it along the part's own axes; the two ends stay where they are.
    pub squash: Vec3,
    pub material: Material,
    pub form: Form,
    /// From the part's own axes to the figure's. A capsule's squash ignores it.
    pub turn: Quat,
    /// Of anything but a capsule, only `normal · (point - from) <= w` is kept. Zero cuts nothing.
    pub cuts: [Vec4; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// The space swept by a ball.
    Capsule,
    /// The ball at `from`.
    Ball(Skin),
    /// Round with flat ends: a cylinder, a disc or a cone.
    Cone(Skin),
    /// With flat ends and 3 to [`MOST_SIDES`] sides, which touch the cone: a box, a crystal or a pyramid.
    Prism(u8),
}

/// What is drawn of a round part. A hollow one is two parts, so that its lining can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skin {
    Solid,
    /// Only the curved wall, from outside or from inside.
    Outer,
    Inner,
}

impl Part {
    #[inline]
    pub fn ball(centre: Vec3, radius: f32, material: Material) -> Part {
        Part::rod(centre, centre, radius, material)
    }

    #[inline]
    pub fn rod(from: Vec3, to: Vec3, radius: f32, material: Material) -> Part {
        Part::taper(from, to, [radius; 2], material)
    }

    #[inline]
    pub fn taper(from: Vec3, to: Vec3, radii: [f32; 2], material: Material) -> Part {
        let form = Form::Capsule;
        let turn = Quat::IDENTITY;
        let cuts = [Vec4::ZERO; 2];
        Part { from, to, radii, squash: Vec3::ONE, material, form, turn, cuts }
    }

    #[inline]
    pub fn cone(from: Vec3, to: Vec3, radii: [f32; 2], material: Material) -> Part {
        Part { form: Form::Cone(Skin::Solid), ..Part::taper(from, to, radii, material) }
    }

    #[inline]
    pub fn prism(sides: u8, from: Vec3, to: Vec3, radii: [f32; 2], material: Material) -> Part {
        Part { form: Form::Prism(sides.clamp(3, MOST_SIDES)), ..Part::taper(from, to, radii, material) }
    }

    /// An upright box, from its middle and half its size along each axis.
    pub fn block(centre: Vec3, half: Vec3, material: Material) -> Part {
        let up = Vec3::Z * half.z;
        let radius = half.x.max(half.y);
        let squash = (half.truncate() / radius).extend(1.0);
        Part::prism(4, centre - up, centre + up, [radius; 2], material).squashed(squash)
    }

    #[inline]
    pub fn squashed(self, squash: Vec3) -> Part {
        Part { squash, ..self }
    }

    #[inline]
    pub fn turned(self, pivot: Vec3, turn: Quat) -> Part {
        Part {
            from: pivot + turn * (self.from - pivot),
            to: pivot + turn * (self.to - pivot),
            turn: turn * self.turn,
            cuts: self.cuts.map(|cut| (turn * cut.truncate()).extend(cut.w)),
            ..self
        }
    }

    /// Resized about the figure's origin, and then moved.
    #[inline]
    pub fn placed(self, scale: f32, offset: Vec3) -> Part {
        Part {
            from: self.from * scale + offset,
            to: self.to * scale + offset,
            radii: self.radii.map(|radius| (radius * scale).max(THINNEST)),
            cuts: self.cuts.map(|cut| cut.with_w(cut.w * scale)),
            ..self
        }
    }

    /// About `width` larger all round.
    pub fn swollen(self, width: f32) -> Part {
        let widest = self.radii[0].max(self.radii[1]);
        let has_flat_ends = matches!(self.form, Form::Cone(_) | Form::Prism(_));
        let longer = (self.to - self.from).normalize_or_zero() * if has_flat_ends { width } else { 0.0 };
        Part {
            from: self.from - longer,
            to: self.to + longer,
            radii: self.radii.map(|radius| radius + width),
            squash: (self.squash * widest + width) / (widest + width),
            cuts: self.cuts.map(|cut| cut.with_w(cut.w + width + cut.truncate().dot(longer))),
            ..self
        }
    }

    /// Its mirror image, left for right.
    pub fn mirrored(self) -> Part {
        let [x, y, z, w] = self.turn.to_array();
        Part {
            from: self.from.with_y(-self.from.y),
            to: self.to.with_y(-self.to.y),
            turn: Quat::from_xyzw(-x, y, -z, w),
            cuts: self.cuts.map(|cut| cut.with_y(-cut.y)),
            ..self
        }
    }

    /// Three directions in which the part is round: two across it, and one along. The first two span a
    /// radius of 1. They are at right angles only before the squash.
    #[inline]
    pub fn axes(&self) -> [Vec3; 3] {
        let along = (self.turn.inverse() * (self.to - self.from) / self.squash).normalize_or(Vec3::Z);
        let level = along.cross(Vec3::Z);
        let level = if level.length_squared() < UPRIGHT { Vec3::Y } else { level.normalize() };
        [level.cross(along), level, along].map(|axis| self.turn * (axis * self.squash))
    }

    /// About the area of its outline, from the side on which that is largest.
    #[inline]
    pub fn area(&self) -> f32 {
        let [first, last] = self.radii.map(|radius| radius * self.squash.max_element());
        let side = (first + last) * self.from.distance(self.to);
        let flatness =
            self.squash.element_product() / self.squash.min_element() / self.squash.max_element().powi(2);
        let [near, far] = self.cuts;
        if let Form::Ball(_) = self.form
            && near.truncate().dot(far.truncate()) < OPPOSED
        {
            // Two cuts that face each other leave a band.
            return 2.0 * first * (near.w + far.w).max(0.0);
        }
        match self.form {
            // A lining is mostly hidden.
            Form::Ball(Skin::Inner) => first * first,
            Form::Cone(Skin::Outer | Skin::Inner) => side,
            Form::Capsule | Form::Ball(_) => side + FRAC_PI_2 * (first * first + last * last) * flatness,
            Form::Cone(Skin::Solid) | Form::Prism(_) => {
                side.max(PI * first.max(last).powi(2) * self.squash.min_element())
            }
        }
    }
}
