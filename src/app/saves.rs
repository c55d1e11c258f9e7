//! The progress and the runs under way. Each change is also queued for the storage.

use std::collections::VecDeque;

use super::{CAMPAIGN_SEED, Course, Progress, SavedRun, Settings, Slot, StorageRequest};
use crate::game::{Game, hints_after_win};

pub struct Saves {
    pub progress: Progress,
    runs: Vec<SavedRun>,
    pub(super) requests: VecDeque<StorageRequest>,
}

impl Saves {
    pub(super) fn new(progress: Progress, mut runs: Vec<SavedRun>) -> Saves {
        // A kill just after a win can leave the run that it ended.
        runs.retain(|run| run.slot != Slot::Level || run.course == Course::level(progress.level));
        Saves { progress, runs, requests: VecDeque::with_capacity(8) }
    }

    pub fn runs(&self) -> &[SavedRun] {
        &self.runs
    }

    pub fn saved_run(&self, slot: Slot) -> Option<&SavedRun> {
        self.runs.iter().find(|run| run.slot == slot)
    }

    pub fn save_run(&mut self, course: Course, game: &Game) {
        let Some(slot) = self.slot_for(course) else { return };
        let run = SavedRun { slot, course, recording: game.recording() };
        self.runs.retain(|old| old.slot != slot);
        self.runs.push(run.clone());
        self.requests.push_back(StorageRequest::SaveRun(run));
    }

    pub fn forget_run(&mut self, course: Course) {
        self.empty_slot(self.slot_for(course));
    }

    /// Keeps what an ended run has earned, and forgets the run.
    ///
    /// The order matters: whenever the program is killed, the win is either kept or can be replayed.
    pub fn finish_run(&mut self, course: Course, game: &Game) {
        let (slot, progress) = (self.slot_for(course), &mut self.progress);
        if game.has_won() && course.has_record() {
            if progress.best.get(&course).is_none_or(|&best| game.ticks() < best) {
                progress.best.insert(course, game.ticks());
                self.requests.push_back(StorageRequest::SaveBest(course, game.recording()));
            }
            if course == (Course::Level { number: progress.level, seed: CAMPAIGN_SEED }) {
                progress.level = progress.level.saturating_add(1);
                progress.hints = hints_after_win(game.hints().unwrap_or(0));
            }
            self.requests.push_back(StorageRequest::SaveProgress(progress.clone()));
        }
        self.empty_slot(slot);
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        self.requests.push_back(StorageRequest::SaveSettings(Box::new(settings.clone())));
    }

    /// Where a run is kept. A cleared level, played again, leaves the campaign's run alone.
    fn slot_for(&self, course: Course) -> Option<Slot> {
        let is_cleared = course.slot() == Some(Slot::Level) && course != Course::level(self.progress.level);
        if is_cleared { Some(Slot::Single) } else { course.slot() }
    }

    fn empty_slot(&mut self, slot: Option<Slot>) {
        let Some(slot) = slot else { return };
        self.runs.retain(|old| old.slot != slot);
        self.requests.push_back(StorageRequest::ForgetRun(slot));
    }
}
