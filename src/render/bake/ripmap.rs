//! Ripmaps: textures stored filtered for every pair of pixel width and height that can occur.
//!
//! A screen column meets an upright surface in one vertical line, so it reads a single column of texels,
//! in order. That gives edges and detail exact anisotropic filtering with no gather.

use std::ops::{Range, RangeInclusive};

use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use base::work::Pace;

use super::art::Mapping;
use super::atlas::{Atlas, ColumnSet};
use super::bitmap::{Bitmap, RunningSums};
use super::texel;

/// Columns stored for each filter width, so that the nearest is within a sixth of that width.
const OVERSAMPLING: f32 = 3.0;
/// The filter sizes at which all detail is gone.
const WIDEST: f32 = 0.75;
const TALLEST: f32 = 6.0;
/// More sizes than any ripmap has from its finest to [`WIDEST`].
const WIDTHS: usize = 32;

/// What is left of a float's bits after this shift is its exponent and one bit of its fraction.
const HALF_OCTAVE_SHIFT: u32 = 22;
/// Each column's dither starts this many bits of places after the last one's.
const DITHER_SHIFT: u32 = 11;
/// Fewer columns than this are not worth handing to another thread.
const LEAST_SHARE: usize = 32;

/// Filter sizes go 1, 1.5, 2, 3, 4…, so that a float's top bits name the next size up.
#[inline(always)]
fn mip_level(size: f32) -> i32 {
    (size.to_bits() >> HALF_OCTAVE_SHIFT) as i32 + 1
}

fn size_of_level(level: i32) -> f32 {
    f32::from_bits((level as u32) << HALF_OCTAVE_SHIFT)
}

/// A texture filtered for one size of pixel.
#[derive(Clone, Copy, Debug)]
pub struct RipLevel {
    pub columns: ColumnSet,
    pub last_column: f32,
    pub columns_per_unit: f32,
    pub rows_per_unit: f32,
}

pub struct Ripmap {
    /// The height at which every column starts.
    pub top: f32,
    /// The light of the largest code.
    pub peak: Vec3A,
    /// By height, then by width, [`WIDTHS`] to a row.
    levels: Vec<RipLevel>,
    finest: LevelPair,
}

/// A number from [`mip_level`] for each direction.
#[derive(Clone, Copy)]
struct LevelPair {
    across: i32,
    up: i32,
}

impl Ripmap {
    /// The level for pixels up to a size. Its rows are no shorter than that, short of [`TALLEST`].
    #[inline(always)]
    pub fn level(&self, width: f32, height: f32) -> &RipLevel {
        let row = (mip_level(height).min(mip_level(TALLEST)) - self.finest.up).max(0);
        let column = (mip_level(width) - self.finest.across).clamp(0, WIDTHS as i32 - 1);
        &self.levels[row as usize * WIDTHS + column as usize]
    }
}

/// A level that has its place in the atlas, and no texels yet.
struct Planned {
    /// Of its filter, and from one column to the next.
    width: f32,
    height: f32,
    spacing: f32,
    columns: Range<usize>,
}

/// Makes a ripmap of each bitmap, and the atlas that holds them all.
pub async fn filter_all(bitmaps: Vec<Bitmap>, pace: &Pace) -> (Vec<Ripmap>, Atlas) {
    let mut lengths = Vec::new();
    let (mut ripmaps, plans): (Vec<Ripmap>, Vec<_>) =
        bitmaps.iter().map(|bitmap| plan(bitmap, &mut lengths)).unzip();
    let mut atlas = Atlas::for_columns(&lengths);
    for level in ripmaps.iter_mut().flat_map(|ripmap| &mut ripmap.levels) {
        atlas.note_if_even(&mut level.columns);
    }
    pace.end_slice().await;
    // The largest come first in the list. By their turn the rest are freed, which leaves room for their sums.
    for ((bitmap, ripmap), levels) in bitmaps.into_iter().zip(&ripmaps).zip(plans).rev() {
        for same_height in levels.chunk_by(|a, b| a.height == b.height) {
            let sums = RunningSums::new(&bitmap, same_height[0].height);
            pace.spend(bitmap.texels.len()).await;
            for level in same_height {
                let columns =
                    atlas.columns_mut(level.columns.clone()).into_par_iter().with_min_len(LEAST_SHARE);
                columns.enumerate().for_each(|(column, texels)| {
                    let means = sums.means((column as f32 + 0.5) * level.spacing, level.width);
                    let place = (level.columns.start + column) << DITHER_SHIFT;
                    fill_column(texels, means, ripmap.peak.into(), place);
                });
                pace.spend(lengths[level.columns.clone()].iter().sum()).await;
            }
        }
    }
    (ripmaps, atlas)
}

