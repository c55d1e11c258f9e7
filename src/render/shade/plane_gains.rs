//! The gain of every pixel of the floor or the ceiling: what the mirrors before it return, times any
//! moving light on it. The fourth channel holds the share of the fog that it displaces.

use glam::{Vec2, Vec3A};

use super::gain;
use super::shader::Shader;
use crate::prepare::{Attenuation, CellLight};
use crate::simd::*;
use crate::walk::{CellCrossing, Packet, RayEvent, RayPath};

/// A plane's texels are widened by a shift.
pub const CODE_SHIFT: u32 = 7;
const FULL_CODE: f32 = (255 << CODE_SHIFT) as f32;
/// A plane runs on for so many rows, under the soft end of whatever stands on it or hangs from it.
const RUN_ON: i32 = 3;
/// Runs are written eight rows at a time and overshoot, into these rows before and after each column.
const MARGIN: usize = 3 * LANES;
/// How much of a cell's moving light reaches its ceiling.
const LIGHT_ON_CEILING: f32 = 0.3;
/// Keeps a run of no length, and a ray that is level, from dividing by zero.
const TINY: f32 = 1e-6;

/// For each column of a packet, the rows on which a plane shows.
#[derive(Clone, Copy)]
pub struct RowRanges {
    pub first: [i32; LANES],
    pub end: [i32; LANES],
}

#[derive(Default)]
pub struct PlaneGains {
    blocks: Vec<Block>,
    stride: usize,
}

impl PlaneGains {
    pub fn make_room(&mut self, blocks: usize) {
        // An odd stride spreads the columns over the cache's sets.
        self.stride = (blocks + 2 * MARGIN / LANES) | 1;
        self.blocks.resize(self.blocks.len().max(LANES * self.stride), Block::default());
    }

    /// The gains from a block of the first column on, and how far it is to the same block of the next.
    #[inline(always)]
    pub fn tile(&self, block: usize) -> (&[Block], usize) {
        (&self.blocks[MARGIN / LANES + block..], self.stride)
    }

    #[inline(always)]
    fn rows_between(&mut self, lane: usize, first: i32, end: i32) -> &mut [Pixel] {
        let top = lane * self.stride * LANES + MARGIN;
        let pixels: &mut [Pixel] = bytemuck::cast_slice_mut(&mut self.blocks);
        &mut pixels[top.wrapping_add_signed(first as isize)..top.wrapping_add_signed(end as isize)]
    }

    /// Eight rows of a column, from any row.
    #[inline(always)]
    fn rows(&mut self, lane: usize, first: i32) -> &mut [Pixel; LANES] {
        self.rows_between(lane, first, first + LANES as i32).first_chunk_mut().expect("there are eight")
    }

