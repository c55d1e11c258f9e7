//! The texels of all upright textures, column after column.

use std::ops::Range;

use super::huge_pages::HugeWords;
use crate::simd::*;

/// Clear texels before and after every column. A span starts and ends up to a block outside its column,
/// and with these it needs no clamp.
const PADDING: usize = 11;

/// Some consecutive columns of the atlas: one level of a ripmap.
#[derive(Clone, Copy, Debug)]
pub struct ColumnSet {
    first: u32,
    end: u32,
    /// If they are all of one length: where the first starts, and that length.
    even: Option<[i32; 2]>,
}

impl ColumnSet {
    pub fn new(columns: &Range<usize>) -> ColumnSet {
        ColumnSet { first: columns.start as u32, end: columns.end as u32, even: None }
    }

    #[inline(always)]
    fn range(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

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
        Atlas { columns, texels: HugeWords::zeroed(next + size_of::<TexelWindow>() / size_of::<u32>()) }
    }

    #[inline(always)]
    pub fn texels(&self) -> &[u32] {
        &self.texels
    }

    /// Where a set's columns are all of one length, lets [`Atlas::locate`] work out their places.
    pub fn note_if_even(&self, set: &mut ColumnSet) {
        let columns = &self.columns[set.range()];
        let [_, first_length] = columns[0];
        set.even = columns.iter().all(|&[_, length]| length == first_length).then_some(columns[0]);
    }

    /// The start and the length of some columns of one level.
    #[inline(always)]
    pub fn locate<S: Isa>(&self, set: &ColumnSet, columns: Ints<S>) -> (Ints<S>, Ints<S>) {
        // The table is too large to stay in the cache, so it is read only where it must be.
        if let Some([start, length]) = set.even {
            return (columns * (length + PADDING as i32) + start, Ints::splat(columns.simd, length));
        }

        let [first, second]: [[i32; LANES]; 2] = bytemuck::cast(gather(&self.columns[set.range()], columns));
        Ints::load_array(columns.simd, first).deinterleave(Ints::load_array(columns.simd, second))
    }

    /// Some columns to fill, each with one texel of padding above it and one below.
    pub fn columns_mut(&mut self, columns: Range<usize>) -> Vec<&mut [u32]> {
        let columns = &self.columns[columns];
        let mut rest = &mut self.texels[columns[0][0] as usize - 1..];
        let take = |&[_, length]: &[i32; 2]| {
            let length = length as usize;
            &mut rest.split_off_mut(..length + PADDING).expect("the column has room")[..length + 2]
        };
        columns.iter().map(take).collect()
    }
}
