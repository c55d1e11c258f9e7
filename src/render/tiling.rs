//! Textures for the floor and the ceiling, which repeat with the lattice.
//!
//! A pattern has all the lattice's symmetry, so it looks the same in every mirror, and a sixth of
//! one cell serves the whole unfolded plane from cache. Levels are blurred and stored at twice the
//! rate they need, so that the nearest texel stands in for a filtered one.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;

use super::simd::*;
use super::texel;
use super::view::View;

pub struct Tiling {
    texels: Vec<u32>,
    /// The side and first texel of each level, finest first.
    levels: Vec<(usize, usize)>,
    /// The brightness of the largest code.
    peak: f32,
}

/// How to sample a tiling on eight rows; the same for every column.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct TilingRows {
    pub depth: [f32; LANES],
    /// The distance between a pixel's taps, which lie along its ray.
    spacing: [f32; LANES],
    side: [f32; LANES],
    stride: [f32; LANES],
    first: [f32; LANES],
    taps: u32,
}

/// The most taps that a pixel takes.
pub const MOST_TAPS: usize = 4;

/// A column's ray in lattice coordinates, where a rhombus is the unit square.
#[derive(Clone, Copy)]
pub struct TilingRay {
    pub origin: Vec2,
    pub direction: Vec2,
}

impl Tiling {
    /// Samples `colour_at`, which gets a point's barycentric weights, largest first, and returns
    /// its colour and gloss.
    pub fn new(side: usize, colour_at: impl Fn([f32; 3]) -> (Vec3, f32) + Sync) -> Tiling {
        let mut image = sample_by_symmetry(side, colour_at);
        let peak = image.iter().fold(1e-6, |peak: f32, texel| peak.max(texel.truncate().max_element()));
        let mut tiling = Tiling { texels: Vec::new(), levels: Vec::new(), peak };
        let mut side = side;
        loop {
            tiling.levels.push((side, tiling.texels.len()));
            let kept = (0..=side / 3).flat_map(|b| (0..=side / 2).map(move |a| b * side + a));
            tiling.texels.extend(
                kept.map(|place| texel::encode(image[place].truncate() / peak, image[place].w, place)),
            );
            if side == 1 {
                return tiling;
            }
            let smaller = (side * 5 / 7).max(1);
            image = shrink_and_turn(&shrink_and_turn(&image, side, smaller), side, smaller);
            side = smaller;
        }
    }

    /// Plans the rows of a view for a plane at `height`.
    pub fn plan(&self, view: &View, height: f32, plan: &mut Vec<TilingRows>) {
        let rise = height - view.eye;
        // A row at or past the horizon is never shown, but must stay finite.
        let depth_at = |row: f32| 1.0 / (view.slope(row) / rise).max(1e-4);
        plan.clear();
        plan.extend((0..view.blocks()).map(|block| {
            let stretch = depth_at((block * LANES) as f32 + 3.5) / rise.abs();
            let taps = match stretch {
                ..3.0 => 1,
                ..9.0 => 2,
                _ => MOST_TAPS as u32,
            };
            let mut rows = TilingRows { taps, ..TilingRows::default() };
            for lane in 0..LANES {
                let depth = depth_at((block * LANES + lane) as f32);
                let across = depth / view.focal;
                let along = across * depth / rise.abs() / taps as f32;
                let wanted = 2.0 / (across * view.softness).max(0.7 * along);
                let (side, first) = self.levels[self
                    .levels
                    .partition_point(|level| level.0 as f32 > wanted * 1.2)
                    .min(self.levels.len() - 1)];
                rows.depth[lane] = depth;
                rows.spacing[lane] = along.min(depth / 4.0);
                rows.side[lane] = side as f32;
                rows.stride[lane] = (side / 2 + 1) as f32;
                rows.first[lane] = first as f32;
            }
            rows
        }));
    }