    /// Fills the floor's rows from the bottom up, with no gain where it has another inlay.
    /// Returns the rows of each column between which it has this one.
    #[inline(always)]
    pub fn fill_floor<S: Isa>(
        &mut self,
        simd: S,
        shader: &Shader,
        packet: &Packet,
        events: &[usize],
        inlay: usize,
    ) -> RowRanges {
        let view = &shader.layer.view;
        let peak = shader.baked.planes.floors[inlay].peak;
        let bottom = (view.blocks() * LANES) as i32;
        let mut filled = [bottom; LANES];
        let mut first = Ints::splat(simd, bottom);
        let mut end = Ints::splat(simd, 0);
        let mut run_start = first;
        for &event in events {
            match &packet.events[event] {
                RayEvent::Floor(run) => {
                    let mask = run.path.lanes.mask(simd);
                    let edge = Ints::load_array(simd, run.edge);
                    let mut gain = [0; 4];
                    if run.inlay == inlay {
                        gain = encode(&run.path, peak);
                        first = mask.select(edge, first);
                        end = mask.select(end.max(run_start), end);
                    }
                    run_start = mask.select(edge, run_start);
                    self.fill_up(simd, run.path.lanes, gain, run.edge, &mut filled);
                }
                RayEvent::Cell(cell)
                    if cell.inlay == inlay
                        && let Some(light) = shader.cells.light(cell.path.contents) =>
                {
                    let near = view.rows_below(view.rows_of(0.0, view.scales(load(simd, &cell.near))));
                    let far = view.rows_below(view.rows_of(0.0, view.scales(load(simd, &cell.far))));
                    // The floor before this cell has no moving light.
                    let unlit = encode(&cell.path, peak);
                    self.fill_up(simd, cell.path.lanes, unlit, near.to_array(), &mut filled);
                    let lanes = cell.path.lanes.and(far.simd_lt(Ints::load_array(simd, filled)));
                    if lanes.any() {
                        let run = LitRun { shader, packet, cell, light, lanes, edge: far.to_array() };
                        vectorized!(simd, run.fill(simd, self, &mut filled));
                    }
                }
                _ => {}
            }
        }
        let horizon = (view.horizon.floor() as i32 + 1).clamp(0, bottom);
        // The last gain runs on to the top of its block, and none reaches above the horizon.
        for (lane, row) in filled.iter().enumerate().filter(|(_, row)| **row < bottom) {
            let last = Pixels::splat(simd, self.rows(lane, *row)[0]);
            last.store(self.rows(lane, *row - LANES as i32));
            last.store(self.rows(lane, *row - 2 * LANES as i32));
            *self.rows(lane, horizon - LANES as i32) = [[0; 4]; LANES];
        }
        RowRanges { first: (first - RUN_ON).max(horizon).to_array(), end: end.to_array() }
    }

    #[inline(always)]
    fn fill_up<S: Isa>(
        &mut self,
        simd: S,
        lanes: Lanes,
        gain: Pixel,
        edge: [i32; LANES],
        filled: &mut [i32; LANES],
    ) {
        let gain = Pixels::splat(simd, gain);
        let before = Ints::load_array(simd, *filled);
        let first = lanes.mask(simd).select(Ints::load_array(simd, edge).min(before), before);
        first.store_array(filled);
        // What lies above a column's filled rows is of no account, so all eight are written with no branch.
        let tops = self.tops(simd);
        let mut rows = before;
        let pixels: &mut [Pixel] = bytemuck::cast_slice_mut(&mut self.blocks);
        let last = pixels.len().checked_sub(LANES).expect("there is a margin");
        loop {
            rows = (rows - LANES as i32).max(first - LANES as i32);
            for place in (rows + tops).to_array() {
                // Holding the place within the list spares a bounds check.
                let place = (place as u32 as usize).min(last);
                gain.store(pixels[place..].first_chunk_mut().expect("there are eight"));
            }
            if rows.simd_le(first).all_true() {
                break;
            }
        }
    }

    /// Where each column's top row is among the pixels.
    #[inline(always)]
    fn tops<S: Isa>(&self, simd: S) -> Ints<S> {
        Ints::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) * (self.stride * LANES) as i32 + MARGIN as i32
    }

    /// Fills the ceiling's rows from the top down.
    #[inline(always)]
    pub fn fill_ceiling<S: Isa>(
        &mut self,
        simd: S,
        shader: &Shader,
        packet: &Packet,
        events: &[usize],
    ) -> RowRanges {
        let view = &shader.layer.view;
        let peak = shader.baked.planes.ceiling.peak;
        let mut filled = [0; LANES];
        for &event in events {
            let RayEvent::Ceiling(run) = &packet.events[event] else { continue };
            let moving = shader.cells.light(run.path.contents).map_or(Vec3A::ZERO, CellLight::middle);
            let gain = Pixels::splat(simd, encode(&run.path, (moving * LIGHT_ON_CEILING + 1.0) * peak));
            for lane in run.path.lanes {
                let end = run.edge[lane] + RUN_ON + 2 * LANES as i32;
                let (blocks, _) = self.rows_between(lane, filled[lane], end).as_chunks_mut();
                for rows in blocks {
                    gain.store(rows);
                }
                filled[lane] = run.edge[lane];
            }
        }
        let horizon = (view.horizon.floor() as i32 + 1).clamp(0, (view.blocks() * LANES) as i32);
        for (lane, row) in filled.iter_mut().enumerate().filter(|(_, row)| **row > 0) {
            *self.rows(lane, horizon) = [[0; 4]; LANES];
            *row = (*row + RUN_ON).min(horizon);
        }
        RowRanges { first: [0; LANES], end: filled }
    }
}

