//! The rules. A run is its maze, its [`Rules`] and one [`Command`] a tick, and nothing else.
//!
//! Nothing here reads a clock or calls the platform's mathematics library, so a run gives the
//! same bits everywhere.

mod body;
mod bot;
mod command;
mod event;
pub mod format;
mod guide;
mod hash;
pub mod quest;
mod recording;
mod rules;
mod state;

pub use body::{BODY_RADIUS, Bump, PILLAR_RADIUS, Pose, RUN_SPEED, WALK_SPEED, turn_between};
pub use bot::Bot;
pub use command::{Action, Command, TICK_SECONDS, TICKS_PER_SECOND};
pub use event::Event;
pub use recording::{Commands, Playback, Recording};
pub use rules::{FIRST_HINTS, MAX_HINTS, Mode, Rules, daily_seed, hints_after_win};
pub use state::{Game, HINT_TICKS, Hum, STEP_LENGTH};
