//! Textures for upright surfaces: arches, pillars and the marks on mirrors.
//!
//! A screen column meets an upright surface in one vertical line, so it reads a single column of
//! texels, in order. A panel is stored filtered for every pair of pixel width and height that can
//! occur, which gives edges and detail exact anisotropic filtering with no gather.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x16};
use glam::{Vec3, Vec4};
use rayon::prelude::*;

use super::simd::*;
use super::texel::{self, Shade};
use super::view::View;

/// A picture to make a panel from: colour times alpha, and alpha, column after column.
pub struct Sheet {
    pub extent: Extent,
    pub columns: usize,
    pub rows: usize,
    pub texels: Vec<Vec4>,
}

/// Where a panel stands. It is symmetric about `across = 0`, and clear beyond its `width`.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub width: f32,
    pub bottom: f32,
    pub top: f32,
    /// Carries the top row and the outer column on for ever, as an arch that meets its neighbours.
    pub joined: bool,
}

impl Sheet {
    /// Samples `colour_at(across, height)` at so many texels a unit, across and up.
    pub fn from_fn(
        extent: Extent,
        density: [f32; 2],
        colour_at: impl Fn(f32, f32) -> (Vec3, f32) + Sync,
    ) -> Sheet {
        let span = extent.top - extent.bottom;
        let columns = (extent.width * density[0]).ceil() as usize;
        let rows = (span * density[1]).ceil() as usize;
        let mut texels = vec![Vec4::ZERO; columns * rows];
        texels.par_chunks_mut(rows).enumerate().for_each(|(column, texels)| {
            let across = (column as f32 + 0.5) / columns as f32 * extent.width;
            for (row, texel) in texels.iter_mut().enumerate() {
                let (colour, alpha) = colour_at(across, extent.top - (row as f32 + 0.5) / rows as f32 * span);
                *texel = (colour * alpha).extend(alpha);
            }
        });
        Sheet { extent, columns, rows, texels }
    }
}

/// Filter sizes go 1, 1.5, 2, 3, 4…, so that a float's top bits name the next size up.
#[inline(always)]
fn grade_above(size: f32) -> i32 {
    (size.to_bits() >> 22) as i32 + 1
}

fn size_of_grade(grade: i32) -> f32 {
    f32::from_bits((grade as u32) << 22)
}

/// Columns stored for each filter width, so that the nearest is within a fifth of a pixel.
const OVERSAMPLING: f32 = 3.0;
/// The filter sizes at which all detail is gone.
const WIDEST: f32 = 0.75;
const TALLEST: f32 = 6.0;

/// A panel filtered for one size of pixel.
struct Level {
    texels: Vec<u32>,
    /// For each column, the heights between which it is not clear.
    visible: Vec<[f32; 2]>,
    stride: usize,
    columns_per_unit: f32,
    last_column: f32,
    rows_per_unit: f32,
    last_row: i32,
}

pub struct Panel {
    /// By row grade, then by column grade.
    levels: Vec<Vec<Level>>,
    finest: [i32; 2],
    coarsest: [i32; 2],
    top: f32,
    /// The brightness of the largest code.
    peak: f32,
}

/// Where a screen column meets a panel.
#[derive(Clone, Copy)]
pub struct Strike {
    pub across: f32,
    /// The width of the pixel on the panel.
    pub footprint: f32,
    /// Pixels for one unit of height.
    pub scale: f32,
    /// Nearer things hide everything above this row.
    pub hidden_above: f32,
    pub opacity: f32,
}

impl Panel {
    pub fn new(sheet: &Sheet) -> Panel {
        let extent = sheet.extent;
        let texel_size =
            [extent.width / sheet.columns as f32, (extent.top - extent.bottom) / sheet.rows as f32];
        let finest = texel_size.map(|size| grade_above(size * 0.99));
        let coarsest = [WIDEST, TALLEST].map(grade_above);
        let straight =
            sheet.texels.iter().filter(|texel| texel.w > 0.0).map(|texel| texel.truncate() / texel.w);
        let peak = straight.fold(1e-6, |peak: f32, colour| peak.max(colour.max_element()));
        let levels = (finest[1]..=coarsest[1]).into_par_iter().map(|row_grade| {
            let sums = RunningSums::new(sheet, size_of_grade(row_grade));
            let narrowest = (row_grade - 1).clamp(finest[0], coarsest[0]);
            (narrowest..=coarsest[0])
                .into_par_iter()
                .map(|grade| sums.level(size_of_grade(grade), peak))
                .collect()
        });
        Panel { levels: levels.collect(), finest, coarsest, top: extent.top, peak }
    }

