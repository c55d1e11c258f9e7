//! Paints one near lantern: its paper, which each ray meets exactly, its cord and its tassel.

use glam::{Vec2, Vec3A};

use theme::{LANTERN_TALLNESS, Pendant};

use super::columns::{Columns, displaced_fog, lay_under};
use super::cull::Frustum;
use super::shader::Shader;
use crate::bake::art::paper::{DETAIL_FROM, PaperPoints};
use crate::simd::*;
use crate::view::BlockRanges;

/// In the lantern's radii: the half width of a cord, and the tassel's length and its half width at the end.
const CORD: f32 = 0.014;
const TASSEL_LENGTH: f32 = 1.25;
const TASSEL_FLARE: f32 = 0.11;
/// The share of its length down to which the tassel is only a cord.
const TASSEL_KNOT: f32 = 0.35;
/// The share of the paper's light that the tassel has at its top, and the cord above the lantern.
const ON_TASSEL: f32 = 0.75;
const ON_CORD: f32 = 0.12;
/// A lantern of fewer pixels in radius shows neither.
const TRIMMED_FROM: f32 = 12.0;
/// Seen from no more steeply than a view allows, the outline stays this share of its radius from the box's corner.
const SLANT: f32 = 0.4;
/// Keeps inverse roots finite, on the outline and at the poles.
const TINY: f32 = 1e-6;

pub(super) struct Lantern<'a> {
    /// In camera space.
    pub at: Vec2,
    pub pendant: &'a Pendant,
    pub paper: Vec3A,
    pub flame: f32,
    /// What the mirrors and the haze leave of its light.
    pub gain: Vec3A,
    pub opacity: f32,
}

/// How one column's rays pass the lantern's axis. Lengths are in its radii.
struct Passing {
    lateral: f32,
    /// From the eye to where they come closest, in plan.
    distance: f32,
    cosine: f32,
    /// Their direction in plan, with x along one of the lattice's lines.
    heading: Vec2,
    /// Pixels to a radius.
    size: f32,
}

