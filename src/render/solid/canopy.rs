//! The shadow that one round part casts on another under a downlight, as a hood does on the face and the shoulders.

use glam::{Vec2, Vec3, Vec4};

use model::{Form, Part, Substance};
use theme::downlight;

use super::hull::Hull;
use super::occluder::{LUMINOUS, squash_in_model};
use super::rays::{TINY_SQUARE, Vector};
use crate::simd::*;

/// A canopy's top must stand this share of its radius above a part's, or a hem would shade its own hood.
const LEAST_CLEARANCE: f32 = 0.25;
/// The width of the shadow's soft edge.
const PENUMBRA: f32 = 0.012;

/// A ball as the light above sees it: a level ellipse, less what is cut off its side.
#[derive(Clone, Copy, Debug)]
pub struct Canopy {
    centre: Vec3,
    /// Its shorter radius, and what takes it to a circle of that size.
    radius: f32,
    unsquash: Vec2,
    top: f32,
    /// It ends where it is `cut_at` from its centre in this direction.
    cut: Vec2,
    cut_at: f32,
    /// How far a ray to the light goes sideways as it rises by 1.
    slant: Vec2,
}

impl Canopy {
    /// `light` is the point of the floor under the downlight. `None` for a part that is no ball, or that lets
    /// the light through.
    pub fn of(part: &Part, light: Vec2) -> Option<Canopy> {
        let is_clear =
            matches!(part.material.substance, Substance::Glass | Substance::Lens | Substance::Mist);
        let is_ball = matches!(part.form, Form::Ball(_)) || part.from == part.to;
        if !is_ball || is_clear || part.material.glow >= LUMINOUS {
            return None;
        }
        let centre = part.from;
        let radii = part.radii[0] * squash_in_model(part).truncate();
        let radius = radii.min_element();
        let top = Hull::of(part).top;
        let cut = part.cuts[0];
        // A cut that leans leaves an overhang, by how high the ball still is there.
        let height_at_cut = (top - centre.z) * (1.0 - (cut.w / radius).powi(2)).max(0.0).sqrt();
        Some(Canopy {
            centre,
            radius,
            unsquash: radius / radii,
            top,
            cut: Vec2::new(cut.x, cut.y),
            cut_at: if cut == Vec4::ZERO { radius } else { cut.w + cut.z.abs() * height_at_cut },
            slant: (light - centre.truncate()) / (downlight::THROW - centre.z),
        })
    }

    /// The one that shades most of a part, from that part's `origin`.
    pub fn over(canopies: &[Canopy], hull: &Hull, origin: Vec3) -> Option<Canopy> {
        let overlap = |canopy: &Canopy| {
            let [first, second] = [0, 1].map(|end| {
                canopy.radius + hull.reach[end] - (canopy.centre - hull.ends[end]).truncate().length()
            });
            first.max(second).min(canopy.radius)
        };
        let is_over = |canopy: &&Canopy| {
            canopy.top > hull.top + LEAST_CLEARANCE * canopy.radius && overlap(canopy) > 0.0
        };
        let widest = canopies.iter().filter(is_over).max_by(|a, b| overlap(a).total_cmp(&overlap(b)))?;
        Some(Canopy { centre: widest.centre - origin, ..*widest })
    }

    /// The share of the downlight that it takes from eight points.
    #[inline(always)]
    pub fn shadow<S: Isa>(&self, point: Vector<S>) -> Floats<S> {
        let offset = unrolled!(i in 0 1 2 => point[i] - self.centre[i]);
        // Where each point's ray to the light crosses its plane.
        let [x, y] = unrolled!(i in 0 1 => offset[2].mul_add(-self.slant[i], offset[i]));
        let round = [x * self.unsquash.x, y * self.unsquash.y];
        let squared = round[0].mul_add(round[0], round[1].mul_add(round[1], TINY_SQUARE));
        let beyond_rim = squared.mul_sub(squared.inverse_sqrt(), self.radius);
        let beyond_cut = x.mul_add(self.cut.x, y.mul_add(self.cut.y, -self.cut_at));
        beyond_rim.at_least(beyond_cut).mul_add(-PENUMBRA.recip(), 0.5).saturate()
    }
}
