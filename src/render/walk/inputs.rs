//! What one walk is given.

use maze::Maze;

use super::eye::Eye;
use crate::bake::Occluders;
use crate::district::{Districts, Styles};
use crate::prepare::{Attenuation, CellIndex};
use crate::scene::Beyond;
use crate::view::View;

/// Everything that the walk reads.
pub struct Walk<'a> {
    pub maze: &'a Maze,
    pub beyond: Option<Beyond<'a>>,
    pub eye: &'a Eye,
    pub view: &'a View,
    pub cells: &'a CellIndex,
    pub attenuation: &'a Attenuation,
    /// The pillars and arches, unless the hall is bare.
    pub occluders: Option<&'a Occluders>,
    /// Arches beyond this depth are flat.
    pub thick_within: f32,
    /// Lanterns and bulbs are noted within this depth.
    pub pendants_within: f32,
    pub districts: Districts,
    pub styles: &'a Styles,
    pub marks_mirrors: bool,
    /// Whether each sight line is reflected by the first half-silvered pane on its way. It passes any other.
    pub takes_reflections: bool,
    /// The walk stops short after this many cells.
    pub budget: u64,
    /// Asks for a [`RayEvent::Span`] at every crossing.
    pub reports_spans: bool,
}