impl Lantern<'_> {
    #[inline(always)]
    pub fn paint<S: Isa>(&self, shader: &Shader, frustum: &Frustum<S>, columns: &mut Columns) {
        let simd = frustum.top.simd;
        let view = frustum.view;
        let Pendant { height, radius, hung_from, .. } = *self.pendant;
        let ray_x = load(simd, &frustum.packet.ray_x);
        let cosine = load(simd, &frustum.packet.cosine);
        let size = radius * view.focal / self.at.y;
        let lateral = ray_x.mul_sub(self.at.y, self.at.x) * cosine * radius.recip();
        let distance = ray_x.mul_add(self.at.x, self.at.y) * cosine;

        // Each column cuts the lantern in an ellipse, and is painted as far as the box round that.
        let soft_edge = size.recip();
        let half_chord = (-lateral).mul_add(lateral, (1.0 + soft_edge).powi(2)).at_least(0.0).sqrt() * radius;
        let trim = at_most(at_least(size / TRIMMED_FROM - 1.0, 0.0), 1.0);
        let has_trim = lateral.abs().simd_lt(if trim > 0.0 { TASSEL_FLARE + soft_edge } else { 0.0 });
        let tassel_end = height - radius * (LANTERN_TALLNESS + TASSEL_LENGTH);
        let front = view.scales((distance - half_chord) * cosine);
        let middle = view.scales(distance * cosine);
        let back = view.scales((distance + half_chord) * cosine);
        // The highest point of the outline is towards the front, and the lowest towards the back.
        let top = view.rows_of(half_chord.mul_add(LANTERN_TALLNESS, height), front.lerp(middle, SLANT)) - 1.0;
        let bottom =
            view.rows_of(half_chord.mul_add(-LANTERN_TALLNESS, height), back.lerp(middle, SLANT)) + 1.0;
        let lanes = frustum.lanes.and(half_chord.simd_gt(0.0));
        let paper = BlockRanges::between(lanes, top, bottom, frustum.blocks);
        let top = has_trim.select(view.rows_of(hung_from, middle).at_most(top), top);
        let bottom = has_trim.select(view.rows_of(tassel_end, middle).at_least(bottom), bottom);
        let blocks = BlockRanges::between(lanes, top, bottom, frustum.blocks);

        let attenuation = &shader.layer.attenuation;
        let fog = Pixels::splat(simd, displaced_fog(attenuation.fog * self.gain.max_element()));
        let trimmed = lanes.and(has_trim);
        let line = shader.eye.lattice_line();
        let [lateral, distance] = [lateral.to_array(), (distance * radius.recip()).to_array()];
        let rise = (height - view.eye) / radius;
        for lane in blocks.lanes {
            let cosine = frustum.packet.cosine[lane];
            let ahead = Vec2::new(frustum.packet.ray_x[lane], 1.0) * cosine;
            let heading = Vec2::new(line.dot(ahead), line.perp_dot(ahead));
            let passing = Passing { lateral: lateral[lane], distance: distance[lane], cosine, heading, size };
            for block in blocks.of(lane) {
                let slope = view.slopes(simd, (block * LANES) as i32) * passing.cosine;
                let mut light = [splat(simd, 0.0); 4];
                if paper.of(lane).contains(&block) {
                    light = self.paper_light(&passing, slope, rise);
                }
                if trimmed.has(lane) {
                    light = self.with_trim(light, &passing, slope.mul_sub(passing.distance, rise), trim);
                }
                let [red, green, blue] = unrolled!(c in 0 1 2 => light[c] * (self.gain[c] * self.opacity));
                lay_under([red, green, blue, light[3] * self.opacity], fog, columns.block(lane, block));
            }
        }
    }

    /// The paper's light times its cover, and that cover. `rise` is the lantern's height above the eye.
    #[inline(always)]
    fn paper_light<S: Isa>(&self, passing: &Passing, slope: Floats<S>, rise: f32) -> [Floats<S>; 4] {
        // With heights divided by its tallness, the lantern is the unit sphere.
        let slope = slope * LANTERN_TALLNESS.recip();
        let level = slope.mul_add(slope, 1.0).inverse_sqrt();
        let above = slope.mul_sub(passing.distance, rise / LANTERN_TALLNESS) * level;
        let miss_squared = above.mul_add(above, passing.lateral * passing.lateral);
        let inside = splat(slope.simd, 1.0) - miss_squared;
        let cover = inside.mul_add(0.5 * passing.size, 0.5).saturate();
        let inside = inside.at_least(TINY);
        let facing = inside * inside.inverse_sqrt();

        // From the centre to the point that is hit: up, and onward along the ray in plan.
        let height = (-facing).mul_add(slope, above) * level;
        let onward = -above.mul_add(slope, facing) * level;
        let mut longitude = onward;
        if passing.size > DETAIL_FROM {
            let along_line = onward.mul_add(passing.heading.x, passing.lateral * passing.heading.y);
            let from_axis_squared = onward.mul_add(onward, passing.lateral * passing.lateral);
            longitude = along_line * from_axis_squared.at_least(TINY).inverse_sqrt();
        }
        let points = PaperPoints { facing, height, longitude };
        let [red, green, blue] = points.light(self.paper, self.flame, passing.size);
        [red * cover, green * cover, blue * cover, cover]
    }

    /// Puts the tassel in front of the paper and the cord behind it. `height` is from the lantern's centre.
    #[inline(always)]
    fn with_trim<S: Isa>(
        &self,
        paper: [Floats<S>; 4],
        passing: &Passing,
        height: Floats<S>,
        opacity: f32,
    ) -> [Floats<S>; 4] {
        let simd = height.simd;
        let down = (-height - LANTERN_TALLNESS) * TASSEL_LENGTH.recip();
        let flare = ((down - TASSEL_KNOT) * (1.0 - TASSEL_KNOT).recip()).saturate().sqrt();
        let half_width = flare.mul_add(TASSEL_FLARE - CORD, CORD) * passing.size;
        let offset = passing.lateral.abs() * passing.size;
        let across = ((half_width - offset).at_most(0.5) + (half_width + offset).at_most(0.5)).at_least(0.0);
        let before_end =
            (-down).mul_add(TASSEL_LENGTH * passing.size, TASSEL_LENGTH * passing.size).saturate();
        let tassel = (across * before_end * opacity).only(down.simd_gt(0.0));
        let cord_length = (self.pendant.hung_from - self.pendant.height) / self.pendant.radius;
        let is_cord = height.simd_gt(0.0) & height.simd_lt(cord_length);
        let cord = (across * opacity).only(is_cord) * (splat(simd, 1.0) - paper[3]);

        let on_tassel = down.mul_add(-0.7 * ON_TASSEL, ON_TASSEL);
        let glow = tassel.mul_add(on_tassel, cord * ON_CORD);
        let kept = splat(simd, 1.0) - tassel;
        let [red, green, blue] = unrolled!(c in 0 1 2 => paper[c].mul_add(kept, glow * self.paper[c]));
        [red, green, blue, paper[3].mul_add(kept, tassel + cord)]
    }
}
