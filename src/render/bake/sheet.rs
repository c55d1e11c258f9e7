//! An upright picture at full resolution, and the box filter that ripmaps are made with.

use glam::Vec4;
use rayon::prelude::*;

use super::art::{Artwork, Extent, Form};
use super::task::{STEP_TEXELS, pause};

/// Colour times opacity, and opacity, column after column from the top.
pub struct Sheet {
    pub extent: Extent,
    pub columns: usize,
    pub rows: usize,
    pub texels: Vec<Vec4>,
}

impl Sheet {
    /// A clear sheet with so many texels a unit, across and up.
    pub fn new(extent: Extent, density: [f32; 2]) -> Sheet {
        let columns = (extent.width * density[0]).ceil() as usize;
        let rows = ((extent.top - extent.bottom) * density[1]).ceil() as usize;
        Sheet { extent, columns, rows, texels: vec![Vec4::ZERO; columns * rows] }
    }

    pub async fn paint(art: Artwork<'_>) -> Sheet {
        let mut sheet = Sheet::new(art.extent, art.density);
        let [width, height] = sheet.texel_size();
        let rows = sheet.rows;
        let columns_a_step = STEP_TEXELS.div_ceil(rows);
        for (step, texels) in sheet.texels.chunks_mut(columns_a_step * rows).enumerate() {
            pause().await;
            texels.par_chunks_mut(rows).enumerate().for_each(|(column, texels)| {
                let across = ((step * columns_a_step + column) as f32 + 0.5) * width;
                for (row, texel) in texels.iter_mut().enumerate() {
                    let (colour, alpha) = (art.at)(across, art.extent.top - (row as f32 + 0.5) * height);
                    *texel = (colour * alpha).extend(alpha);
                }
            });
        }
        sheet
    }

    pub fn texel_size(&self) -> [f32; 2] {
        [self.extent.width / self.columns as f32, (self.extent.top - self.extent.bottom) / self.rows as f32]
    }

    /// For each column, how far below the top its last texel that shows ends.
    pub fn drops(&self) -> Vec<f32> {
        let rows = |column: &[Vec4]| column.iter().rposition(|texel| texel.w > 0.0).map_or(0, |row| row + 1);
        self.texels.chunks(self.rows).map(|column| rows(column) as f32 * self.texel_size()[1]).collect()
    }
}

/// A sheet filtered to one row height and summed across, so that any width costs a subtraction.
pub struct RunningSums<'a> {
    sheet: &'a Sheet,
    rows: usize,
    sums: Vec<Vec4>,
}

impl RunningSums<'_> {
    pub fn new(sheet: &Sheet, row_height: f32) -> RunningSums<'_> {
        let ratio = row_height / sheet.texel_size()[1];
        // One spare row, as a length found by other arithmetic may be rounded up.
        let rows = (sheet.rows as f32 / ratio).ceil() as usize + 1;
        let mut sums = vec![Vec4::ZERO; (sheet.columns + 1) * rows];
        sums[rows..].par_chunks_mut(rows).zip(sheet.texels.par_chunks(sheet.rows)).for_each(
            |(means, source)| {
                for (row, mean) in means.iter_mut().enumerate() {
                    let (from, to) = (row as f32 * ratio, (row + 1) as f32 * ratio);
                    let share = |i: usize| (to.min(i as f32 + 1.0) - from.max(i as f32)) / ratio;
                    *mean = (from as usize..(to as usize + 1).min(sheet.rows))
                        .map(|i| source[i] * share(i))
                        .sum();
                }
            },
        );
        for index in rows..sums.len() {
            let before = sums[index - rows];
            sums[index] += before;
        }
        RunningSums { sheet, rows, sums }
    }

    /// The means over a `width` round `across`, from the top row down.
    pub fn means(&self, across: f32, width: f32) -> impl Iterator<Item = Vec4> {
        let texel = self.sheet.texel_size()[0];
        let [left, right] = [-0.5, 0.5].map(|side| self.integrals((across + side * width) / texel));
        left.zip(right).map(move |(left, right)| (right - left) * (texel / width))
    }

    /// The integral of each row from the middle to a position in columns.
    fn integrals(&self, position: f32) -> impl Iterator<Item = Vec4> {
        let width = self.sheet.columns as f32;
        // How many whole widths lie before the position, and what is left.
        let (widths, rest) = match self.sheet.extent.form {
            Form::Wall => (0.0, position),
            Form::Tiled => {
                let widths = 2.0 * (position / (2.0 * width)).round();
                (widths, position - widths * width)
            }
            Form::Decal | Form::Round => (0.0, position.clamp(-width, width)),
        };
        let column = (rest.abs() as usize).min(self.sheet.columns - 1);
        let (before, after) = self.sums[column * self.rows..].split_at(self.rows);
        let share = rest.abs() - column as f32;
        let sign = rest.signum();
        let wholes = &self.sums[self.sheet.columns * self.rows..];
        (before.iter().zip(after).zip(wholes))
            .map(move |((before, after), whole)| before.lerp(*after, share) * sign + whole * widths)
    }
}
