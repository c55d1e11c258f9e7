//! The rules. A run is its maze, its [`Rules`] and one [`Command`] a tick, and nothing else.
//!
//! Nothing here reads a clock or calls the platform's mathematics library, so a run gives the
//! same bits everywhere. [`Mode`] lists the ways to play.

mod body;
mod bot;
mod calendar;
mod command;
mod command_log;
mod event;
pub mod format;
mod hash;
mod lantern;
mod mode;
mod pieces;
pub mod progress;
mod recording;
mod state;

pub mod house;
pub mod quest;

pub use body::{Body, Bump, PILLAR_RADIUS, Pose, RUN_SPEED, WALK_SPEED, turn_between};
pub use bot::Bot;
pub use calendar::{days_in_month, seed_of_day};
pub use command::{Action, Command, TICK_SECONDS, TICKS_PER_SECOND};
pub use command_log::Playback;
pub use event::{Event, Refusal};
pub use lantern::reach as lantern_reach;
pub use mode::{FIRST_HINTS, MAX_HINTS, Mode, Rules, hints_after_win};
pub use pieces::{Step, Touch, Use};
pub use recording::Recording;
pub use state::{Game, HINT_TICKS, Hint, Hum, STEP_LENGTH};
