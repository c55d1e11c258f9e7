//! `progress`: exports what has been played to one file, or imports such a file.

use std::path::PathBuf;

use files::{FileError, Home, is_standard_stream, read_text, write_atomic};
use game::format::MAX_FILE_BYTES;
use settings::Settings;
use storage::{Response, Saves, Storage, parse_backup};

use crate::{Outcome, output};

/// Carry levels, records and unfinished runs to or from another machine or a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze progress export backup.json")]
pub struct Arguments {
    /// Write the file, or add what it holds to the progress here
    #[arg(value_enum)]
    direction: Direction,
    /// The backup; - is stdout or stdin
    #[arg(value_name = "FILE.json")]
    file: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Direction {
    Export,
    Import,
}

pub fn run(Arguments { direction, file }: Arguments) -> Outcome {
    let read = || -> Result<_, FileError> {
        parse_backup(&read_text(&file, MAX_FILE_BYTES)?).map_err(|cause| FileError::content(&file, cause))
    };
    let backup = match direction {
        Direction::Import => Some(read()?),
        Direction::Export if file.is_file() && !is_standard_stream(&file) && read().is_err() => {
            return Err(format!(
                "{} is there already, and is no backup; choose another name",
                file.display()
            )
            .into());
        }
        Direction::Export => None,
    };
    let home = Home::find();
    let _lock = home.lock();
    let (mut storage, loaded) = Storage::open(home, Settings::default());
    loaded.problems.iter().for_each(|problem| output::say(format_args!("warning: {problem}")));
    let Some(backup) = backup else {
        return Ok(write_atomic(&file, storage.backup(loaded.progress, &loaded.runs).as_bytes())?);
    };
    let mut saves = Saves::new(loaded.progress, loaded.runs, loaded.drafts);
    let imported = saves.import(backup);
    for response in saves.requests.into_iter().flat_map(|request| storage.serve(request)) {
        if let Response::Problem(problem) = response {
            return Err(problem.into());
        }
    }
    output::say(imported);
    Ok(())
}
