//! The eight columns that a packet is painted into, front to back.
//!
//! A pixel's colours hold linear light *less the fog*, so whatever stays uncovered is fog for nothing.
//! Its fourth channel is minus the transmittance: the share that nothing nearer has covered.

use glam::Vec3A;

use crate::simd::*;

/// A pixel that nothing has been laid on.
pub const UNCOVERED: Pixel = [0, 0, 0, -ONE];
const UNCOVERED_TILE: Tile = [Block([UNCOVERED; LANES]); LANES];
/// With less transmittance than this, nothing behind a pixel is worth drawing.
const OPAQUE: i16 = ONE / 256;

/// Between packets every pixel is [`UNCOVERED`]: whoever reads a block clears it.
#[derive(Default)]
pub struct Columns {
    tiles: Vec<Tile>,
}

impl Columns {
    pub fn make_room(&mut self, blocks: usize) {
        self.tiles.resize(self.tiles.len().max(blocks), UNCOVERED_TILE);
    }

    #[inline(always)]
    pub fn tiles(&mut self) -> &mut [Tile] {
        &mut self.tiles
    }

    #[inline(always)]
    pub fn block(&mut self, lane: usize, block: usize) -> &mut Block {
        &mut self.tiles[block][lane % LANES]
    }

    /// Leaves some blocks of every column ready for the next packet.
    #[inline(always)]
    pub fn clear(&mut self, blocks: std::ops::Range<usize>) {
        self.tiles[blocks].fill(UNCOVERED_TILE);
    }

    /// Makes some columns the mean of themselves and another painting of them, which is then cleared.
    #[inline(always)]
    pub fn blend<S: Isa>(
        &mut self,
        simd: S,
        other: &mut Columns,
        lanes: Lanes,
        blocks: std::ops::Range<usize>,
    ) {
        let half = Pixels::splat(simd, fraction(1, 2));
        for (tile, other) in self.tiles[blocks.clone()].iter_mut().zip(&other.tiles[blocks.clone()]) {
            for lane in lanes {
                let [own, other] = [Pixels::load(simd, &tile[lane].0), Pixels::load(simd, &other[lane].0)];
                (own * half + other * half).store(&mut tile[lane].0);
            }
        }
        other.clear(blocks);
    }

    #[inline(always)]
    pub fn is_covered<S: Isa>(&self, simd: S, lane: usize, block: usize) -> bool {
        let (first, second) = Pixels::load(simd, &self.tiles[block][lane % LANES].0).0.split();
        // The fourth channel is the top of each 64-bit pixel, so its sign is the pixel's.
        let least: fearless_simd::i64x4<S> = (first.min(second) + OPAQUE).bitcast();
        least.simd_lt(0).all_false()
    }

    /// The columns in which something of a block is still uncovered.
    #[inline(always)]
    pub fn uncovered<S: Isa>(&self, simd: S, block: usize) -> Lanes {
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= u32::from(!self.is_covered(simd, lane, block)) << lane;
        }
        Lanes(lanes)
    }
}

/// What a surface adds to a pixel by displacing so much fog.
#[inline(always)]
pub fn displaced_fog(fog: Vec3A) -> Pixel {
    pixel(-fog, 0.0)
}

/// Lays light under what a block holds. `premultiplied` is colour times opacity, and opacity.
#[inline(always)]
pub fn lay_under<S: Isa>(premultiplied: [Floats<S>; 4], fog: Pixels<S>, block: &mut Block) {
    let light = Pixels::from_floats(premultiplied);
    let held = Pixels::load(fog.0.simd, &block.0);
    (held - (light + light.fourth() * fog) * held.fourth()).store(&mut block.0);
}
