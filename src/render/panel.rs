//! Textures for upright surfaces: arches, pillars and the marks on mirrors.
//!
//! A screen column meets an upright surface in one vertical line, so it reads a single column of
//! texels, in order. A panel is stored filtered for every pair of pixel width and height that can
//! occur, which gives edges and detail exact anisotropic filtering with no gather.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x16};
use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use super::atlas::Atlas;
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

    /// The room that its panel takes in an atlas.
    pub fn panel_texels(&self) -> usize {
        let at_row_grade = |row_grade: i32| {
            let columns =
                self.column_grades(row_grade).map(|grade| self.filtered_columns(size_of_grade(grade)).0);
            columns.sum::<usize>() * (self.filtered_rows(size_of_grade(row_grade)) + LANES)
        };
        (self.finest_grades()[1]..=grade_above(TALLEST)).map(at_row_grade).sum()
    }

    fn finest_grades(&self) -> [i32; 2] {
        let Extent { width, bottom, top, .. } = self.extent;
        [width / self.columns as f32, (top - bottom) / self.rows as f32].map(|size| grade_above(size * 0.99))
    }

    /// A pixel is never much narrower on a wall than it is tall.
    fn column_grades(&self, row_grade: i32) -> RangeInclusive<i32> {
        (row_grade - 1).clamp(self.finest_grades()[0], grade_above(WIDEST))..=grade_above(WIDEST)
    }

    /// With one more at the top and one at the bottom.
    fn filtered_rows(&self, row_height: f32) -> usize {
        ((self.extent.top - self.extent.bottom) / row_height).ceil() as usize + 2
    }

    /// How many columns are kept for a filter's width, and how far apart.
    fn filtered_columns(&self, filter: f32) -> (usize, f32) {
        let spacing = (filter / OVERSAMPLING).max(self.extent.width / self.columns as f32);
        let margin = if self.extent.joined { 0.0 } else { filter / 2.0 + spacing };
        (((self.extent.width + margin) / spacing).ceil() as usize, spacing)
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
/// More than any panel has from its finest to [`WIDEST`].
const GRADES: usize = 32;

/// A panel filtered for one size of pixel.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Where its first column starts in the atlas.
    start: u32,
    stride: u32,
    columns_per_unit: f32,
    last_column: f32,
    rows_per_unit: f32,
    last_row: i32,
    /// Where its columns' entries start in `Panel::visible`.
    first_column: u32,
}

pub struct Panel {
    /// By row grade, then by column grade, `GRADES` to a row.
    levels: Vec<Level>,
    /// For each column of each level, the heights between which it is not clear.
    visible: Vec<[f32; 2]>,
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
    /// The height of the pixel, and its inverse.
    pub pixel: f32,
    pub scale: f32,
    /// Nearer things hide everything above this row.
    pub hidden_above: f32,
    pub opacity: f32,
}

/// A run of one texel column, ready to be laid over some blocks.
#[derive(Clone, Copy)]
pub struct Stroke {
    gain: Vec3A,
    veil: Vec3A,
    opacity: f32,
    column: u32,
    blocks: [u32; 2],
    /// Texel rows in 16.16 fixed point. A step of at most one keeps a block within eight texels.
    position: i32,
    step: i32,
    end: i32,
}

impl Panel {
    /// Filters a sheet into the atlas.
    pub fn new(sheet: &Sheet, atlas: &mut Atlas) -> Panel {
        let extent = sheet.extent;
        let (finest, coarsest) = (sheet.finest_grades(), [WIDEST, TALLEST].map(grade_above));
        let straight =
            sheet.texels.iter().filter(|texel| texel.w > 0.0).map(|texel| texel.truncate() / texel.w);
        let peak = straight.fold(1e-6, |peak: f32, colour| peak.max(colour.max_element()));
        let mut panel =
            Panel { levels: Vec::new(), visible: Vec::new(), finest, coarsest, top: extent.top, peak };
        for row_grade in finest[1]..=coarsest[1] {
            let sums = RunningSums::new(sheet, size_of_grade(row_grade));
            let narrowest = *sheet.column_grades(row_grade).start();
            let filtered: Vec<_> = sheet
                .column_grades(row_grade)
                .into_par_iter()
                .map(|grade| sums.level(size_of_grade(grade), peak))
                .collect();
            let levels: Vec<Level> = filtered
                .into_iter()
                .map(|(level, texels, visible)| {
                    let level = Level {
                        start: atlas.len() as u32,
                        first_column: panel.visible.len() as u32,
                        ..level
                    };
                    atlas.extend(&texels);
                    panel.visible.extend(visible);
                    level
                })
                .collect();
            let grades = (finest[0]..).take(GRADES);
            panel.levels.extend(
                grades.map(|grade| levels[(grade.clamp(narrowest, coarsest[0]) - narrowest) as usize]),
            );
        }
        panel
    }

