//! What happened in a tick, for the app to show and sound. A quest keeps its own events.

use maze::lattice::Cell;

use crate::body::Bump;
use crate::pieces::Touch;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A foot came down.
    Step {
        left: bool,
        running: bool,
    },
    Bump(Bump),
    /// `key` is its place in the maze's list of keys.
    Pickup {
        key: usize,
        cell: Cell,
    },
    /// The player came to the gate too early.
    GateLocked {
        missing: usize,
    },
    GateOpened,
    HintShown,
    /// None is left, or there is nothing within reach to lead to.
    HintRefused,
    Won,
    /// The lantern has rested on a key or the gate, and the map now shows it.
    Pinned {
        cell: Cell,
    },
    CrystalLit {
        crystal: usize,
    },
    CrystalDimmed {
        crystal: usize,
    },
    /// The lantern, or a flame's image, has rested on it in vain.
    CrystalRefused {
        crystal: usize,
        why: Refusal,
    },
    DoorOpened {
        door: usize,
    },
    DoorShut {
        door: usize,
    },
    Swung {
        hinge: usize,
    },
    Lifted {
        pane: usize,
    },
    Hung {
        pane: usize,
    },
    /// Two things have been seen in one place for long enough.
    Touched(Touch),
    /// The player has passed the looking-glass, into the mirrored house or out of it.
    SteppedThrough,
    Undone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    WrongColour,
    NeedsLamp,
}
