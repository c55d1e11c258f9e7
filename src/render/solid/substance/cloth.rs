//! Cloth that hangs in folds, plain or in diamonds.

use super::look::Look;
use super::patch::{PatternSpace, bearing};
use crate::simd::*;
use crate::solid::waves::{wave, zigzag};

/// Folds that wander as they run along the part, lit on one side and dark in their troughs. They flatten
/// as `width`, in pixels, shrinks.
#[inline(always)]
pub fn drape<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>, width: f32) {
    const FOLDS_A_QUARTER: f32 = 3.5;
    const DEEPEST_AT_WIDTH: f32 = 90.0;
    /// The height of a fold at which it is neither lightened nor darkened.
    const UNSHADED: f32 = 0.6;
    const CONTRAST: f32 = 0.75;
    const TILT: f32 = 0.7;
    let around = bearing(surface.local);
    let turns = around.mul_add(FOLDS_A_QUARTER, wander(around, surface.local[2]));
    let depth = at_most(width / DEEPEST_AT_WIDTH, 1.0);
    look.tint = (wave(turns) - UNSHADED).mul_add(CONTRAST * depth, 1.0);
    // A quarter turn on, the wave is its own slope.
    let slope = wave(turns + 0.25) - 0.5;
    look.sideways = slope.mul_add(surface.facing * (TILT * depth), look.sideways);
    look.polish = look.tint;
}

/// How far a fold strays, in folds: by a wave that spirals down the part, and one that goes round it.
#[inline(always)]
fn wander<S: Isa>(around: Floats<S>, along: Floats<S>) -> Floats<S> {
    const SPIRAL_ALONG: f32 = 1.3;
    const SPIRAL_AROUND: f32 = 1.25;
    const SPIRAL_SHARE: f32 = 0.55;
    const RING_AROUND: f32 = 1.5;
    const RING_SHARE: f32 = 0.45;
    let spiral = wave(along.mul_add(SPIRAL_ALONG, around * SPIRAL_AROUND));
    spiral.mul_add(SPIRAL_SHARE, wave(around * RING_AROUND) * RING_SHARE)
}

/// A harlequin's diamonds, in the material's colour and near black, on cloth that is drawn tight.
#[inline(always)]
pub fn motley<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>, girth: f32) {
    const FOLD_SHARE: f32 = 0.3;
    const DIAMONDS_A_QUARTER: f32 = 1.5;
    const DIAMOND_HEIGHT: f32 = 0.085;
    /// From the difference of two zigzags to a distance, in diamonds.
    const EDGE_SLOPE: f32 = 0.25;
    const DARK: f32 = 0.04;
    const BRIGHTER: f32 = 0.96;
    drape(look, surface, FOLD_SHARE * girth * surface.scale);
    let around = zigzag(bearing(surface.local) * DIAMONDS_A_QUARTER);
    let along = zigzag(surface.local[2] * DIAMOND_HEIGHT.recip());
    let sharpness = EDGE_SLOPE * girth.min(DIAMOND_HEIGHT) * surface.scale;
    let bright = (around - along).mul_add(sharpness, 0.5).saturate();
    look.tint *= bright.mul_add(BRIGHTER, DARK);
    look.polish *= look.tint;
}
