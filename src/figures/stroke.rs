//! Line drawings made of rods.

use glam::Vec3;

use model::{Material, Part};

/// Rods through points in the figure's upright plane, given as `[left, up]` at a distance `ahead`.
pub fn stroke(
    points: impl IntoIterator<Item = [f32; 2]>,
    ahead: f32,
    radius: f32,
    material: Material,
    parts: &mut Vec<Part>,
) {
    let mut points = points.into_iter().map(|[left, up]| Vec3::new(ahead, left, up));
    let Some(mut from) = points.next() else { return };
    for to in points {
        parts.push(Part::rod(from, to, radius, material));
        from = to;
    }
}