#[inline(always)]
fn encode(path: &RayPath, light: Vec3A) -> Pixel {
    let displaced = Attenuation::displaced_in_clear_air(path.throughput, path.darkness);
    pixel(gain::encode(path.throughput * light, FULL_CODE), displaced)
}

/// The floor of a cell that has a moving light.
struct LitRun<'a> {
    shader: &'a Shader<'a>,
    packet: &'a Packet,
    cell: &'a CellCrossing,
    light: &'a CellLight,
    lanes: Lanes,
    edge: [i32; LANES],
}

impl LitRun<'_> {
    /// The light is quadratic over the cell, and so along each ray: three points on the ray fix it.
    #[inline(always)]
    fn fill<S: Isa>(&self, simd: S, gains: &mut PlaneGains, filled: &mut [i32; LANES]) {
        let view = &self.shader.layer.view;
        let cell = self.cell;
        let near = load(simd, &cell.near);
        let far = load(simd, &cell.far);
        let gain = cell.path.throughput
            * self.shader.baked.planes.floors[cell.inlay].peak
            * gain::unit(FULL_CODE).powi(2);
        let [first, middle, last] = unrolled!(i in 0 1 2 => self.light_at(near.lerp(far, i as f32 * 0.5)));
        // The parabola's terms, by channel. The hall's own light adds 1.
        let curves = unrolled!(c in 0 1 2 => {
            let bend = (first[c] + last[c]).mul_add(2.0, middle[c] * -4.0);
            [bend, last[c] - first[c] - bend, first[c] + 1.0]
        });
        let curves =
            unrolled!(c in 0 1 2 => unrolled!(term in 0 1 2 => (curves[c][term] * gain[c]).to_array()));
        let inverse_length = (far - near).at_least(TINY).inverse().to_array();
        let displaced =
            splat(simd, Attenuation::displaced_in_clear_air(cell.path.throughput, cell.path.darkness));
        for lane in self.lanes {
            let mut row = filled[lane];
            while row > self.edge[lane] {
                row -= LANES as i32;
                let depth = view.slopes(simd, row).at_most(-TINY).inverse() * -view.eye;
                let along = ((depth - cell.near[lane]) * inverse_length[lane]).saturate();
                let [red, green, blue] = unrolled!(c in 0 1 2 => {
                    let [square, linear, constant] = &curves[c];
                    along.mul_add(square[lane], linear[lane]).mul_add(along, constant[lane]).at_least(0.0).sqrt()
                });
                Pixels::from_floats([red, green, blue, displaced]).store(gains.rows(lane, row));
            }
            filled[lane] = self.edge[lane];
        }
    }

    #[inline(always)]
    fn light_at<S: Isa>(&self, depth: Floats<S>) -> [Floats<S>; 3] {
        let [a, b, c] = self.cell.corners;
        let x = load(depth.simd, &self.packet.ray_x).mul_sub(depth, a.x);
        let y = depth - a.y;
        let inverse_area = (b - a).perp_dot(c - a).recip();
        let edges: [Vec2; 2] = [(c - a) * inverse_area, (a - b) * inverse_area];
        // The point's barycentric weights. A soft edge's rays may pass just outside the cell.
        let [second, third] = unrolled!(i in 0 1 => (x * edges[i].y - y * edges[i].x).saturate());
        let light = self.light.within([splat(depth.simd, 1.0) - second - third, second, third]);
        // A quadratic can dip below zero between its points.
        unrolled!(c in 0 1 2 => light[c].at_least(0.0))
    }
}
