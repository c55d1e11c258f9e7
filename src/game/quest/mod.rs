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

mod state;

mod bot;

pub use action::QuestAction;
pub use arena::Arena;
pub use battle::Battle;
pub use bolt::{Battlefield, Bolt, Shot};
pub use bot::QuestBot;
pub use cast::Cast;
pub use cast_file::CastError;
pub use dice::Dice;
pub use encounter::{Encounter, Loot};
pub use event::{QuestEvent, Refusal};
pub use fight::{ACTIONS_PER_TURN, Fight, Flight, Turn};
pub use hero::{Hero, Potion, Spell, Totals, WEAPONS};
pub use monster::Monster;
pub use rules::QuestRules;
pub use species::Species;
pub(super) use state::READER;
pub use state::{NAME, Quest};
pub use stats::{Fighter, Gauge, MAX_MONSTERS, Status, Traits, Visibility, weakened};
pub use tactics::Tactics;
