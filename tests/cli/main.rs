//! The command line, run as a user runs it.

mod autoplay;
mod export;
mod generate;
mod habits;
mod house;
mod play;
mod profile;
mod progress;
mod render;

use std::path::Path;
use std::process::{Command, Output};

/// The program, with no display and with `folder` as its working folder and its home.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mirror-maze"));
    command.args(arguments.split_whitespace()).current_dir(folder).env("MIRROR_MAZE_HOME", folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn succeed(folder: &Path, arguments: &str) -> Output {
    let output = command(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// Checks for a refusal that is no panic, prints no data and says each of `words`.
fn refuse(folder: &Path, arguments: &str, words: &[&str]) {
    let output = command(folder, arguments).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(),
        "{arguments}: {message}"
    );
    assert!(words.iter().all(|word| message.contains(word)), "{arguments}: {message}");
}
