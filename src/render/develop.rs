//! Turns a column of linear light into pixels: glow, tone curve, dither, and the way into the frame.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::coarse::Between;
use super::simd::*;
use super::texel;
use crate::canvas::Frame;

/// Columns are gathered until they fill a cache line of each row.
pub const TILE_WIDTH: usize = 16;

/// A film-like curve with the display's gamma in it: `x(ax + b) / (x(ax + c) + d)`.
const CURVE: [f32; 4] = [6.2, 0.9, 2.5, 0.11];

/// The display value, from 0 to 1, of an amount of light.
#[cfg(feature = "internals")]
pub fn tone(light: f32) -> f32 {
    let [a, b, c, d] = CURVE;
    light * (a * light + b) / (light * (a * light + c) + d)
}

/// An 8 × 8 ordered dither, by column.
const DITHER: [[f32; LANES]; LANES] = {
    let mut table = [[0.0; LANES]; LANES];
    let mut index = 0;
    while index < 64 {
        let (x, y) = (index / 8, index % 8);
        let mixed = x ^ y;
        let rank = (mixed & 1) << 5
            | (y & 1) << 4
            | (mixed & 2) << 2
            | (y & 2) << 1
            | (mixed & 4) >> 1
            | (y & 4) >> 2;
        table[x][y] = (rank as f32 + 0.5) / 64.0;
        index += 1;
    }
    table
};

/// Develops column `x`, with glow from between two coarse columns.
#[inline(always)]
pub fn develop<S: Simd>(
    simd: S,
    x: usize,
    exposure: f32,
    colours: &[Block],
    Between { columns: glow, share }: Between,
    pixels: &mut [[u32; LANES]],
) {
    let [a, b, c, d] = [CURVE[0] * exposure * exposure, CURVE[1] * exposure, CURVE[2] * exposure, CURVE[3]];
    let dither = load(simd, &DITHER[x % LANES]);
    for (((block, left), right), pixels) in colours.iter().zip(glow[0]).zip(glow[1]).zip(pixels) {
        let mut packed = Words::splat(simd, u32::from_ne_bytes([0, 0, 0, 255]));
        for channel in 0..3 {
            let glowing = load(simd, &left.0[channel]).mul_add(1.0 - share, load(simd, &block.0[channel]));
            let light = load(simd, &right.0[channel]).mul_add(share, glowing);
            let value = light * light.mul_add(a * 254.8, b * 254.8);
            let code = value.mul_add(light.mul_add(light.mul_add(a, c), d).approximate_recip(), dither);
            packed |= to_words(code) << (8 * channel as u32);
        }
        packed.store_array(pixels);
    }
}

/// Averages a column with its earlier frames. Pixels that show moving things start afresh.
#[inline(always)]
pub fn refine<S: Simd>(
    simd: S,
    colours: &mut [Block],
    moving: &[[f32; LANES]],
    history: &mut [History],
    restart: bool,
) {
    /// Few enough that changing light still shows promptly.
    const MOST_FRAMES: f32 = 12.0;
    for ((block, moving), history) in colours.iter_mut().zip(moving).zip(history) {
        let still = load(simd, moving).simd_le(if restart { -1.0 } else { 0.0 });
        let [first, second] = [Words::load_array(simd, history.0[0]), Words::load_array(simd, history.0[1])];
        let (mean, frames) = texel::decode(first, second);
        let frames = keep(still, (frames + 1.0).at_most(MOST_FRAMES));
        let mean = channels!(c => mean.0[c] * (1.0 / (HISTORY_SCALE * HISTORY_SCALE)));
        let mean = mean.lerp(Colours::load(simd, block), splat(simd, 1.0) / frames.at_least(1.0));
        mean.store(block);
        let [red, green, blue] =
            channels!(c => mean.0[c].at_least(0.0).sqrt().mul_add(HISTORY_SCALE, 0.5).at_most(65535.0)).0;
        history.0 = [
            (to_words(red) | to_words(blue) << 16).to_array(),
            (to_words(green) | to_words(frames) << 16).to_array(),
        ];
    }
}

/// The mean so far of eight pixels, as square roots, and their counts of frames: 16 bits each.
#[derive(Clone, Copy, Default)]
pub struct History([[u32; LANES]; 2]);

const HISTORY_SCALE: f32 = 8192.0;

/// A frame that threads fill side by side, each in columns of its own.
pub struct SharedFrame<'a> {
    pixels: *mut u32,
    width: usize,
    height: usize,
    frame: PhantomData<&'a mut Frame>,
}

// SAFETY: the pixels are only reached through `write`, whose callers keep to separate columns.
unsafe impl Sync for SharedFrame<'_> {}

impl<'a> SharedFrame<'a> {
    pub fn new(frame: &'a mut Frame) -> SharedFrame<'a> {
        SharedFrame {
            width: frame.width(),
            height: frame.height(),
            pixels: frame.pixels_mut().as_mut_ptr(),
            frame: PhantomData,
        }
    }

    /// Copies up to [`TILE_WIDTH`] columns, stored one after another, into the frame from `left` on.
    ///
    /// # Safety
    /// No other thread may write the same columns at the same time.
    #[inline(always)]
    pub unsafe fn write<S: Simd>(&self, simd: S, left: usize, tile: &[[u32; LANES]]) {
        let blocks = self.height.div_ceil(LANES);
        let width = (self.width - left).min(TILE_WIDTH);
        assert!(left < self.width && tile.len() == blocks * TILE_WIDTH);
        for block in 0..blocks {
            let mut halves = [[[0; LANES]; LANES]; 2];
            for (half, columns) in halves.iter_mut().enumerate() {
                for (x, column) in columns.iter_mut().enumerate() {
                    *column = tile[(half * LANES + x) * blocks + block];
                }
                *columns = transpose(simd, *columns);
            }
            for (y, (first, second)) in (block * LANES..self.height).zip(halves[0].iter().zip(&halves[1])) {
                // SAFETY: `y < height` and `left + width <= self.width`; the caller owns the columns.
                let row =
                    unsafe { std::slice::from_raw_parts_mut(self.pixels.add(y * self.width + left), width) };
                if let ([left, right], _) = row.as_chunks_mut() {
                    (*left, *right) = (*first, *second);
                } else {
                    row.iter_mut().zip(first.iter().chain(second)).for_each(|(pixel, value)| *pixel = *value);
                }
            }
        }
    }

    /// Starts to fetch one column's share of the cache lines that its tile will be written to.
    #[inline(always)]
    pub fn expect_column(&self, x: usize) {
        let share = self.height.div_ceil(TILE_WIDTH);
        for y in x % TILE_WIDTH * share..(x % TILE_WIDTH + 1) * share {
            prefetch_address(self.pixels.wrapping_add(y * self.width + x));
        }
    }
}
