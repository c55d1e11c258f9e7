//! The best run on a course, played again beside the present one. Only the mirrors show it.

use game::progress::Course;
use game::{Action, Command, Game, Playback};
use storage::{Reply, RequestId, StorageRequest};

use crate::{Context, Request, SceneBuilder};

/// It catches up with a run that was carried on by at most so many ticks at a time.
const MOST_TICKS_AT_ONCE: usize = 240;

#[derive(Default)]
pub struct Ghost {
    request: Option<RequestId>,
    run: Option<Replay>,
}

struct Replay {
    ghost: Game,
    commands: Playback,
}

impl Ghost {
    /// Asks for the best run, once, if there is one.
    pub fn summon(&mut self, course: Course, cx: &mut Context) {
        if self.request.is_none() && cx.settings.ghost && cx.saves.progress.best.contains_key(&course) {
            self.request = Some(cx.host.ask(|id| Request::Storage(StorageRequest::LoadBest(id, course))));
        }
    }

    pub fn on_reply(&mut self, id: RequestId, reply: &Reply, game: &Game) {
        if let Reply::BestRun(_, Some(best)) = reply
            && self.request == Some(id)
            && best.maze.plays_like(game.initial_maze())
        {
            self.run = Some(Replay { ghost: best.start(), commands: best.playback() });
        }
    }

    /// Keeps step with the player's game, and is gone when its own run ends.
    pub fn follow(&mut self, game: &Game) {
        let Some(Replay { ghost, commands }) = &mut self.run else { return };
        for _ in (ghost.ticks()..game.ticks()).take(MOST_TICKS_AT_ONCE) {
            let Some(command) = commands.next() else { return self.run = None };
            // A hint moves nobody, and may take a long search.
            let action = if command.action == Action::HINT { Action::NONE } else { command.action };
            ghost.tick(Command { action, ..command });
        }
    }

    pub fn arrange(&self, blend: f64, scene: &mut SceneBuilder) {
        if let Some(Replay { ghost, .. }) = &self.run {
            scene.add_ghost(ghost, blend);
        }
    }
}
