//! What a part is made of.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How a surface takes the light. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub colour: Vec3,
    /// From 0, dull, to 1, polished.
    pub shine: f32,
    /// The light that it gives off, as a multiple of its colour. Lamps are about 4.
    pub glow: f32,
    pub substance: Substance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Substance {
    /// Evenly lit, with painted highlights. It is the cheapest.
    #[default]
    Plain,
    /// Porcelain, lacquer or skin: a colour under a clear coat.
    Enamel,
    /// Mirrors the hall in its own colour.
    Metal,
    /// Metal pierced with stars, across the part's x axis.
    Lattice,
    /// Velvet that hangs in folds along the part.
    Cloth,
    /// Cloth in diamonds of its colour and of black.
    Motley,
    /// Veined marble.
    Stone,
    /// A mass of small leaves, with a ragged edge.
    Foliage,
    /// Charcoal, with its glow in its cracks.
    Embers,
    /// Clear where it faces the eye, and a mirror at its edges.
    Glass,
    /// A cut stone, whose glow breaks into facets that shift as the eye moves.
    Gem,
    /// Seen mostly at its edges, and in wisps.
    Mist,
    /// Hottest in its middle, and fading to nothing at its edges.
    Flame,
    /// A hot core behind drifting veins.
    Plasma,
    /// A ball of solid glass, which bends the hall round a glowing heart.
    Lens,
    /// A window on a sunrise over a sea of its colour, which lies along the figure's x axis, infinitely far off.
    Daylight,
    /// A line of light round its outline, drawn behind the other parts of its cell.
    #[serde(skip)]
    Halo,
}

impl Material {
    pub const fn new(colour: Vec3, shine: f32, glow: f32) -> Material {
        Material { colour, shine, glow, substance: Substance::Plain }
    }

    pub const fn matte(colour: Vec3) -> Material {
        Material::new(colour, 0.1, 0.0)
    }

    pub const fn metal(colour: Vec3) -> Material {
        Material::new(colour, 1.0, 0.0)
    }

    pub const fn glowing(colour: Vec3, glow: f32) -> Material {
        Material::new(colour, 0.0, glow)
    }

    pub const fn of(self, substance: Substance) -> Material {
        Material { substance, ..self }
    }
}
