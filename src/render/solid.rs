//! Figures made ready for drawing, and the exact meeting of a column of rays with their parts.
//!
//! Rays are carried into the figure's own frame, so a figure is prepared once a frame however
//! many mirrors show it, and a mirrored frame mirrors it.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::scene::Surface;
use super::simd::*;
use super::view::View;
use crate::model::{Material, Part};

/// A part in the space where its ball is round and `from` is the origin.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    from: Vec3,
    unsquash: Vec3,
    axis: Vec3,
    length: f32,
    radius: f32,
    /// How much the radius grows for a unit along the axis.
    flare: f32,
    /// `1 / (1 - flare²)`.
    stretch: f32,
    /// The width of its thickest place, seen edge on.
    pub girth: f32,
    pub material: Material,
}

/// The plan-view outlines of eight parts, to rule most of them out at once.
#[derive(Clone, Copy, Debug, Default)]
struct Outlines {
    ends: [[[f32; LANES]; 2]; 2],
    reach: [[f32; LANES]; 2],
    /// Of each end, and how far a ball stands above or below them.
    heights: [[f32; LANES]; 2],
    bulge: [f32; LANES],
}

/// The parts of any number of figures.
#[derive(Debug, Default)]
pub struct Solids {
    /// Eight for each of `outlines`.
    parts: Vec<Solid>,
    outlines: Vec<Outlines>,
    /// From 0 to 1 and round again, for what flows over a surface.
    pub phase: f32,
}

/// One figure among [`Solids`].
#[derive(Clone, Debug, Default)]
pub struct Shape {
    groups: Range<usize>,
    /// How far it reaches from its axis.
    pub radius: f32,
}

/// The rays of a column in a figure's frame; they differ only in slope.
#[derive(Clone, Copy, Debug)]
pub struct Fan {
    pub origin: Vec2,
    /// The step in plan for one unit of depth.
    pub direction: Vec2,
}

impl Fan {
    /// Whether the rays come within a distance of the figure's axis.
    #[inline(always)]
    pub fn passes_within(&self, distance: f32) -> bool {
        self.origin.perp_dot(self.direction).powi(2) < distance * distance * self.direction.length_squared()
    }
}

/// A part that a column may meet.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub part: usize,
    pub fan: Fan,
    pub depth: f32,
    pub blocks: Range<usize>,
    pub surface: Surface,
}

impl Solids {
    pub fn with_capacity(parts: usize) -> Solids {
        Solids { parts: Vec::with_capacity(parts), outlines: Vec::with_capacity(parts / LANES), phase: 0.0 }
    }

    pub fn clear(&mut self) {
        self.parts.clear();
        self.outlines.clear();
    }

    pub fn part(&self, index: usize) -> &Solid {
        &self.parts[index]
    }

    pub fn add(&mut self, parts: &[Part]) -> Shape {
        let first = self.outlines.len();
        let mut radius: f32 = 0.0;
        for group in parts.chunks(LANES) {
            // Spare lanes get a reach that no ray is within.
            let mut outlines = Outlines { reach: [[-1e9; LANES]; 2], ..Outlines::default() };
            for (lane, part) in group.iter().enumerate() {
                outlines.bulge[lane] = part.radii[0].max(part.radii[1]) * part.squash.z;
                for (end, centre) in [part.from, part.to].into_iter().enumerate() {
                    let reach = part.radii[end] * part.squash.x.max(part.squash.y);
                    outlines.ends[end][0][lane] = centre.x;
                    outlines.ends[end][1][lane] = centre.y;
                    outlines.reach[end][lane] = reach;
                    outlines.heights[end][lane] = centre.z;
                    radius = radius.max(centre.truncate().length() + reach);
                }
            }
            self.outlines.push(outlines);
            self.parts.extend((0..LANES).map(|lane| Solid::new(&group[lane.min(group.len() - 1)])));
        }
        Shape { groups: first..self.outlines.len(), radius }
    }

