//! The rule of the half-silvered pane: things that are seen in the same place touch.

use glam::DVec2;

use maze::lattice::Cell;
use maze::{Glimpse, Mechanism, Overlap, Overlaps, Tint};

/// What comes of two things touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    /// A flame lights a crystal for good.
    Kindle { crystal: usize },
    /// The player's ghost takes the key in a cell.
    Fetch { key: Cell },
    /// A key opens a door that has a keyhole.
    Unlock { door: usize },
    /// The player's ghost leaves by the open gate.
    Leave,
}

/// Two things that a sight line shows in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    Touch(Touch),
    /// A flame lies on a crystal that does not take its colour.
    WrongColour {
        crystal: usize,
    },
}

/// A player who looks about from a cell.
#[derive(Clone, Copy)]
pub struct Onlooker<'a> {
    pub mechanism: &'a Mechanism,
    pub cell: Cell,
    /// A bit for each key that is held.
    pub keys: u64,
}

impl Onlooker<'_> {
    /// The nearest touch along a sight line, or else the nearest flame of a wrong colour, and where it is.
    pub fn look(&self, eye: DVec2, towards: DVec2) -> Option<(Meeting, Overlap)> {
        let overlaps = Overlaps::new(self.mechanism.maze(), self.cell, eye, towards);
        let meetings = overlaps.flat_map(|overlap| {
            let [through, reflected] = overlap.rooms;
            let either_way = [self.meet(through, reflected), self.meet(reflected, through)];
            either_way.into_iter().flatten().map(move |meeting| (meeting, overlap))
        });
        meetings.min_by_key(|(meeting, _)| matches!(meeting, Meeting::WrongColour { .. }))
    }

    /// What the things of one room do to those of the other.
    fn meet(&self, giver: Glimpse, taker: Glimpse) -> Option<Meeting> {
        let maze = self.mechanism.maze();
        let is_player = giver.cell == Some(self.cell);
        let given = self.things_in(giver);
        let taken = self.things_in(taker);
        let shows_key = given.is_some_and(|cell| self.has_key_in(cell)) || is_player && self.keys != 0;
        let touch = match (taken, taker.door) {
            (Some(key), _) if is_player && self.has_key_in(key) => Touch::Fetch { key },
            (Some(gate), _) if is_player && maze.gate == Some(gate) && self.has_every_key() => Touch::Leave,
            (_, Some(door)) if shows_key && self.mechanism.awaits_key(door) => Touch::Unlock { door },
            _ => return self.kindle(given?, giver.tint, taken?),
        };
        Some(Meeting::Touch(touch))
    }

    /// Its cell, if what stands there shows after so many reflections.
    fn things_in(&self, room: Glimpse) -> Option<Cell> {
        let is_odd = self.mechanism.setting().mirrored != (room.bounces % 2 == 1);
        room.cell.filter(|&cell| self.mechanism.maze().presence(cell).shows(is_odd))
    }

    /// A flame has the colour that it is seen in.
    fn kindle(&self, flames: Cell, tint: Tint, cell: Cell) -> Option<Meeting> {
        let maze = self.mechanism.maze();
        let crystal = maze.crystal_in(cell).filter(|&crystal| !self.mechanism.setting().has_lit(crystal))?;
        let colours = maze.flames_in(flames).map(|colour| colour.filter(tint));
        let is_taken = colours
            .filter(|&seen| seen != Tint::BLACK)
            .map(|seen| maze.crystals[crystal].takes(seen))
            .max()?;
        Some(if is_taken {
            Meeting::Touch(Touch::Kindle { crystal })
        } else {
            Meeting::WrongColour { crystal }
        })
    }

    pub fn has_key_in(&self, cell: Cell) -> bool {
        let keys = self.mechanism.maze().keys.iter().enumerate();
        keys.filter(|(key, _)| self.keys >> key & 1 == 0).any(|(_, &key)| key == cell)
    }

    fn has_every_key(&self) -> bool {
        self.keys.count_ones() as usize == self.mechanism.maze().keys.len()
    }
}
