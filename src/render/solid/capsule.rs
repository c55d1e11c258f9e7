//! A capsule, in the form in which rays meet it.

use glam::Vec3;

use model::Part;

/// An end's ball is taken to hold the other a little early, before [`Capsule::stretch`] would blow up.
const NEARLY: f32 = 0.999;
const SHORTEST: f32 = 1e-6;

/// A part in the space where its ball is round and its first end is the origin.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    /// That end, in the model's axes.
    pub origin: Vec3,
    /// The part's width at the thickest place, from the side on which that is least.
    pub girth: f32,
    /// Scales the model's axes to that space.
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
    /// The radius of the cone that wraps it, at the first end, and its growth along the axis.
    pub cone_radius: f32,
    pub cone_flare: f32,
    pub least_squash: f32,
    /// Turns a difference of squared radii into no more than a distance in the world.
    pub outline_scale: f32,
}

impl Capsule {
    pub fn new(part: &Part) -> Capsule {
        let unsquash = part.squash.recip();
        let span = (part.to - part.from) * unsquash;
        let length = span.length();
        let growth = part.radii[1] - part.radii[0];
        // Where one end's ball holds the other, it is the whole part.
        let is_ball = length * NEARLY <= growth.abs() + SHORTEST;
        let first_end = usize::from(is_ball && growth > 0.0);
        let radius = part.radii[first_end];
        let flare = if is_ball { 0.0 } else { growth / length };
        let axis = span.normalize_or(Vec3::Z);
        let stretch = 1.0 / (1.0 - flare * flare);
        let widest = 2.0 * part.radii[0].max(part.radii[1]);
        let level = axis.cross(Vec3::Z).normalize_or(Vec3::X);
        let across = (level * part.squash).length().min((axis.cross(level) * part.squash).length());
        let end_on = widest * part.squash.min_element() + part.from.distance(part.to);
        Capsule {
            origin: [part.from, part.to][first_end],
            girth: (widest * across).min(end_on),
            unsquash,
            basis: [level, axis.cross(level), axis],
            length: if is_ball { 0.0 } else { length },
            radius,
            flare,
            stretch,
            cone_radius: radius * stretch.sqrt(),
            cone_flare: flare * stretch.sqrt(),
            least_squash: part.squash.min_element(),
            outline_scale: across / (widest * stretch.sqrt()),
        }
    }
}