/// Lays out a bitmap's levels, and adds the lengths of their columns to the list.
fn plan(bitmap: &Bitmap, lengths: &mut Vec<usize>) -> (Ripmap, Vec<Planned>) {
    let extent = bitmap.extent;
    let texel_width = bitmap.texel_size()[0];
    let shown_lengths = bitmap.shown_lengths();
    // A shade under the texel, so that a texel of exactly a filter's size takes that filter.
    let [across, up] = bitmap.texel_size().map(|size| mip_level(size * 0.99));
    let finest = LevelPair { across, up };
    let shown = bitmap.texels.iter().filter(|texel| texel.w > 0.0);
    let peak = texel::peak(shown.map(|texel| texel.truncate() / texel.w));
    let mut levels = Vec::new();
    let mut planned = Vec::new();
    for height_level in finest.up..=mip_level(TALLEST) {
        let widths = widths(extent.mapping, finest, height_level);
        let first = planned.len();
        for width_level in widths.clone() {
            let width = size_of_level(width_level);
            let height = size_of_level(height_level);
            let spacing = (width / OVERSAMPLING).max(texel_width);
            let margin = if matches!(extent.mapping, Mapping::Wall | Mapping::Tiled) {
                0.0
            } else {
                width / 2.0 + spacing
            };
            let start = lengths.len();
            // An arch's columns end with their last texel that shows, which nearly halves it.
            lengths.extend((0..((extent.width + margin) / spacing).ceil() as usize).map(|column| {
                let [left, right] = [-0.5, 0.5].map(|side| {
                    let across = (column as f32 + 0.5) * spacing + side * width;
                    ((across / texel_width) as usize).min(shown_lengths.len() - 1)
                });
                let shown_lengths = if extent.mapping == Mapping::Wall {
                    &shown_lengths[left..=right]
                } else {
                    &shown_lengths[..]
                };
                (shown_lengths.iter().copied().fold(0.0, f32::max) / height).ceil() as usize
            }));
            planned.push(Planned { width, height, spacing, columns: start..lengths.len() });
        }
        levels.extend((finest.across..).take(WIDTHS).map(|wanted| {
            let nearest = wanted.clamp(*widths.start(), *widths.end());
            let level = &planned[first + (nearest - widths.start()) as usize];
            RipLevel {
                columns: ColumnSet::new(&level.columns),
                last_column: (level.columns.len() - 1) as f32,
                columns_per_unit: level.spacing.recip(),
                rows_per_unit: level.height.recip(),
            }
        }));
    }
    (Ripmap { top: extent.top, peak: peak.into(), levels, finest }, planned)
}

/// The widths that can go with a height. A pixel is never much narrower on a surface than it is tall,
/// and on a round one it is never wider.
fn widths(mapping: Mapping, finest: LevelPair, height_level: i32) -> RangeInclusive<i32> {
    let held = |level: i32| level.clamp(finest.across, mip_level(WIDEST));
    let narrowest = if height_level == finest.up { finest.across } else { held(height_level - 1) };
    narrowest..=held(if mapping == Mapping::Round { height_level } else { i32::MAX })
}

/// Encodes a column, whose first and last texels are padding.
fn fill_column(texels: &mut [u32], means: impl Iterator<Item = Vec4>, peak: Vec3, place: usize) {
    let last = texels.len() - 1;
    for (row, (texel, mean)) in texels[1..last].iter_mut().zip(means).enumerate() {
        if mean.w > texel::CLEAR {
            *texel = texel::encode(mean.truncate() / (mean.w * peak), mean.w, place + row);
        }
    }
    // A clear texel takes its neighbour's colour, or filtering would darken the edge.
    for row in 0..=last {
        if texel::is_clear(texels[row]) {
            let neighbours = [texels[row.saturating_sub(1)], texels[last.min(row + 1)]];
            texels[row] =
                neighbours.into_iter().find(|&texel| !texel::is_clear(texel)).map_or(0, texel::cleared);
        }
    }
}
