//! Does the app's work with files on a thread of its own, in order, so that no frame waits for a disk.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread;

use app::Input;
use base::text::printable;
use files::{FileError, Home, read_text};
use game::format::MAX_FILE_BYTES;
use render::Frame;
use storage::{Dropped, LibraryRequest, RequestId, Storage, StorageRequest, parse_dropped};

pub enum FileTask {
    Storage(StorageRequest),
    Library(RequestId, LibraryRequest),
    Screenshot(Frame),
    Open(PathBuf),
    /// The system could not show a file picker.
    NoPicker,
}

enum Queued {
    Task(Box<FileTask>),
    /// The sender is dropped once all before it is done.
    Wait(Sender<()>),
}

#[derive(Clone)]
pub struct FileWorker(Sender<Queued>);

impl FileWorker {
    pub fn start(mut storage: Storage<Home>, answer: impl Fn(Input) + Send + 'static) -> FileWorker {
        let (sender, queue) = channel();
        thread::spawn(move || {
            storage.offer_settings();
            for queued in queue {
                match queued {
                    Queued::Task(task) => {
                        let task = *task;
                        for input in perform(task, &mut storage) {
                            log(&input);
                            answer(input);
                        }
                    }
                    Queued::Wait(done) => drop(done),
                }
            }
        });
        FileWorker(sender)
    }

    pub fn send(&self, task: FileTask) {
        // It fails only if the worker has panicked, which has been reported.
        let _ = self.0.send(Queued::Task(Box::new(task)));
    }

    /// Waits until every task so far is done.
    pub fn wait(&self) {
        let (done, waiting) = channel();
        let _ = self.0.send(Queued::Wait(done));
        let _ = waiting.recv();
    }
}

fn perform(task: FileTask, storage: &mut Storage<Home>) -> Vec<Input> {
    let _lock = storage.store.lock();
    let answer = match task {
        FileTask::Storage(request) => return storage.serve(request).into_iter().map(Input::from).collect(),
        FileTask::Library(id, request) => Ok(Input::Reply(id, storage.serve_library(request))),
        FileTask::Screenshot(frame) => storage
            .store
            .save_screenshot(&frame)
            .map(|path| Input::Notice(format!("Saved {}", path.display()))),
        FileTask::Open(path) => open(&path).map(Input::Dropped),
        FileTask::NoPicker => Ok(Input::Problem(
            "No file picker opened. Install zenity, or drop the file on the window.".into(),
        )),
    };
    vec![answer.unwrap_or_else(|error| Input::Problem(error.to_string()))]
}

/// Problems go to the terminal too, for the window may be gone by now.
fn log(input: &Input) {
    let _ = match input {
        Input::Problem(problem) => writeln!(std::io::stderr(), "warning: {}", printable(problem)),
        Input::Reply(_, Err(error)) => writeln!(std::io::stderr(), "warning: {}", printable(error)),
        _ => Ok(()),
    };
}

/// Reads a dropped theme, maze, replay or backup.
fn open(path: &Path) -> Result<Dropped, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    parse_dropped(&name, &read_text(path, MAX_FILE_BYTES)?).map_err(|cause| FileError::content(path, cause))
}
