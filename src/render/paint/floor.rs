//! Paints the floor of a column in one sweep, and the light, shadows and marks that fall on it.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3A};

use super::{Column, Painter};
use crate::render::coarse::Between;
use crate::render::path::{Event, Kind, Path, Sighting};
use crate::render::scene::MarkShape;
use crate::render::simd::*;
use crate::render::solid::Fan;
use crate::render::stage::{CellLight, MARK_RADIUS};

impl Painter<'_> {
    /// Paints the rows below `edge`.
    #[inline(always)]
    pub(super) fn paint_floor<S: Simd>(
        &self,
        simd: S,
        path: &Path,
        edge: f32,
        sheen: Option<Between>,
        column: &mut Column,
    ) {
        let (view, air) = (&self.layer.view, &self.layer.air);
        // The floor runs a row on, under the soft foot of whatever ends the column.
        let blocks = view.blocks_between(edge - 1.0, f32::MAX);
        if blocks.is_empty() {
            return;
        }
        self.spread_gains(simd, path, blocks.start, column);
        for event in path.events.iter().filter(|event| event.kind == Kind::Contents) {
            let sighting = &self.sightings[event.contents as usize];
            if let Some(light) =
                self.stage.contents(sighting.contents).and_then(|contents| contents.light.as_ref())
            {
                self.light_floor(simd, path, event, sighting, light, column);
            }
        }

        let ray = self.tiling_ray(path);
        let polish = self.theme.floor.polish.0;
        let first = blocks.start;
        self.look.floor.fetch(simd, &self.layer.floor_rows[first..], ray, &mut column.taps);
        let mut taps = &column.taps[..];
        for block in blocks {
            let rows = &self.layer.floor_rows[block];
            let (colour, gloss) = self.look.floor.decode(simd, rows, &mut taps);
            let depth = load(simd, &rows.depth);
            let clarity = depth.mul_add(air.density, 1.0).approximate_recip();
            let gain = Colours::load(simd, &column.gains[block]);
            let gain = channels!(c => gain.0[c] * (clarity * clarity));
            let lost = (splat(simd, 1.0) - gain.0[1]).at_least(0.0);
            let mut colour = channels!(c => colour.0[c].mul_add(gain.0[c], lost * air.haze[c]));
            if let Some(sheen) = sheen {
                let mirrored = Colours::load(simd, &sheen.columns[0][block])
                    .lerp(Colours::load(simd, &sheen.columns[1][block]), splat(simd, sheen.share));
                // Polished stone mirrors more at a glancing angle.
                let glance = depth.mul_add(0.06, 0.12).at_most(0.6);
                colour = colour.lerp(mirrored, gloss * glance * gain.0[1].at_most(1.0) * polish);
            }
            if block == first {
                colour.cover(simd, &mut column.colours[block], saturate(rows_of(simd, block) - (edge - 1.5)));
            } else {
                colour.store(&mut column.colours[block]);
            }
        }
    }

    /// Gives each floor row the gain of the bounces that lie before it.
    #[inline(always)]
    fn spread_gains<S: Simd>(&self, simd: S, path: &Path, first: usize, column: &mut Column) {
        let (view, gains) = (&self.layer.view, &self.layer.air.gains);
        let mut unfilled = column.gains.len();
        let mut boundary = Colours::splat(simd, gains[0]);
        let mut nearer = boundary;
        // From the bottom up; `boundary` is the block in which the last mirror stood.
        for (bounces, &depth) in path.mirrors.iter().enumerate() {
            let foot = view.row(0.0, view.scale(depth));
            let block = index_within(foot * 0.125, unfilled as i32 as f32).max(first);
            if block < unfilled {
                if let Some(finished) = column.gains.get_mut(unfilled) {
                    boundary.store(finished);
                }
                for whole in &mut column.gains[block + 1..unfilled] {
                    nearer.store(whole);
                }
                (boundary, unfilled) = (nearer, block);
            }
            nearer = Colours::splat(simd, gains[bounces + 1]);
            boundary = boundary.lerp(nearer, saturate(splat(simd, foot + 0.5) - rows_of(simd, unfilled)));
        }
        if let Some(finished) = column.gains.get_mut(unfilled) {
            boundary.store(finished);
        }
        for whole in &mut column.gains[first..unfilled] {
            nearer.store(whole);
        }
    }

    /// The blocks of floor between two depths.
    #[inline(always)]
    fn floor_blocks(&self, near: f32, far: f32) -> std::ops::Range<usize> {
        let view = &self.layer.view;
        view.blocks_between(view.row(0.0, view.scale(far)), view.row(0.0, view.scale(near)))
    }

    /// The depth of the floor on a block's rows, and 1 where that lies in the event's cell.
    #[inline(always)]
    fn floor_within<S: Simd>(&self, simd: S, event: &Event, block: usize) -> (Floats<S>, Floats<S>) {
        let depth = load(simd, &self.layer.floor_rows[block].depth);
        (depth, keep(depth.simd_ge(event.across) & depth.simd_lt(event.depth), splat(simd, 1.0)))
    }

    /// Multiplies in a cell's light, a quadratic through its corners and the middles of its sides.
    #[inline(always)]
    fn light_floor<S: Simd>(
        &self,
        simd: S,
        path: &Path,
        event: &Event,
        sighting: &Sighting,
        light: &CellLight,
        column: &mut Column,
    ) {
        let [a, b, c] = sighting.corners;
        let (ray, inverse_area) = (Vec2::new(path.lean, 1.0), (b - a).perp_dot(c - a).recip());
        let start = [a.perp_dot(a - c), a.perp_dot(b - a)];
        let rate = [ray.perp_dot(c - a), ray.perp_dot(a - b)];
        for block in self.floor_blocks(event.across, event.depth) {
            let (depth, within) = self.floor_within(simd, event, block);
            let second = saturate(depth.mul_add(rate[0], start[0]) * inverse_area);
            let third = saturate(depth.mul_add(rate[1], start[1]) * inverse_area);
            let weights = [splat(simd, 1.0) - second - third, second, third];
            let mut sum = Colours::splat(simd, Vec3A::ZERO);
            for class in 0..3 {
                let at_corner = weights[class] * weights[class].mul_add(2.0, -1.0);
                let at_side = weights[(class + 1) % 3] * weights[(class + 2) % 3] * 4.0;
                sum = channels!(c => at_corner.mul_add(light.corners[class][c], at_side.mul_add(light.sides[class][c], sum.0[c])));
            }
            let gain = Colours::load(simd, &column.gains[block]);
            channels!(c => (sum.0[c].at_least(0.0) * within).mul_add(gain.0[c], gain.0[c]))
                .store(&mut column.gains[block]);
        }
    }

    /// The blocks on which a disc round a fan's origin may show.
    #[inline(always)]
    fn disc_blocks(&self, event: &Event, fan: Fan, radius: f32) -> std::ops::Range<usize> {
        if !fan.passes_within(radius) {
            return 0..0;
        }
        let abreast = -fan.origin.dot(fan.direction) / fan.direction.length_squared();
        self.floor_blocks(at_least(abreast - radius, event.across), at_most(abreast + radius, event.depth))
    }

    #[inline(always)]
    pub(super) fn paint_shadow<S: Simd>(
        &self,
        simd: S,
        event: &Event,
        fan: Fan,
        radius: f32,
        column: &mut Column,
    ) {
        let air = &self.layer.air;
        let unlit = Colours::splat(simd, air.shade(event.bounces, event.depth).veil);
        for block in self.disc_blocks(event, fan, radius) {
            let (depth, within) = self.floor_within(simd, event, block);
            let (x, y) =
                (depth.mul_add(fan.direction.x, fan.origin.x), depth.mul_add(fan.direction.y, fan.origin.y));
            let core = x.mul_add(x, y * y).mul_add(-1.0 / (radius * radius), 1.0).at_least(0.0);
            unlit.cover(simd, &mut column.colours[block], core * core * within * 0.7);
        }
    }

    /// A mark seen directly is solid and bright; in a mirror it is a dim outline.
    #[inline(always)]
    pub(super) fn paint_mark<S: Simd>(
        &self,
        simd: S,
        event: &Event,
        fan: Fan,
        shape: MarkShape,
        colour: Vec3A,
        column: &mut Column,
    ) {
        let view = &self.layer.view;
        let is_real = event.bounces == 0;
        let veil = self.layer.air.shade(event.bounces, event.depth).veil;
        let ink = Colours::splat(simd, colour * if is_real { 1.0 } else { 0.3 } + veil);
        for block in self.disc_blocks(event, fan, MARK_RADIUS) {
            let (depth, within) = self.floor_within(simd, event, block);
            let (x, y) =
                (depth.mul_add(fan.direction.x, fan.origin.x), depth.mul_add(fan.direction.y, fan.origin.y));
            let radius = x.mul_add(x, y * y).sqrt();
            let outside = match shape {
                MarkShape::Arrow => {
                    ((y.abs().mul_add(0.75, x * 0.66) - 0.045).abs() - 0.035).at_least(y.abs() - 0.12)
                }
                MarkShape::Ring => (radius - 0.145).abs() - 0.02,
                MarkShape::Dot => radius - 0.06,
            };
            let outside = if is_real { outside } else { outside.abs() - 0.005 };
            let sharpness = (depth * depth.mul_add(0.7 / view.eye, 0.5)).approximate_recip() * view.focal;
            let alpha = saturate((-outside).mul_add(sharpness, 0.5))
                * saturate((splat(simd, MARK_RADIUS) - radius) * 40.0)
                * within;
            ink.cover(simd, &mut column.colours[block], alpha * colour.max_element().min(1.0));
            if let Some(moving) = column.moving.get_mut(block) {
                load(simd, moving).at_least(alpha).store_array(moving);
            }
        }
    }
}