    /// Finds the rows on which the panel shows in a column, and starts to fetch their texels.
    #[inline(always)]
    pub fn aim(&self, atlas: &[u32], view: &View, strike: Strike, shade: Shade) -> Option<Stroke> {
        let row_grade = grade_above(strike.pixel).max(self.finest[1]).min(self.coarsest[1]) - self.finest[1];
        let column_grade = (grade_above(strike.footprint) - self.finest[0]).max(0).min(GRADES as i32 - 1);
        let level = &self.levels[row_grade as usize * GRADES + column_grade as usize];
        let index = index_within(strike.across.abs() * level.columns_per_unit, level.last_column);
        let [high, low] = self.visible[level.first_column as usize + index];
        let top = at_least(view.row(high, strike.scale), strike.hidden_above);
        let blocks = view.blocks_between(top, view.row(low, strike.scale));
        if blocks.is_empty() {
            return None;
        }
        let step = at_most(strike.pixel * level.rows_per_unit, 1.0);
        let start = ((blocks.start as i32 * 8) as f32 - view.row(self.top, strike.scale)) * step + 0.5;
        let stroke = Stroke {
            gain: shade.gain * (self.peak / (65280.0 * 65280.0)),
            veil: shade.veil,
            opacity: strike.opacity * (1.0 / 65280.0),
            column: level.start + index as u32 * level.stride,
            blocks: [blocks.start as u32, blocks.end as u32],
            position: (index_within((start + 16.0) * 256.0, 3e6) as i32 - 16 * 256) << 8,
            step: index_within(step * 65536.0, 65536.0) as i32,
            end: level.last_row << 16,
        };
        let first = stroke.column as usize + (stroke.position.max(0) >> 16) as usize;
        for line in 0..4 {
            prefetch(atlas, first + (line * 16).min(blocks.len() * LANES));
        }
        Some(stroke)
    }
}

impl Stroke {
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, atlas: &[u32], column: &mut [Block]) {
        let Stroke { mut position, step, end, opacity, .. } = *self;
        let lanes = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) * step;
        let texels = &atlas[self.column as usize..];
        let (gain, veil) = (Colours::splat(simd, self.gain), Colours::splat(simd, self.veil));
        for block in &mut column[self.blocks[0] as usize..self.blocks[1] as usize] {
            let first = (position.max(0).min(end) >> 16) as usize;
            let rows: Words<S> = (lanes + position).max(0).min(end).bitcast();
            position += 8 * step;
            let offsets = (rows >> 16) - first as u32;
            let window = &texels[first..first + LANES + 1];
            prefetch(texels, first + 64);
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
struct RunningSums<'a> {
    sheet: &'a Sheet,
    rows: usize,
    row_height: f32,
    sums: Vec<Vec4>,
}

impl RunningSums<'_> {
    fn new(sheet: &Sheet, row_height: f32) -> RunningSums<'_> {
        let extent = sheet.extent;
        let span = extent.top - extent.bottom;
        let rows = sheet.filtered_rows(row_height);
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
        RunningSums { sheet, rows, row_height, sums }
    }

    /// The integral of a row from the middle to `position`, in source columns, as a function of the row.
    fn integral(&self, position: f32) -> impl Fn(usize) -> Vec4 {
        let reach = if self.sheet.extent.joined {
            position.abs()
        } else {
            position.abs().min(self.sheet.columns as f32)
        };
        let column = (reach as usize).min(self.sheet.columns - 1);
        let (before, after) = self.sums[column * self.rows..].split_at(self.rows);
        move |row| before[row].lerp(after[row], reach - column as f32) * position.signum()
    }

    fn level(&self, filter: f32, peak: f32) -> (Level, Vec<u32>, Vec<[f32; 2]>) {
        let source_width = self.sheet.extent.width / self.sheet.columns as f32;
        let (columns, spacing) = self.sheet.filtered_columns(filter);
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
            let height = |row: usize| self.sheet.extent.top - (row as f32 - 0.5) * self.row_height;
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
        let level = Level {
            stride: stride as u32,
            columns_per_unit: 1.0 / spacing,
            last_column: (columns - 1) as f32,
            rows_per_unit: 1.0 / self.row_height,
            last_row: self.rows as i32 - 1,
            ..Level::default()
        };
        (level, texels, visible)
    }
}
