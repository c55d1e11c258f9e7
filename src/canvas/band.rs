//! Blends spans onto some rows of a frame, eight pixels at a time. All of it must inline into the
//! caller that chose the instruction set.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u16x16, u32x8};

use crate::area::Area;
use crate::colour::Ink;

const LANES: usize = 8;
const PIXEL_CENTRES: [f32; LANES] = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5];

/// Whole rows of a frame, owned by one thread.
pub(super) struct Band<'a, S: Simd> {
    pub simd: S,
    pixels: &'a mut [u32],
    width: usize,
    rows: Range<i32>,
    /// Spans are clipped to these.
    columns: Range<i32>,
}

impl<'a, S: Simd> Band<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, pixels: &'a mut [u32], width: usize, top: usize) -> Self {
        let rows = top as i32..(top + pixels.len() / width) as i32;
        Band { simd, pixels, width, rows, columns: 0..0 }
    }

    /// Clips to an area, and returns those of its rows that lie in the band.
    #[inline(always)]
    pub fn select(&mut self, area: &Area) -> Range<i32> {
        self.columns = area.columns.clone();
        area.rows.start.max(self.rows.start)..area.rows.end.min(self.rows.end)
    }

    #[inline(always)]
    pub fn columns(&self) -> Range<i32> {
        self.columns.clone()
    }

    #[inline(always)]
    pub fn span(&mut self, y: i32, columns: Range<i32>) -> &mut [u32] {
        let columns = self.clip(columns);
        if columns.is_empty() {
            return &mut [];
        }
        let row = self.row_start(y);
        &mut self.pixels[row + columns.start as usize..row + columns.end as usize]
    }

    /// Covers a span evenly.
    #[inline(always)]
    pub fn fill(&mut self, y: i32, columns: Range<i32>, ink: Ink) {
        let simd = self.simd;
        let span = self.span(y, columns);
        match ink.weight {
            0 => {}
            Ink::OPAQUE => span.fill(ink.pixel),
            weight => {
                let (blocks, rest) = span.as_chunks_mut();
                for block in blocks {
                    blend(simd, block, ink.pixel, u32x8::splat(simd, weight));
                }
                for pixel in rest {
                    ink.cover(pixel, Ink::OPAQUE);
                }
            }
        }
    }

    /// Covers each pixel of a span by the share that `coverage` gives for the x of its centre.
    #[inline(always)]
    pub fn shade(&mut self, y: i32, columns: Range<i32>, ink: Ink, coverage: impl Fn(f32x8<S>) -> f32x8<S>) {
        let simd = self.simd;
        let row = self.row_start(y);
        let Range { start: mut x, end } = self.clip(columns);
        while x < end {
            let centres = f32x8::load_array(simd, PIXEL_CENTRES) + x as f32;
            // Lanes past the end get no weight, which leaves their pixels as they are.
            let share = centres.simd_lt(end as f32).select(coverage(centres), f32x8::splat(simd, 0.0));
            let weights = (share.max(0.0).min(1.0) * ink.weight as f32).to_int::<i32x8<S>>().bitcast();
            let ahead = &mut self.pixels[row + x as usize..];
            match ahead.first_chunk_mut() {
                Some(block) => blend(simd, block, ink.pixel, weights),
                None => blend_last(ahead, ink.pixel, weights.to_array()),
            }
            x += LANES as i32;
        }
    }

    #[inline(always)]
    fn clip(&self, columns: Range<i32>) -> Range<i32> {
        columns.start.max(self.columns.start)..columns.end.min(self.columns.end)
    }

    #[inline(always)]
    fn row_start(&self, y: i32) -> usize {
        (y - self.rows.start) as usize * self.width
    }
}

/// [`lerp`](super::colour::lerp) for eight pixels, to the same bits.
#[inline(always)]
fn blend<S: Simd>(simd: S, block: &mut [u32; LANES], pixel: u32, weights: u32x8<S>) {
    let weights: u16x16<S> = (weights | weights << 16).bitcast();
    let from: u16x16<S> = u32x8::load_array(simd, *block).bitcast();
    let to: u16x16<S> = u32x8::splat(simd, pixel).bitcast();
    // The differences wrap, but each sum fits in sixteen bits.
    let low = (from << 8) + ((to & 0xff) - (from & 0xff)) * weights + 0x80;
    let high = (from & 0xff00) + ((to >> 8) - (from >> 8)) * weights + 0x80;
    *block = (low >> 8 | high & 0xff00).bitcast::<u32x8<S>>().to_array();
}

/// For the end of a band, where there are fewer than eight pixels left.
#[cold]
fn blend_last(pixels: &mut [u32], pixel: u32, weights: [u32; LANES]) {
    for (target, weight) in pixels.iter_mut().zip(weights) {
        *target = super::colour::lerp(*target, pixel, weight);
    }
}
