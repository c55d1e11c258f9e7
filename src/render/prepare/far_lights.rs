//! How a layer draws the lanterns and the bulbs at each distance.
//!
//! A near one is an object. A farther one is a spot that holds its energy. The farthest are so many to a
//! pixel that only their mean matters, and what each slab of depth adds to each row is worked out here.

use std::f32::consts::PI;

use glam::Vec3;

use maze::lattice::ROW_HEIGHT;

use super::attenuation::Attenuation;
use crate::bake::{Family, Pendants};
use crate::simd::*;
use crate::view::View;

/// Pendants are objects where a unit of length takes this many pixels, up to a depth.
const OBJECTS_ABOVE: f32 = 135.0;
const OBJECTS_ABOVE_AMONG_PANES: f32 = 32.0;
/// The slabs know nothing of the colours nearer than this, so even a coarse layer has objects there.
const NEAREST_SPOT: f32 = 2.7;
const FARTHEST_OBJECT: f32 = 14.0;
/// They are spots where it takes this many, for lanterns and for bulbs, up to a depth.
const LANTERN_SPOTS_ABOVE: f32 = 13.0;
const BULB_SPOTS_ABOVE: f32 = 22.0;
const FARTHEST_SPOT: f32 = 120.0;
/// Each way of drawing gives way to the next over this last share of its range.
const HANDOVER: f32 = 0.25;
/// A spot's filter, in pixels. With less, its brightness would change as it crossed them.
pub const FILTER_RADIUS: f32 = 1.8;
/// A spot is as blurred as the disc that it stands for when it is this much wider.
pub const SPOT_OVER_DISC: f32 = 1.26;
/// The water reflects this share of its polish when seen from above, and all of it at the horizon.
const FROM_ABOVE: f32 = 0.3;
const CELL_AREA: f32 = ROW_HEIGHT as f32 / 2.0;

/// Depths from 2 on are cut into slabs, sixteen to each doubling, so that a float's top bits name its slab.
pub mod slab {
    const SHIFT: u32 = 19;
    const FIRST: u32 = 2f32.to_bits();
    pub const COUNT: usize = 10 * 16;

    /// The depth in the middle of a slab.
    #[inline(always)]
    pub fn depth(slab: usize) -> f32 {
        f32::from_bits(FIRST + ((slab as u32) << SHIFT))
    }

    /// The slab whose middle is next before a depth, and how far it is from there to the next one's.
    #[inline(always)]
    pub fn before(depth: f32) -> (usize, f32) {
        let bits = depth.to_bits().saturating_sub(FIRST);
        ((bits >> SHIFT) as usize, (bits % (1 << SHIFT)) as f32 / (1 << SHIFT) as f32)
    }
}

/// What a slab's pendants add to a row, for each unit of their light.
#[derive(Clone, Copy)]
pub struct RowShare {
    pub slab: usize,
    pub row: usize,
    pub share: f32,
}

/// How one family is drawn beyond the objects.
#[derive(Default)]
pub struct FarFamily {
    pub spots_within: f32,
    /// For those beyond the spots, by slab and then by row.
    pub mean: Vec<RowShare>,
}

#[derive(Default)]
pub struct FarLights {
    /// Whether the layer shows any pendants, and any beyond the objects.
    pub is_shown: bool,
    pub are_lit: bool,
    pub attenuation: Attenuation,
    pub polish: f32,
    pub objects_within: f32,
    pub lanterns: FarFamily,
    pub bulbs: FarFamily,
    /// [`Attenuation::fade`] for each count of bounces, and none past the limit.
    pub fades: Vec<f32>,
    rows: Vec<f32>,
}

/// 1 where a way of drawing is in use, falling to 0 at the end of its range.
#[inline(always)]
pub fn share_within<S: Isa>(range: f32, depth: Floats<S>) -> Floats<S> {
    depth.mul_add(-1.0 / (HANDOVER * range), 1.0 / HANDOVER).saturate()
}

/// The share of light that the water returns along a ray that falls by a slope.
#[inline(always)]
pub fn water_reflectance<S: Isa>(polish: f32, slope: Floats<S>) -> Floats<S> {
    let glancing = (-slope + 1.0).at_least(0.0);
    (glancing * glancing * glancing).mul_add(polish * (1.0 - FROM_ABOVE), polish * FROM_ABOVE)
}

