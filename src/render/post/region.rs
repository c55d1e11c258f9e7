//! Some whole columns of a frame, owned by one thread.
//!
//! A frame is stored by rows, so no slice can name its columns. A region can only be made from a whole
//! frame or by splitting another, so no two overlap, as with `split_at_mut`.

use std::marker::PhantomData;
use std::ops::Range;

use crate::frame::Frame;
use crate::simd::{Block, Isa, LANES, end_streaming};

/// Eight rows of eight finished pixels.
pub type PixelTile = [[u32; LANES]; LANES];

pub struct Region<'a> {
    /// The frame's first pixel, and its size.
    pixels: *mut u32,
    width: usize,
    height: usize,
    columns: Range<usize>,
    frame: PhantomData<&'a mut [u32]>,
}

// SAFETY: a region is the only way to its pixels, as a `&mut [u32]` would be.
unsafe impl Send for Region<'_> {}

impl Drop for Region<'_> {
    fn drop(&mut self) {
        end_streaming();
    }
}

impl<'a> Region<'a> {
    pub fn whole(frame: &'a mut Frame) -> Region<'a> {
        let width = frame.width();
        let height = frame.height();
        Region {
            pixels: frame.pixels_mut().as_mut_ptr(),
            width,
            height,
            columns: 0..width,
            frame: PhantomData,
        }
    }

    /// Gives away the columns left of `column`.
    pub fn split_off_before(&mut self, column: usize) -> Region<'a> {
        let first = self.columns.start;
        self.columns.start = column.clamp(first, self.columns.end);
        Region { columns: first..self.columns.start, ..*self }
    }

    /// The region's part of a row, if the frame has that row.
    #[inline(always)]
    fn row(&mut self, y: usize) -> Option<&mut [u32]> {
        // SAFETY: the row and the columns lie within the frame, and no other region has these columns.
        (y < self.height).then(|| unsafe {
            let first = self.pixels.add(y * self.width + self.columns.start);
            std::slice::from_raw_parts_mut(first, self.columns.end - self.columns.start)
        })
    }

    /// Writes a tile whose top left pixel is at `(x, y)` in the frame, as far as it lies in the region.
    #[inline(always)]
    pub fn write_tile(&mut self, x: usize, y: usize, tile: &PixelTile) {
        let Some(corner) = self.corner(x, y, LANES) else { return self.write_clipped(x, y, *tile) };
        let width = self.width;
        for (row, pixels) in tile.iter().enumerate() {
            // SAFETY: the tile lies within the region.
            unsafe { corner.add(row * width).cast::<[u32; LANES]>().write(*pixels) };
        }
    }

    /// Writes two tiles side by side. Where they make whole cache lines they go straight to memory: they
    /// would be fetched only to be overwritten, and would push the textures out of the cache.
    #[inline(always)]
    pub fn write_tiles<S: Isa>(&mut self, simd: S, x: usize, y: usize, tiles: [&PixelTile; 2]) {
        match self.corner(x, y, 2 * LANES) {
            Some(corner) if corner.cast::<Block>().is_aligned() && self.width.is_multiple_of(2 * LANES) => {
                let width = self.width;
                for row in 0..LANES {
                    for (half, tile) in tiles.into_iter().enumerate() {
                        // SAFETY: the tiles lie within the region, their rows are aligned, and a region
                        // ends its streaming before anyone can read its pixels.
                        unsafe { simd.stream(tile[row], corner.add(row * width + half * LANES).cast()) };
                    }
                }
            }
            _ => {
                self.write_tile(x, y, tiles[0]);
                self.write_tile(x + LANES, y, tiles[1]);
            }
        }
    }

    /// The first pixel of a block of rows, if it lies wholly within the region.
    #[inline(always)]
    fn corner(&self, x: usize, y: usize, width: usize) -> Option<*mut u32> {
        let is_within = self.columns.start <= x && x + width <= self.columns.end && y + LANES <= self.height;
        is_within.then_some(self.pixels.wrapping_add(y * self.width + x))
    }

    #[cold]
    fn write_clipped(&mut self, x: usize, y: usize, tile: PixelTile) {
        let left = x - self.columns.start;
        for (y, pixels) in (y..).zip(tile) {
            let Some(row) = self.row(y) else { return };
            row[left..].iter_mut().zip(pixels).for_each(|(to, from)| *to = from);
        }
    }

    /// Copies another frame's region of the same shape.
    pub fn copy_from(&mut self, other: &mut Region) {
        end_streaming();
        let mut y = 0;
        while let (Some(to), Some(from)) = (self.row(y), other.row(y)) {
            to.copy_from_slice(from);
            y += 1;
        }
    }
}
