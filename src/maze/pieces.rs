//! What the House adds to a maze: special panels on its sides, and things that stand in its cells.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Tint;
use crate::lattice::{Cell, ROW_HEIGHT, Side, direction};

/// The most hinges, doors, lamps or crystals in a maze. The state of each kind fits 16 bits.
pub const MAX_PIECES: usize = 16;
pub const MAX_SET_PIECES: usize = 64;

/// What a side is, beyond what its [`Wall`](super::Wall) does to light just now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Panel {
    #[default]
    Plain,
    /// Glass from one cell and a mirror from the other.
    OneWay,
    /// A mirror that a body passes as a sight line does, into the mirrored house.
    LookingGlass,
    /// Either of the two sides on which a hinged mirror can rest.
    Hinged,
    /// Matte while it is shut.
    Door,
}

/// A mirror with two faces that swings across a cell, from one of its sides to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hinge {
    pub cell: Cell,
    /// The side on which it rests, and then the one that it leaves open.
    pub sides: [Side; 2],
    pub tint: Tint,
}

impl Hinge {
    /// The side that the mirror never covers. It lies opposite the pivot.
    pub fn far_side(&self) -> Side {
        Side::ALL[3 - self.sides[0].index() - self.sides[1].index()]
    }

    /// The pillar on which it turns.
    pub fn pivot(&self) -> DVec2 {
        self.cell.corners()[self.far_side().index()]
    }
}

/// It stands open while all of its crystals are lit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Door {
    pub cell: Cell,
    pub side: Side,
    pub crystals: Vec<Cell>,
}

/// Its beam runs from the middle of one side to the middle of the next, and so never meets a pillar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lamp {
    pub cell: Cell,
    /// Degrees counter-clockwise from east: a multiple of 60, below 360.
    pub heading: u16,
    pub colour: Tint,
}

impl Lamp {
    pub fn direction(&self) -> DVec2 {
        direction(f64::from(self.heading))
    }

    /// Half way between the middles of the two sides that its line crosses.
    pub fn position(&self) -> DVec2 {
        let is_parallel = |normal: &DVec2| normal.dot(self.direction()).abs() < 0.5;
        let normal = Side::ALL.map(|side| self.cell.inward_normal(side)).into_iter().find(is_parallel);
        self.cell.centre() + normal.unwrap_or_default() * (ROW_HEIGHT / 6.0)
    }
}

/// It stands in the middle of its cell, and stops every beam that meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crystal {
    pub cell: Cell,
    pub colour: Tint,
    pub kind: CrystalKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrystalKind {
    /// The lantern or a lamp lights it for good.
    Lasting,
    /// It is lit only while a lamp's beam rests on it.
    Fleeting,
}

impl Crystal {
    /// A white crystal takes any light, and another only its own colour.
    pub fn takes(&self, light: Tint) -> bool {
        light != Tint::BLACK && (self.colour == Tint::WHITE || self.colour == light)
    }
}

/// All of a maze that no rule looks at.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decor {
    pub set_pieces: Vec<SetPiece>,
    /// Empty if it has none, as are `about` and `theme`.
    pub name: String,
    /// One line for the player.
    pub about: String,
    /// The name of the theme that it is meant to be seen in.
    pub theme: String,
    /// The hall's own lights are out.
    pub dark: bool,
}

impl Decor {
    /// A puzzle's seed picks from these, so their order is fixed.
    pub const THEMES: [&str; 3] = ["palace", "crystal", "neon"];
}

/// A figure that is only to be looked at, and remembered.
#[derive(Clone, Debug, PartialEq)]
pub struct SetPiece {
    pub name: String,
    pub cell: Cell,
    /// Degrees counter-clockwise from east.
    pub heading: f64,
}

impl SetPiece {
    pub const NAMES: [&str; 16] = [
        "fountain",
        "chandelier",
        "orange-tree",
        "statue",
        "carousel",
        "palm",
        "rocket",
        "cocktail",
        "geode",
        "lustre",
        "stag",
        "hourglass",
        "lotus",
        "pagoda",
        "boat",
        "butterfly",
    ];
}

/// In which of the two houses the things of a cell are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Always,
    /// Seen only in mirrors, and real in the mirrored house.
    MirrorOnly,
    /// Real, but with no reflection, and so missing from the mirrored house.
    Unreflected,
}

impl Presence {
    /// Whether it is there for a body or a ray that has been reflected an odd number of times, or
    /// an even one. A step through the looking-glass counts as a reflection.
    #[inline]
    pub fn shows(self, odd: bool) -> bool {
        self != if odd { Presence::Unreflected } else { Presence::MirrorOnly }
    }
}
