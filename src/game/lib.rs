//! The rules. A run is its maze, its [`Rules`] and one [`Command`] a tick, and nothing else.
//!
//! Nothing here reads a clock or calls the platform's mathematics library, so a run gives the
//! same bits everywhere. The core knows a mode only through [`mode::Mode`]; this file alone names them.

mod body;
mod bot;
mod command;
mod event;
pub mod format;
mod hash;
mod lantern;
mod mode;
mod pieces;
pub mod progress;
mod recording;
mod state;

pub mod escape;
pub mod explore;
pub mod house;
pub mod quest;

pub use body::{Body, Pose, turn_between};
pub use bot::Bot;
pub use command::{Action, Command, TICK_SECONDS, TICKS_PER_SECOND};
pub use escape::{days_in_month, hints_after_win, seed_of_day};
pub use event::{Event, Refusal};
pub use lantern::reach as lantern_reach;
pub use mode::ModeReport;
pub use mode::{FIRST_HINTS, MAX_HINTS, Rules};
pub use pieces::Step;
pub use recording::{Playback, Recording};
pub use state::{Game, Hum, STEP_LENGTH};
pub use {
    body::{BODY_RADIUS, Bump, PILLAR_RADIUS, RUN_SPEED, WALK_SPEED},
    state::HINT_TICKS,
};

/// Every mode that a recording may name.
const MODES: &[mode::ModeReader] = &[explore::READER, escape::READER, house::READER, quest::READER];
