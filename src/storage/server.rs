//! Serves the app's requests on a store.

use game::format::MAX_FILE_BYTES;
use settings::Settings;

use crate::backup::{Backup, Import};
use crate::error::StoreError;
use crate::items::LoadedState;
use crate::names::portable;
use crate::problem::Problem;
use crate::recovery::{Faults, Recovery};
use crate::request::{LibraryRequest, Reply, Response, StorageRequest};
use crate::store::Store;
use crate::stored_settings::StoredSettings;
use crate::unfinished::Claims;
use crate::{library, records};

const BACKUP_NAME: &str = "mirror-maze-progress.json";

pub struct Storage<S> {
    pub store: S,
    settings: StoredSettings,
    claims: Claims,
    faults: Faults,
}

impl<S: Store> Storage<S> {
    /// Reads everything. `defaults` stand for the settings that the store does not give.
    pub fn open(mut store: S, defaults: Settings) -> (Storage<S>, LoadedState) {
        let mut faults = Faults::default();
        let mut claims = Claims::default();
        let (settings, problem) = StoredSettings::open(&mut store, defaults.clone());
        faults.problems.extend(problem);
        let items = &mut Recovery { store: &mut store, faults: &mut faults };
        let progress = records::read_progress(items).unwrap_or_default();
        let runs = claims.read_runs(items);
        let drafts = claims.read_drafts(items);
        let mut storage = Storage { store, settings, claims, faults };
        let problems = storage.take_problems();
        let settings = storage.settings.known.clone();
        (storage, LoadedState { settings, defaults, progress, runs, drafts, problems })
    }

    /// Writes the settings file if there is none, so that people have one to edit.
    pub fn offer_settings(&mut self) {
        self.settings.offer(&mut self.store);
    }

    /// Serves a request, and returns what the app should hear of it.
    pub fn serve(&mut self, request: StorageRequest) -> Vec<Response> {
        let reply = self.perform(request).unwrap_or_else(|cause| {
            if !std::mem::replace(&mut self.faults.is_failure_reported, true) {
                self.faults.problems.push(Problem::NotSaving(cause));
            }
            None
        });
        self.take_problems().into_iter().map(Response::Problem).chain(reply).collect()
    }

    pub fn serve_library(&mut self, request: LibraryRequest) -> Result<Reply, StoreError> {
        library::serve(&mut self.store, request)
    }

    /// All that the store holds now, whichever window put it there.
    pub fn backup(&mut self) -> Backup {
        let items = &mut Recovery { store: &mut self.store, faults: &mut self.faults };
        let mut backup =
            Backup { progress: records::read_progress(items).unwrap_or_default(), ..Backup::default() };
        for &course in backup.progress.best.keys() {
            backup.best.extend(records::read_best(items, course).map(|run| (course, run)));
        }
        // This session's own claims must go on saying what it last saw.
        let mut claims = Claims::default();
        backup.unfinished = claims.read_runs(items);
        backup.drafts = claims.read_drafts(items);
        for name in library::list(items.store) {
            match library::read(items.store, &name) {
                Ok(file) => backup.mazes.push(file),
                Err(cause) => items.report(Problem::NotExported(cause)),
            }
        }
        backup.sort();
        backup
    }

    /// What has gone wrong since the last call, in words for the user.
    pub fn take_problems(&mut self) -> Vec<String> {
        self.faults.problems.drain(..).map(|problem| problem.to_string()).collect()
    }

    /// An error means that something which the app takes for saved is not.
    fn perform(&mut self, request: StorageRequest) -> Result<Option<Response>, StoreError> {
        let items = &mut Recovery { store: &mut self.store, faults: &mut self.faults };
        match request {
            StorageRequest::SaveSettings(settings) => {
                if let Err(problem) = self.settings.save(items.store, *settings) {
                    items.report(problem);
                }
            }
            StorageRequest::SaveProgress(progress) => records::save_progress(items, progress)?,
            StorageRequest::SaveRun(run) => self.claims.save_run(items, &run)?,
            StorageRequest::SaveDraft(draft) => self.claims.save_draft(items, draft)?,
            StorageRequest::Forget(id) => self.claims.forget(items, id)?,
            StorageRequest::SaveBest(course, run) => records::save_best(items, course, &run)?,
            StorageRequest::LoadBest(id, course) => {
                let best = records::read_best(items, course);
                return Ok(Some(Response::Reply(id, Ok(Reply::BestRun(course, best)))));
            }
            StorageRequest::Export(id, held) => return Ok(Some(Response::Reply(id, self.export(*held)))),
            StorageRequest::Import(id, mut import) => {
                add_mazes(items, &mut import);
                drop_runs_won_since(items, &mut import.backup);
                return Ok(Some(Response::Reply(id, Ok(Reply::Imported(import)))));
            }
        }
        Ok(None)
    }

    /// What the app holds counts too, since the store may have refused it.
    fn export(&mut self, held: Backup) -> Result<Reply, StoreError> {
        let mut backup = self.backup();
        backup.add(held);
        let text = backup.to_text().ok_or(StoreError::BackupTooLarge { most_bytes: MAX_FILE_BYTES })?;
        self.store.deliver(BACKUP_NAME, text.as_bytes()).map(Reply::Delivered)
    }
}

fn add_mazes(items: &mut Recovery, import: &mut Import) {
    let mut names = library::list(items.store);
    let here: Vec<_> = names.iter().filter_map(|name| library::read(items.store, name).ok()).collect();
    // macOS does not tell "é" from "e" with an accent, so the store has the last word on what is taken.
    let wanted = import.backup.mazes.iter().map(|file| portable(&file.name));
    names.extend(wanted.filter(|name| library::is_taken(items.store, name)));
    for file in import.backup.take_new_mazes(names, &here) {
        match library::add(items.store, &file) {
            Ok(()) => import.new_mazes += 1,
            Err(cause) => items.report(Problem::NotImported(cause)),
        }
    }
}

/// A run that was played on to a record is not unfinished again.
fn drop_runs_won_since(items: &mut Recovery, backup: &mut Backup) {
    backup.unfinished.retain(|run| {
        !records::read_best(items, run.course).is_some_and(|best| best.begins_with(&run.recording))
    });
}
