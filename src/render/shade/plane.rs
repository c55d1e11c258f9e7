//! Lays the floor and the ceiling under everything else, in tiles of eight rows by eight columns, and
//! only where something is still uncovered.

use std::ops::Range;

use fearless_simd::{i16x16, u16x16, u32x8};

use super::columns::Columns;
use super::plane_gains::{CODE_SHIFT, PlaneGains};
use super::reflection::ReflectionTile;
use super::shader::Shader;
use crate::prepare::{MOST_TAPS, PlaneRows};
use crate::simd::*;
use crate::walk::Packet;

/// A lattice coordinate in 16 bits, in which wrapping round the rhombus is free.
const TURN: f32 = 65536.0;

#[derive(Clone, Copy)]
pub(super) enum Plane {
    Ceiling,
    Floor { inlay: usize },
}

/// Which plane shows in which blocks of each column.
pub(super) struct PlaneSpan<'a> {
    pub shader: &'a Shader<'a>,
    pub packet: &'a Packet,
    pub gains: &'a PlaneGains,
    pub first: [i32; LANES],
    pub end: [i32; LANES],
    pub plane: Plane,
}

/// The columns of a tile whose texels are prefetched. Their neighbours mostly share those cache lines.
const PREFETCHED_LANES: [usize; 2] = [2, 6];

/// The places of a tile's taps: the first of every column, then the second, and so on.
type Taps<'a> = Gather<'a, u32, { LANES * MOST_TAPS }>;

type Texels = [[u32; LANES]; LANES * MOST_TAPS];

/// The rays of a packet in the lattice's coordinates, in turns.
struct LatticeRays<S: Isa> {
    origin: [Floats<S>; 2],
    /// Of the first column, and from each column to the next.
    direction: [Floats<S>; 2],
    next_column: [Floats<S>; 2],
}

impl PlaneSpan<'_> {
    #[inline(never)]
    pub fn paint<S: Isa>(&self, simd: S, within: &Range<usize>, columns: &mut Columns) {
        vectorized!(simd, self.paint_tiles(simd, within, columns));
    }

    #[inline(always)]
    fn paint_tiles<S: Isa>(&self, simd: S, within: &Range<usize>, columns: &mut Columns) {
        let eye = self.shader.eye;
        let layer = self.shader.layer;
        let [origin, right, ahead] = [eye.origin, eye.right, eye.ahead].map(|vector| vector.as_vec2() * TURN);
        let rays = LatticeRays {
            origin: unrolled!(axis in 0 1 => splat(simd, origin[axis])),
            direction: unrolled!(axis in 0 1 => splat(simd, right[axis] * self.packet.ray_x[0] + ahead[axis])),
            next_column: unrolled!(axis in 0 1 => splat(simd, right[axis] * layer.view.pixel)),
        };
        let first = Ints::load_array(simd, self.first);
        let end = Ints::load_array(simd, self.end);
        // The rows know the levels of the first floor, and the others are laid out as it is.
        let planes = &self.shader.baked.planes;
        let table = match self.plane {
            Plane::Ceiling => &planes.texels[..],
            Plane::Floor { inlay } => &planes.texels[planes.floors[inlay].start()..],
        };
        let mut taps = &mut Taps::new(table);
        let mut later_taps = &mut Taps::new(table);
        let mut texels = [[0; LANES]; LANES * MOST_TAPS];
        // Each tile is located one turn before it is painted, so that its texels are on their way.
        let mut lanes = Lanes::NONE;
        let blocks = within.start.max(first.reduce_min() as usize)..within.end.min(end.reduce_max() as usize);
        for later in blocks.start..=blocks.end {
            let mut later_lanes = Lanes::NONE;
            if later < blocks.end {
                let is_shown = first.simd_le(later as i32) & end.simd_gt(later as i32);
                later_lanes = columns.uncovered(simd, later).and(is_shown);
            }
            if later_lanes.any() {
                let rows = &layer.plane_rows[later];
                for tap in 0..rows.taps {
                    rays.locate(rows, tap, later_taps);
                }
                for lane in PREFETCHED_LANES {
                    later_taps.prefetch(lane);
                }
            }
            if lanes.any() {
                let block = later - 1;
                fetch(simd, taps, layer.plane_rows[block].taps, lanes, &mut texels);
                self.paint_tile(simd, block, lanes, &texels, &mut columns.tiles()[block]);
            }
            lanes = later_lanes;
            std::mem::swap(&mut taps, &mut later_taps);
        }
    }

    #[inline(always)]
    fn paint_tile<S: Isa>(&self, simd: S, block: usize, lanes: Lanes, texels: &Texels, tile: &mut Tile) {
        let rows = &self.shader.layer.plane_rows[block];
        let reflection = match self.shader.reflection {
            Some(layer) if matches!(self.plane, Plane::Floor { .. }) => {
                ReflectionTile::new(simd, layer, self.packet.first_column, block)
            }
            _ => ReflectionTile::fog(simd),
        };
        let (gains, stride) = self.gains.tile(block);
        let row_gain = Pixels::load(simd, &rows.gain.0);
        let fog = Pixels::load(simd, &rows.fog.0);
        for lane in 0..LANES {
            if lanes.has(lane) {
                let gain = Pixels::load(simd, &gains[lane * stride].0);
                let texel = Pixels(Pixels::from_bytes(simd, &texels[lane]).0 << CODE_SHIFT);
                // The square root of the light, and in the fourth channel the share that is mirrored.
                let root = texel * (gain * row_gain);
                let matte = root.squared() + gain.fourth() * fog;
                let light = matte.lerp(reflection.column(lane), root.fourth());
                let held = Pixels::load(simd, &tile[lane].0);
                (held - light * held.fourth()).store(&mut tile[lane].0);
            }
        }
    }
}

