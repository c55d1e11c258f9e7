//! The look of metal, cloth, stone, glass and the rest: one function for each substance.
//!
//! No ray is traced onward: what a surface mirrors is looked up in the [`Environment`]. Patterns are formulas
//! in the part's own axes, and fade as they near a pixel's size.

mod cloth;
mod daylight;
mod fire;
mod lens;
mod look;
mod mineral;
mod openwork;
mod patch;
mod plasma;
mod translucent;

use model::Substance;

use super::environment::Environment;
use super::material::LitMaterial;
use super::part::Solid;
use super::rays::Vector;
use crate::simd::*;
use look::Look;
use patch::PatternSpace;

pub use patch::{Patch, Shaded};

/// Across a round part, what it mirrors turns by about so many radians.
const TURN_ACROSS: f32 = 3.0;
/// A part narrower than this, in pixels, mirrors one even light.
const EVEN_BELOW: f32 = 10.0;
/// A surface is darkened by what lies within this of a point so far off it, and a little above.
pub const CREASE_REACH: f32 = 0.03;
const CREASE_RISE: f32 = 0.012;
const CREASE_DEPTH: f32 = 0.75;
/// Creases, shadows and the light of a figure's own lamp fade in between these depths.
pub const CREASES_FROM: f32 = 2.6;
const CREASES_FULL: f32 = 1.4;
/// A metal's glow is there to carry it from afar. At this width in pixels, only so much of it is left.
const GLOWLESS_WIDTH: f32 = 24.0;
const LEAST_GLOW: f32 = 0.12;
/// With fewer pixels than these to a unit, patterns are finer than a block of rows, and than a pixel.
const SMOOTH_BELOW: f32 = 450.0;
const PLAIN_BELOW: f32 = 70.0;
/// A plain part's highlights are a good share of its width, so they are smooth once it is so many pixels wide.
const SMOOTH_WIDTH: f32 = 56.0;
/// The mean shade of veins and of folds, for where they are too small to draw.
const MEAN_PATTERN: f32 = 0.93;

/// Whether a part's shade changes slowly enough down a column to be sampled in every eighth row.
#[inline(always)]
pub fn is_smooth(solid: &Solid, scale: f32) -> bool {
    use Substance::*;
    match solid.material.substance {
        Cloth | Mist => true,
        Enamel | Glass | Stone | Metal | Gem | Daylight | Flame => scale < SMOOTH_BELOW,
        Lattice | Foliage => scale < PLAIN_BELOW,
        Plain => solid.girth * scale > SMOOTH_WIDTH,
        Motley | Embers | Plasma | Lens | Halo => false,
    }
}

