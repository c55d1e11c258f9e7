//! Runs and drafts, each in an item of its own.
//!
//! An item is replaced or removed only while it holds the very text that this session last read or
//! wrote there. If another window has changed it, both are kept.

use std::collections::BTreeSet;

use game::progress::Course;

use crate::formats::SaveError;
use crate::{Problem, Revision, SPARE, SaveId, Storage, Store, StoreError, spare};

pub const RUN_PREFIX: &str = "save-";
pub const DRAFT_STEM: &str = "draft";
const EXTENSION: &str = ".json";

/// Where a run or a draft lies, and what this session last saw there.
pub struct Claim {
    name: String,
    revision: Revision,
}

pub fn run_stem(course: Course) -> &'static str {
    match course {
        Course::Level { .. } => "save-level",
        Course::Challenge { .. } => "save-challenge",
        Course::Quest => "save-quest",
        Course::Room { .. } | Course::Endless { .. } | Course::DailyPuzzle { .. } | Course::Puzzle { .. } => {
            "save-room"
        }
        _ => "save-maze",
    }
}

impl<S: Store> Storage<S> {
    /// Reads every item whose name begins so, and gives each an id.
    pub(super) fn claim_all<T>(
        &mut self,
        prefix: &str,
        parse: fn(&str) -> Result<T, SaveError>,
    ) -> Vec<(SaveId, T)> {
        let names = self.store.names();
        let names = names.iter().map(|name| name.strip_suffix(SPARE).unwrap_or(name));
        let names: BTreeSet<&str> =
            names.filter(|name| name.starts_with(prefix) && name.ends_with(EXTENSION)).collect();
        let claim = |name: &str| {
            let (item, revision) =
                self.recover(name, |text| parse(text).map(|item| (item, Revision::of(text))))?;
            let id = SaveId(self.claims.len() as u32 + 1);
            self.claims.insert(id, Claim { name: name.to_owned(), revision });
            Some((id, item))
        };
        names.into_iter().filter_map(claim).collect()
    }

    pub(super) fn keep(&mut self, id: SaveId, stem: &str, text: &str) -> Result<(), StoreError> {
        let name = self.unchanged_name(id).unwrap_or_else(|| self.unused_name(stem));
        self.write(&name, text)?;
        let old = self.claims.insert(id, Claim { name: name.clone(), revision: Revision::of(text) });
        if old.is_some_and(|old| old.name != name && self.store.names().contains(&old.name)) {
            self.problems.push(Problem::BothKept);
        }
        self.write(&spare(&name), text)?;
        self.has_failed = false;
        Ok(())
    }

    pub(super) fn forget(&mut self, id: SaveId) -> Result<(), StoreError> {
        let name = self.unchanged_name(id);
        self.claims.remove(&id);
        // The spare goes first, or a kill in between would bring the item back.
        let names = name.into_iter().flat_map(|name| [spare(&name), name]);
        names.filter(|name| !self.protected.contains(name)).try_for_each(|name| self.store.remove(&name))
    }

    fn unchanged_name(&self, id: SaveId) -> Option<String> {
        let Claim { name, revision } = self.claims.get(&id)?;
        let text = self.store.read(name).ok()??;
        (Revision::of(&text) == *revision).then(|| name.clone())
    }

    fn unused_name(&self, stem: &str) -> String {
        let used = self.store.names();
        let numbered = (2_u64..).map(|number| format!("{stem}-{number}{EXTENSION}"));
        let mut names = [format!("{stem}{EXTENSION}")].into_iter().chain(numbered);
        names
            .find(|name| !used.contains(name) && !used.contains(&spare(name)))
            .expect("the numbers do not run out")
    }
}
