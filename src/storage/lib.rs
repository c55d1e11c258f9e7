//! Keeps settings, records and saves on any [`Store`]: a folder, a browser's storage, or memory.
//!
//! Nothing that cannot be read is ever overwritten. A faulty settings file stays where it is, to be
//! fixed; a faulty save is set aside, and its spare copy takes over.

mod backup;
mod dropped;
mod error;
pub mod formats;
mod items;
mod library;
mod request;
mod saves;
pub mod settings_file;
mod store;
pub mod text;
mod unfinished;

pub use backup::parse_backup;
pub use dropped::{Dropped, parse_dropped};
pub use error::StoreError;
pub use items::{Backup, LoadedState, Revision, SaveId, SavedDraft, SavedRun};
pub use library::{BACKUP_NAME, LibraryRequest, MapFormat, Replaces};
pub use request::{Reply, RequestId, Response, StorageRequest};
pub use saves::{Attempt, Saves};
pub use store::{MemoryStore, Store};

use std::collections::BTreeMap;
use std::fmt::Display;

use game::progress::{Course, Progress};
use settings::Settings;
use settings_file::Mistake;

use unfinished::{Claim, DRAFT_STEM, RUN_PREFIX, run_stem};

pub const SETTINGS: &str = "settings.toml";
const PROGRESS: &str = "progress.json";
const SPARE: &str = ".spare";

/// What the user must be told. The game goes on after each.
#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Settings(SettingsError),
    #[error("Settings are not saved until this is fixed. {0}")]
    SettingsBlocked(SettingsError),
    #[error("Settings are not saved: {0}")]
    SettingsNotSaved(StoreError),
    #[error("The game goes on, but is not being saved: {0}")]
    NotSaving(StoreError),
    #[error("{0}. It is set aside as {1}.")]
    SetAside(StoreError, String),
    #[error("{0}. It is left as it is.")]
    LeftAlone(StoreError),
    #[error("{0} The last good copy is used.")]
    SpareUsed(Box<Problem>),
    #[error("Another window has saved since this one did. Both versions are kept.")]
    BothKept,
    #[error("{0}. The other settings are kept.")]
    SettingsRewritten(SettingsError),
}

#[derive(Debug, thiserror::Error)]
enum SettingsError {
    #[error(transparent)]
    Unreadable(#[from] StoreError),
    #[error("{place}: {first}{}", if *.more > 0 { format!(" (and {more} more)") } else { String::new() })]
    Mistakes { place: String, first: Mistake, more: usize },
}

pub struct Storage<S> {
    pub store: S,
    /// The settings as the app last knew them. Only what differs from these is written.
    settings: Settings,
    defaults: Settings,
    /// Unreadable items that could not be set aside.
    protected: Vec<String>,
    claims: BTreeMap<SaveId, Claim>,
    problems: Vec<Problem>,
    /// A store that cannot be written is reported once, until it can be again.
    has_failed: bool,
}

impl<S: Store> Storage<S> {
    /// Reads everything. `defaults` stand for the settings that the store does not give.
    pub fn open(store: S, defaults: Settings) -> (Storage<S>, LoadedState) {
        let mut storage = Storage {
            store,
            settings: defaults.clone(),
            defaults: defaults.clone(),
            protected: Vec::new(),
            claims: BTreeMap::new(),
            problems: Vec::new(),
            has_failed: false,
        };
        if let Err(error) = storage.read_settings(true) {
            let problem =
                if storage.store.is_editable() { Problem::Settings } else { Problem::SettingsRewritten };
            storage.problems.push(problem(error));
            if !storage.store.is_editable() {
                // If this fails, the first real save says so.
                let _ = storage.save_settings(storage.settings.clone());
            }
        }
        let progress = storage.recover(PROGRESS, formats::parse_progress).unwrap_or_default();
        let runs = storage.claim_all(RUN_PREFIX, formats::parse_run);
        let runs = runs.into_iter().map(|(id, run)| SavedRun { id, ..run }).collect();
        let drafts = storage.claim_all(DRAFT_STEM, formats::parse_draft);
        let drafts = drafts.into_iter().map(|(id, draft)| SavedDraft { id, ..draft }).collect();
        let problems = storage.problems.drain(..).map(|problem| problem.to_string()).collect();
        let loaded =
            LoadedState { settings: storage.settings.clone(), defaults, progress, runs, drafts, problems };
        (storage, loaded)
    }

    /// Writes the settings file if there is none, so that people have one to edit.
    pub fn offer_settings(&mut self) {
        if self.store.read(SETTINGS) == Ok(None) {
            // On a read-only store the first real save says so.
            let _ = self.store.write(SETTINGS, &settings_file::to_text(&self.settings));
        }
    }

