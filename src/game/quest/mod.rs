//! The quest: an escape with encounters, fought in turns. Its dice are a stream of their own.

// Each file imports only from those above it.
mod arena;
mod dice;
mod stats;

mod hero;
mod species;

mod action;
mod cast_file;
mod monster;

mod bolt;
mod cast;

mod encounter;
mod rules;

mod event;

mod fight;

mod battle;
mod tactics;

mod forecast;
mod state;

mod bot;

pub use action::QuestAction;
pub use bolt::{Bolt, Shot};
pub use encounter::Encounter;
pub use event::QuestEvent;
pub use fight::{ACTIONS_PER_TURN, Fight, Turn};
pub use forecast::{Forecast, Intent, PlannedAction};
pub use hero::{Potion, Spell, Spellbook, WEAPONS};
pub use monster::Monster;
pub use rules::QuestRules;
pub(crate) use rules::{RulesError, StoredRules};
pub(crate) use state::Tick;
pub use state::{LogEntry, Quest};
pub use stats::{Fighter, Gauge, MAX_MONSTERS, Status, Visibility, weakened};
pub use {bot::QuestBot, cast::Cast, tactics::Tactics};

// The tests stage fights of their own.
pub use {
    arena::Arena, battle::Battle, bolt::Battlefield, dice::Dice, event::QuestRefusal, hero::Hero,
    species::Species, stats::Traits,
};