    /// Adds the parts of a shape that a column may meet below the row `hidden_above`, within `depths`.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    pub fn select<S: Simd>(
        &self,
        simd: S,
        view: &View,
        shape: &Shape,
        fan: Fan,
        (hidden_above, depths): (f32, Range<f32>),
        surface: Surface,
        found: &mut Vec<Candidate>,
    ) {
        let inverse_length = fan.direction.length_recip();
        let ahead = fan.direction * inverse_length;
        let margin = 0.5 * view.softness * fan.origin.length() / view.focal;
        for group in shape.groups.clone() {
            let outlines = &self.outlines[group];
            let (mut aside, mut along, mut reach) =
                ([splat(simd, 0.0); 2], [splat(simd, 0.0); 2], [splat(simd, 0.0); 2]);
            for end in 0..2 {
                let x = load(simd, &outlines.ends[end][0]) - fan.origin.x;
                let y = load(simd, &outlines.ends[end][1]) - fan.origin.y;
                (aside[end], along[end]) = (x * ahead.y - y * ahead.x, x * ahead.x + y * ahead.y);
                reach[end] = load(simd, &outlines.reach[end]) + margin;
            }
            let (left, right) = (
                (aside[0] - reach[0]).at_most(aside[1] - reach[1]),
                (aside[0] + reach[0]).at_least(aside[1] + reach[1]),
            );
            let ahead_of_eye = (along[0] + reach[0]).at_least(along[1] + reach[1]).simd_gt(0.0);
            let mut met = (left.simd_le(0.0) & right.simd_ge(0.0) & ahead_of_eye).to_bitmask();
            if met == 0 {
                continue;
            }
            // Only a stretch of a slanting or tapering part lies in the column.
            let stretch = stretch_within(aside, reach);
            let heights = [load(simd, &outlines.heights[0]), load(simd, &outlines.heights[1])];
            let (aside, along) = (cut_to(aside, stretch), cut_to(along, stretch));
            let (reach, heights) = (cut_to(reach, stretch), cut_to(heights, stretch));
            // A column that passes off centre cuts a smaller slice.
            let widest = reach[0].at_least(reach[1]);
            let off_centre =
                aside[0].at_most(aside[1]).at_least(-aside[0].at_least(aside[1])).at_least(0.0) / widest;
            let slice = (splat(simd, 1.0) - off_centre * off_centre).at_least(0.0).sqrt();
            let (near, far) =
                (along[0].at_most(along[1]) - widest * slice, along[0].at_least(along[1]) + widest * slice);
            let (near, far) = (near * inverse_length, far * inverse_length);
            met &= (near.simd_lt(depths.end) & far.simd_gt(depths.start)).to_bitmask();
            // Of parts stacked on one axis, the one farther from eye level is behind.
            let from_eye_level = (heights[0] + heights[1] - 2.0 * view.eye).abs();
            let middles = from_eye_level.mul_add(0.005, (near + far) * 0.5).to_array();
            let nearest = splat(simd, view.focal) / near.at_least(1e-5);
            let farthest = splat(simd, view.focal) / far.at_least(1e-5);
            let bulge = load(simd, &outlines.bulge) * slice;
            let (low, high) = (
                heights[0].at_most(heights[1]) - bulge - view.eye,
                heights[0].at_least(heights[1]) + bulge - view.eye,
            );
            let horizon = splat(simd, view.horizon - 0.5);
            let tops = (horizon - (high * nearest).at_least(high * farthest) - 0.5)
                .at_least(hidden_above)
                .to_array();
            let bottoms = (horizon - (low * nearest).at_most(low * farthest) + 0.5).to_array();
            while met != 0 {
                let lane = met.trailing_zeros() as usize % LANES;
                met &= met - 1;
                let part = group * LANES + lane;
                let blocks = view.blocks_between(tops[lane], bottoms[lane]);
                if !blocks.is_empty() {
                    found.push(Candidate { part, fan, depth: middles[lane], blocks, surface });
                }
            }
        }
    }
}

/// The shares of the way along each part between which it is within `reach` of the column.
#[inline(always)]
fn stretch_within<S: Simd>(aside: [Floats<S>; 2], reach: [Floats<S>; 2]) -> [Floats<S>; 2] {
    let simd = aside[0].simd;
    let [mut from, mut to] = [splat(simd, 0.0), splat(simd, 1.0)];
    for side in [1.0, -1.0] {
        let gaps = [aside[0].mul_sub(side, reach[0]), aside[1].mul_sub(side, reach[1])];
        let crossing = gaps[0] / (gaps[0] - gaps[1]);
        from = gaps[0].simd_gt(0.0).select(crossing, from);
        to = gaps[1].simd_gt(0.0).select(crossing, to);
    }
    [from, to]
}

#[inline(always)]
fn cut_to<S: Simd>([first, last]: [Floats<S>; 2], [from, to]: [Floats<S>; 2]) -> [Floats<S>; 2] {
    [(last - first).mul_add(from, first), (last - first).mul_add(to, first)]
}

/// Where eight rays meet a part, or pass closest to it.
pub struct Meeting<S: Simd> {
    pub depth: Floats<S>,
    /// How far inside the outline each ray passes, in world units; negative for a miss.
    pub inside: Floats<S>,
    pub normal: [Floats<S>; 3],
}

/// What all the rays of a column share against one part. Rays start abreast of the part, at
/// `depth`, which keeps the numbers small however far away it is.
#[derive(Clone, Copy)]
pub struct Approach<'a> {
    solid: &'a Solid,
    depth: f32,
    origin: Vec3,
    direction: Vec2,
}

