//! Substances with holes in them: pierced metal, and leaves.

use std::f32::consts::FRAC_1_SQRT_2;

use super::look::Look;
use super::patch::PatternSpace;
use crate::simd::*;
use crate::solid::waves::{wave, zigzag};

/// Metal straps round eight-pointed stars, with small crosses among them.
#[inline(always)]
pub fn lattice<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>) {
    /// The distance between stars. The other sizes are shares of half of it.
    const PITCH: f32 = 0.056;
    const STAR_RADIUS: f32 = 0.69;
    const STRAP_HALF_WIDTH: f32 = 0.13;
    const MEAN_METAL: f32 = 0.45;
    let [u, v] = unrolled!(i in 1 2 => zigzag(surface.local[i].mul_add(PITCH.recip(), 0.5)));
    // A square, and the same square turned by 45°.
    let star = u.at_least(v).at_most((u + v) * FRAC_1_SQRT_2);
    let pixels = 0.5 * PITCH * surface.scale;
    let outside_strap = (star - STAR_RADIUS).abs() - STRAP_HALF_WIDTH;
    let metal = outside_strap.mul_add(-pixels, 0.5).saturate();
    // The pattern comes in as a star's radius grows from one pixel to three.
    let detail = (0.5 * pixels - 0.5).clamp(0.0, 1.0);
    look.opacity = splat(u.simd, MEAN_METAL).lerp(metal, detail);
}

/// Light and dark leaves, which fray the outline.
#[inline(always)]
pub fn foliage<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>) {
    const LEAVES_A_UNIT: f32 = 23.0;
    /// Each axis's wave is bent by one along the next axis.
    const BENDS_A_UNIT: f32 = 17.0;
    const BEND: f32 = 0.45;
    const LEVEL_SHARE: f32 = 0.8;
    const UPRIGHT_SHARE: f32 = 0.45;
    const FULL_DETAIL: f32 = 140.0;
    const MEAN_SQUARE: f32 = 0.3;
    const CONTRAST: f32 = 2.8;
    /// Only leaves that stand out as far as this reach the outline.
    const OUTERMOST: f32 = 0.9;
    const FRAYING: f32 = 0.75;
    const EDGE_SHARPNESS: f32 = 12.0;
    let [x, y, z] = unrolled!(i in 0 1 2 => {
        let bend = wave(surface.local[(i + 1) % 3] * BENDS_A_UNIT) * BEND;
        wave(surface.local[i].mul_add(LEAVES_A_UNIT, bend))
    });
    let leaf = (x - y).abs().mul_add(LEVEL_SHARE, z * UPRIGHT_SHARE);
    let detail = surface.detail(FULL_DETAIL);
    look.tint = (leaf * leaf - MEAN_SQUARE).mul_add(CONTRAST * detail, 1.0);
    look.glow = look.tint;
    let inside = (leaf - OUTERMOST).mul_add(FRAYING * detail, surface.facing);
    look.opacity = inside.mul_add(EDGE_SHARPNESS, 0.5).saturate();
}
