//! Adds the bloom to a packet's light, tones and dithers it, and turns its columns into the frame's rows.

use std::ops::Range;

use fearless_simd::u32x8;

use super::bloom::{Bloom, BloomColumns};
use super::region::{PixelTile, Region};
use crate::lighting::WHITE;
use crate::shade::{Columns, UNCOVERED};
use crate::simd::*;

/// The alpha of a finished pixel.
const OPAQUE: u32 = u32::from_ne_bytes([0, 0, 0, 255]);

/// The display value, from 0 to 1, of an amount of exposed light: a film-like curve with the display's
/// gamma in it. Its powers are all found by squaring, which is what fixed point does cheaply.
pub fn tone(light: f32) -> f32 {
    let headroom = 1.0 - (light / WHITE).clamp(0.0, 1.0);
    1.0 - [2, 16, 32, 128].map(|power| headroom.powi(power)).iter().sum::<f32>() / 4.0
}

/// One less [`tone`] is the sum of these, with 65,535 for 1. It takes one less the light.
#[inline(always)]
fn darkness<S: Isa, const N: usize>(headroom: Interleaved<S, N>) -> [Interleaved<S, N>; 2] {
    let second = headroom.squared();
    let sixteenth = second.squared().squared().squared();
    let thirty_second = sixteenth.squared();
    [second.average(sixteenth), thirty_second.average(thirty_second.squared().squared())]
}

/// One less an ordered dither, for pairs of columns. Its four steps of light make about one level of the
/// display in the dark, which is where bands would show.
const DITHERED_ONE: [[Pixel; LANES]; 2] = unrolled!(pair in 0 1 => {
    unrolled!(row in 0 1 2 3 4 5 6 7 => [ONE - [[0, 3], [2, 1]][row % 2][pair]; 4])
});

/// Writes some blocks of one packet or of two side by side, from column `x` on, and clears them for the next.
/// Two make whole cache lines, which drain to memory while the next tiles are worked out.
#[inline(always)]
pub fn tonemap<S: Isa>(
    simd: S,
    packets: &mut [&mut Columns],
    bloom: &Bloom,
    x: usize,
    blocks: Range<usize>,
    to: &mut Region,
) {
    let blooms = [bloom.over(x), bloom.over(x + (packets.len() - 1) * LANES)];
    let mut tiles = [PixelTile::default(); 2];
    for block in blocks {
        for ((columns, bloom), tile) in packets.iter_mut().zip(&blooms).zip(&mut tiles) {
            match S::IS_WIDE {
                true => tone_tile::<S, 4>(simd, &mut columns.tiles()[block], bloom, block, tile),
                false => tone_tile::<S, 1>(simd, &mut columns.tiles()[block], bloom, block, tile),
            }
        }
        match packets.len() {
            1 => to.write_tile(x, block * LANES, &tiles[0]),
            _ => to.write_tiles(simd, x, block * LANES, [&tiles[0], &tiles[1]]),
        }
    }
}

/// Tones a tile `N` columns at a time, and leaves it uncovered.
#[inline(always)]
fn tone_tile<S: Isa, const N: usize>(
    simd: S,
    tile: &mut Tile,
    bloom: &BloomColumns,
    block: usize,
    rows: &mut PixelTile,
) {
    let uncovered = Pixels::splat(simd, UNCOVERED);
    let (left, change) = bloom.block(simd, block);
    let left = unrolled!(pair in 0 1 => Pixels::load(simd, &DITHERED_ONE[pair]) - left);
    // The bloom is so smooth that two columns can share it.
    let headroom =
        unrolled!(pair in 0 1 2 3 => left[pair % 2] - change * Pixels::splat(simd, bloom.across[2 * pair]));
    let mut lines = unrolled!(i in 0 1 2 3 4 5 6 7 => u32x8::load_array_ref(simd, &rows[i]));
    for first in (0..LANES / N).map(|group| group * N) {
        let left =
            interleaved!(simd, i => headroom[(first + i) / 2] - Pixels::load(simd, &tile[first + i].0));
        let [low_powers, high_powers] = darkness::<S, N>(left);
        for i in 0..N {
            uncovered.store(&mut tile[first + i].0);
            let dark = low_powers.0[i].unsigned() + high_powers.0[i].unsigned();
            lines[first + i] = !S::narrow(dark >> u8::BITS).bitcast::<u32x8<S>>() | OPAQUE;
        }
    }
    for (line, row) in S::transpose(lines).into_iter().zip(S::ROW_ORDER) {
        line.store_array(&mut rows[row as usize]);
    }
}
