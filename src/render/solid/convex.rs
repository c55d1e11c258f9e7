//! A ball, a cone or a prism as the space inside some planes and at most one quadric.

use std::f32::consts::TAU;

use glam::{Mat3, Vec3, Vec4};

use model::{Form, MOST_SIDES, Part, Skin};

/// A prism's sides, its ends and its cuts.
const MOST_PLANES: usize = MOST_SIDES as usize + 4;
/// Edges are shaded as if rounded off over this width, or this share of a thinner part's.
const BEVEL: f32 = 0.003;
const BEVEL_SHARE: f32 = 0.1;
/// A flat face that is seen about this many pixels wide may be left out, at no more than this scale.
const ROUGH_PIXELS: f32 = 24.0;
const ROUGH_SCALE: f32 = 700.0;
/// From near the level of the eye, a level face is seen at about this share of its width.
const LEVEL_FACE_SEEN: f32 = 0.3;
/// A round part that is shorter than this share of its width is a disc, and mostly flat face.
const DISC: f32 = 0.3;
/// Keeps the taper of a part with no length finite.
const SHORTEST: f32 = 1e-5;

/// In the model's axes, from the part's first end.
#[derive(Clone, Copy, Debug)]
pub struct Convex {
    /// Each is a unit normal and a distance: inside, `normal · point <= w`.
    planes: [Vec4; MOST_PLANES],
    count: usize,
    pub quadric: Option<Quadric>,
    pub bevel: f32,
    /// The middle one of its three sizes.
    pub girth: f32,
    /// With fewer pixels than this to a unit, its round wall will do for all of it.
    pub rough_below: f32,
}

/// With `l = row · point + w` for each row, the inside is where `l₀² + l₁² + sign l₂² <= level`.
#[derive(Clone, Copy, Debug)]
pub struct Quadric {
    pub rows: [Vec4; 3],
    /// 1 for a ball, and -1 for a cone, whose last row gives its radius.
    pub sign: f32,
    pub level: f32,
    pub skin: Skin,
}

impl Quadric {
    /// Which of a ray's two roots lies on the wall that shows: -1 for the first, and 1 for the second.
    #[inline(always)]
    pub fn side(&self) -> f32 {
        if self.skin == Skin::Inner { 1.0 } else { -1.0 }
    }
}

impl Convex {
    pub fn new(part: &Part) -> Convex {
        let axes = part.axes();
        // Rows that measure a point along each of the axes.
        let to_local = Mat3::from_cols(axes[0], axes[1], axes[2]).inverse();
        let [first, second, along] = [0, 1, 2].map(|row| to_local.row(row));
        let length = along.dot(part.to - part.from).max(SHORTEST);
        let [radius, last_radius] = part.radii;
        let growth = along * (last_radius - radius) / length;
        let mut convex = Convex {
            planes: [Vec4::ZERO; MOST_PLANES],
            count: 0,
            quadric: None,
            bevel: 0.0,
            girth: 0.0,
            rough_below: 0.0,
        };
        let [first_row, second_row] = [first, second].map(|row| row.extend(0.0));
        let mut sizes = axes.map(|axis| 2.0 * radius.max(last_radius) * axis.length());
        match part.form {
            Form::Prism(sides) => {
                for side in 0..sides {
                    let (sin, cos) = (f32::from(side) * TAU / f32::from(sides)).sin_cos();
                    convex.add(first * cos + second * sin - growth, radius);
                }
            }
            Form::Cone(skin) => {
                let rows = [first_row, second_row, growth.extend(radius)];
                convex.quadric = Some(Quadric { rows, sign: -1.0, level: 0.0, skin });
            }
            Form::Ball(skin) => {
                let rows = [first_row, second_row, along.extend(0.0)];
                convex.quadric = Some(Quadric { rows, sign: 1.0, level: radius * radius, skin });
            }
            Form::Capsule => unreachable!("a capsule has a geometry of its own"),
        }
        if !matches!(part.form, Form::Ball(_)) {
            convex.add(-along, 0.0);
            convex.add(along, length);
            sizes[2] = part.from.distance(part.to);
        }
        for cut in part.cuts.iter().filter(|cut| cut.truncate() != Vec3::ZERO) {
            convex.add(cut.truncate(), cut.w);
        }
        convex.rough_below = convex.scale_of_flat_faces(sizes);
        sizes.sort_unstable_by(f32::total_cmp);
        convex.girth = sizes[1];
        convex.bevel = BEVEL.min(BEVEL_SHARE * convex.girth);
        convex
    }

    /// The pixels to a unit from which its flat faces show, given its sizes along its axes.
    fn scale_of_flat_faces(&self, [width, depth, length]: [f32; 3]) -> f32 {
        let uprightness = |plane: &Vec4| plane.truncate().truncate().length();
        let seen = self.planes().iter().map(|plane| uprightness(plane) + LEVEL_FACE_SEEN);
        let flat_width = seen.fold(0.0, f32::max) * width.max(depth);
        match self.quadric {
            Some(Quadric { skin: Skin::Solid, .. }) if length < DISC * width => 0.0,
            Some(Quadric { skin: Skin::Solid, .. }) => (ROUGH_PIXELS / flat_width).min(ROUGH_SCALE),
            Some(_) => ROUGH_SCALE,
            None => 0.0,
        }
    }

    fn add(&mut self, normal: Vec3, distance: f32) {
        self.planes[self.count] = normal.extend(distance) / normal.length();
        self.count += 1;
    }

    #[inline(always)]
    pub fn planes(&self) -> &[Vec4] {
        &self.planes[..self.count]
    }
}
