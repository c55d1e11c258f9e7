//! Runs and drafts, each in an item of its own.
//!
//! An item is replaced or removed only while it holds the very text that this session last read or
//! wrote there. If another window has changed it, both are kept.

use std::collections::{BTreeMap, BTreeSet};

use game::progress::Course;

use crate::error::StoreError;
use crate::formats::{self, SaveError};
use crate::items::{Revision, SaveId, SavedDraft, SavedRun};
use crate::problem::Problem;
use crate::recovery::{Recovery, SPARE_SUFFIX, spare};
use crate::store::Store;

const RUN_PREFIX: &str = "save-";
const DRAFT_STEM: &str = "draft";
const EXTENSION: &str = ".json";

/// The runs and drafts that a session knows of.
#[derive(Default)]
pub struct Claims(BTreeMap<SaveId, Claim>);

/// Where a run or a draft lies, and what this session last saw there.
struct Claim {
    name: String,
    revision: Revision,
}

impl Claims {
    /// Reads every run, and gives each an id.
    pub fn read_runs(&mut self, items: &mut Recovery) -> Vec<SavedRun> {
        let runs = self.claim_all(items, RUN_PREFIX, formats::parse_run);
        runs.into_iter().map(|(id, run)| SavedRun { id, ..run }).collect()
    }

    /// Reads every draft, and gives each an id.
    pub fn read_drafts(&mut self, items: &mut Recovery) -> Vec<SavedDraft> {
        let drafts = self.claim_all(items, DRAFT_STEM, formats::parse_draft);
        drafts.into_iter().map(|(id, draft)| SavedDraft { id, ..draft }).collect()
    }

    pub fn save_run(&mut self, items: &mut Recovery, run: &SavedRun) -> Result<(), StoreError> {
        self.save(items, run.id, run_stem(run.course), &formats::run_to_text(run))
    }

    pub fn save_draft(&mut self, items: &mut Recovery, draft: SavedDraft) -> Result<(), StoreError> {
        self.save(items, draft.id, DRAFT_STEM, &formats::draft_to_text(draft))
    }

    pub fn forget(&mut self, items: &mut Recovery, id: SaveId) -> Result<(), StoreError> {
        let name = self.unchanged_name(items.store, id);
        self.0.remove(&id);
        name.map_or(Ok(()), |name| items.remove_with_spare(&name))
    }

    fn claim_all<T>(
        &mut self,
        items: &mut Recovery,
        prefix: &str,
        parse: fn(&str) -> Result<T, SaveError>,
    ) -> Vec<(SaveId, T)> {
        let names = items.store.names();
        let names = names.iter().map(|name| name.strip_suffix(SPARE_SUFFIX).unwrap_or(name));
        let names: BTreeSet<&str> =
            names.filter(|name| name.starts_with(prefix) && name.ends_with(EXTENSION)).collect();
        let claim = |name: &str| {
            let (item, revision) =
                items.recover(name, |text| parse(text).map(|item| (item, Revision::of(text))))?;
            let id = SaveId(self.0.len() as u32 + 1);
            self.0.insert(id, Claim { name: name.to_owned(), revision });
            Some((id, item))
        };
        names.into_iter().filter_map(claim).collect()
    }

    fn save(&mut self, items: &mut Recovery, id: SaveId, stem: &str, text: &str) -> Result<(), StoreError> {
        let name = self.unchanged_name(items.store, id).unwrap_or_else(|| unused_name(items.store, stem));
        items.write(&name, text)?;
        let old = self.0.insert(id, Claim { name: name.clone(), revision: Revision::of(text) });
        if old.is_some_and(|old| old.name != name && items.store.names().contains(&old.name)) {
            items.report(Problem::BothKept);
        }
        items.write_spare(&name, text)
    }

    fn unchanged_name(&self, store: &dyn Store, id: SaveId) -> Option<String> {
        let Claim { name, revision } = self.0.get(&id)?;
        let text = store.read(name).ok()??;
        (Revision::of(&text) == *revision).then(|| name.clone())
    }
}

fn run_stem(course: Course) -> &'static str {
    match course {
        Course::Level { .. } => "save-level",
        Course::Challenge { .. } => "save-challenge",
        Course::Quest => "save-quest",
        Course::Room { .. } | Course::Endless { .. } | Course::DailyPuzzle { .. } | Course::Puzzle { .. } => {
            "save-room"
        }
        Course::Daily { .. } | Course::Custom { .. } | Course::Explore { .. } => "save-maze",
    }
}

fn unused_name(store: &dyn Store, stem: &str) -> String {
    let used = store.names();
    let numbered = (2_u64..).map(|number| format!("{stem}-{number}{EXTENSION}"));
    let mut names = [format!("{stem}{EXTENSION}")].into_iter().chain(numbered);
    names
        .find(|name| !used.contains(name) && !used.contains(&spare(name)))
        .expect("the numbers do not run out")
}
