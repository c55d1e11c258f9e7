//! An upright picture at full resolution, and the box filter that ripmaps are made with.

use glam::Vec4;
use rayon::prelude::*;

use base::work::Pace;

use super::art::{Artwork, Extent, Mapping};
use super::texel::{PAINTED_TOGETHER, PAINTING_EFFORT};

/// Colour times opacity, and opacity, column after column from the top.
pub struct Bitmap {
    pub extent: Extent,
    pub columns: usize,
    pub rows: usize,
    pub texels: Vec<Vec4>,
}

impl Bitmap {
    /// A clear bitmap with so many texels a unit, across and up.
    pub fn new(extent: Extent, density: [f32; 2]) -> Bitmap {
        let columns = (extent.width * density[0]).ceil() as usize;
        let rows = ((extent.top - extent.bottom) * density[1]).ceil() as usize;
        Bitmap { extent, columns, rows, texels: vec![Vec4::ZERO; columns * rows] }
    }

    pub async fn paint(art: Artwork<'_>, pace: &Pace) -> Bitmap {
        let mut bitmap = Bitmap::new(art.extent, art.density);
        let [width, height] = bitmap.texel_size();
        let rows = bitmap.rows;
        let columns_a_step = PAINTED_TOGETHER.div_ceil(rows);
        for (step, texels) in bitmap.texels.chunks_mut(columns_a_step * rows).enumerate() {
            texels.par_chunks_mut(rows).enumerate().for_each(|(column, texels)| {
                let across = ((step * columns_a_step + column) as f32 + 0.5) * width;
                for (row, texel) in texels.iter_mut().enumerate() {
                    let (colour, alpha) = (art.at)(across, art.extent.top - (row as f32 + 0.5) * height);
                    *texel = (colour * alpha).extend(alpha);
                }
            });
            pace.spend(texels.len() * PAINTING_EFFORT).await;
        }
        bitmap
    }

    pub fn texel_size(&self) -> [f32; 2] {
        [self.extent.width / self.columns as f32, (self.extent.top - self.extent.bottom) / self.rows as f32]
    }

    /// For each column, how far below the top its last texel that shows ends.
    pub fn shown_lengths(&self) -> Vec<f32> {
        let rows = |column: &[Vec4]| column.iter().rposition(|texel| texel.w > 0.0).map_or(0, |row| row + 1);
        self.texels.chunks(self.rows).map(|column| rows(column) as f32 * self.texel_size()[1]).collect()
    }
}

/// A bitmap filtered to one row height and summed across, so that any width costs a subtraction.
pub struct RunningSums<'a> {
    bitmap: &'a Bitmap,
    rows: usize,
    sums: Vec<Vec4>,
}

impl RunningSums<'_> {
    pub fn new(bitmap: &Bitmap, row_height: f32) -> RunningSums<'_> {
        let ratio = row_height / bitmap.texel_size()[1];
        // One spare row, as a length found by other arithmetic may be rounded up.
        let rows = (bitmap.rows as f32 / ratio).ceil() as usize + 1;
        let mut sums = vec![Vec4::ZERO; (bitmap.columns + 1) * rows];
        sums[rows..].par_chunks_mut(rows).zip(bitmap.texels.par_chunks(bitmap.rows)).for_each(
            |(means, source)| {
                for (row, mean) in means.iter_mut().enumerate() {
                    let from = row as f32 * ratio;
                    let to = (row + 1) as f32 * ratio;
                    let share = |i: usize| (to.min(i as f32 + 1.0) - from.max(i as f32)) / ratio;
                    *mean = (from as usize..(to as usize + 1).min(bitmap.rows))
                        .map(|i| source[i] * share(i))
                        .sum();
                }
            },
        );
        for index in rows..sums.len() {
            let before = sums[index - rows];
            sums[index] += before;
        }
        RunningSums { bitmap, rows, sums }
    }

    /// The means over a `width` round `across`, from the top row down.
    pub fn means(&self, across: f32, width: f32) -> impl Iterator<Item = Vec4> {
        let texel = self.bitmap.texel_size()[0];
        let [left, right] = [-0.5, 0.5].map(|side| self.integrals((across + side * width) / texel));
        left.zip(right).map(move |(left, right)| (right - left) * (texel / width))
    }

    /// The integral of each row from the middle to a position in columns.
    fn integrals(&self, position: f32) -> impl Iterator<Item = Vec4> {
        let width = self.bitmap.columns as f32;
        // How many whole widths lie before the position, and what is left.
        let (widths, rest) = match self.bitmap.extent.mapping {
            Mapping::Wall => (0.0, position),
            Mapping::Tiled => {
                let widths = 2.0 * (position / (2.0 * width)).round();
                (widths, position - widths * width)
            }
            Mapping::Decal | Mapping::Round => (0.0, position.clamp(-width, width)),
        };
        let column = (rest.abs() as usize).min(self.bitmap.columns - 1);
        let (before, after) = self.sums[column * self.rows..].split_at(self.rows);
        let share = rest.abs() - column as f32;
        let sign = rest.signum();
        let wholes = &self.sums[self.bitmap.columns * self.rows..];
        (before.iter().zip(after).zip(wholes))
            .map(move |((before, after), whole)| before.lerp(*after, share) * sign + whole * widths)
    }
}