impl Solid {
    fn new(part: &Part) -> Solid {
        let unsquash = part.squash.recip();
        let span = (part.to - part.from) * unsquash;
        let (length, growth) = (span.length(), part.radii[1] - part.radii[0]);
        // Where one end's ball holds the other, that ball is the whole part.
        let is_ball = length * 0.999 <= growth.abs() + 1e-6;
        let (from, radius) =
            if is_ball && growth > 0.0 { (part.to, part.radii[1]) } else { (part.from, part.radii[0]) };
        let (length, flare) = if is_ball { (0.0, 0.0) } else { (length, growth / length) };
        Solid {
            from,
            unsquash,
            axis: span.normalize_or(Vec3::Z),
            length,
            radius,
            flare,
            stretch: 1.0 / (1.0 - flare * flare),
            girth: 2.0 * part.radii[0].max(part.radii[1]) * part.squash.min_element(),
            material: part.material,
        }
    }

    #[inline(always)]
    pub fn approach(&self, fan: Fan, depth: f32, eye: f32) -> Approach<'_> {
        let origin = ((fan.origin + fan.direction * depth).extend(eye) - self.from) * self.unsquash;
        Approach { solid: self, depth, origin, direction: fan.direction * self.unsquash.truncate() }
    }
}

impl Approach<'_> {
    /// The rays' heights and climbs in the part's own space.
    #[inline(always)]
    fn rays<S: Simd>(&self, slope: Floats<S>) -> (Floats<S>, Floats<S>) {
        let climb = slope * self.solid.unsquash.z;
        (climb.mul_add(self.depth, self.origin.z), climb)
    }

    /// How far along the axis lies the ball that each ray meets first, found from the cone that
    /// wraps them all.
    #[inline(always)]
    pub fn station<S: Simd>(&self, simd: S, slope: Floats<S>) -> Floats<S> {
        let (solid, (height, climb)) = (self.solid, self.rays(slope));
        if solid.length == 0.0 {
            return splat(simd, 0.0);
        }
        let (origin, direction, axis) = (self.origin.truncate(), self.direction, solid.axis);
        let shared = climb.mul_add(axis.z, direction.dot(axis.truncate()));
        let reach = height.mul_add(axis.z, origin.dot(axis.truncate()) + solid.radius * solid.flare);
        let (rate, start) = (shared * solid.stretch, reach * solid.stretch);
        let a = climb.mul_add(climb, direction.length_squared()) - shared * rate;
        let b = shared.mul_sub(start, height.mul_add(climb, origin.dot(direction)));
        let c = height.mul_add(height, origin.length_squared() - solid.radius * solid.radius) - reach * start;
        let station = (b - b.mul_sub(b, a * c).at_least(0.0).sqrt()).mul_add(rate / a, start);
        // A ray that meets the cone past its apex came in through the wide end.
        let past_apex = station.mul_add(solid.flare, solid.radius).simd_lt(0.0);
        past_apex.select(splat(simd, solid.flare * 1e9), station).max_precise(0.0).at_most(solid.length)
    }

    /// Meets each ray with the ball at its station.
    #[inline(always)]
    pub fn meet<S: Simd>(&self, simd: S, slope: Floats<S>, station: Floats<S>) -> Meeting<S> {
        let (solid, (height, climb), direction) = (self.solid, self.rays(slope), self.direction);
        let inverse_square = splat(simd, -1.0) / climb.mul_add(climb, direction.length_squared());
        let x = station.mul_add(-solid.axis.x, self.origin.x);
        let y = station.mul_add(-solid.axis.y, self.origin.y);
        let z = station.mul_add(-solid.axis.z, height);
        let radius = station.mul_add(solid.flare, solid.radius);
        let along = x.mul_add(direction.x, y.mul_add(direction.y, z * climb));
        let closest = along * inverse_square;
        let beyond = along.mul_add(closest, x.mul_add(x, y.mul_add(y, z.mul_sub(z, radius * radius))));
        let half_chord = (beyond * inverse_square).at_least(0.0).sqrt();
        // An eye inside the ball sees its far wall.
        let step = closest + (closest + self.depth).simd_gt(half_chord).select(-half_chord, half_chord);
        let point = [step.mul_add(direction.x, x), step.mul_add(direction.y, y), step.mul_add(climb, z)];
        let [x, y, z] = channels!(c => point[c] * solid.unsquash[c]).0;
        let inverse_length = inverse_root(x.mul_add(x, y.mul_add(y, z.mul_add(z, 1e-20))));
        Meeting {
            depth: step + self.depth,
            inside: beyond * inverse_length * -0.5,
            normal: [x * inverse_length, y * inverse_length, z * inverse_length],
        }
    }
}
