//! The progress, and the runs and drafts that are unfinished. Each change is also queued for the storage.
//!
//! A run or a draft goes only when it is finished or the user discards it, never to make room for another.

use std::cmp::Reverse;
use std::collections::VecDeque;

use game::format::MAX_TICKS;
use game::progress::{Course, Medals, Par, Progress};
use game::{Game, hints_after_win};
use maze::Maze;
use settings::Settings;

use crate::backup::{Backup, Import, ImportSummary, order_among};
use crate::items::{Revision, SaveId, SavedDraft, SavedRun};
use crate::request::StorageRequest;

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
    /// A link began it, so it is never what the title offers to continue.
    pub is_from_link: bool,
}

impl Attempt {
    pub fn new(course: Course) -> Attempt {
        Attempt { id: None, course, is_assisted: false, has_used_map: false, is_from_link: false }
    }

    pub fn sets_record(self, game: &Game) -> bool {
        self.course.has_record() && !self.is_assisted && game.ticks() <= MAX_TICKS
    }

    /// What it has earned, once it is won.
    pub fn medals(self, game: &Game, par: Par) -> Medals {
        if self.is_assisted {
            Medals::default()
        } else {
            Medals::earned(self.course, game, par, self.has_used_map)
        }
    }
}

impl Saves {
    pub fn new(progress: Progress, mut runs: Vec<SavedRun>, mut drafts: Vec<SavedDraft>) -> Saves {
        runs.sort_by_key(SavedRun::rank);
        drafts.sort_by_key(|draft| Reverse(draft.order));
        let ids = runs.iter().map(|run| run.id).chain(drafts.iter().map(|draft| draft.id));
        let orders = runs.iter().map(|run| run.order).chain(drafts.iter().map(|draft| draft.order));
        let last_id = ids.max().unwrap_or_default();
        let last_order = orders.max().unwrap_or_default();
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
        let Attempt { course, is_assisted, has_used_map, is_from_link, .. } = *attempt;
        let run = SavedRun {
            id,
            order,
            course,
            is_assisted,
            has_used_map,
            is_from_link,
            recording: game.recording(),
        };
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

    /// One of the user's mazes has a new name, or with none is deleted. Its drafts follow it, or stand alone.
    pub fn follow_maze(&mut self, old_name: &str, new_name: Option<&str>) {
        for draft in self.drafts.iter_mut().filter(|draft| draft.revision.is_some() && draft.name == old_name)
        {
            match new_name {
                Some(name) => name.clone_into(&mut draft.name),
                None => draft.revision = None,
            }
            self.requests.push_back(StorageRequest::SaveDraft(draft.clone()));
        }
    }

    /// Drops a run or a draft, if it was ever saved.
    pub fn forget(&mut self, id: Option<SaveId>) {
        let Some(id) = id else { return };
        self.runs.retain(|run| run.id != id);
        self.drafts.retain(|draft| draft.id != id);
        self.requests.push_back(StorageRequest::Forget(id));
    }

    /// Keeps all that an ended run has earned in one step, and forgets the run.
    ///
    /// The order matters: whenever the program is killed, the win is either kept or can be replayed.
    pub fn finish_run(&mut self, attempt: Attempt, game: &Game, par: Par) {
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
            progress.medals.entry(course).or_default().add(attempt.medals(game, par));
            self.save_progress();
        } else if let (true, Course::Endless { number }) = (game.has_won(), course) {
            progress.endless = progress.endless.max(number);
            self.save_progress();
        }
        self.forget(attempt.id);
    }

    pub fn save_progress(&mut self) {
        self.requests.push_back(StorageRequest::SaveProgress(self.progress.clone()));
    }

    /// The part of a backup that is held here.
    pub fn backup(&self) -> Backup {
        let progress = self.progress.clone();
        Backup { progress, unfinished: self.runs.clone(), drafts: self.drafts.clone(), ..Backup::default() }
    }

    /// Adds the rest of a backup whose mazes the storage has taken.
    pub fn import(&mut self, Import { backup, unproven, new_mazes }: Import) -> ImportSummary {
        let before = self.progress.clone();
        for (course, run) in backup.best {
            if before.best.get(&course).is_none_or(|&record| run.commands.ticks() <= record) {
                self.requests.push_back(StorageRequest::SaveBest(course, run));
            }
        }
        self.progress.merge(backup.progress);
        self.save_progress();
        let is_new = |&(course, ticks): &(&Course, &u32)| before.best.get(course) != Some(ticks);
        ImportSummary {
            level: self.progress.level,
            has_progress: self.progress != before,
            records: self.progress.best.iter().filter(is_new).count(),
            runs: self.import_runs(backup.unfinished),
            drafts: self.import_drafts(backup.drafts),
            mazes: new_mazes,
            unproven,
        }
    }

    /// Returns how many were new. Where there are none yet, they keep their sequence.
    fn import_runs(&mut self, runs: Vec<SavedRun>) -> usize {
        let mut new_runs = Vec::new();
        for run in runs.into_iter().rev() {
            let Some(order) = order_among(&self.runs, &run) else { continue };
            let (id, latest) = self.stamp(&mut None);
            new_runs.push(SavedRun { id, order: if self.runs.is_empty() { latest } else { order }, ..run });
        }
        self.requests.extend(new_runs.iter().cloned().map(StorageRequest::SaveRun));
        let count = new_runs.len();
        self.runs.extend(new_runs);
        self.runs.sort_by_key(SavedRun::rank);
        count
    }

    /// Returns how many were new. They come after those that are here.
    fn import_drafts(&mut self, mut drafts: Vec<SavedDraft>) -> usize {
        drafts.retain(|draft| self.drafts.iter().all(|here| here.maze != draft.maze));
        for draft in drafts.iter_mut().rev() {
            let (id, latest) = self.stamp(&mut None);
            draft.id = id;
            draft.order = if self.drafts.is_empty() { latest } else { 0 };
        }
        self.requests.extend(drafts.iter().cloned().map(StorageRequest::SaveDraft));
        let count = drafts.len();
        self.drafts.extend(drafts);
        count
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
