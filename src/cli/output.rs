//! What commands print. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use base::text::printable;

use crate::Outcome;

const BAR_WIDTH: usize = 30;
/// Work that is done sooner than this shows no bar.
const FIRST_DRAW_MS: u64 = 200;
const REDRAW_MS: u64 = 100;

static STDOUT_IS_A_FILE: AtomicBool = AtomicBool::new(false);

/// From now on reports go to stderr, so that they do not end up inside the file.
pub fn leave_stdout_to_a_file() {
    STDOUT_IS_A_FILE.store(true, Ordering::Relaxed);
}

/// Writes data to stdout, as it is. If the pipe is closed, the error ends the command quietly.
pub fn print(text: &str) -> Outcome {
    if STDOUT_IS_A_FILE.load(Ordering::Relaxed) {
        return Ok(io::stderr().write_all(text.as_bytes())?);
    }
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    Ok(stdout.flush()?)
}

/// Writes a line to stderr. Messages quote files and their names, which must not command the terminal.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// A bar on stderr, shown only on a terminal and only if the work is slow. Dropping it clears it.
pub struct ProgressBar {
    label: String,
    /// When to draw next; never, unless stderr is a terminal.
    due: Option<Instant>,
    drawn: usize,
}

impl ProgressBar {
    pub fn new(label: impl Into<String>) -> ProgressBar {
        let due = io::stderr().is_terminal().then(|| Instant::now() + Duration::from_millis(FIRST_DRAW_MS));
        ProgressBar { label: label.into(), due, drawn: 0 }
    }

    pub fn set(&mut self, done: usize, total: usize) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        self.due = Some(Instant::now() + Duration::from_millis(REDRAW_MS));
        let share = (done as f64 / total.max(1) as f64).min(1.0);
        let bar = "#".repeat((share * BAR_WIDTH as f64) as usize);
        let line = format!("{} [{bar:-<BAR_WIDTH$}] {:3.0}%", self.label, share * 100.0);
        self.drawn = line.len();
        let _ = write!(io::stderr(), "\r{line}");
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if self.drawn > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.drawn));
        }
    }
}