    /// Lays the panel over a column, touching only the rows where it shows.
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, view: &View, strike: Strike, shade: Shade, column: &mut [Block]) {
        let pixel = 1.0 / strike.scale;
        let row_grade = grade_above(pixel).max(self.finest[1]).min(self.coarsest[1]);
        let narrowest = (row_grade - 1).max(self.finest[0]).min(self.coarsest[0]);
        let widths = &self.levels[(row_grade - self.finest[1]) as usize];
        let level =
            &widths[((grade_above(strike.footprint) - narrowest).max(0) as usize).min(widths.len() - 1)];
        let index = index_within(strike.across.abs() * level.columns_per_unit, level.last_column);
        let [high, low] = level.visible[index];
        let top = at_least(view.row(high, strike.scale), strike.hidden_above);
        let blocks = view.blocks_between(top, view.row(low, strike.scale));
        if blocks.is_empty() {
            return;
        }

        // Texel rows in 16.16 fixed point. A step of at most one keeps a block within eight texels.
        let step = at_most(pixel * level.rows_per_unit, 1.0);
        let start = ((blocks.start as i32 * 8) as f32 - view.row(self.top, strike.scale)) * step + 0.5;
        let mut position = (index_within((start + 16.0) * 256.0, 3e6) as i32 - 16 * 256) << 8;
        let step = index_within(step * 65536.0, 65536.0) as i32;
        let lanes = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) * step;
        let end = level.last_row << 16;
        let texels = &level.texels[index * level.stride..][..level.stride];
        let gain = Colours::splat(simd, shade.gain * (self.peak / (65280.0 * 65280.0)));
        let veil = Colours::splat(simd, shade.veil);
        let opacity = strike.opacity / 65280.0;
        for block in &mut column[blocks] {
            let first = position.max(0).min(end) >> 16;
            let rows: Words<S> = (lanes + position).max(0).min(end).bitcast();
            position += 8 * step;
            let offsets = (rows >> 16) - first as u32;
            let window = &texels[first as usize..first as usize + LANES + 1];
            let upper = pick(simd, window.first_chunk().expect("nine texels"), offsets);
            let lower = pick(simd, window.last_chunk().expect("nine texels"), offsets);
            let weight = (rows >> 8) & 0xff;
            let weight: u16x16<S> = (weight | (weight << 16)).bitcast();
            let (upper, lower): (u16x16<S>, u16x16<S>) = (upper.bitcast(), lower.bitcast());
            let rest = u16x16::splat(simd, 256) - weight;
            let even = (upper & 0xff) * rest + (lower & 0xff) * weight;
            let odd = (upper >> 8) * rest + (lower >> 8) * weight;
            let (colour, alpha) = texel::decode(even.bitcast(), odd.bitcast());
            channels!(c => colour.0[c].mul_add(gain.0[c], veil.0[c])).cover(simd, block, alpha * opacity);
        }
    }
}

/// A sheet filtered to one row height and summed across, so that any width costs a subtraction.
struct RunningSums {
    extent: Extent,
    columns: usize,
    /// With one more at the top and one at the bottom.
    rows: usize,
    row_height: f32,
    sums: Vec<Vec4>,
}

impl RunningSums {
    fn new(sheet: &Sheet, row_height: f32) -> RunningSums {
        let extent = sheet.extent;
        let span = extent.top - extent.bottom;
        let rows = (span / row_height).ceil() as usize + 2;
        let ratio = row_height / span * sheet.rows as f32;
        let mut sums = vec![Vec4::ZERO; (sheet.columns + 1) * rows];
        for (column, source) in sheet.texels.chunks(sheet.rows).enumerate() {
            for row in 0..rows {
                let (from, to) = ((row as f32 - 1.0) * ratio, row as f32 * ratio);
                let overlapped = from.max(0.0) as usize..(to.ceil() as usize).min(sheet.rows);
                let share = |i: usize| (to.min(i as f32 + 1.0) - from.max(i as f32)) / ratio;
                let mean = if row == 0 && extent.joined {
                    source[0]
                } else {
                    overlapped.map(|i| source[i] * share(i)).sum()
                };
                sums[(column + 1) * rows + row] = sums[column * rows + row] + mean;
            }
        }
        RunningSums { extent, columns: sheet.columns, rows, row_height, sums }
    }

    /// The integral of a row from the middle to `position`, in source columns, as a function of the row.
    fn integral(&self, position: f32) -> impl Fn(usize) -> Vec4 {
        let reach = if self.extent.joined { position.abs() } else { position.abs().min(self.columns as f32) };
        let column = (reach as usize).min(self.columns - 1);
        let (before, after) = self.sums[column * self.rows..].split_at(self.rows);
        move |row| before[row].lerp(after[row], reach - column as f32) * position.signum()
    }

    fn level(&self, filter: f32, peak: f32) -> Level {
        let source_width = self.extent.width / self.columns as f32;
        let spacing = (filter / OVERSAMPLING).max(source_width);
        let margin = if self.extent.joined { 0.0 } else { filter / 2.0 + spacing };
        let columns = ((self.extent.width + margin) / spacing).ceil() as usize;
        let stride = self.rows + LANES;
        let mut texels = vec![0; columns * stride];
        let mut visible = Vec::with_capacity(columns);
        for (column, texels) in texels.chunks_mut(stride).enumerate() {
            let middle = (column as f32 + 0.5) * spacing;
            let [left, right] =
                [-0.5, 0.5].map(|side| self.integral((middle + side * filter) / source_width));
            for (row, texel) in texels[..self.rows].iter_mut().enumerate() {
                let mean = (right(row) - left(row)) * (source_width / filter);
                if mean.w > 0.5 / 255.0 {
                    *texel = texel::encode(mean.truncate() / (mean.w * peak), mean.w, column * stride + row);
                }
            }
            let shows = |texel: &u32| texel >> 24 != 0;
            let height = |row: usize| self.extent.top - (row as f32 - 0.5) * self.row_height;
            visible.push(match (texels.iter().position(shows), texels.iter().rposition(shows)) {
                (Some(first), Some(last)) => [height(first) + self.row_height, height(last + 1)],
                _ => [-1e6, 1e6],
            });
            // A clear texel takes its neighbour's colour, or filtering would darken the edge.
            for row in 0..self.rows {
                let neighbour = [texels[row.saturating_sub(1)], texels[row + 1]].into_iter().find(shows);
                if let Some(neighbour) = neighbour.filter(|_| !shows(&texels[row])) {
                    texels[row] = neighbour & 0x00ff_ffff;
                }
            }
        }
        Level {
            texels,
            visible,
            stride,
            columns_per_unit: 1.0 / spacing,
            last_column: (columns - 1) as f32,
            rows_per_unit: 1.0 / self.row_height,
            last_row: self.rows as i32 - 1,
        }
    }
}
