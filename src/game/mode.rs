//! All that the core rules know of a mode: how it starts, and what it may do in a tick.

use std::any::Any;
use std::error::Error;
use std::fmt::Debug;
use std::sync::Arc;

use serde_json::Value;

use maze::Maze;
use maze::lattice::Cell;

use crate::body::Pose;
use crate::command::Action;
use crate::hash::StateHash;

pub const FIRST_HINTS: u32 = 3;
pub const MAX_HINTS: u32 = 5;

/// What is fixed when a run starts.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The hints in hand at the start.
    pub hints: u32,
    pub mode: Arc<dyn ModeRules>,
}

impl Rules {
    /// The mode's own rules, if it is that mode.
    pub fn of<M: ModeRules>(&self) -> Option<&M> {
        (&*self.mode as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        let identity = |rules: &Rules| (rules.hints, rules.mode.name(), rules.mode.options());
        identity(self) == identity(other)
    }
}

/// A mode with its options.
pub trait ModeRules: Any + Debug + Send + Sync {
    /// As recordings, flags and links spell it.
    fn name(&self) -> &'static str;

    /// What a recording holds under the mode's name. It must say all that makes two runs differ.
    fn options(&self) -> Option<Value> {
        None
    }

    fn start(&self, maze: &Maze) -> Box<dyn Mode>;
}

/// How a recording's mode is read back.
pub(super) enum ModeReader {
    Plain(&'static str, fn() -> Arc<dyn ModeRules>),
    /// Takes what [`ModeRules::options`] gave.
    WithOptions(&'static str, fn(Value) -> Result<Arc<dyn ModeRules>, OptionsError>),
}

pub(super) type OptionsError = Box<dyn Error + Send + Sync>;

impl ModeReader {
    pub fn name(&self) -> &'static str {
        let (ModeReader::Plain(name, _) | ModeReader::WithOptions(name, _)) = self;
        name
    }
}

/// A mode's state in a run. With every default, the run is won by taking the keys to the gate.
pub trait Mode: Any + Debug + Send + Sync + CloneMode {
    /// Plays its part of a tick, after the player has moved and before the gate is tried.
    fn tick(&mut self, _tick: Tick) {}

    /// Forgets what happened in the last tick. It is called even once the run is over.
    fn clear_events(&mut self) {}

    /// The cell to whose middle the player glides, while the mode does not let them walk.
    fn holds_player_in(&self) -> Option<Cell> {
        None
    }

    fn bars_the_gate(&self) -> bool {
        false
    }

    /// Whether any step into the gate's cell wins, and not only one to its middle.
    fn has_wide_gate(&self) -> bool {
        false
    }

    fn is_lost(&self) -> bool {
        false
    }

    fn ends_at_the_gate(&self) -> bool {
        true
    }

    fn has_free_hints(&self) -> bool {
        false
    }

    /// Adds all of its state that could change the run's course.
    fn add_to(&self, _hash: &mut StateHash) {}

    fn report(&self) -> ModeReport {
        ModeReport::default()
    }
}

/// What a mode sees of a tick, and what it may change.
pub struct Tick<'a> {
    pub maze: &'a Maze,
    /// Counted from 1.
    pub number: u32,
    pub action: Action,
    pub pose: Pose,
    pub cell: Cell,
    /// How many cells the player has been in.
    pub explored: usize,
    pub keys_held: usize,
    /// `None` while the gate is locked.
    pub steps_to_gate: Option<u32>,
    pub hints: &'a mut u32,
}

/// What a mode adds to the account of a run.
#[derive(Clone, Debug, Default)]
pub struct ModeReport {
    pub fields: Vec<(&'static str, Value)>,
    /// Whole lines.
    pub words: String,
}

/// Lets a boxed mode be cloned. Every mode that is `Clone` has it.
pub trait CloneMode {
    fn clone_mode(&self) -> Box<dyn Mode>;
}

impl<M: Mode + Clone> CloneMode for M {
    fn clone_mode(&self) -> Box<dyn Mode> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Mode> {
    fn clone(&self) -> Box<dyn Mode> {
        (**self).clone_mode()
    }
}
