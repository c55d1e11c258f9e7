//! Drawing is recorded, and then painted in bands of rows on every core.
//!
//! A band stays in one core's cache while every layer goes onto it. Each pixel gets the same
//! commands in the same order, so the picture does not depend on the number of threads.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::Colour;
use crate::area::Area;
use crate::band::Band;
use crate::shape::Shape;

pub(super) const BAND_ROWS: usize = 16;
/// A full list is painted and begun again, so that it never allocates.
const CAPACITY: usize = 4096;

pub(super) struct DrawCommand {
    /// The pixels that it may touch: within the frame, and not empty.
    pub area: Area,
    pub colour: Colour,
    pub shape: Shape,
}

/// A bit for each command that touches a band.
type Bin = [u64; CAPACITY / 64];

pub(super) struct DisplayList {
    commands: Vec<DrawCommand>,
    bins: Vec<Bin>,
}

impl Default for DisplayList {
    fn default() -> DisplayList {
        DisplayList { commands: Vec::with_capacity(CAPACITY), bins: Vec::new() }
    }
}

impl DisplayList {
    /// Makes room for a frame of this many rows.
    pub fn reserve_rows(&mut self, rows: usize) {
        self.bins.resize(self.bins.len().max(rows.div_ceil(BAND_ROWS)), [0; _]);
    }

    pub fn is_full(&self) -> bool {
        self.commands.len() == CAPACITY
    }

    #[inline]
    pub fn push(&mut self, command: DrawCommand) {
        let index = self.commands.len();
        let rows = &command.area.rows;
        for bin in &mut self.bins[rows.start as usize / BAND_ROWS..(rows.end as usize).div_ceil(BAND_ROWS)] {
            bin[index / 64] |= 1 << (index % 64);
        }
        self.commands.push(command);
    }

    /// Paints every command and empties the list. `masks` holds the coverage of glyphs and icons.
    pub fn paint(&mut self, pixels: &mut [u32], width: usize, masks: &[u8]) {
        if self.commands.is_empty() {
            return;
        }
        let level = Level::new();
        let commands = &self.commands;
        let bands = pixels.par_chunks_mut(width * BAND_ROWS).zip(&mut self.bins).enumerate();
        bands.with_max_len(1).for_each(|(index, (pixels, bin))| {
            dispatch!(level, simd => {
                let mut band = Band::new(simd, pixels, width, index * BAND_ROWS);
                for (bits, commands) in bin.iter_mut().zip(commands.chunks(64)) {
                    while *bits != 0 {
                        let command = &commands[bits.trailing_zeros() as usize];
                        *bits &= *bits - 1;
                        let rows = band.select(&command.area);
                        command.shape.paint(&mut band, rows, command.colour, masks);
                    }
                }
            });
        });
        self.commands.clear();
    }
}
