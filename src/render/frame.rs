//! The CPU framebuffer: rows from the top, four bytes a pixel in the order R, G, B, A.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

/// Pixels in one thread's share of a pass that does little to each.
const CHUNK: usize = 1 << 15;

/// The pixels in a cache line.
const LINE_PIXELS: usize = 16;

/// An opaque sRGB picture.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    width: usize,
    height: usize,
    lines: Vec<Line>,
    /// For a picture that is meant for paper.
    pub dots_per_inch: Option<u16>,
}

/// A cache line of pixels. Starting on one lets the renderer write whole lines.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u32; LINE_PIXELS]);

impl PartialEq for Frame {
    fn eq(&self, other: &Frame) -> bool {
        (self.width, self.height) == (other.width, other.height) && self.pixels() == other.pixels()
    }
}

const BLACK: u32 = u32::from_ne_bytes([0, 0, 0, 255]);

fn line_count(width: usize, height: usize) -> usize {
    (width * height).div_ceil(LINE_PIXELS)
}

impl Frame {
    pub fn new(width: usize, height: usize) -> Frame {
        Frame {
            width,
            height,
            lines: vec![Line([BLACK; LINE_PIXELS]); line_count(width, height)],
            dots_per_inch: None,
        }
    }

    /// Changes the size and keeps the memory. The contents are stale until drawn again.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.reserve(width, height);
        self.width = width;
        self.height = height;
        self.lines.resize(line_count(width, height), Line([BLACK; LINE_PIXELS]));
    }

    /// Takes just the memory for a size, so that resizing up to it allocates nothing. If that is more than
    /// the frame had, it is left empty.
    pub fn reserve(&mut self, width: usize, height: usize) {
        let lines = line_count(width, height);
        if lines > self.lines.capacity() {
            // The old block is freed first, so that the new one can include it.
            *self = Frame { dots_per_inch: self.dots_per_inch, ..Frame::default() };
            self.lines.reserve_exact(lines);
        }
    }

    /// Sets every pixel to these bytes, on every core.
    pub fn fill(&mut self, rgba: [u8; 4]) {
        self.pixels_mut().par_chunks_mut(CHUNK).for_each(|pixels| pixels.fill(u32::from_ne_bytes(rgba)));
    }

    /// Writes each pixel as the number `0x00RRGGBB`, which is what windows take, on every core.
    pub fn copy_as_xrgb(&self, target: &mut [u32]) {
        target.par_chunks_mut(CHUNK).zip(self.pixels().par_chunks(CHUNK)).for_each(|(target, pixels)| {
            for (target, &pixel) in target.iter_mut().zip(pixels) {
                let pixel = u32::from_le(pixel);
                *target = (pixel & 0xff) << 16 | pixel & 0xff00 | (pixel >> 16) & 0xff;
            }
        });
    }

    /// Copies another frame's rows over these from a column on, as far as they fit.
    pub fn paste(&mut self, band: &Frame, first: usize) {
        let width = self.width;
        let count = band.width.min(self.width.saturating_sub(first));
        if count > 0 {
            for (to, from) in self.pixels_mut().chunks_mut(width).zip(band.pixels().chunks(band.width)) {
                to[first..first + count].copy_from_slice(&from[..count]);
            }
        }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn pixels(&self) -> &[u32] {
        &bytemuck::cast_slice(&self.lines)[..self.width * self.height]
    }

    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.width * self.height]
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.pixels())
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self.pixels_mut())
    }

    #[inline]
    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        let [r, g, b, _] = self.pixels()[y * self.width + x].to_ne_bytes();
        [r, g, b]
    }
}
