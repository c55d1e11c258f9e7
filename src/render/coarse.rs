//! The blurred layers, glow and the floor's reflection, which are drawn with large pixels and stretched.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::simd::*;

/// The coarse column to the left of a full-size one, and how far it is to the next.
#[inline(always)]
fn between(column: usize, step: usize) -> (i32, f32) {
    let position = (column as f32 + 0.5) / step as f32 - 0.5;
    (position.floor() as i32, position - position.floor())
}

/// A full-size column of a blurred layer: a share of the way between two stretched columns.
#[derive(Clone, Copy)]
pub struct Between<'a> {
    pub columns: [&'a [Block]; 2],
    pub share: f32,
}

/// Some coarse columns, of which only the two in use are stretched to full height, to stay in cache.
#[derive(Default)]
pub struct Stretcher {
    /// For each column, each channel's rows and then padding, so that any nine can be read at once.
    lines: Vec<u32>,
    rows: usize,
    step: usize,
    first: i32,
    /// The next column to stretch. Even ones go in the first half of `stretched`, odd in the second.
    next: i32,
    stretched: Vec<Block>,
}

impl Stretcher {
    /// Makes room for the coarse columns that cover a strip, and returns them.
    pub fn start(&mut self, columns: &Range<usize>, step: usize, rows: usize, blocks: usize) -> Range<i32> {
        let coarse = between(columns.start, step).0..between(columns.end - 1, step).0 + 2;
        (self.rows, self.step, self.first, self.next) = (rows, step, coarse.start, coarse.start);
        // The most that a strip of this width can need, so that later strips allocate nothing.
        let room = (columns.len() / step + 3) * 3 * self.stride();
        self.lines.resize(room.max(self.lines.len()), 0);
        self.stretched.resize(2 * blocks, Block::default());
        coarse
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.rows + LANES + 1
    }

    #[inline(always)]
    pub fn set(&mut self, column: i32, colours: impl Iterator<Item = Vec3A>) {
        let stride = self.stride();
        let line = &mut self.lines[(column - self.first) as usize * 3 * stride..][..3 * stride];
        for (row, colour) in colours.enumerate() {
            for channel in 0..3 {
                line[channel * stride + row] = colour[channel].to_bits();
            }
        }
    }

    /// Column `x` below the full-size row `top`, where the coarse rows begin. `x` may only grow.
    #[inline(always)]
    pub fn column<S: Simd>(&mut self, simd: S, x: usize, top: f32) -> Between<'_> {
        let (left, share) = between(x, self.step);
        while self.next <= left + 1 {
            apart!(simd, self.stretch_next(simd, top));
        }
        let (even, odd) = self.stretched.split_at(self.stretched.len() / 2);
        Between { columns: [even, odd], share: if left & 1 == 0 { share } else { 1.0 - share } }
    }

    #[inline(always)]
    fn stretch_next<S: Simd>(&mut self, simd: S, top: f32) {
        let (stride, blocks) = (self.stride(), self.stretched.len() / 2);
        let line = &self.lines[(self.next - self.first) as usize * 3 * stride..];
        let stretched = &mut self.stretched[(self.next & 1) as usize * blocks..][..blocks];
        self.next += 1;
        let (last, rate) = ((self.rows - 1) as f32, (self.step as f32).recip());
        for (index, block) in stretched.iter_mut().enumerate().skip((top as usize / LANES).saturating_sub(1))
        {
            let position =
                rows_of(simd, index).mul_add(rate, (0.5 - top) * rate - 0.5).at_least(0.0).at_most(last);
            let whole = position.floor();
            let base = index_within(whole.to_array()[0], last);
            let offsets = to_words(whole) - base as u32;
            for channel in 0..3 {
                let window = &line[channel * stride + base..][..LANES + 1];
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
