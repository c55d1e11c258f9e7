//! The light that spills round bright things: a very coarse layer, blurred and stretched over the picture.

use glam::Vec3A;

use crate::bake::BakedTheme;
use crate::prepare::Attenuation;
use crate::shade::Columns;
use crate::simd::*;
use crate::view::View;

/// About how many coarse pixels there are along the longer side of the frame.
const SIZE: f32 = 120.0;
/// At that size, the share of its light that a pixel hands on in the tight halo and in the wide one.
const TIGHT_CARRY: f32 = 0.42;
const WIDE_CARRY: f32 = 0.8;
/// The wide halo's share of the whole.
const WIDE_SHARE: f32 = 0.45;
/// The brightness at which half of a colour spills: nearly none of a lit wall's does, and most of a lamp's.
const KNEE: f32 = 1.5;
/// Fixed point's one is a step short, which the tone curve would read as a step of light.
const STEP_SHORT: f32 = 1.0 / ONE as f32;

/// Coarse pixel `(i, j)` is centred on the frame's pixel `(i × step, j × step)`.
#[derive(Default)]
pub struct Bloom {
    /// Light spills from all of the picture, even where the frame is only its columns from `first` on.
    picture: View,
    first: usize,
    /// A power of two, and no less than a tile.
    step: usize,
    rows: usize,
    tight_carry: f32,
    wide_carry: f32,
    /// The packets that are still to be collected.
    awaited: usize,
    /// Column after column.
    spill: Vec<Vec3A>,
    wide: Vec<Vec3A>,
    /// The blurred spill, plus the fog that shading left out.
    pixels: Vec<Pixel>,
    /// How far each row is from the coarse row above it to the one below.
    shares: Vec<Block>,
}

impl Bloom {
    /// Says which columns of which picture the frame holds. Returns whether it is another band than before.
    pub fn set_band(&mut self, picture: View, first: usize) -> bool {
        let before = (self.picture.columns, self.first);
        self.picture = picture;
        self.first = first;
        before != (picture.columns, first)
    }

    /// Makes room for the picture, and returns the coarse layer's view.
    pub fn make_room(&mut self) -> View {
        let picture = self.picture;
        let wanted = picture.columns.max(picture.rows) as f32 / SIZE;
        self.step = (wanted.log2().round().exp2() as usize).max(LANES);
        // The halos keep their size when the step is rounded.
        self.tight_carry = TIGHT_CARRY.powf(self.step as f32 / wanted);
        self.wide_carry = WIDE_CARRY.powf(self.step as f32 / wanted);
        let view = picture.coarser(self.step);
        self.rows = view.rows;
        self.awaited = view.packets();
        let count = view.columns * view.rows;
        self.spill.resize(count, Vec3A::ZERO);
        self.wide.resize(count, Vec3A::ZERO);
        self.pixels.resize(count, [0; 4]);
        self.shares.resize(self.step / LANES, Block::default());
        for (row, pixel) in bytemuck::cast_slice_mut(&mut self.shares).iter_mut().enumerate() {
            *pixel = fraction(row, self.step);
        }
        view
    }

    /// Takes a painted packet of the coarse layer. With the last one, the bloom is blurred and ready.
    pub fn collect(
        &mut self,
        columns: &mut Columns,
        packet: usize,
        baked: &BakedTheme,
        attenuation: &Attenuation,
    ) {
        let fog = attenuation.fog;
        let knee = KNEE * baked.lighting.exposure;
        let coarse_columns = self.spill[packet * LANES * self.rows..].chunks_mut(self.rows).take(LANES);
        for (lane, column) in coarse_columns.enumerate() {
            let painted = columns.tiles().iter().flat_map(|tile| tile[lane].0);
            for ([red, green, blue, _], spill) in painted.zip(column) {
                let less_fog = Vec3A::new(red.into(), green.into(), blue.into()) * (1.0 / f32::from(ONE));
                // Rounding may leave a black pixel just below zero.
                let light = (less_fog + fog).max(Vec3A::ZERO);
                *spill = light * (light.max_element() / (light.max_element() + knee));
            }
        }
        columns.clear(0..self.rows.div_ceil(LANES));
        self.awaited -= 1;
        if self.awaited == 0 {
            self.blur(baked.theme.light.glow.0, attenuation.picture_fog);
        }
    }

