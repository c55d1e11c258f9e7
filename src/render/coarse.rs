//! The blurred layers, glow and the floor's reflection, which are drawn with large pixels and stretched.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::simd::*;

/// The coarse column to the left of a full-size one, and how far it is to the next.
#[inline(always)]
pub fn between(column: usize, step: usize) -> (i32, f32) {
    let position = (column as f32 + 0.5) / step as f32 - 0.5;
    (position.floor() as i32, position - position.floor())
}

/// The coarse columns that a range of full-size ones lies between.
pub fn covering(columns: &Range<usize>, step: usize) -> Range<i32> {
    between(columns.start, step).0..between(columns.end - 1, step).0 + 2
}

/// One coarse column, a channel at a time, padded so that any eight rows can be read at once.
#[derive(Default)]
pub struct Line([Vec<u32>; 3]);

impl Line {
    #[inline(always)]
    pub fn set(&mut self, colours: impl ExactSizeIterator<Item = Vec3A>) {
        let rows = colours.len();
        for channel in &mut self.0 {
            channel.resize(rows + LANES + 1, 0);
        }
        for (row, colour) in colours.enumerate() {
            for channel in 0..3 {
                self.0[channel][row] = colour[channel].to_bits();
            }
        }
    }

    /// Takes the first `rows` of a painted column, bottom row first.
    #[inline(always)]
    pub fn set_upside_down(&mut self, blocks: &[Block], rows: usize) {
        self.set((0..rows).rev().map(|row| blocks[row / LANES].lane(row % LANES).into()));
    }

    /// Fills blocks from `first` on, where full-size row `n` lies at `start + n / step` of this line.
    #[inline(always)]
    pub fn stretch<S: Simd>(&self, simd: S, start: f32, step: usize, first: usize, blocks: &mut [Block]) {
        let last = (self.0[0].len() - LANES - 2) as f32;
        let rate = (step as f32).recip();
        for (index, block) in blocks.iter_mut().enumerate().skip(first) {
            let position = rows_of(simd, index).mul_add(rate, start).max(0.0).min(last);
            let whole = position.floor();
            let base = index_within(whole.to_array()[0], last);
            let offsets = to_words(whole) - base as u32;
            for channel in 0..3 {
                let window = &self.0[channel][base..base + LANES + 1];
                let upper: Floats<S> =
                    pick(simd, window.first_chunk().expect("nine rows"), offsets).bitcast();
                let lower: Floats<S> = pick(simd, window.last_chunk().expect("nine rows"), offsets).bitcast();
                (lower - upper).mul_add(position - whole, upper).store_array(&mut block.0[channel]);
            }
        }
    }
}

/// The light that spills round bright things, column after column.
#[derive(Default)]
pub struct Glow {
    rows: usize,
    pub pixels: Vec<Vec3A>,
    wide: Vec<Vec3A>,
}

impl Glow {
    pub fn fit(&mut self, columns: usize, rows: usize) {
        self.rows = rows;
        self.pixels.resize(columns * rows, Vec3A::ZERO);
        self.wide.resize(columns * rows, Vec3A::ZERO);
    }

    /// The part of a colour that spills: nearly none of a lit wall's, most of a lamp's.
    #[inline(always)]
    pub fn spill(colour: Vec3A) -> Vec3A {
        let brightness = colour.max_element();
        colour * (brightness / (brightness + 1.5))
    }

    /// Blurs the spill into a tight halo and a wide one.
    pub fn blur(&mut self, strength: f32) {
        soften(&mut self.pixels, self.rows, 0.42);
        self.wide.copy_from_slice(&self.pixels);
        soften(&mut self.wide, self.rows, 0.8);
        for (pixel, wide) in self.pixels.iter_mut().zip(&self.wide) {
            *pixel = (*pixel * 0.55 + *wide * 0.45) * strength;
        }
    }

    /// A column, or the nearest one for a column outside the picture.
    pub fn column(&self, column: i32) -> &[Vec3A] {
        let column = (column.max(0) as usize).min(self.pixels.len() / self.rows - 1);
        &self.pixels[column * self.rows..][..self.rows]
    }
}

/// An exponential blur in all four directions, whose cost does not depend on its reach.
fn soften(pixels: &mut [Vec3A], rows: usize, carry: f32) {
    let count = pixels.len();
    let mut pull = |to: usize, from: usize| pixels[to] = pixels[to] * (1.0 - carry) + pixels[from] * carry;
    (rows..count).for_each(|index| pull(index, index - rows));
    (rows..count).rev().for_each(|index| pull(index - rows, index));
    for row in 1..rows {
        (row..count).step_by(rows).for_each(|index| pull(index, index - 1));
    }
    for row in (1..rows).rev() {
        (row..count).step_by(rows).for_each(|index| pull(index - 1, index));
    }
}
