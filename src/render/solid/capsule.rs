//! A capsule, in the form in which rays meet it.

use glam::Vec3;

use model::Part;

/// A part in the space where its ball is round and its first end is the origin.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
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
}

impl Capsule {
    /// Returns its origin and its girth too.
    pub fn new(part: &Part) -> (Vec3, Capsule, f32) {
        let unsquash = part.squash.recip();
        let span = (part.to - part.from) * unsquash;
        let length = span.length();
        let growth = part.radii[1] - part.radii[0];
        // Where one end's ball holds the other, or so nearly that `stretch` would blow up, it is the whole part.
        let is_ball = length * 0.999 <= growth.abs() + 1e-6;
        let (from, radius) =
            if is_ball && growth > 0.0 { (part.to, part.radii[1]) } else { (part.from, part.radii[0]) };
        let (length, flare) = if is_ball { (0.0, 0.0) } else { (length, growth / length) };
        let axis = span.normalize_or(Vec3::Z);
        let stretch = 1.0 / (1.0 - flare * flare);
        let widest = 2.0 * part.radii[0].max(part.radii[1]);
        let level = axis.cross(Vec3::Z).normalize_or(Vec3::X);
        let across = (level * part.squash).length().min((axis.cross(level) * part.squash).length());
        let capsule = Capsule {
            unsquash,
            basis: [level, axis.cross(level), axis],
            length,
            radius,
            flare,
            stretch,
            cone: [radius, flare].map(|term| term * stretch.sqrt()),
            least_squash: part.squash.min_element(),
            outline_scale: across / (widest * stretch.sqrt()),
        };
        (
            from,
            capsule,
            (widest * across).min(widest * part.squash.min_element() + part.from.distance(part.to)),
        )
    }
}
