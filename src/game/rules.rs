//! What is fixed when a run starts, and what carries over from level to level.

use super::quest::QuestRules;

pub const FIRST_HINTS: u32 = 3;
pub const MAX_HINTS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Hints are free, and the walk goes on after the gate.
    Explore,
    Escape,
    Quest,
}

impl Mode {
    pub const ALL: [Mode; 3] = [Mode::Explore, Mode::Escape, Mode::Quest];

    pub fn name(self) -> &'static str {
        match self {
            Mode::Explore => "explore",
            Mode::Escape => "escape",
            Mode::Quest => "quest",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub mode: Mode,
    /// The hints in hand at the start.
    pub hints: u32,
    /// Present exactly in [`Mode::Quest`].
    pub quest: Option<QuestRules>,
}

impl Rules {
    pub fn explore() -> Rules {
        Rules { mode: Mode::Explore, hints: 0, quest: None }
    }

    pub fn escape(hints: u32) -> Rules {
        Rules { mode: Mode::Escape, hints: hints.min(MAX_HINTS), quest: None }
    }

    pub fn quest(quest: QuestRules) -> Rules {
        Rules { mode: Mode::Quest, hints: FIRST_HINTS, quest: Some(quest) }
    }
}

/// The hints that the next level starts with.
pub fn hints_after_win(left: u32) -> u32 {
    left.saturating_add(1).min(MAX_HINTS)
}

/// The seed of a day's maze. It reads as the date: 20261225.
pub fn daily_seed(year: u32, month: u32, day: u32) -> u64 {
    u64::from(year) * 10_000 + u64::from(month) * 100 + u64::from(day)
}
