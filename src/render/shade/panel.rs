//! Paints upright surfaces from their ripmaps: a span is aimed for eight columns at once, and then laid
//! down each column eight rows at a time.

use std::ops::Range;

use glam::{Vec3A, Vec4};

use super::columns::{Columns, displaced_fog};
use super::gain;
use crate::bake::{Atlas, Ripmap};
use crate::prepare::Layer;
use crate::simd::*;
use crate::view::{BlockRanges, NEAREST};
use crate::walk::RayPath;

/// Rows painted past the top of a window, to lie under the soft edge of whatever is nearer.
pub const OVERLAP: f32 = 2.5;
/// One texel in the fixed point of a span.
pub const TEXEL: f32 = (1 << ROW_BITS) as f32;
pub const FRACTION: i32 = (1 << ROW_BITS) - 1;
const FULL_CODE: f32 = 255.0 * FILTER_WEIGHT as f32;

/// Further factors for each column of a panel.
#[derive(Clone, Copy)]
pub struct ColumnGains<S: Isa> {
    pub colour: [Floats<S>; 3],
    pub opacity: Floats<S>,
}

impl<S: Isa> ColumnGains<S> {
    #[inline(always)]
    pub fn opaque(colour: [Floats<S>; 3]) -> Self {
        ColumnGains { colour, opacity: splat(colour[0].simd, 1.0) }
    }
}

/// Where the columns of a packet meet a panel.
#[derive(Clone, Copy)]
pub struct PanelHit<'a, S: Isa> {
    pub path: RayPath,
    pub window: &'a PerColumn,
    pub depth: &'a PerColumn,
    pub footprint: &'a PerColumn,
    /// From the middle of the picture.
    pub across: Floats<S>,
    /// Multiplies each channel of the picture.
    pub tint: Vec3A,
    /// None where all the columns are alike, which is cheaper.
    pub varying: Option<ColumnGains<S>>,
    /// How far above its own heights the picture hangs.
    pub raised: f32,
    /// How many times narrower than its own width it is drawn, so that a pixel takes in more of it.
    pub squeeze: f32,
}

impl<S: Isa> PanelHit<'_, S> {
    /// The factor that each column has for each channel, besides `tint`.
    #[inline(always)]
    pub fn column_colour(&self) -> [Floats<S>; 3] {
        match self.varying {
            Some(gains) => gains.colour,
            None => [splat(self.across.simd, 1.0); 3],
        }
    }

    /// The same light, with an opacity for each column.
    #[inline(always)]
    pub fn with_opacity(&self, opacity: Floats<S>) -> Self {
        PanelHit { varying: Some(ColumnGains { colour: self.column_colour(), opacity }), ..*self }
    }

    /// Only these columns of it.
    #[inline(always)]
    pub fn in_lanes(&self, lanes: Lanes) -> Self {
        PanelHit { path: RayPath { lanes, ..self.path }, ..*self }
    }
}

/// A run of texels for each column of a packet, ready to be painted.
#[derive(Clone, Copy)]
pub struct PanelSpan {
    gains: Block,
    fog: Pixel,
    blocks: BlockRanges,
    /// The column's start in the atlas. The first row's place in it, and the step, are in fixed point.
    start: [i32; LANES],
    position: [i32; LANES],
    step: [i32; LANES],
    /// How far it is in the atlas to the column two on, if the span has one, for prefetching.
    ahead: [i32; LANES],
}

/// How a span's texels become light.
pub struct SpanLight {
    /// For the colours and for the opacity. Both are halved, since making the fullest code opaque takes a
    /// gain above 1, which fixed point cannot hold.
    pub gain: Vec4,
    /// The fog that the span displaces.
    pub fog: Pixel,
}

impl SpanLight {
    #[inline(always)]
    pub fn new(layer: &Layer, path: &RayPath, depth: f32, tint: Vec3A, peak: Vec3A) -> SpanLight {
        let attenuation = &layer.attenuation;
        let light = path.throughput * attenuation.clarity(depth) * tint * peak;
        let mut fog = displaced_fog(path.displaced_fog(attenuation, depth));
        // This saturates the fourth channel of the light, so that one product also covers the pixel.
        fog[3] = ONE;
        SpanLight { gain: gain::encode(light, FULL_CODE).extend(gain::unit(FULL_CODE)) / 2.0, fog }
    }
}

