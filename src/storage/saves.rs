//! The progress, and the runs and drafts that are unfinished. Each change is also queued for the storage.
//!
//! A run or a draft goes only when it is finished or the user discards it, never to make room for another.

use std::collections::VecDeque;

use game::format::MAX_TICKS;
use game::progress::{Course, Medals, Progress};
use game::{Game, hints_after_win};
use maze::Maze;
use settings::Settings;

use crate::{Backup, RequestId, Revision, SaveId, SavedDraft, SavedRun, StorageRequest};

pub struct Saves {
    pub progress: Progress,
    /// Both have the latest first.
    runs: Vec<SavedRun>,
    drafts: Vec<SavedDraft>,
    last_id: SaveId,
    last_order: u64,
    pub requests: VecDeque<StorageRequest>,
}

/// What is known of a run besides its game.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// None until it is first saved.
    pub id: Option<SaveId>,
    pub course: Course,
    pub is_assisted: bool,
    pub has_used_map: bool,
}

impl Attempt {
    pub fn new(course: Course) -> Attempt {
        Attempt { id: None, course, is_assisted: false, has_used_map: false }
    }

    pub fn sets_record(self, game: &Game) -> bool {
        self.course.has_record() && !self.is_assisted && game.ticks() <= MAX_TICKS
    }
}

impl Saves {
    pub fn new(progress: Progress, mut runs: Vec<SavedRun>, mut drafts: Vec<SavedDraft>) -> Saves {
        runs.sort_by_key(|run| std::cmp::Reverse(run.order));
        drafts.sort_by_key(|draft| std::cmp::Reverse(draft.order));
        let stamps = runs
            .iter()
            .map(|run| (run.id, run.order))
            .chain(drafts.iter().map(|draft| (draft.id, draft.order)));
        let (last_id, last_order) =
            stamps.fold((SaveId(0), 0), |last, (id, order)| (id.max(last.0), order.max(last.1)));
        Saves { progress, runs, drafts, last_id, last_order, requests: VecDeque::with_capacity(8) }
    }

    pub fn runs(&self) -> &[SavedRun] {
        &self.runs
    }

    pub fn drafts(&self) -> &[SavedDraft] {
        &self.drafts
    }

    /// The latest unfinished run on a course.
    pub fn run_on(&self, course: Course) -> Option<&SavedRun> {
        self.runs.iter().find(|run| run.course == course)
    }

    /// A run too long to be read back keeps its last save.
    pub fn save_run(&mut self, attempt: &mut Attempt, game: &Game) {
        if matches!(attempt.course, Course::Explore { .. }) || game.ticks() > MAX_TICKS {
            return;
        }
        let (id, order) = self.stamp(&mut attempt.id);
        let Attempt { course, is_assisted, has_used_map, .. } = *attempt;
        let run = SavedRun { id, order, course, is_assisted, has_used_map, recording: game.recording() };
        self.runs.retain(|old| old.id != id);
        self.runs.insert(0, run.clone());
        self.requests.push_back(StorageRequest::SaveRun(run));
    }

    pub fn save_draft(
        &mut self,
        id: &mut Option<SaveId>,
        name: &str,
        revision: Option<Revision>,
        maze: &Maze,
    ) {
        let (id, order) = self.stamp(id);
        let draft = SavedDraft { id, order, name: name.to_owned(), revision, maze: maze.clone() };
        self.drafts.retain(|old| old.id != id);
        self.drafts.insert(0, draft.clone());
        self.requests.push_back(StorageRequest::SaveDraft(draft));
    }

    /// Drops a run or a draft, if it was ever saved.
    pub fn forget(&mut self, id: Option<SaveId>) {
        let Some(id) = id else { return };
        self.runs.retain(|run| run.id != id);
        self.drafts.retain(|draft| draft.id != id);
        self.requests.push_back(StorageRequest::Forget(id));
    }

    /// Keeps what an ended run has earned, and forgets the run.
    ///
    /// The order matters: whenever the program is killed, the win is either kept or can be replayed.
    pub fn finish_run(&mut self, attempt: Attempt, game: &Game) {
        let course = attempt.course;
        let progress = &mut self.progress;
        if game.has_won() && course.has_record() {
            if attempt.sets_record(game) && progress.best.get(&course).is_none_or(|&best| game.ticks() < best)
            {
                progress.best.insert(course, game.ticks());
                self.requests.push_back(StorageRequest::SaveBest(course, game.recording()));
            }
            if course == Course::level(progress.level) {
                progress.level = progress.level.saturating_add(1);
                progress.hints = hints_after_win(game.hints().unwrap_or(0));
            }
            progress.medals.entry(course).or_default();
            self.save_progress();
        } else if let (true, Course::Endless { number }) = (game.has_won(), course) {
            progress.endless = progress.endless.max(number);
            self.save_progress();
        }
        self.forget(attempt.id);
    }

    /// Adds to a course's medals, and returns those that it had.
    pub fn award(&mut self, course: Course, earned: Medals) -> Medals {
        let before = self.progress.medals_on(course);
        if course.has_record() {
            self.progress.medals.entry(course).or_default().add(earned);
            self.save_progress();
        }
        before
    }

    pub fn save_progress(&mut self) {
        self.requests.push_back(StorageRequest::SaveProgress(self.progress.clone()));
    }

    pub fn backup(&self, id: RequestId) -> StorageRequest {
        StorageRequest::Backup(id, self.progress.clone(), self.runs.clone())
    }

    /// Adds a backup to what is here, and loses nothing of either. Returns words for the user.
    pub fn import(&mut self, Backup { progress, best, mut unfinished }: Backup) -> String {
        let before = self.progress.clone();
        // A best run comes along only with its record, and the storage then keeps the faster of two.
        let is_record = |course: &Course| {
            progress
                .best
                .get(course)
                .is_some_and(|ticks| before.best.get(course).is_none_or(|here| ticks <= here))
        };
        let best = best.into_iter().filter(|(course, _)| course.has_record() && is_record(course));
        self.requests.extend(best.map(|(course, run)| StorageRequest::SaveBest(course, run)));
        self.progress.merge(progress);
        self.save_progress();
        unfinished.retain(|run| {
            self.runs.iter().all(|here| (here.course, &here.recording) != (run.course, &run.recording))
        });
        let runs = unfinished.len();
        for run in unfinished.into_iter().rev() {
            let (id, order) = self.stamp(&mut None);
            self.runs.insert(0, SavedRun { id, order, ..run });
            self.requests.push_back(StorageRequest::SaveRun(self.runs[0].clone()));
        }
        let records =
            self.progress.best.iter().filter(|&(course, ticks)| before.best.get(course) != Some(ticks));
        match (records.count(), runs) {
            (0, 0) if self.progress == before => "All in that backup is here already".to_owned(),
            (records, runs) => format!(
                "Imported. Level: {}, new records: {records}, unfinished runs: {runs}",
                self.progress.level
            ),
        }
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        self.requests.push_back(StorageRequest::SaveSettings(Box::new(settings.clone())));
    }

    /// Gives an identity to what has none yet, and the next place in the order.
    fn stamp(&mut self, id: &mut Option<SaveId>) -> (SaveId, u64) {
        self.last_order = self.last_order.saturating_add(1);
        let id = id.get_or_insert_with(|| {
            self.last_id.0 += 1;
            self.last_id
        });
        (*id, self.last_order)
    }
}
