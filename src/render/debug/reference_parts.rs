//! Where a ray meets a part, found by search and by no formula: each part is convex, so how far a point
//! lies outside it has one minimum along a ray, with the two crossings on either side.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3};

use maze::lattice::{Cell, direction};
use model::{Form, Part, Skin};

use crate::scene::{Scene, Surface};

/// Enough to narrow any span to well under a pixel.
const ROUNDS: usize = 40;

/// The nearest object within `reach` along a ray in a cell, which has bounced so often, and the distance to it.
pub fn nearest(
    scene: &Scene,
    cell: Cell,
    origin: DVec3,
    ray: DVec3,
    reach: f64,
    bounces: u32,
) -> Option<(f64, Surface)> {
    let objects = scene.objects;
    let reaches_in = |home: Cell| home == cell || scene.maze.exits(cell).any(|next| next == home);
    let shown = objects
        .list
        .iter()
        .filter(|object| object.seen.after(bounces) && reaches_in(Cell::containing(object.position)));
    let hits = shown.flat_map(|object| {
        let turn = |vector: DVec2| direction(-object.heading).rotate(vector);
        let origin = turn(origin.truncate() - object.position).extend(origin.z);
        let ray = turn(ray.truncate()).extend(ray.z);
        let parts = objects.parts[object.parts.clone()].iter();
        parts.filter_map(move |part| Some((meet(part, origin, ray)?, object.surface)))
    });
    hits.filter(|hit| (0.0..reach).contains(&hit.0)).min_by(|a, b| a.0.total_cmp(&b.0))
}

fn meet(part: &Part, origin: DVec3, ray: DVec3) -> Option<f64> {
    let start = origin - part.from.as_dvec3();
    let span = (part.to - part.from).as_dvec3();
    // Twice the radius reaches the corners of a prism with three sides.
    let girth = f64::from(2.0 * part.radii[0].max(part.radii[1]) * part.squash.max_element());
    let size = span.length() + girth;
    let closest = -start.dot(ray);
    // Seen along the ray, the part lies within its girth of its axis.
    let [lateral, axis] = [start, span].map(|vector| vector - ray * vector.dot(ray));
    let share = (lateral.dot(axis) / axis.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    if lateral.distance(axis * share) > girth {
        return None;
    }
    let [first, second, along] = part.axes().map(|axis| axis.as_dvec3());
    let to_round = DMat3::from_cols(first, second, along).inverse();
    let length = (to_round * span).z;
    let [near, far] = part.radii.map(f64::from);
    let wall = |distance: f64| {
        let point = to_round * (start + ray * distance);
        let radius = near + (far - near) * point.z / length;
        match part.form {
            Form::Ball(_) => point.length() - near,
            Form::Cone(_) => point.truncate().length() - radius,
            Form::Prism(sides) => {
                let normals =
                    (0..sides).map(|side| DVec2::from_angle(TAU * f64::from(side) / f64::from(sides)));
                normals.map(|normal| normal.dot(point.truncate())).fold(f64::MIN, f64::max) - radius
            }
            Form::Capsule => {
                let outside =
                    |share: f64| point.distance(DVec3::Z * length * share) - near - (far - near) * share;
                outside(lowest(outside, 0.0, 1.0))
            }
        }
    };
    let flats = |distance: f64| {
        let point = start + ray * distance;
        let height = (to_round * point).z;
        let ends = if matches!(part.form, Form::Cone(_) | Form::Prism(_)) {
            (-height).max(height - length)
        } else {
            -1.0
        };
        let cuts =
            part.cuts.into_iter().map(|cut| cut.as_dvec4()).filter(|cut| cut.truncate() != DVec3::ZERO);
        cuts.map(|cut| point.dot(cut.truncate()) - cut.w).fold(ends, f64::max)
    };
    let before = closest - size;
    let beyond = closest + size;
    match part.form {
        Form::Ball(skin) | Form::Cone(skin) if skin != Skin::Solid => {
            let from = if skin == Skin::Inner { beyond } else { before };
            crossing(wall, from, lowest(wall, before, beyond)).filter(|&distance| flats(distance) <= 0.0)
        }
        _ => {
            let outside = |distance: f64| wall(distance).max(flats(distance));
            crossing(outside, before, lowest(outside, before, beyond))
        }
    }
}

/// Where a convex function is least.
fn lowest(function: impl Fn(f64) -> f64, mut low: f64, mut high: f64) -> f64 {
    for _ in 0..ROUNDS {
        let third = (high - low) / 3.0;
        if function(low + third) < function(high - third) { high -= third } else { low += third }
    }
    low
}

/// Where a function passes zero, if it is above it at `outside` and below it at `inside`.
fn crossing(function: impl Fn(f64) -> f64, mut outside: f64, mut inside: f64) -> Option<f64> {
    if function(inside) > 0.0 || function(outside) < 0.0 {
        return None;
    }
    for _ in 0..ROUNDS {
        let middle = outside.midpoint(inside);
        if function(middle) > 0.0 { outside = middle } else { inside = middle }
    }
    Some(inside)
}
