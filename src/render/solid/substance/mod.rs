//! The look of metal, cloth, stone, glass and the rest: one function for each substance.
//!
//! Nothing is traced. The hall is alike in all directions, so what a surface mirrors is a formula in the
//! reflected ray; patterns are formulas in the part's own axes, and fade as they near a pixel's size.

mod cloth;
mod daylight;
mod environment;
mod fire;
mod look;
mod mineral;
mod openwork;
mod patch;
mod plasma;
mod translucent;

use model::Substance;

use super::part::Solid;
use crate::simd::*;
use look::Look;
use patch::PatternSpace;

pub use patch::{Patch, Shaded};

/// The width in pixels below which a part's reflections blur, so that they do not sparkle.
const SHARP_FROM: f32 = 170.0;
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
        Motley | Embers | Plasma | Halo => false,
    }
}

/// The light that leaves a patch, and its opacity. `inside` is in pixels from the outline.
#[inline(always)]
pub fn shade<S: Isa>(solid: &Solid, patch: Patch<S>, inside: Floats<S>) -> Shaded<S> {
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
        Substance::Plain | Substance::Enamel | Substance::Metal => {}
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
    if mirrors_the_hall(material.substance, patch.scale) {
        let detail = at_most(surface.width / SHARP_FROM, 1.0);
        look.mirrored = environment::brightness(&patch, surface.facing, detail);
    }
    if material.substance == Substance::Glass {
        translucent::thicken_under_reflections(&mut look);
    }
    Shaded { colour: look.lit(material, patch.normal[2], surface.facing), opacity: look.opacity }
}

/// Whether the hall's reflection is worth working out. Elsewhere an even sheen stands in for it.
#[inline(always)]
fn mirrors_the_hall(substance: Substance, scale: f32) -> bool {
    use Substance::*;
    match substance {
        Metal | Lattice | Glass => true,
        Plain | Enamel | Stone | Gem | Embers => scale > SMOOTH_BELOW / 2.0,
        Cloth | Motley | Mist | Foliage | Halo | Daylight | Plasma | Flame => false,
    }
}
