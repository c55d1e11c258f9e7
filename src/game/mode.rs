//! The modes, and what is fixed when a run starts.
//!
//! [`Mode`] is the only list of the modes. Whatever differs between them is a `match` on it with no
//! wildcard, so the compiler names every place where a new mode needs an answer.

use crate::quest::QuestRules;

pub const FIRST_HINTS: u32 = 3;
pub const MAX_HINTS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A walk with nothing to lose, which goes on after the gate.
    Explore,
    /// Take the keys to the gate, against the clock.
    Escape,
    /// The House of Mirrors: rooms that are won with their pieces.
    House,
    /// An escape with encounters, fought in turns.
    Quest,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::Explore, Mode::Escape, Mode::House, Mode::Quest];

    /// As recordings, flags and links spell it.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Explore => "explore",
            Mode::Escape => "escape",
            Mode::House => "house",
            Mode::Quest => "quest",
        }
    }

    pub(crate) fn has_free_hints(self) -> bool {
        match self {
            Mode::Explore | Mode::House => true,
            Mode::Escape | Mode::Quest => false,
        }
    }

    /// Whether any step into the gate's cell wins, and not only one to its middle.
    pub(crate) fn has_wide_gate(self) -> bool {
        match self {
            Mode::House => true,
            Mode::Explore | Mode::Escape | Mode::Quest => false,
        }
    }

    pub(crate) fn ends_at_the_gate(self) -> bool {
        match self {
            Mode::Escape | Mode::House | Mode::Quest => true,
            Mode::Explore => false,
        }
    }
}

/// A mode, with all else that makes two runs in one maze differ before their first command.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    mode: Mode,
    /// The hints in hand at the start.
    pub(crate) hints: u32,
    /// Present in a quest, and only there.
    quest: Option<QuestRules>,
}

impl Rules {
    pub fn explore() -> Rules {
        Rules { mode: Mode::Explore, hints: 0, quest: None }
    }

    pub fn escape(hints: u32) -> Rules {
        Rules { mode: Mode::Escape, hints: hints.min(MAX_HINTS), quest: None }
    }

    pub fn house() -> Rules {
        Rules { mode: Mode::House, hints: 0, quest: None }
    }

    pub fn quest(rules: QuestRules) -> Rules {
        Rules { mode: Mode::Quest, hints: FIRST_HINTS, quest: Some(rules) }
    }

    /// A mode with no option given. `seed` is for its dice, if it has any.
    pub fn usual(mode: Mode, seed: u64) -> Rules {
        match mode {
            Mode::Explore => Rules::explore(),
            Mode::Escape => Rules::escape(FIRST_HINTS),
            Mode::House => Rules::house(),
            Mode::Quest => Rules::quest(QuestRules::new(seed)),
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn quest_rules(&self) -> Option<&QuestRules> {
        self.quest.as_ref()
    }
}

/// The hints that the next level of an escape starts with.
pub fn hints_after_win(left: u32) -> u32 {
    left.saturating_add(1).min(MAX_HINTS)
}
