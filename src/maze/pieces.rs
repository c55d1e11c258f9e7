//! What the House adds to a maze: special panels on its sides, and things that stand in its cells.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Tint;
use crate::lattice::{Cell, ROW_HEIGHT, Side, direction};

/// The most hinges, doors, lamps, candles or crystals in a maze. The state of each kind fits 16 bits.
pub const MAX_PIECES: usize = 16;
pub const MAX_LOOSE_PANES: usize = 4;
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
    /// Glass that also reflects, so that it shows two rooms at once.
    HalfSilvered,
    /// A [`LoosePane`] hangs here. It is half-silvered if its wall is glass.
    Loose,
    /// Where the pane in the player's hands would hang. No file and no rule has it.
    Preview { is_half_silvered: bool },
}

/// A side between two cells, named by the first of them so that it has one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Opening {
    pub cell: Cell,
    pub side: Side,
}

impl Opening {
    pub fn new(cell: Cell, side: Side) -> Opening {
        Opening { cell: cell.min(cell.neighbour(side)), side }
    }

    pub fn cells(self) -> [Cell; 2] {
        [self.cell, self.cell.neighbour(self.side)]
    }

    pub fn middle(self) -> DVec2 {
        let [from, to] = self.cell.side_ends(self.side);
        from.midpoint(to)
    }
}

/// A pane with two faces that the player can lift, and hang on any free opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoosePane {
    /// `None` while it is held.
    pub place: Option<Opening>,
    pub is_half_silvered: bool,
    /// Of what it reflects.
    pub tint: Tint,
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
    /// Whether a key that touches it opens it for good.
    pub has_keyhole: bool,
}

/// A bare flame in the middle of its cell. It sends no beam, and lights a crystal that its image touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candle {
    pub cell: Cell,
    pub colour: Tint,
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
    /// It is lit while a lamp's beam rests on it, or for good by a flame's image.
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
    pub const THEMES: [&str; 4] = ["palace", "crystal", "neon", "lanterns"];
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
