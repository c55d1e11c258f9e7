//! Models made ready for drawing. Rays are carried into a model's own frame, so it is prepared once a
//! frame however many mirrors show it, and a mirrored frame mirrors it.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3A};

use crate::model::Part;
use crate::render::bake::Lighting;
use crate::render::shade::LitMaterial;
use crate::render::simd::LANES;

/// The plasma's pattern comes round this often a second.
pub const PLASMA_RATE: f64 = 0.09;

/// A part in the space where its ball is round and its first end is the origin.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub from: Vec3,
    pub unsquash: Vec3,
    /// A level direction across the axis, another across both, and the axis.
    pub basis: [Vec3; 3],
    /// Zero for a ball.
    pub length: f32,
    pub radius: f32,
    /// How much the radius grows for a unit along the axis.
    pub flare: f32,
    /// `1 / (1 - flare²)`.
    pub stretch: f32,
    /// The radius of the cone that wraps it, abreast of the first end, and its growth along the axis.
    pub cone: [f32; 2],
    pub least_squash: f32,
    /// Turns a difference of squared radii into no more than a distance in the world.
    pub outline_scale: f32,
    /// Its width at the thickest place, from the side on which that is least.
    pub girth: f32,
    pub material: LitMaterial,
}

/// Eight parts as discs in plan at each end, with which most are ruled out at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlines {
    /// By end, then by part.
    pub x: [[f32; LANES]; 2],
    pub y: [[f32; LANES]; 2],
    pub z: [[f32; LANES]; 2],
    pub reach: [[f32; LANES]; 2],
    /// How far the larger ball stands above and below its centre.
    pub bulge: [f32; LANES],
}

/// An upright cylinder round a model's axis that holds all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub radius: f32,
    pub bottom: f32,
    pub top: f32,
}

/// One model among [`Solids`].
#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// A range of [`Solids::outlines`].
    pub groups: Range<usize>,
    pub bounds: Bounds,
}

/// The parts of any number of models.
#[derive(Debug, Default)]
pub struct Solids {
    /// Eight for each of `outlines`.
    pub capsules: Vec<Capsule>,
    pub outlines: Vec<Outlines>,
    /// From 0 to 1 and round again, for what flows over a surface.
    pub phase: f32,
}

impl Solids {
    pub fn with_capacity(parts: usize) -> Solids {
        Solids {
            capsules: Vec::with_capacity(parts),
            outlines: Vec::with_capacity(parts / LANES),
            phase: 0.0,
        }
    }

    pub fn clear(&mut self, time: f64) {
        self.capsules.clear();
        self.outlines.clear();
        self.phase = (time * PLASMA_RATE).rem_euclid(1.0) as f32;
    }

    /// Adds a model that stands in `light` times the hall's own light.
    pub fn add(&mut self, parts: &[Part], lighting: &Lighting, light: Vec3A) -> Shape {
        let first = self.outlines.len();
        for group in parts.chunks(LANES) {
            // Spare lanes get a reach that no ray is within.
            let mut outlines = Outlines { reach: [[-1e9; LANES]; 2], ..Outlines::default() };
            for (lane, part) in group.iter().enumerate() {
                outlines.bulge[lane] = part.radii[0].max(part.radii[1]) * part.squash.z;
                for (end, centre) in [part.from, part.to].into_iter().enumerate() {
                    [outlines.x[end][lane], outlines.y[end][lane], outlines.z[end][lane]] = centre.to_array();
                    outlines.reach[end][lane] = half_size(part, end).x;
                }
                self.capsules.push(Capsule::new(part, LitMaterial::new(&part.material, lighting, light)));
            }
            self.outlines.push(outlines);
            let last = self.capsules[self.capsules.len() - 1];
            self.capsules.resize(self.outlines.len() * LANES, last);
        }
        Shape { groups: first..self.outlines.len(), bounds: Bounds::of(parts) }
    }
}

/// How far the ball at one end of a part reaches, in plan and upward.
fn half_size(part: &Part, end: usize) -> Vec2 {
    Vec2::new(part.squash.x.max(part.squash.y), part.squash.z) * part.radii[end]
}

impl Bounds {
    pub fn of(parts: &[Part]) -> Bounds {
        let mut bounds = Bounds { radius: 0.0, bottom: f32::MAX, top: f32::MIN };
        for part in parts {
            for (end, centre) in [part.from, part.to].into_iter().enumerate() {
                let size = half_size(part, end);
                bounds.radius = bounds.radius.max(centre.truncate().length() + size.x);
                bounds.bottom = bounds.bottom.min(centre.z - size.y);
                bounds.top = bounds.top.max(centre.z + size.y);
            }
        }
        bounds
    }
}

impl Capsule {
    fn new(part: &Part, material: LitMaterial) -> Capsule {
        let unsquash = part.squash.recip();
        let span = (part.to - part.from) * unsquash;
        let (length, growth) = (span.length(), part.radii[1] - part.radii[0]);
        // Where one end's ball holds the other, or so nearly that `stretch` would blow up, it is the whole part.
        let is_ball = length * 0.999 <= growth.abs() + 1e-6;
        let (from, radius) =
            if is_ball && growth > 0.0 { (part.to, part.radii[1]) } else { (part.from, part.radii[0]) };
        let (length, flare) = if is_ball { (0.0, 0.0) } else { (length, growth / length) };
        let (axis, stretch) = (span.normalize_or(Vec3::Z), 1.0 / (1.0 - flare * flare));
        let widest = 2.0 * part.radii[0].max(part.radii[1]);
        let level = axis.cross(Vec3::Z).normalize_or(Vec3::X);
        let across = (level * part.squash).length().min((axis.cross(level) * part.squash).length());
        Capsule {
            from,
            unsquash,
            basis: [level, axis.cross(level), axis],
            length,
            radius,
            flare,
            stretch,
            cone: [radius, flare].map(|term| term * stretch.sqrt()),
            least_squash: part.squash.min_element(),
            outline_scale: across / (widest * stretch.sqrt()),
            girth: (widest * across).min(widest * part.squash.min_element() + part.from.distance(part.to)),
            material,
        }
    }
}
