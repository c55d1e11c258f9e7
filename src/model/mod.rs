//! Solid figures, built from one shape: a tapered capsule that may be squashed along the axes.
//!
//! A figure faces +x, with +y to its left and +z up from the floor.

#[cfg(feature = "game")]
pub mod table;

use glam::Vec3;

/// A figure of up to [`Model::MAX_PARTS`] parts. It should stay within 0.4 of its axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub parts: Vec<Part>,
    /// The light that it casts around it, if not zero.
    pub light: Vec3,
}

impl Model {
    pub const MAX_PARTS: usize = 96;
    /// A figure costs as many rays as its parts' outlines cover, so their sum is held to this.
    pub const MOST_AREA: f32 = 1.5;

    /// The areas of its parts' outlines at their largest, added up.
    pub fn area(&self) -> f32 {
        self.parts.iter().map(Part::area).sum()
    }

    /// Makes every part thinner by one factor, if the figure's area is more than `most`.
    pub fn thin_to(&mut self, most: f32) {
        while self.area() > most {
            self.parts.iter_mut().for_each(|part| part.radii = part.radii.map(|radius| radius * 0.9));
        }
    }
}

/// A model that moves.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg(feature = "game")]
pub struct Rig {
    pub rest: Model,
    /// For each part, how far each end swings to and fro.
    sways: Vec<[Vec3; 2]>,
    /// How far it bobs up and down.
    pub hover: f32,
    /// Sways a second.
    pub tempo: f32,
}

#[cfg(feature = "game")]
impl Rig {
    /// Makes `model` this figure with its parts swung by `sway`, from -1 to 1.
    pub fn pose(&self, sway: f32, model: &mut Model) {
        let swung = |(part, [from, to]): (&Part, &[Vec3; 2])| Part {
            from: part.from + from * sway,
            to: part.to + to * sway,
            ..*part
        };
        model.light = self.rest.light;
        model.parts.clear();
        model.parts.extend(self.rest.parts.iter().zip(&self.sways).map(swung));
    }
}

/// The space swept by a ball that moves from `from` to `to` while its radius changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub from: Vec3,
    pub to: Vec3,
    pub radii: [f32; 2],
    /// Scales the ball along the figure's axes; the two ends stay where they are.
    pub squash: Vec3,
    pub material: Material,
}

impl Part {
    pub fn ball(centre: Vec3, radius: f32, material: Material) -> Part {
        Part::rod(centre, centre, radius, material)
    }

    pub fn rod(from: Vec3, to: Vec3, radius: f32, material: Material) -> Part {
        Part::taper(from, to, [radius; 2], material)
    }

    pub fn taper(from: Vec3, to: Vec3, radii: [f32; 2], material: Material) -> Part {
        Part { from, to, radii, squash: Vec3::ONE, material }
    }

    pub fn squashed(self, squash: Vec3) -> Part {
        Part { squash, ..self }
    }

    fn area(&self) -> f32 {
        let [first, last] = self.radii.map(|radius| radius * self.squash.max_element());
        (first + last) * self.from.distance(self.to)
            + std::f32::consts::FRAC_PI_2 * (first * first + last * last)
    }
}

/// How a surface takes the light. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub colour: Vec3,
    /// From 0, cloth, to 1, polished metal.
    pub shine: f32,
    /// The light that it gives off, as a multiple of its colour. Lamps are about 4.
    pub glow: f32,
    /// Its glow is a hot core behind drifting veins, and not even.
    pub plasma: bool,
}

impl Material {
    pub const fn matte(colour: Vec3) -> Material {
        Material { colour, shine: 0.1, glow: 0.0, plasma: false }
    }

    pub const fn metal(colour: Vec3) -> Material {
        Material { colour, shine: 1.0, glow: 0.0, plasma: false }
    }

    pub const fn glowing(colour: Vec3, glow: f32) -> Material {
        Material { colour, shine: 0.0, glow, plasma: false }
    }
}
