//! The lantern's beam: how far it reaches, and what it rests on.

use maze::lattice::Cell;
use maze::{Leg, MAX_LEGS, Maze};

use crate::event::Refusal;

/// How many mirrors the beam survives. Among crystals they are few enough to be reasoned about.
pub fn reach(maze: &Maze) -> u32 {
    if maze.crystals.is_empty() { 24 } else { 4 }
}

/// What the beam rests on. The aim prefers those that come later here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeamTarget {
    LitCrystal,
    Refusing(usize, Refusal),
    /// A key or the gate.
    Goal,
    Charging(usize),
}

impl BeamTarget {
    pub fn rank(self) -> u8 {
        match self {
            BeamTarget::LitCrystal => 1,
            BeamTarget::Refusing(..) => 2,
            BeamTarget::Goal => 3,
            BeamTarget::Charging(_) => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rest {
    pub target: BeamTarget,
    pub cell: Cell,
}

#[derive(Clone, Debug)]
pub struct Lantern {
    pub legs: Vec<Leg>,
    pub rest: Option<Rest>,
    pub rest_ticks: u32,
}

impl Default for Lantern {
    fn default() -> Lantern {
        Lantern { legs: Vec::with_capacity(2 * MAX_LEGS), rest: None, rest_ticks: 0 }
    }
}

impl Lantern {
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// The crystal that is being given light of a colour that it takes.
    pub fn shone_on(&self) -> Option<usize> {
        match self.rest?.target {
            BeamTarget::Charging(crystal) | BeamTarget::Refusing(crystal, Refusal::NeedsLamp) => {
                Some(crystal)
            }
            _ => None,
        }
    }
}
