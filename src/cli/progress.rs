//! `progress`: exports what has been played to one file, or imports such a file.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use base::work::at_once;
use files::{FileError, Home, is_standard_stream, read_text, write_atomic};
use game::format::MAX_FILE_BYTES;
use settings::Settings;
use storage::{
    Backup, Import, Reply, RequestId, Response, Saves, Storage, StorageRequest, StoreError, parse_backup,
};

use crate::{Outcome, output};

/// Carry your records, runs and mazes between machines and browsers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze progress export backup.json")]
pub struct Arguments {
    /// Add what is here to the file, or what the file holds to what is here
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
    match direction {
        Direction::Export => export(&file),
        Direction::Import => import(&file),
    }
}

fn export(file: &Path) -> Outcome {
    let home = Home::find();
    let _lock = home.lock();
    let earlier = earlier_backup(file)?;
    let (mut storage, loaded) = Storage::open(home, Settings::default());
    let mut backup = storage.backup();
    loaded.problems.iter().chain(&storage.take_problems()).for_each(warn);
    let is_added = earlier.is_some();
    if let Some(earlier) = earlier {
        at_once(async |pace| backup.merge(earlier, pace).await);
    }
    let text = backup.to_text().ok_or(StoreError::BackupTooLarge { most_bytes: MAX_FILE_BYTES })?;
    write_atomic(file, text.as_bytes())?;
    if is_added {
        output::say(format_args!("Added to {}, which keeps all that it held", file.display()));
    }
    Ok(())
}

/// The backup that an export is to be added to, if there is one.
fn earlier_backup(file: &Path) -> Result<Option<Backup>, String> {
    // An empty file, as `mktemp` or a shell's `>` leaves, holds nothing to lose.
    let holds_something = file.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if is_standard_stream(file) || !holds_something {
        return Ok(None);
    }
    let refusal = |cause| format!("{cause}; that is no backup to add to, so choose another name");
    read(file).map(Some).map_err(refusal)
}

fn import(file: &Path) -> Outcome {
    let backup = read(file)?;
    let import = at_once(async |pace| Import::of(backup, pace).await);
    let home = Home::find();
    let _lock = home.lock();
    let (mut storage, loaded) = Storage::open(home, Settings::default());
    loaded.problems.iter().for_each(warn);
    let mut saves = Saves::new(loaded.progress, loaded.runs, loaded.drafts);
    saves.requests.push_back(StorageRequest::Import(RequestId(0), Box::new(import)));
    let mut summary = None;
    let mut problems = Vec::new();
    while let Some(request) = saves.requests.pop_front() {
        for response in storage.serve(request) {
            match response {
                Response::Reply(_, Ok(Reply::Imported(rest))) => summary = Some(saves.import(*rest)),
                Response::Reply(_, reply) => problems.extend(reply.err().map(|error| error.to_string())),
                Response::Problem(problem) => problems.push(problem),
            }
        }
    }
    if let Some(last) = problems.pop() {
        problems.iter().for_each(warn);
        return Err(last.into());
    }
    if let Some(summary) = summary {
        summary.warning().iter().for_each(warn);
        output::say(summary);
    }
    Ok(())
}

fn read(file: &Path) -> Result<Backup, FileError> {
    parse_backup(&read_text(file, MAX_FILE_BYTES)?).map_err(|cause| FileError::content(file, cause))
}

fn warn(problem: impl Display) {
    output::say(format_args!("warning: {problem}"));
}
