//! Finds a run's hints over as many frames as that takes, and puts them into words.

use base::work::Job;
use game::house::{Obstacle, Unsolved};
use game::{Action, Command, Game, Hint, Step};
use ui::Notices;

/// A search that has taken this many frames is worth a word.
const FRAMES_BEFORE_A_WORD: u32 = 15;

#[derive(Default)]
pub struct Hints {
    search: Option<Job<Hint>>,
    frames_sought: u32,
    /// The search that the next command of a recording depends on.
    recorded_search: Option<Job<bool>>,
}

impl Hints {
    /// Gives the action for the next tick, unless the hint has to be sought first.
    pub fn ask(&mut self, game: &Game) -> Option<Action> {
        if !game.maze().has_pieces() || game.hints() == Some(0) {
            return Some(Action::HINT);
        }
        self.seek(game);
        self.search.is_none().then_some(Action::SHOW_HINT)
    }

    /// Begins the search for the next step, if there is need of one.
    pub fn seek(&mut self, game: &Game) {
        if self.search.is_none() {
            self.search = game.seek_hint();
            self.frames_sought = 0;
        }
    }

    pub fn is_seeking(&self) -> bool {
        self.search.is_some()
    }

    /// Does a frame's share of the search. Gives the action that shows the hint, once there is one to show.
    pub fn advance(&mut self, game: &mut Game, notices: &mut Notices) -> Option<Action> {
        let found = self.search.as_mut()?.advance();
        self.frames_sought += 1;
        if found.is_none() && self.frames_sought == FRAMES_BEFORE_A_WORD {
            notices.tell("Looking for a way…");
        }
        let step = game.take_hint(found?);
        self.search = None;
        match step {
            None => self.seek(game),
            Some(Ok(Step::Undo { .. })) => notices.tell("No way leads on from here. Undo your last move."),
            Some(Ok(_)) => return Some(Action::SHOW_HINT),
            Some(Err(why)) => {
                // As news, it ends with the run that it is about.
                notices.tell(describe_failure(why));
                // The arrows can still lead to a key.
                return game.is_goal_within_reach().then_some(Action::SHOW_HINT);
            }
        }
        None
    }

    /// Whether a recording's next command can be played without a search. If not, does a frame's share of it.
    pub fn prepare(&mut self, game: &mut Game, command: Command) -> bool {
        if self.recorded_search.is_none() {
            self.recorded_search = game.search_before(command).map(Job::new);
        }
        if let Some(has_way) = self.recorded_search.as_mut().and_then(Job::advance) {
            game.answer_search(has_way);
            self.recorded_search = None;
        }
        self.recorded_search.is_none()
    }
}

/// What to do about a hint that is shown.
pub fn describe(advice: Option<Step>) -> &'static str {
    match advice {
        Some(Step::Shine { spot: None, .. }) => "Stand in the green ring, and shine at the mark",
        Some(Step::Shine { .. }) => {
            "A narrow shot: stand in the very middle of the green ring, and shine at the mark"
        }
        Some(Step::Swing { .. }) => "Stand in the green ring, and swing the marked mirror",
        Some(Step::Lift { .. }) => "Stand in the green ring, and lift the marked pane",
        Some(Step::Hang { .. }) => "Stand in the green ring, and hang the pane in the marked arch",
        Some(Step::Look { .. }) => "Stand in the green ring, and look steadily at the mark",
        Some(Step::PassThrough { .. }) => "Walk through the looking-glass",
        _ => "Follow the arrows. Hollow ones are only reflections.",
    }
}

fn describe_failure(why: Unsolved) -> &'static str {
    match why {
        Unsolved::Impossible(Obstacle::NoGate) => "This maze has no gate",
        Unsolved::Impossible(_) => "This maze cannot be won from here",
        Unsolved::NotFound(_) => "No way to win was found, though there may be one",
    }
}
