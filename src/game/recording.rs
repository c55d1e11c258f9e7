//! A run as data. The same thing serves as a replay and as the save of a run under way.

use std::sync::Arc;

use base::work::{Pace, at_once};
use maze::Maze;

use crate::command_log::{Commands, Playback};
use crate::mode::Rules;
use crate::state::Game;

/// A tick takes about as long as visiting this many cells.
const TICK_EFFORT: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub maze: Arc<Maze>,
    pub rules: Rules,
    pub commands: Commands,
    /// The game's hash after the last command. A file of version 1 has none.
    pub state_hash: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it was changed after it was recorded, and ends with hash {found:016x}, not {recorded:016x}")]
pub struct Altered {
    recorded: u64,
    found: u64,
}

impl Recording {
    /// The game as it stood before the first command.
    pub fn start(&self) -> Game {
        Game::new(self.maze.clone(), self.rules.clone())
    }

    /// The game as it stood after the last command, ready to go on.
    pub fn restore(&self) -> Game {
        at_once(async |pace| self.restore_paced(pace).await)
    }

    /// [`Recording::restore`], in slices.
    pub async fn restore_paced(&self, pace: &Pace) -> Game {
        // Starting floods the whole maze, and so does picking up a key.
        let flood = self.maze.grid_len();
        pace.report("Restoring the run", 0, 1);
        pace.spend(flood).await;
        let mut game = self.start();
        for (tick, command) in self.playback().enumerate() {
            let keys = game.keys_held();
            game.tick_paced(command, pace).await;
            pace.report("Restoring the run", tick, self.commands.ticks() as usize);
            pace.spend(if game.keys_held() > keys { flood } else { TICK_EFFORT }).await;
        }
        game
    }

    /// Checks that a game which has played every command ended as the recorded one did.
    pub fn check(&self, ended: &Game) -> Result<(), Altered> {
        match self.state_hash.map(|recorded| (recorded, ended.state_hash())) {
            Some((recorded, found)) if recorded != found => Err(Altered { recorded, found }),
            _ => Ok(()),
        }
    }

    /// Whether this is the other run, or that one played on.
    pub fn begins_with(&self, other: &Recording) -> bool {
        let beginning = self.playback().take(other.commands.ticks() as usize);
        self.maze.plays_like(&other.maze) && self.rules == other.rules && beginning.eq(other.playback())
    }

    pub fn playback(&self) -> Playback {
        self.commands.playback()
    }
}

impl Game {
    /// The run so far. Restoring it gives this very state.
    pub fn recording(&self) -> Recording {
        Recording {
            maze: self.maze.clone(),
            rules: self.rules().clone(),
            commands: self.commands.clone(),
            state_hash: Some(self.state_hash()),
        }
    }
}
