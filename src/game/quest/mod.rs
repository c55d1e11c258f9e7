//! The quest: an escape with encounters, fought in turns. Its dice are a stream of their own.

mod arena;
mod bolt;
mod cast;
mod cast_file;
mod dice;
mod encounter;
mod fight;
mod hero;
mod monster;
mod monster_turn;
mod progress;
mod story;
mod tactics;

pub use arena::Arena;
pub use bolt::{Bolt, Range, Shot, weakened};
pub use cast::{Cast, Kind, Limb, Look};
pub use dice::Dice;
pub use encounter::{Encounter, Loot};
pub use fight::{ACTIONS_PER_TURN, Battle, Fight, Fighter, Flight, MAX_MONSTERS, Turn};
pub use hero::{Gauge, Hero, Potion, Spell, Totals, WEAPONS};
pub use monster::{Monster, Status, Traits, Visibility};
pub(super) use progress::Whereabouts;
pub use progress::{Quest, QuestRules};
pub use story::{Happening, Refusal};
pub use tactics::Tactics;
