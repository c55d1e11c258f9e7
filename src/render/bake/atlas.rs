//! The texels of all upright textures, column after column.

use super::huge_pages::HugeWords;
use super::ripmap::Level;
use crate::simd::*;

/// Clear texels before and after every column. A span starts and ends up to a block outside its column,
/// and with these it needs no clamp.
const PADDING: usize = 11;

pub struct Atlas {
    /// Where each column starts among the texels, and its length.
    columns: Vec<[i32; 2]>,
    texels: HugeWords,
}

impl Atlas {
    /// An atlas of clear columns of these lengths.
    pub fn for_columns(lengths: &[usize]) -> Atlas {
        let mut next = PADDING;
        let place = |&length: &usize| {
            next += length + PADDING;
            [next - length - PADDING, length].map(|count| count as i32)
        };
        let columns = lengths.iter().map(place).collect();
        Atlas { columns, texels: HugeWords::zeroed(next + size_of::<Window>() / size_of::<u32>()) }
    }

    #[inline(always)]
    pub fn texels(&self) -> &[u32] {
        &self.texels
    }

    /// The start and the length of the first of some columns, if all have that length.
    pub fn even_columns(&self, [first, end]: [u32; 2]) -> Option<[i32; 2]> {
        let columns = &self.columns[first as usize..end as usize];
        columns.iter().all(|column| column[1] == columns[0][1]).then_some(columns[0])
    }

    /// The start and the length of some columns of one level.
    #[inline(always)]
    pub fn locate<S: Isa>(&self, level: &Level, columns: Ints<S>) -> (Ints<S>, Ints<S>) {
        // The table is too large to stay in the cache, so it is read only where it must be.
        if let Some([start, length]) = level.even {
            return (columns * (length + PADDING as i32) + start, Ints::splat(columns.simd, length));
        }
        let [first, end] = level.columns;
        let [first, second]: [[i32; LANES]; 2] =
            bytemuck::cast(gather(&self.columns[first as usize..end as usize], columns));
        Ints::load_array(columns.simd, first).deinterleave(Ints::load_array(columns.simd, second))
    }

    /// Some columns to fill, each with one texel of padding above it and one below.
    pub fn columns_mut(&mut self, columns: std::ops::Range<usize>) -> Vec<&mut [u32]> {
        let columns = &self.columns[columns];
        let mut rest = &mut self.texels[columns[0][0] as usize - 1..];
        let take = |&[_, length]: &[i32; 2]| {
            let length = length as usize;
            &mut rest.split_off_mut(..length + PADDING).expect("the column has room")[..length + 2]
        };
        columns.iter().map(take).collect()
    }
}
