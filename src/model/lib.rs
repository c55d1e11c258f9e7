//! Solid figures: convex parts, what they are made of, and how they move.
//!
//! A figure faces +x, with +y to its left and +z up from the floor.

mod field;
mod material;
mod part;
mod rig;
mod row;
pub mod table;

use glam::Vec3;

pub use material::{Material, Substance};
pub use part::{Form, MOST_SIDES, Part, Skin};
pub use rig::{Rig, Stance};

/// A figure of up to [`Model::MAX_PARTS`] parts. It should stay within 0.4 of its axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub parts: Vec<Part>,
    /// The light that it casts around it, if not zero.
    pub light: Vec3,
}

impl Model {
    pub const MAX_PARTS: usize = 96;
    /// A figure costs as many rays as its parts' outlines cover, so a monster's sum is held to this.
    pub const MOST_AREA: f32 = 1.5;

    /// Makes every part thinner by one factor, until their outlines add up to no more than `most`.
    pub fn thin_to(&mut self, most: f32) {
        const STEP: f32 = 0.9;
        while self.parts.iter().map(Part::area).sum::<f32>() > most {
            self.parts.iter_mut().for_each(|part| part.radii = part.radii.map(|radius| radius * STEP));
        }
    }
}