    /// Blurs the spill into a tight halo and a wide one.
    fn blur(&mut self, strength: f32, fog: Vec3A) {
        soften(&mut self.spill, self.rows, self.tight_carry);
        self.wide.copy_from_slice(&self.spill);
        soften(&mut self.wide, self.rows, self.wide_carry);
        for (to, (tight, wide)) in self.pixels.iter_mut().zip(self.spill.iter().zip(&self.wide)) {
            *to = pixel(tight.lerp(*wide, WIDE_SHARE) * strength + (fog - STEP_SHORT), 0.0);
        }
    }

    /// Leaves only the fog.
    pub fn clear(&mut self, fog: Vec3A) {
        self.pixels.fill(pixel(fog - STEP_SHORT, 0.0));
    }

    /// The bloom over the packet at `x`.
    #[inline(always)]
    pub fn over(&self, x: usize) -> BloomColumns<'_> {
        let x = x + self.first;
        let (left, right) = self.pixels[x / self.step * self.rows..][..2 * self.rows].split_at(self.rows);
        let across = self.shares[x % self.step / LANES].0;
        BloomColumns { left, right, across, down: &self.shares, shift: self.shares.len().ilog2() }
    }
}

/// The coarse columns on either side of a packet.
pub struct BloomColumns<'a> {
    left: &'a [Pixel],
    right: &'a [Pixel],
    /// How far each column of the packet is from the left one to the right.
    pub across: [Pixel; LANES],
    /// The same for the rows between two coarse ones. There are two to the power of `shift` blocks of them.
    down: &'a [Block],
    shift: u32,
}

impl BloomColumns<'_> {
    /// A block of the left column, and the change from it to the right.
    #[inline(always)]
    pub fn block<S: Isa>(&self, simd: S, block: usize) -> (Pixels<S>, Pixels<S>) {
        let above = block >> self.shift;
        let down = Pixels::load(simd, &self.down[block - (above << self.shift)].0);
        let [left, right] = unrolled!(side in 0 1 => {
            let rows = &[self.left, self.right][side][above..above + 2];
            Pixels::splat(simd, rows[0]).lerp(Pixels::splat(simd, rows[1]), down)
        });
        (left, right - left)
    }
}

/// An exponential blur in all four directions, whose cost does not depend on its reach.
fn soften(pixels: &mut [Vec3A], rows: usize, carry: f32) {
    /// Keeps the tail of a halo from reaching denormal numbers, which are slow.
    const FLOOR: f32 = 1e-12;
    let pull = |to: &mut Vec3A, from: Vec3A| *to = *to * (1.0 - carry) + (from * carry + FLOOR);
    for column in 1..pixels.len() / rows {
        let (left, right) = pixels[(column - 1) * rows..].split_at_mut(rows);
        right.iter_mut().zip(left).for_each(|(to, from)| pull(to, *from));
    }
    for column in (1..pixels.len() / rows).rev() {
        let (left, right) = pixels[(column - 1) * rows..].split_at_mut(rows);
        left.iter_mut().zip(right).for_each(|(to, from)| pull(to, *from));
    }
    // Row by row, so that no step waits for the one before it.
    let steps = (1..rows).map(|row| (row, row - 1)).chain((1..rows).rev().map(|row| (row - 1, row)));
    for (to, from) in steps {
        for column in pixels.chunks_exact_mut(rows) {
            let from = column[from];
            pull(&mut column[to], from);
        }
    }
}
