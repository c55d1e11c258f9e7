//! What a backup holds, and how it is added to something else.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use game::Recording;
use game::progress::{Course, Progress};

use crate::items::{MazeFile, SavedDraft, SavedRun};
use crate::names;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backup {
    pub progress: Progress,
    pub best: BTreeMap<Course, Recording>,
    /// These and the drafts have the latest first.
    pub unfinished: Vec<SavedRun>,
    pub drafts: Vec<SavedDraft>,
    pub mazes: Vec<MazeFile>,
}

impl Backup {
    /// Takes on all that another holds and this one does not. Each record is taken at its word.
    pub(crate) fn add(&mut self, mut other: Backup) {
        let names = self.mazes.iter().map(|file| file.name.clone()).collect();
        let new_mazes = other.take_new_mazes(names, &self.mazes);
        self.mazes.extend(new_mazes);
        self.progress.merge(other.progress);
        for (course, run) in other.best {
            if self.best.get(&course).is_none_or(|best| run.commands.ticks() < best.commands.ticks()) {
                self.best.insert(course, run);
            }
        }
        let place = |run: SavedRun| Some(SavedRun { order: order_among(&self.unfinished, &run)?, ..run });
        let new_runs: Vec<_> = other.unfinished.into_iter().filter_map(place).collect();
        self.unfinished.extend(new_runs);
        other.drafts.retain(|draft| self.drafts.iter().all(|here| here.maze != draft.maze));
        self.drafts.extend(other.drafts.into_iter().map(|draft| SavedDraft { order: 0, ..draft }));
        self.sort();
    }

    pub(crate) fn sort(&mut self) {
        self.unfinished.sort_by_key(SavedRun::rank);
        self.drafts.sort_by_key(|draft| Reverse(draft.order));
    }

    /// Takes out the mazes, and returns those that a place lacks, each under a name that is free there.
    /// The drafts follow their mazes. `taken` is the place's names, and `here` those of its files that can be read.
    pub(crate) fn take_new_mazes(&mut self, mut taken: Vec<String>, here: &[MazeFile]) -> Vec<MazeFile> {
        let mut mazes = std::mem::take(&mut self.mazes);
        // Those that can keep their names go first, so that no numbered name is given away before them.
        mazes.sort_by_cached_key(|file| names::is_among(&names::portable(&file.name), &taken));
        let mut new_mazes = Vec::new();
        let mut new_names = BTreeMap::new();
        for MazeFile { name: old_name, text } in mazes {
            let mut name = names::portable(&old_name);
            if names::is_among(&name, &taken) {
                // An earlier import may have numbered it.
                let twins = here.iter().chain(&new_mazes).filter(|file| file.text == text);
                if let Some(twin) = twins.min_by_key(|file| file.name != name) {
                    new_names.insert(old_name, twin.name.clone());
                    continue;
                }
                name = names::numbered(&name, &taken);
            }
            taken.push(name.clone());
            new_names.insert(old_name, name.clone());
            new_mazes.push(MazeFile { name, text });
        }
        for draft in &mut self.drafts {
            let new_name = new_names.get(&draft.name).filter(|_| draft.revision.is_some());
            draft.name = new_name.cloned().unwrap_or_else(|| names::portable(&draft.name));
        }
        new_mazes
    }
}

/// The order of a run that joins others, which have the latest first. None if one of them holds all of it.
///
/// It comes last, unless it has come farther than the latest on its maze. Then it shares that one's order,
/// which puts it just ahead.
pub fn order_among(runs: &[SavedRun], run: &SavedRun) -> Option<u64> {
    let mut rivals = runs
        .iter()
        .filter(|here| here.course == run.course && here.recording.maze.plays_like(&run.recording.maze));
    if rivals.clone().any(|here| here.holds(run)) {
        return None;
    }
    let overtaken = rivals.next().filter(|latest| latest.ticks() < run.ticks());
    Some(overtaken.map_or(0, |latest| latest.order))
}
