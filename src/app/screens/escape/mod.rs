//! Escaping: the levels, the daily maze, and the screen that follows a win.

mod win;

use base::work::Job;
use game::progress::{CAMPAIGN_SEED, Course};
use game::{FIRST_HINTS, Rules};
use maze::{MazeOptions, generate};
use storage::{Reply, RequestId, Saves, StorageRequest, StoreError};

use super::Play;
use super::play::{FirstPerson, Outcome};
use crate::{Host, Link, Navigator, Request};
use win::Win;

impl Play {
    /// The run under way on a level, or a fresh one with these hints.
    pub fn level(number: u32, seed: u64, hints: u32, saves: &Saves) -> Job<Play> {
        let course = Course::Level { number, seed };
        if let Some(run) = saves.run_on(course) {
            return Play::carry_on(run);
        }
        let maze = generate(&MazeOptions::level(number, seed)).expect("every level is within the limits");
        Job::done(Play::start(course, maze, Rules::escape(hints)))
    }

    /// The first level not yet cleared.
    pub fn campaign(saves: &Saves) -> Job<Play> {
        Play::level(saves.progress.level, CAMPAIGN_SEED, saves.progress.hints, saves)
    }

    /// A day's maze: the run under way on it, or a fresh one.
    pub fn daily(seed: u64, saves: &Saves) -> Job<Play> {
        let course = Course::Daily { seed };
        if let Some(run) = saves.run_on(course) {
            return Play::carry_on(run);
        }
        let maze = generate(&MazeOptions { seed, ..MazeOptions::default() });
        Job::done(Play::start(
            course,
            maze.expect("the default maze is within the limits"),
            Rules::escape(FIRST_HINTS),
        ))
    }
}

/// The link that opens a level. No other escape has one.
pub fn link(course: Course) -> Option<Link> {
    let Course::Level { number, seed } = course else { return None };
    Some(Link::Level { number, seed })
}

pub fn show_ending(view: &FirstPerson, outcome: Outcome, screens: &mut Navigator) {
    screens.open(Win::after(view.attempt, view.game.clone(), outcome));
}

/// A screen's request to watch a best run.
#[derive(Default)]
pub struct BestRun(Option<RequestId>);

impl BestRun {
    pub fn ask(&mut self, course: Course, host: &mut Host) {
        self.0 = Some(host.ask(|id| Request::Storage(StorageRequest::LoadBest(id, course))));
    }

    pub fn watch_if_due(&self, id: RequestId, reply: Result<&Reply, &StoreError>, screens: &mut Navigator) {
        if let (true, Ok(Reply::BestRun(course, Some(recording)))) = (self.0 == Some(id), reply) {
            screens.push(Play::watch(recording, *course));
        }
    }
}
