//! Flames and embers.

use super::look::Look;
use super::patch::{PatternSpace, Shaded};
use crate::simd::*;
use crate::solid::material::LitMaterial;
use crate::solid::waves::{vein, wave};

/// Hottest where it faces the eye, with a pale heart, and eaten into by tongues.
#[inline(always)]
pub fn flame<S: Isa>(material: &LitMaterial, surface: &PatternSpace<S>) -> Shaded<S> {
    /// Waves to a unit, along each of the part's axes.
    const TONGUES: [f32; 3] = [17.0, 21.0, 14.0];
    const TONGUE_DEPTH: f32 = 0.45;
    const FULL_DETAIL: f32 = 200.0;
    const HEART: f32 = 0.6;
    const COOL_GLOW: f32 = 0.15;
    const HOT_GLOW: f32 = 0.4;
    const OPACITY_OF_HEAT: f32 = 2.2;
    let [x, y, z] = surface.local;
    let rising = z * TONGUES[2];
    let across = y.mul_add(TONGUES[1], x.mul_add(TONGUES[0], wave(rising) * 0.5));
    let tongues = wave(across) * wave(rising * 0.5);
    let cooling = -TONGUE_DEPTH * surface.detail(FULL_DETAIL);
    let heat = tongues.mul_add(cooling, surface.facing * surface.facing).at_least(0.0);
    let heart = heat * heat * heat * heat * HEART;
    let light = material.emit(heat.mul_add(HOT_GLOW, COOL_GLOW));
    Shaded {
        colour: unrolled!(c in 0 1 2 => heart.mul_add(material.level[c], light[c])),
        opacity: (heat * OPACITY_OF_HEAT).at_most(1.0),
    }
}

/// A black crust, with glowing cracks that creep over it.
#[inline(always)]
pub fn embers<S: Isa>(look: &mut Look<S>, surface: &PatternSpace<S>, phase: f32) {
    const CRACK_FREQUENCY: f32 = 19.0;
    /// Cracks widen as the part shrinks, so that they do not sparkle.
    const SHARPNESS_A_PIXEL: f32 = 0.12;
    const SHARPEST: f32 = 110.0;
    const CRUST: f32 = 0.035;
    const AT_EDGE: f32 = 0.3;
    const FACING: f32 = 0.7;
    let sharpness = at_most(SHARPNESS_A_PIXEL * surface.scale, SHARPEST);
    let cracks = vein(surface.at_frequency(CRACK_FREQUENCY), phase, sharpness);
    look.tint = splat(cracks.simd, CRUST);
    look.glow = cracks * cracks * surface.facing.mul_add(FACING, AT_EDGE);
}