/// Reads the taps of some columns of a tile, and leaves each column's mean of them at the front.
#[inline(always)]
fn fetch<S: Isa>(simd: S, taps: &Taps, mut count: usize, lanes: Lanes, texels: &mut Texels) {
    for tap in 0..count.min(MOST_TAPS) {
        for slot in lanes.map(|lane| tap * LANES + lane) {
            taps.fetch_into(slot, &mut texels[slot]);
        }
    }
    while count > 1 {
        count /= 2;
        let (first, second) = texels.split_at_mut(count * LANES);
        for (first, second) in first.iter_mut().zip(&*second) {
            let a = u32x8::load_array(simd, *first);
            let b = u32x8::load_array(simd, *second);
            // The mean of each pair of bytes, with no carry between them.
            ((a | b) - (((a ^ b) >> 1) & 0x7f7f_7f7f)).store_array(first);
        }
    }
}

impl<S: Isa> LatticeRays<S> {
    /// Finds the texels of one tap. Two columns go at once, one in each half of a row's word.
    #[inline(always)]
    fn locate(&self, rows: &PlaneRows, tap: usize, taps: &mut Taps) {
        let simd = self.origin[0].simd;
        let half_side = i16x16::load_array_ref(simd, bytemuck::cast_ref(&rows.half_side));
        let stride = Ints::load_array(simd, rows.stride);
        let start = Ints::load_array(simd, rows.start);
        let depth = load(simd, &rows.tap_depths[tap]);
        let first_slot = tap % MOST_TAPS * LANES;
        let [(mut a, a_step), (mut b, b_step)] = unrolled!(axis in 0 1 => {
            let place: Ints<S> = depth.mul_add(self.direction[axis], self.origin[axis]).to_int();
            let step: Ints<S> = (depth * self.next_column[axis]).to_int();
            (pair(place, place + step), pair(step + step, step + step))
        });
        for lane in (0..LANES / 2).map(|pair| 2 * pair) {
            let (least, middle) = fold(a, b);
            let least = S::multiply_fixed_x16(least, half_side);
            let middle: Ints<S> = S::multiply_fixed_x16(middle, half_side).bitcast();
            let first = least.pairwise_dot_product(stride.bitcast::<i16x16<S>>()) + (middle & 0xffff);
            let second = least.pairwise_dot_product((stride << 16).bitcast::<i16x16<S>>()) + (middle >> 16);
            taps.set_places(first_slot + lane, first + start);
            taps.set_places(first_slot + lane + 1, second + start);
            a += a_step;
            b += b_step;
        }
    }
}

/// The low halves of two sets of words, side by side.
#[inline(always)]
fn pair<S: Isa>(first: Ints<S>, second: Ints<S>) -> u16x16<S> {
    (first & 0xffff | second << 16).bitcast()
}

/// The two lesser barycentric weights, which name a point whichever way its triangle is turned.
#[inline(always)]
fn fold<S: Isa>(a: u16x16<S>, b: u16x16<S>) -> (i16x16<S>, i16x16<S>) {
    let lesser = a.min(b);
    let greater = a.max(b);
    // In the far triangle of the rhombus, the weights are the complements.
    let first = lesser.min(!greater);
    let second = greater.min(!lesser);
    let third = (!first).saturating_sub(second);
    (first.min(third).bitcast(), first.max(second.min(third)).bitcast())
}
