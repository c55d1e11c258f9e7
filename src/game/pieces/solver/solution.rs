//! What the solver answers: the steps that win a maze, or why it has none.

use glam::DVec2;

use maze::lattice::{Cell, Side};

use crate::pieces::Touch;
use crate::pieces::reach::HANGING_DISTANCE;

/// Par allows this for looking about, and then so much for each action and each three cells walked.
const PAR_BASE_SECONDS: u32 = 4;
const PAR_ACTION_SECONDS: u32 = 3;
const PAR_THREE_MOVES_SECONDS: u32 = 2;
const PAR_ROUNDING_SECONDS: u32 = 5;
/// A pane is hung from this much farther off than it must be, as nobody stands exactly.
const HANGING_SLACK: f64 = 0.04;

/// One thing to do, after walking to its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Take {
        cell: Cell,
    },
    Swing {
        from: Cell,
        hinge: usize,
    },
    Shine {
        from: Cell,
        /// Where to stand for a trick shot. A fair one is made from the middle of the cell.
        spot: Option<DVec2>,
        heading: f64,
        crystal: usize,
    },
    PassThrough {
        from: Cell,
        side: Side,
    },
    Lift {
        from: Cell,
        side: Side,
        pane: usize,
    },
    Hang {
        from: Cell,
        side: Side,
        pane: usize,
    },
    /// Looks through a half-silvered pane, at two things in one place.
    Look {
        from: Cell,
        heading: f64,
        touch: Touch,
    },
    /// Brings a key to a door.
    Unlock {
        from: Cell,
        door: usize,
    },
    /// Takes back the last move of a pane or step through. It needs no walk.
    Undo {
        from: Cell,
    },
    Leave {
        cell: Cell,
    },
}

impl Step {
    pub fn cell(self) -> Cell {
        match self {
            Step::Take { cell } | Step::Leave { cell } => cell,
            Step::Swing { from, .. }
            | Step::Shine { from, .. }
            | Step::PassThrough { from, .. }
            | Step::Lift { from, .. }
            | Step::Hang { from, .. }
            | Step::Look { from, .. }
            | Step::Unlock { from, .. }
            | Step::Undo { from } => from,
        }
    }

    /// Where in its cell to stand.
    pub fn spot(self) -> DVec2 {
        match self {
            Step::Shine { spot: Some(spot), .. } => spot,
            Step::Hang { from, side, .. } => {
                let short_by = HANGING_DISTANCE + HANGING_SLACK - from.clearance(side, from.centre());
                from.centre() + from.inward_normal(side) * short_by
            }
            _ => self.cell().centre(),
        }
    }

    /// Whether it takes more than walking.
    pub fn is_action(self) -> bool {
        !matches!(self, Step::Take { .. } | Step::Unlock { .. } | Step::Leave { .. })
    }

    pub fn wins(self) -> bool {
        matches!(self, Step::Leave { .. } | Step::Look { touch: Touch::Leave, .. })
    }

    pub fn is_trick_shot(self) -> bool {
        matches!(self, Step::Shine { spot: Some(_), .. })
    }

    pub(super) fn can_be_undone(self) -> bool {
        matches!(self, Step::Swing { .. } | Step::PassThrough { .. } | Step::Lift { .. } | Step::Hang { .. })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub steps: Vec<Step>,
    /// Every cell entered, from the start to the gate. An undo shows as the walk back.
    pub route: Vec<Cell>,
    /// The openings passed.
    pub moves: u32,
    pub par_seconds: u32,
    /// Whether the search that found it was the one for the fewest actions.
    pub has_fewest_actions: bool,
    /// How many settings the search had to try.
    pub settings_tried: usize,
}

impl Solution {
    /// The steps that take more than walking.
    pub fn actions(&self) -> usize {
        self.steps.iter().filter(|step| step.is_action()).count()
    }

    pub fn has_trick_shot(&self) -> bool {
        self.steps.iter().any(|step| step.is_trick_shot())
    }

    pub fn has_undo(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Undo { .. }))
    }
}

/// A time that a player who knows the way can make without running.
pub fn par_seconds(steps: &[Step], moves: u32) -> u32 {
    let walking = moves * PAR_THREE_MOVES_SECONDS / 3;
    let acting = steps.iter().filter(|step| step.is_action()).count() as u32 * PAR_ACTION_SECONDS;
    (PAR_BASE_SECONDS + walking + acting).next_multiple_of(PAR_ROUNDING_SECONDS)
}

/// The two verdicts other than a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// No play wins it.
    #[error("the maze cannot be won: {0}")]
    Impossible(Obstacle),
    /// Some play may win it.
    #[error("the solver found no way to win, but there may be one: {0}")]
    NotFound(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("it has no gate")]
    NoGate,
    #[error("the key at {0} cannot be reached")]
    Key(Cell),
    #[error("the gate at {0} cannot be reached")]
    Gate(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error("the maze has too many settings to try")]
    TooManySettings,
    #[error("it neither found a shot or a view that it needs nor ruled one out")]
    Shot,
}
