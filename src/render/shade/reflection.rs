//! What the polished floor reflects: a coarse layer seen from an eye under the floor, and stretched.

use std::ops::Range;

use glam::Vec3A;

use super::columns::Columns;
use crate::simd::*;
use crate::view::View;

/// The frame's pixels to a coarse one: half a tile.
const STEP: usize = LANES / 2;
/// Polished stone blurs what it reflects, by this many coarse pixels.
const FILTER_WIDTH: f32 = 1.5;
/// The coarse rows that a tile lies among, and likewise the columns.
const AROUND_A_TILE: usize = LANES / STEP + 1;
/// How far each row of a tile, or each column, is from one coarse pixel to the next.
const SHARES: [Pixel; LANES] = unrolled!(row in 0 1 2 3 4 5 6 7 => fraction(row % STEP, STEP));

/// Each coarse pixel is centred on a pixel of the frame whose column and row are multiples of four.
#[derive(Default)]
pub struct FloorReflection {
    /// Light less the picture's fog, column after column.
    pub pixels: Vec<Pixel>,
    /// The layer's rows, which run upward from the bottom of the picture, and the room for each column.
    rows: usize,
    pub stride: usize,
    first_block: usize,
}

impl FloorReflection {
    /// Makes room for a picture, and returns the coarse layer's view if the picture shows any floor.
    pub fn make_room(&mut self, picture: &View) -> Option<View> {
        self.first_block = picture.horizon.max(0.0) as usize / LANES;
        let blocks = picture.blocks().checked_sub(self.first_block).filter(|&blocks| blocks > 0)?;
        self.rows = blocks * LANES / STEP + 1;
        let mut coarse = picture.coarser(STEP);
        // A packet's columns share some choices, so a band's last one must have them all, as in the whole.
        coarse.columns = coarse.columns.next_multiple_of(LANES);
        // Room for any pitch, so that looking down allocates nothing.
        self.stride = self.rows.next_multiple_of(LANES);
        self.pixels.reserve((coarse.columns * (coarse.rows + LANES)).saturating_sub(self.pixels.len()));
        self.pixels.resize(coarse.columns * self.stride, [0; 4]);
        Some(View { filter_width: FILTER_WIDTH, ..coarse.under_floor(self.rows) })
    }

    /// The coarse packets that a packet of the picture reads.
    pub fn packets_under(packet: usize) -> [usize; 2] {
        [packet / STEP, (packet * LANES / STEP + 2) / LANES]
    }

    /// The picture's blocks that read some blocks of the coarse layer.
    pub fn blocks_over(&self, coarse: &Range<usize>) -> Range<usize> {
        // A coarse row is stretched towards each of its neighbours.
        let top = self.rows.saturating_sub(coarse.end * LANES + 1);
        let bottom = (self.rows + 1).saturating_sub(coarse.start * LANES).min(self.rows - 1);
        self.first_block + top * STEP / LANES..self.first_block + (bottom * STEP).div_ceil(LANES)
    }

    /// Moves a painted packet of the coarse layer into its columns of [`FloorReflection::pixels`].
    /// `fog_change` is the layer's fog less the picture's.
    #[inline(always)]
    pub fn collect<S: Isa>(
        simd: S,
        columns: &mut Columns,
        view: &View,
        fog_change: Vec3A,
        pixels: &mut [Pixel],
    ) {
        let fog_change = Pixels::splat(simd, pixel(fog_change, 0.0));
        for (lane, column) in pixels.chunks_mut(view.blocks() * LANES).enumerate() {
            let column = column.as_chunks_mut().0;
            for (rows, tile) in column.iter_mut().zip(&*columns.tiles()) {
                (Pixels::load(simd, &tile[lane].0) + fog_change).store(rows);
            }
        }
        columns.clear(0..view.blocks());
    }
}

/// The reflection over one tile of the floor.
pub struct ReflectionTile<S: Isa> {
    /// The coarse column at each half's left edge, and the change from it to the next.
    halves: [(Pixels<S>, Pixels<S>); 2],
}

impl<S: Isa> ReflectionTile<S> {
    #[inline(always)]
    pub fn new(simd: S, layer: &FloorReflection, x: usize, block: usize) -> Self {
        let lowest_row = layer.rows - AROUND_A_TILE - (block - layer.first_block) * LANES / STEP;
        let corner = x / STEP * layer.stride + lowest_row;
        // The next packet's columns were written too long ago to be near.
        for column in [AROUND_A_TILE, AROUND_A_TILE + 1] {
            prefetch(&layer.pixels, corner + column * layer.stride);
        }
        let [left, middle, right] = unrolled!(column in 0 1 2 => {
            let rows = &layer.pixels[corner + column * layer.stride..][..AROUND_A_TILE];
            let above = Pixels::halves(simd, rows[2], rows[1]);
            let below = Pixels::halves(simd, rows[1], rows[0]);
            above.lerp(below, Pixels::load(simd, &SHARES))
        });
        ReflectionTile { halves: [(left, middle - left), (middle, right - middle)] }
    }

    /// Nothing but fog.
    #[inline(always)]
    pub fn fog(simd: S) -> Self {
        ReflectionTile { halves: [(Pixels::splat(simd, [0; 4]), Pixels::splat(simd, [0; 4])); 2] }
    }

    #[inline(always)]
    pub fn column(&self, lane: usize) -> Pixels<S> {
        let (left, change) = self.halves[lane / STEP % 2];
        left + change * Pixels::splat(left.0.simd, SHARES[lane % LANES])
    }
}