impl PanelSpan {
    /// Finds the rows on which a panel shows, and their texels.
    #[inline(always)]
    pub fn new<S: Isa>(
        ripmap: &Ripmap,
        atlas: &Atlas,
        layer: &Layer,
        within: &Range<usize>,
        hit: &PanelHit<S>,
    ) -> Option<PanelSpan> {
        let simd = hit.across.simd;
        let view = &layer.view;
        let lanes = hit.path.lanes;
        // Both grow steadily across a packet, so the largest is at one end.
        let largest = |values: &PerColumn| at_least(values[lanes.lowest()], values[lanes.highest()]);
        let pixel_height = at_least(largest(hit.depth), NEAREST) * view.pixel;
        let level = ripmap.level(largest(hit.footprint) * hit.squeeze, pixel_height * hit.squeeze);
        let column = (hit.across * level.columns_per_unit).index_within(level.last_column);
        let (start, length) = atlas.locate(&level.columns, column);

        // A step of at most one keeps a block within nine texels.
        let depth = load(simd, hit.depth).at_least(NEAREST);
        let step = (depth * (level.rows_per_unit * view.pixel)).at_most(1.0);
        // The texel that is level with the eye. Texel `n` is centred on `n`, and the one before the first is clear.
        let at_horizon = (ripmap.top + hit.raised - view.eye) * level.rows_per_unit - 0.5;
        let rows_per_texel = splat(simd, 1.0) / step;
        let top = rows_per_texel.mul_add(-1.0 - at_horizon, view.horizon);
        let bottom = (length.to_float::<Floats<S>>() - at_horizon).mul_add(rows_per_texel, view.horizon);
        let top = top.at_least(load(simd, hit.window) - OVERLAP);
        let blocks = BlockRanges::between(lanes.and(top.simd_lt(bottom)), top, bottom, within);
        if !blocks.lanes.any() {
            return None;
        }
        let first_row = Ints::load_array(simd, blocks.first).to_float::<Floats<S>>() * LANES as f32;
        let position = (first_row - view.horizon).mul_add(step, at_horizon);

        let SpanLight { gain: even, fog } =
            SpanLight::new(layer, &hit.path, hit.depth[lanes.lowest()], hit.tint, ripmap.peak);
        let mut gains = Block::default();
        match hit.varying {
            None => Pixels::splat(simd, pixel(even.truncate().into(), even.w)),
            Some(ColumnGains { colour: [red, green, blue], opacity }) => Pixels::from_floats([
                red.sqrt() * even.x,
                green.sqrt() * even.y,
                blue.sqrt() * even.z,
                opacity * even.w,
            ]),
        }
        .store(&mut gains.0);
        let has_later = Lanes(blocks.lanes.0 >> 2).mask(simd).to_vector();
        let ahead = (start.rotate_elements_left::<2>() - start) & has_later;
        Some(PanelSpan {
            gains,
            fog,
            blocks,
            start: start.to_array(),
            ahead: ahead.to_array(),
            position: (position * TEXEL).to_int::<Ints<S>>().to_array(),
            step: (step * TEXEL).index_within(TEXEL).to_array(),
        })
    }

    /// Starts to fetch the texels of each column.
    #[inline(always)]
    pub fn prefetch<S: Isa>(&self, simd: S, texels: &[u32]) {
        /// The texels in a cache line.
        const LINE: usize = 16;
        let firsts = Ints::load_array(simd, self.start) + (Ints::load_array(simd, self.position) >> ROW_BITS);
        let firsts = (firsts & self.blocks.lanes.mask(simd).to_vector()).to_array();
        // The columns are of much the same length, and one loop for all spares a branch for each.
        let lane = self.blocks.lanes.lowest();
        let length = (self.blocks.of(lane).len() * LANES * self.step[lane] as usize) >> ROW_BITS;
        // A run may start and end part way through a line.
        for line in 0..length / LINE + 2 {
            for first in firsts {
                prefetch(texels, first as u32 as usize + line * LINE);
            }
        }
    }

    #[inline(always)]
    pub fn paint<S: Isa>(&self, simd: S, texels: &[u32], columns: &mut Columns) {
        let fog = Pixels::splat(simd, self.fog);
        let tiles = columns.tiles();
        let last_window = texels
            .len()
            .checked_sub(size_of::<TexelWindow>() / size_of::<u32>())
            .expect("the atlas is padded");
        for lane in self.blocks.lanes {
            let start = self.start[lane];
            let step = self.step[lane];
            let mut position = (i64::from(start) << ROW_BITS) + i64::from(self.position[lane]);
            let steps = Ints::load_array(simd, S::ROW_ORDER) * step;
            let mut fraction = Ints::splat(simd, self.position[lane]) & FRACTION;
            let gain = Pixels::splat(simd, self.gains.0[lane]);
            // Each column reads texels of its own, so those of a later one are fetched meanwhile.
            let later = texels.as_ptr().wrapping_add(self.ahead[lane] as usize);
            for tile in &mut tiles[self.blocks.of(lane)] {
                let first = (position as u64 >> ROW_BITS) as usize;
                if first > last_window {
                    break;
                }
                let window = texels[first..].first_chunk().expect("the window was checked");
                prefetch_address(later.wrapping_add(first));
                let half =
                    S::filter_column(window, position as i32 & FRACTION, step, fraction + steps) * gain;
                // The square root of the light, and in the fourth channel the opacity.
                let root = half + half;
                let held = Pixels::load(simd, &tile[lane].0);
                (held - (root.squared() + fog) * (root * held).fourth()).store(&mut tile[lane].0);
                position += LANES as i64 * i64::from(step);
                fraction = (fraction + LANES as i32 * step) & FRACTION;
            }
        }
    }
}
