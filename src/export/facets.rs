//! Flat faces for the parts that are not capsules, and the clipping of faces by planes.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, DVec4, Vec3};

use model::{Form, Part, Skin};

/// An inner skin lies this far inside the outer one that it lines.
const LINING: f32 = 0.001;
/// What rounding may leave between a point and the plane that made it, and between two copies of a point.
const ON_THE_PLANE: f64 = 1e-6;
const SAME_POINT: f64 = 1e-7;

/// The faces of a part, in its figure's frame, each wound anticlockwise as it is seen. A round wall gets
/// `sides` of them in a turn.
pub fn of(part: &Part, sides: usize) -> Vec<Vec<DVec3>> {
    let [first, second, along] = part.axes();
    let (count, skin) = match part.form {
        Form::Prism(own) => (own.into(), Skin::Solid),
        Form::Ball(skin) | Form::Cone(skin) => (sides, skin),
        Form::Capsule => return Vec::new(),
    };
    let part = &Part {
        radii: part.radii.map(|radius| radius - if skin == Skin::Inner { LINING } else { 0.0 }),
        ..*part
    };
    // A prism's sides touch its radius, and a round wall's have its mean width.
    let widening = match part.form {
        Form::Prism(_) => (PI / count as f32).cos().recip(),
        _ => widening(count),
    };
    let ring = |centre: Vec3, radius: f32| -> Vec<DVec3> {
        let angles = (0..count).map(|step| (step as f32 + 0.5) / count as f32 * TAU);
        angles
            .map(|angle| {
                (centre + (first * angle.cos() + second * angle.sin()) * radius * widening).as_dvec3()
            })
            .collect()
    };
    let rings: Vec<Vec<DVec3>> = if matches!(part.form, Form::Ball(_)) {
        let latitudes = (0..=count / 2).map(|step| (step as f32 / (count / 2) as f32 - 0.5) * PI);
        latitudes
            .map(|up| ring(part.from + along * part.radii[0] * up.sin(), part.radii[0] * up.cos()))
            .collect()
    } else {
        vec![ring(part.from, part.radii[0]), ring(part.to, part.radii[1])]
    };
    let quad = |[low, high]: &[Vec<DVec3>; 2], at: usize| {
        vec![low[at], low[(at + 1) % count], high[(at + 1) % count], high[at]]
    };
    let mut faces: Vec<Vec<DVec3>> =
        rings.array_windows().flat_map(|pair| (0..count).map(move |at| quad(pair, at))).collect();
    if skin == Skin::Solid && !matches!(part.form, Form::Ball(_)) {
        faces.extend([rings[0].iter().rev().copied().collect(), rings[1].clone()]);
    }
    for cut in part.cuts.into_iter().filter(|cut| cut.truncate() != Vec3::ZERO) {
        let plane = cut.with_w(cut.w + cut.truncate().dot(part.from)).as_dvec4();
        faces = faces.iter().map(|face| clip(face, plane)).filter(|face| face.len() > 2).collect();
        if skin == Skin::Solid {
            faces.extend(lid(&faces, plane));
        }
    }
    if skin == Skin::Inner {
        faces.iter_mut().for_each(|face| face.reverse());
    }
    faces
}

/// What is left of a convex face where `normal · point <= w`.
pub fn clip(face: &[DVec3], plane: DVec4) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|point| point.dot(plane.truncate()) - plane.w);
        kept.extend((start <= 0.0).then_some(from));
        kept.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

/// The face that closes a convex solid where a plane has cut it.
fn lid(faces: &[Vec<DVec3>], plane: DVec4) -> Option<Vec<DVec3>> {
    let normal = plane.truncate().normalize();
    let is_on_plane = |point: &DVec3| (point.dot(plane.truncate()) - plane.w).abs() < ON_THE_PLANE;
    let mut rim: Vec<DVec3> = faces.iter().flatten().copied().filter(is_on_plane).collect();
    let middle = rim.iter().sum::<DVec3>() / rim.len().max(1) as f64;
    let across = normal.any_orthonormal_vector();
    let angle =
        |point: &DVec3| (point - middle).dot(normal.cross(across)).atan2((point - middle).dot(across));
    rim.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    rim.dedup_by(|a, b| a.distance(*b) < SAME_POINT);
    (rim.len() > 2).then_some(rim)
}

/// Scales a polygon so that its mean width is the circle's.
pub fn widening(sides: usize) -> f32 {
    let half_angle = PI / sides as f32;
    half_angle / half_angle.sin()
}
