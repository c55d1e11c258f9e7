//! Does the app's work with files on a thread of its own, in order, so that no frame waits for a disk.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use app::{Input, Request};
use files::{FileError, Home, read_text};
use game::format::MAX_FILE_BYTES;
use storage::{Dropped, Storage, parse_dropped};

pub enum Job {
    Request(Request),
    Open(PathBuf),
    /// The file picker was closed, or the system has none.
    NothingChosen,
}

/// Dropping it waits until every job is done.
pub struct FileWorker(Option<(Arc<Sender<Job>>, JoinHandle<()>)>);

impl FileWorker {
    pub fn start(mut storage: Storage<Home>, answer: impl Fn(Input) + Send + 'static) -> FileWorker {
        let (sender, jobs) = channel();
        let worker = thread::spawn(move || {
            storage.offer_settings();
            for input in jobs.into_iter().flat_map(|job| perform(job, &mut storage)) {
                // The window may be gone by now.
                let _ = match &input {
                    Input::Problem(problem) => writeln!(std::io::stderr(), "warning: {problem}"),
                    Input::Reply(_, Err(error)) => writeln!(std::io::stderr(), "warning: {error}"),
                    _ => Ok(()),
                };
                answer(input);
            }
        });
        FileWorker(Some((Arc::new(sender), worker)))
    }

    /// Waits until every job is done. Later ones are dropped.
    pub fn finish(&mut self) {
        if let Some((sender, worker)) = self.0.take() {
            drop(sender);
            let _ = worker.join();
        }
    }

    pub fn send(&self, job: Job) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(job);
        }
    }

    /// Shows the system's file picker, which holds up neither frames, nor saves, nor quitting.
    pub fn choose_file(&self) {
        let Some(sender) = self.0.as_ref().map(|(sender, _)| Arc::downgrade(sender)) else { return };
        let choice =
            rfd::AsyncFileDialog::new().set_title("Open a maze, a replay, a theme or a backup").pick_file();
        thread::spawn(move || {
            let job = pollster::block_on(choice).map_or(Job::NothingChosen, |file| Job::Open(file.into()));
            sender.upgrade().map(|sender| sender.send(job).is_ok())
        });
    }
}

impl Drop for FileWorker {
    fn drop(&mut self) {
        self.finish();
    }
}

fn perform(job: Job, storage: &mut Storage<Home>) -> Vec<Input> {
    let _lock = storage.store.lock();
    let answer = match job {
        Job::Request(Request::Storage(request)) => {
            return storage.serve(request).into_iter().map(Input::from).collect();
        }
        Job::Request(Request::Library(id, request)) => Ok(Input::Reply(id, storage.serve_library(request))),
        Job::Request(Request::Screenshot(frame)) => storage
            .store
            .save_screenshot(&frame)
            .map(|path| Input::Notice(format!("Saved {}", path.display()))),
        Job::Request(
            Request::Quit
            | Request::ToggleFullscreen
            | Request::Copy(_)
            | Request::Share(_)
            | Request::Paste
            | Request::ChooseFile,
        ) => {
            return Vec::new();
        }
        Job::NothingChosen => {
            Ok(Input::Notice("No file was chosen. One can also be dropped on the window.".into()))
        }
        Job::Open(path) => open(&path).map(Input::Dropped),
    };
    vec![answer.unwrap_or_else(|error| Input::Problem(error.to_string()))]
}

/// Reads a dropped theme, maze or replay.
fn open(path: &Path) -> Result<Dropped, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    parse_dropped(&name, &read_text(path, MAX_FILE_BYTES)?).map_err(|cause| FileError::content(path, cause))
}