/// The light that leaves a patch, and its opacity. `inside` is in pixels from the outline.
#[inline(always)]
pub fn shade<S: Isa>(solid: &Solid, hall: &Environment, patch: Patch<S>, inside: Floats<S>) -> Shaded<S> {
    let material = &solid.material;
    let surface = PatternSpace::new(solid, &patch);
    let one = splat(inside.simd, 1.0);
    let mut look = Look::plain(&patch, surface.facing);
    match material.substance {
        // These only give off light.
        Substance::Halo => return Shaded { colour: material.emit(one), opacity: one },
        Substance::Daylight => {
            return Shaded { colour: daylight::shade(material, patch.ray, patch.scale), opacity: one };
        }
        Substance::Plasma => {
            let glow = plasma::glow(patch.normal, patch.ray, patch.phase, surface.width);
            // Coverage counts twice, or the tone curve would turn half of so bright a pixel into all of one.
            return Shaded { colour: material.emit(glow), opacity: inside.saturate() };
        }
        Substance::Flame => return fire::flame(material, &surface),
        // The rest change how the hall's light is returned.
        Substance::Stone | Substance::Cloth if patch.scale < PLAIN_BELOW => look.tint *= MEAN_PATTERN,
        Substance::Plain | Substance::Enamel => {}
        Substance::Metal => look.glow *= at_least(1.0 - surface.width / GLOWLESS_WIDTH, LEAST_GLOW),
        Substance::Lens => look.glow = lens::glow(surface.facing, solid.girth / patch.depth),
        Substance::Lattice => openwork::lattice(&mut look, &surface),
        Substance::Foliage => openwork::foliage(&mut look, &surface),
        Substance::Cloth => cloth::drape(&mut look, &surface, surface.width),
        Substance::Motley => cloth::motley(&mut look, &surface, solid.girth),
        Substance::Stone => mineral::stone(&mut look, &surface),
        Substance::Gem => mineral::gem(&mut look, &surface, &patch),
        Substance::Embers => fire::embers(&mut look, &surface, patch.phase),
        Substance::Glass => translucent::glass(&mut look, &surface),
        Substance::Mist => translucent::mist(&mut look, &surface, patch.phase),
    }
    if patch.depth < CREASES_FROM && !solid.shelter.is_empty() {
        let open = openness(solid, &patch);
        look.tint *= open;
        look.polish *= open;
    }
    let mut mirrored = unrolled!(c in 0 1 2 => one * material.surroundings[c]);
    let clarity = clarity(material.substance, &surface);
    if clarity > 0.0 {
        let level = hall.level(at_least(TURN_ACROSS / surface.width, material.roughness));
        let image = hall.light(level, solid.compass, reflected(&patch, surface.facing));
        let image = with_contrast(image, material);
        mirrored =
            unrolled!(c in 0 1 2 => (image[c] - mirrored[c]).mul_add(at_most(clarity, 1.0), mirrored[c]));
    }
    let mut colour = look.lit(material, patch.normal[2], surface.facing, mirrored);
    if patch.depth < CREASES_FROM
        && let Some(canopy) = &solid.canopy
    {
        let downlit = patch.normal[2].at_least(0.0) * look.diffuse(surface.facing);
        let lost = downlit * canopy.shadow(patch.point) * nearness(patch.depth);
        colour = unrolled!(c in 0 1 2 => lost.mul_add(-material.direct[c], colour[c]));
    }
    if patch.depth < CREASES_FROM
        && let Some(glow) = &solid.glow
    {
        let light = glow.light(patch.point, patch.normal);
        let share = look.tint * nearness(patch.depth);
        colour = unrolled!(c in 0 1 2 => light[c].mul_add(share, colour[c]));
    }
    if material.substance == Substance::Lens {
        let level = hall.level(lens::TURN_ACROSS / surface.width);
        let beyond = hall.light(level, solid.compass, lens::refracted(&patch, surface.facing));
        colour =
            unrolled!(c in 0 1 2 => (beyond[c] * surface.facing).mul_add(material.transmitted[c], colour[c]));
    }
    Shaded { colour, opacity: look.opacity }
}

/// How strongly the parts of a figure at a depth darken and light each other.
#[inline(always)]
fn nearness(depth: f32) -> f32 {
    at_most((CREASES_FROM - depth) / (CREASES_FROM - CREASES_FULL), 1.0)
}

/// The share of the hall's light that the figure's other parts let fall on a patch.
#[inline(always)]
fn openness<S: Isa>(solid: &Solid, patch: &Patch<S>) -> Floats<S> {
    let mut probe = unrolled!(i in 0 1 2 => patch.normal[i].mul_add(CREASE_REACH, patch.point[i]));
    probe[2] += CREASE_RISE;
    solid.shelter.closeness(probe, CREASE_REACH).mul_add(-CREASE_DEPTH * nearness(patch.depth), 1.0)
}

/// The map's lamps are clipped at white and then blurred, which would leave metal dull. This gives the bright
/// parts back what it takes from the dark.
#[inline(always)]
fn with_contrast<S: Isa>(light: Vector<S>, material: &LitMaterial) -> Vector<S> {
    const UNCHANGED: f32 = 0.25;
    const MOST_GAIN: f32 = 3.0;
    let per_light = (1.0 - UNCHANGED) / (material.surroundings.element_sum() + f32::EPSILON);
    let gain = (light[0] + light[1] + light[2]).mul_add(per_light, UNCHANGED).at_most(MOST_GAIN);
    unrolled!(c in 0 1 2 => light[c] * gain)
}

#[inline(always)]
fn reflected<S: Isa>(Patch { normal, ray, .. }: &Patch<S>, facing: Floats<S>) -> Vector<S> {
    unrolled!(i in 0 1 2 => (facing + facing).mul_add(normal[i], ray[i]))
}

/// At 0 and below, an even sheen stands in for the hall's reflection. By 1 that has faded in.
#[inline(always)]
fn clarity<S: Isa>(substance: Substance, surface: &PatternSpace<S>) -> f32 {
    use Substance::*;
    match substance {
        Metal | Lattice | Glass | Lens => surface.width / EVEN_BELOW - 1.0,
        Plain | Enamel | Stone | Gem | Embers => {
            at_most(surface.scale / SMOOTH_BELOW, surface.width / (2.0 * EVEN_BELOW)) - 1.0
        }
        Cloth | Motley | Mist | Foliage | Halo | Daylight | Plasma | Flame => 0.0,
    }
}
