//! The system's file picker. It holds up neither frames, nor saves, nor quitting.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::window::Window;

use crate::worker::{FileTask, FileWorker};

/// The library reports a missing picker as a cancel, but nobody cancels this quickly.
const NEVER_SHOWN: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Picker(Option<JoinHandle<()>>);

impl Picker {
    /// Shows it over the window, unless it is showing already. The worker opens the file.
    pub fn show(&mut self, window: &Window, worker: FileWorker) {
        if self.0.as_ref().is_some_and(|waiting| !waiting.is_finished()) {
            return;
        }
        let asked = Instant::now();
        let dialog = rfd::AsyncFileDialog::new().set_title("Open a maze, a replay, a theme or a backup");
        let choice = dialog.set_parent(window).pick_file();
        self.0 = Some(thread::spawn(move || match pollster::block_on(choice) {
            Some(file) => worker.send(FileTask::Open(file.into())),
            None if asked.elapsed() < NEVER_SHOWN => worker.send(FileTask::NoPicker),
            None => {}
        }));
    }
}