    /// Serves a request, and returns what the app should hear of it.
    pub fn serve(&mut self, request: StorageRequest) -> Vec<Response> {
        let mut answer = None;
        let result = match request {
            StorageRequest::SaveSettings(settings) => {
                let problem = self.save_settings(*settings).err();
                self.problems.extend(problem);
                Ok(())
            }
            StorageRequest::SaveProgress(progress) => self.save_progress(progress),
            StorageRequest::SaveRun(run) => {
                self.keep(run.id, run_stem(run.course), &formats::run_to_text(&run))
            }
            StorageRequest::SaveDraft(draft) => {
                self.keep(draft.id, DRAFT_STEM, &formats::draft_to_text(draft))
            }
            StorageRequest::Forget(id) => self.forget(id),
            StorageRequest::SaveBest(course, recording) => {
                let name = best_name(course);
                match self.read(&name, game::format::parse) {
                    Some(best)
                        if best.maze == recording.maze
                            && best.commands.ticks() <= recording.commands.ticks() =>
                    {
                        Ok(())
                    }
                    _ => self.write(&name, &game::format::to_text(&recording)),
                }
            }
            StorageRequest::Backup(id, progress, runs) => {
                answer = Some(Response::Reply(id, Reply::Backup(self.backup(progress, &runs))));
                Ok(())
            }
            StorageRequest::LoadBest(id, course) => {
                let best = self.read(&best_name(course), game::format::parse);
                answer = Some(Response::Reply(id, Reply::BestRun(course, best)));
                Ok(())
            }
        };
        if let Err(cause) = result
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.problems.push(Problem::NotSaving(cause));
        }
        self.problems.drain(..).map(|problem| Response::Problem(problem.to_string())).chain(answer).collect()
    }

    /// Returns the file's text if it has no mistake. With `apply`, takes on all that is right in it.
    fn read_settings(&mut self, apply: bool) -> Result<Option<String>, SettingsError> {
        let Some(text) = self.store.read(SETTINGS)? else { return Ok(None) };
        let (settings, mistakes) = settings_file::parse(&text, self.settings.clone());
        if apply {
            self.settings = settings;
        }
        let Some((first, others)) = mistakes.split_first() else { return Ok(Some(text)) };
        Err(SettingsError::Mistakes {
            place: self.store.describe(SETTINGS),
            first: first.clone(),
            more: others.len(),
        })
    }

    fn save_settings(&mut self, settings: Settings) -> Result<(), Problem> {
        // The file is read again, for it may have been edited since the game started.
        let text = match self.read_settings(false) {
            Ok(Some(text)) => settings_file::update(&text, &self.settings, &settings),
            // What the user left alone keeps following the system.
            Ok(None) => settings_file::update(settings_file::BLANK, &self.defaults, &settings),
            Err(error) if self.store.is_editable() => return Err(Problem::SettingsBlocked(error)),
            // Nobody can fix it there, so it makes way for all that was right in it.
            Err(_) => {
                self.store.set_aside(SETTINGS).map_err(Problem::SettingsNotSaved)?;
                settings_file::update(settings_file::BLANK, &self.defaults, &settings)
            }
        };
        self.store.write(SETTINGS, &text).map_err(Problem::SettingsNotSaved)?;
        self.settings = settings;
        Ok(())
    }

    /// Keeps the better of each record, since another window may have set some.
    fn save_progress(&mut self, mut progress: Progress) -> Result<(), StoreError> {
        if let Some(kept) = self.recover(PROGRESS, formats::parse_progress) {
            progress.merge(kept);
        }
        self.write_twice(PROGRESS, &formats::progress_to_text(&progress))
    }

    /// Reads an item, or else its spare copy.
    fn recover<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E> + Copy,
    ) -> Option<T> {
        let problems = self.problems.len();
        if let Some(item) = self.read(name, parse) {
            return Some(item);
        }
        let item = self.read(&spare(name), parse)?;
        if let Ok(Some(text)) = self.store.read(&spare(name)) {
            let _ = self.write(name, &text);
        }
        if self.problems.len() > problems {
            let damaged = self.problems.remove(problems);
            self.problems.push(Problem::SpareUsed(Box::new(damaged)));
        }
        Some(item)
    }

    fn read<T, E: Display>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T, E> + Copy) -> Option<T> {
        if self.protected.iter().any(|protected| protected == name) {
            return None;
        }
        let place = self.store.describe(name);
        let parsed = |text: String| parse(&text).map_err(|cause| StoreError::content(&place, cause));
        let problem = match self.store.read(name).and_then(|text| text.map(parsed).transpose()) {
            Ok(item) => return item,
            Err(problem) => problem,
        };
        match self.store.set_aside(name) {
            Ok(new_name) => self.problems.push(Problem::SetAside(problem, new_name)),
            Err(_) => {
                self.protected.push(name.to_owned());
                self.problems.push(Problem::LeftAlone(problem));
            }
        }
        None
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        if self.protected.iter().any(|protected| protected == name) {
            return Err(StoreError::Protected { place: self.store.describe(name) });
        }
        self.store.write(name, text)
    }

    fn write_twice(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        self.write(name, text)?;
        self.write(&spare(name), text)?;
        self.has_failed = false;
        Ok(())
    }
}

fn best_name(course: Course) -> String {
    match course {
        Course::Level { number, .. } => format!("best/level-{number}.json"),
        Course::Daily { seed } => format!("best/daily-{seed}.json"),
        Course::Room { number } => format!("best/room-{number}.json"),
        Course::DailyPuzzle { seed } => format!("best/puzzle-{seed}.json"),
        _ => "best/other.json".to_owned(),
    }
}

fn spare(name: &str) -> String {
    format!("{name}{SPARE}")
}