impl FarLights {
    /// Only objects are sorted among panes, so where there are any, pendants are objects as far as they can be.
    pub fn plan(
        &mut self,
        view: &View,
        attenuation: Attenuation,
        pendants: &Pendants,
        polish: f32,
        has_panes: bool,
    ) {
        self.is_shown = true;
        self.are_lit = pendants.flame > 0.0 || pendants.bulb.max_element() > 0.0;
        self.attenuation = attenuation;
        self.polish = polish;
        self.objects_within = (view.focal
            / if has_panes { OBJECTS_ABOVE_AMONG_PANES } else { OBJECTS_ABOVE })
        .clamp(NEAREST_SPOT, FARTHEST_OBJECT);
        self.fades.clear();
        self.fades.reserve(crate::scene::MAX_DEPTH as usize + 2);
        self.fades.extend((0..=attenuation.depth_limit + 1).map(|bounces| attenuation.fade(bounces)));
        self.rows.resize(view.blocks() * LANES, 0.0);
        self.lanterns.spots_within = (view.focal / LANTERN_SPOTS_ABOVE).min(FARTHEST_SPOT);
        self.bulbs.spots_within = (view.focal / BULB_SPOTS_ABOVE).min(FARTHEST_SPOT);
        self.lanterns.find_mean(&pendants.lanterns, view, polish, &mut self.rows);
        self.bulbs.find_mean(&pendants.bulbs, view, polish, &mut self.rows);
    }
}

impl FarFamily {
    /// `rows` is working memory, which is left as zeros.
    fn find_mean(&mut self, family: &Family, view: &View, polish: f32, rows: &mut [f32]) {
        /// More than any view needs, so that turning it allocates nothing.
        const USUAL_SHARES: usize = 4096;
        let one = |value: f32| splat(fearless_simd::Fallback::new(), value);
        self.mean.clear();
        self.mean.reserve(USUAL_SHARES);
        let (first_slab, _) = slab::before(self.spots_within * (1.0 - HANDOVER));
        for slab in first_slab.max(1)..slab::COUNT - 1 {
            let depth = slab::depth(slab);
            let thickness = (slab::depth(slab + 1) - slab::depth(slab - 1)) / 2.0;
            let scale = view.focal / depth;
            // How many of each pendant a column meets in the slab.
            let count =
                (1.0 - share_within(self.spots_within, one(depth))[0]) * thickness / scale / CELL_AREA;
            let mut touched = rows.len()..0;
            for pendant in &family.pendants {
                let radius = pendant.radius * scale;
                let area = PI * radius * radius * family.tallness;
                let in_water = water_reflectance(polish, one((view.eye + pendant.height) / depth))[0];
                for (height, gain) in [(pendant.height, 1.0), (-pendant.height, in_water)] {
                    let from_horizon = (view.eye - height) * scale;
                    // A slab's far pendants are nearer to the horizon than its near ones.
                    let spread = from_horizon * thickness / depth;
                    let reach = Vec3::new(radius * family.tallness, spread, FILTER_RADIUS / SPOT_OVER_DISC)
                        .length()
                        * SPOT_OVER_DISC;
                    let filled = spread_over(rows, view.horizon + from_horizon, reach, count * area * gain);
                    touched = touched.start.min(filled.start)..touched.end.max(filled.end);
                }
            }
            for row in touched {
                let share = std::mem::take(&mut rows[row]);
                self.mean.extend((share > 0.0).then_some(RowShare { slab, row, share }));
            }
        }
    }
}

/// Adds some energy to the rows round a place, in the profile of a spot. Returns those rows.
fn spread_over(rows: &mut [f32], middle: f32, reach: f32, energy: f32) -> std::ops::Range<usize> {
    /// The integral of the profile from -1 to 1.
    const PROFILE_AREA: f32 = 16.0 / 15.0;
    let end = ((middle + reach + 1.0) as usize).min(rows.len());
    let first = ((middle - reach).ceil() as usize).min(end);
    for (row, sum) in (first..end).zip(&mut rows[first..end]) {
        let inside = (1.0 - ((row as f32 - middle) / reach).powi(2)).max(0.0);
        *sum += inside * inside * energy / (PROFILE_AREA * reach);
    }
    first..end
}
