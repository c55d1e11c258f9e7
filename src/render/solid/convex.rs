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

/// In the model's axes, from the part's first end.
#[derive(Clone, Copy, Debug)]
pub struct Convex {
    /// Each is a unit normal and a distance: inside, `normal · point <= w`.
    planes: [Vec4; MOST_PLANES],
    count: usize,
    pub quadric: Option<Quadric>,
    pub bevel: f32,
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

impl Convex {
    /// Returns its girth too.
    pub fn new(part: &Part) -> (Convex, f32) {
        let axes = part.axes();
        // Rows that measure a point along each of the axes.
        let [first, second, along] = Mat3::from_cols(axes[0], axes[1], axes[2])
            .inverse()
            .transpose()
            .to_cols_array_2d()
            .map(Vec3::from);
        let length = along.dot(part.to - part.from).max(1e-5);
        let [radius, last_radius] = part.radii;
        let growth = along * (last_radius - radius) / length;
        let mut convex = Convex {
            planes: [Vec4::ZERO; MOST_PLANES],
            count: 0,
            quadric: None,
            bevel: 0.0,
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
        part.cuts
            .iter()
            .filter(|cut| cut.truncate() != Vec3::ZERO)
            .for_each(|cut| convex.add(cut.truncate(), cut.w));
        // From near the level of the eye, little is seen of a flat face that is small or lies level.
        let faces = convex.planes().iter().map(|plane| plane.truncate().truncate().length() + 0.3);
        let flat_width = faces.fold(0.0, f32::max) * sizes[0].max(sizes[1]);
        convex.rough_below = match convex.quadric {
            Some(Quadric { skin: Skin::Solid, .. }) if sizes[2] < 0.3 * sizes[0] => 0.0,
            Some(Quadric { skin: Skin::Solid, .. }) => (ROUGH_PIXELS / flat_width).min(ROUGH_SCALE),
            Some(_) => ROUGH_SCALE,
            None => 0.0,
        };
        sizes.sort_unstable_by(f32::total_cmp);
        convex.bevel = BEVEL.min(BEVEL_SHARE * sizes[1]);
        (convex, sizes[1])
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
