//! Lets a bot play with no window.

use game::format::MAX_TICKS;
use game::{Command, Game};

/// Plays until the bot has no command, or the run is as long as a recording can be.
pub fn play_out(mut game: Game, mut bot: impl FnMut(&Game) -> Option<Command>) -> Game {
    while let Some(command) = bot(&game).filter(|_| game.ticks() < MAX_TICKS) {
        game.tick(command);
    }
    game
}
