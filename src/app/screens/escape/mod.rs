//! Escaping: the levels, the daily maze, and the screen that follows a win.

mod tour;
mod win;

use win::Win;

use super::Play;
use super::play::{FirstPerson, Outcome, PlayMode};
use crate::app::{
    CAMPAIGN_SEED, Course, Host, Navigator, Reply, Request, RequestId, Saves, Slot, StorageRequest,
    StoreError,
};
use crate::game::{FIRST_HINTS, Rules};
use crate::maze::{MazeOptions, generate};

pub struct EscapeView;

impl Play {
    pub fn level(number: u32, seed: u64, hints: u32) -> Play {
        let maze = generate(&MazeOptions::level(number, seed)).expect("every level is within the limits");
        Play::start(Course::Level { number, seed }, maze, Rules::escape(hints))
    }

    /// The level under way, or else the first not yet cleared.
    pub fn campaign(saves: &Saves) -> Play {
        let next = || Play::level(saves.progress.level, CAMPAIGN_SEED, saves.progress.hints);
        saves.saved_run(Slot::Level).map_or_else(next, Play::carry_on)
    }

    /// A day's maze: the run under way on it, or a fresh one.
    pub fn daily(seed: u64, saves: &Saves) -> Play {
        let course = Course::Daily { seed };
        if let Some(run) = saves.saved_run(Slot::Single).filter(|run| run.course == course) {
            return Play::carry_on(run);
        }
        let maze = generate(&MazeOptions { seed, ..MazeOptions::default() });
        Play::start(course, maze.expect("the default maze is within the limits"), Rules::escape(FIRST_HINTS))
    }
}

impl PlayMode for EscapeView {
    fn theme_turn(&self, view: &FirstPerson) -> Option<u64> {
        match view.course {
            Course::Level { number, .. } => Some(number.saturating_sub(1).into()),
            Course::Daily { seed } => Some(seed),
            _ => None,
        }
    }

    fn show_ending(&self, view: &FirstPerson, outcome: Outcome, screens: &mut Navigator) {
        screens.push(Win::new(view.course, view.game.clone(), outcome.best_before));
    }
}

/// A screen's request to watch a best run.
#[derive(Default)]
pub struct BestRun(Option<RequestId>);

impl BestRun {
    pub fn ask(&mut self, course: Course, host: &mut Host) {
        self.0 = Some(host.ask(|id| Request::Storage(StorageRequest::LoadBest(id, course))));
    }

    pub fn watch_if_due(&self, id: RequestId, reply: Result<&Reply, &StoreError>, screens: &mut Navigator) {
        if let (true, Ok(Reply::BestRun(_, Some(recording)))) = (self.0 == Some(id), reply) {
            screens.push(Play::watch(recording));
        }
    }
}
