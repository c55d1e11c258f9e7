//! One part of a model, ready to be met by rays and shaded.

use glam::Vec3;

use model::{Form, Part};

use super::canopy::Canopy;
use super::capsule::Capsule;
use super::capsule_rays::CapsuleRays;
use super::convex::Convex;
use super::convex_rays;
use super::environment::Compass;
use super::glow::Glow;
use super::material::LitMaterial;
use super::occluder::Shelter;
use super::rays::{ColumnRays, PartHit};
use crate::simd::*;

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    /// The origin of `geometry` and of its patterns.
    pub from: Vec3,
    pub geometry: Geometry,
    /// Unit directions for its patterns: two across it, and one along.
    pub grain: [Vec3; 3],
    /// Its width at the thickest place, from the side on which that is least.
    pub girth: f32,
    pub material: LitMaterial,
    pub compass: Compass,
    /// The other parts that darken it, from its own origin.
    pub shelter: Shelter<2>,
    /// The one that keeps the downlight off it, and the one that lights it.
    pub canopy: Option<Canopy>,
    pub glow: Option<Glow>,
}

#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    Capsule(Capsule),
    Convex(Convex),
}

impl Solid {
    pub(super) fn new(part: &Part, material: LitMaterial, compass: Compass) -> Solid {
        let has_pattern = material.has_pattern();
        let grain = if has_pattern { part.axes().map(Vec3::normalize_or_zero) } else { Vec3::AXES };
        let (from, geometry, girth) = if part.form == Form::Capsule {
            let capsule = Capsule::new(part);
            (capsule.origin, Geometry::Capsule(capsule), capsule.girth)
        } else {
            let convex = Convex::new(part);
            (part.from, Geometry::Convex(convex), convex.girth)
        };
        Solid {
            from,
            geometry,
            grain,
            girth,
            material,
            compass,
            shelter: Shelter::NONE,
            canopy: None,
            glow: None,
        }
    }

    /// Meets eight rays of one column, with hard creases and no short cuts, for the passes that are in no hurry.
    #[inline(always)]
    pub fn meet<S: Isa>(&self, rays: &ColumnRays, lane: usize, slope: Floats<S>) -> PartHit<S> {
        match &self.geometry {
            Geometry::Capsule(capsule) => {
                let rays = CapsuleRays::new(slope.simd, capsule, rays);
                rays.meet_ball(lane, slope, rays.meet_cone(lane, slope))
            }
            Geometry::Convex(shape) => {
                let root = match &shape.quadric {
                    Some(quadric) => convex_rays::solve(quadric, rays, lane, slope),
                    None => convex_rays::Root::none(slope.simd),
                };
                convex_rays::meet(shape, rays, lane, slope, root, shape.bevel)
            }
        }
    }
}