    /// Reads the taps under some blocks of a column, one after another. Finding all the places
    /// first leaves a loop of bare loads, whose cache misses overlap.
    #[inline(always)]
    pub fn fetch<S: Simd>(&self, simd: S, blocks: &[TilingRows], ray: TilingRay, taps: &mut [[u32; LANES]]) {
        let mut count = 0;
        for rows in blocks {
            let (side, first, spacing) =
                (load(simd, &rows.side), load(simd, &rows.first), load(simd, &rows.spacing));
            let mut depth = spacing.mul_add(0.5 - 0.5 * rows.taps as i32 as f32, load(simd, &rows.depth));
            let (one, stride) = (splat(simd, 1.0), load(simd, &rows.stride));
            for tap in &mut taps[count..][..rows.taps as usize] {
                let a = depth.mul_add(ray.direction.x, ray.origin.x);
                let b = depth.mul_add(ray.direction.y, ray.origin.y);
                // The two lesser barycentric weights name a point whichever way its triangle is turned.
                let (a, b) = (a - a.floor(), b - b.floor());
                let (lesser, greater) = (a.at_most(b), a.at_least(b));
                let (first_weight, second_weight) =
                    (lesser.at_most(one - greater), greater.at_most(one - lesser));
                let third_weight = (a + b - one).abs();
                let (least, middle) = (
                    first_weight.at_most(third_weight),
                    first_weight.at_least(second_weight.at_most(third_weight)),
                );
                let index = (least * side).floor().mul_add(stride, (middle * side).floor() + first);
                to_words(index).store_array(tap);
                depth += spacing;
            }
            count += rows.taps as usize;
        }
        look_up(simd, &self.texels, &mut taps[..count]);
    }

    /// The colour and gloss of a block, whose taps it takes from the front of those fetched.
    #[inline(always)]
    pub fn decode<S: Simd>(
        &self,
        simd: S,
        rows: &TilingRows,
        taps: &mut &[[u32; LANES]],
    ) -> (Colours<S>, Floats<S>) {
        let (mut even, mut odd) = (Words::splat(simd, 0), Words::splat(simd, 0));
        for &tap in taps.split_off(..rows.taps as usize).unwrap_or_default() {
            let texels = Words::load_array(simd, tap);
            even += texels & 0x00ff_00ff;
            odd += (texels >> 8) & 0x00ff_00ff;
        }
        let (colour, gloss) = texel::decode(even, odd);
        let unit = [1.0, 0.5, 0.25][rows.taps as usize / 2] * (1.0 / 255.0);
        (channels!(c => colour.0[c] * (self.peak * unit * unit)), gloss * unit)
    }
}

/// One rhombus, evaluated on a quarter of its texels and completed by two of its mirror lines.
fn sample_by_symmetry(side: usize, colour_at: impl Fn([f32; 3]) -> (Vec3, f32) + Sync) -> Vec<Vec4> {
    let mut image = vec![Vec4::ZERO; side * side];
    image.par_chunks_mut(side).enumerate().for_each(|(b, row)| {
        for (a, texel) in row.iter_mut().enumerate().take(side - b).skip(b) {
            let [a, b] = [a, b].map(|index| (index as f32 + 0.5) / side as f32);
            let mut weights = [a, b, (1.0 - a - b).max(0.0)];
            weights.sort_by(|first, second| second.total_cmp(first));
            let (colour, gloss) = colour_at(weights);
            *texel = colour.extend(gloss);
        }
    });
    for index in 0..side * side {
        let (a, b) = (index % side, index / side);
        let (a, b) = if a + b < side { (a, b) } else { (side - 1 - a, side - 1 - b) };
        image[index] = image[a.min(b) * side + a.max(b)];
    }
    image
}

/// Shrinks each wrapping row of `from` texels to `to` under a tent filter, and swaps the axes.
fn shrink_and_turn(image: &[Vec4], from: usize, to: usize) -> Vec<Vec4> {
    let ratio = from as f32 / to as f32;
    let radius = 1.2 * ratio;
    let mut turned = vec![Vec4::ZERO; image.len() / from * to];
    turned.par_chunks_mut(image.len() / from).enumerate().for_each(|(index, line)| {
        let middle = (index as f32 + 0.5) * ratio - 0.5;
        let reach = (middle - radius).ceil() as i32..=(middle + radius).floor() as i32;
        let taps: Vec<(usize, f32)> = reach
            .map(|tap| (tap.rem_euclid(from as i32) as usize, 1.0 - (tap as f32 - middle).abs() / radius))
            .collect();
        let total: f32 = taps.iter().map(|tap| tap.1).sum();
        for (texel, row) in line.iter_mut().zip(image.chunks(from)) {
            *texel = taps.iter().map(|&(tap, weight)| row[tap] * weight).sum::<Vec4>() / total;
        }
    });
    turned
}
