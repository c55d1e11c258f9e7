//! Does the app's work with files on a thread of its own, in order, so that no frame waits for a disk.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use crate::app::{Input, Request};
use crate::files::{FileError, Home, read_text, run_library_errand};
use crate::maze::format::MAX_FILE_BYTES;
use crate::storage::{Storage, parse_dropped};

pub enum Job {
    Request(Request),
    Open(PathBuf),
}

/// Dropping it waits until every job is done.
pub struct Errands(Option<(Sender<Job>, JoinHandle<()>)>);

impl Errands {
    pub fn start(mut storage: Storage<Home>, answer: impl Fn(Input) + Send + 'static) -> Errands {
        let (sender, jobs) = channel();
        let worker = thread::spawn(move || {
            storage.offer_settings();
            for input in jobs.into_iter().flat_map(|job| perform(job, &mut storage)) {
                // The window may be gone by now.
                if let Input::Problem(problem) = &input {
                    let _ = writeln!(std::io::stderr(), "warning: {problem}");
                }
                answer(input);
            }
        });
        Errands(Some((sender, worker)))
    }

    pub fn send(&self, job: Job) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(job);
        }
    }
}

impl Drop for Errands {
    fn drop(&mut self) {
        if let Some((sender, worker)) = self.0.take() {
            drop(sender);
            let _ = worker.join();
        }
    }
}

fn perform(job: Job, storage: &mut Storage<Home>) -> Vec<Input> {
    let answer = match job {
        Job::Request(Request::Errand(errand)) => return storage.run(errand),
        Job::Request(Request::Library(errand)) => {
            Ok(run_library_errand(&storage.shelf.data.join("mazes"), errand))
        }
        Job::Request(Request::Screenshot(frame)) => storage
            .shelf
            .save_screenshot(&frame)
            .map(|path| Input::Notice(format!("Saved {}", path.display()))),
        Job::Request(Request::Quit | Request::ToggleFullscreen) => return Vec::new(),
        Job::Open(path) => open(&path),
    };
    vec![answer.unwrap_or_else(|error| Input::Problem(error.to_string()))]
}

/// Reads a dropped theme, maze or replay.
fn open(path: &Path) -> Result<Input, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    parse_dropped(&name, &read_text(path, MAX_FILE_BYTES)?).map_err(|cause| FileError::content(path, cause))
}
