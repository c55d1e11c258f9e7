//! Replays on disk. Their text is the business of `game::format`.

use std::path::Path;

use game::{Recording, format};

use crate::atomic::write_atomic;
use crate::error::FileError;
use crate::text::read_text;

pub fn read_replay(path: &Path) -> Result<Recording, FileError> {
    format::parse(&read_text(path, format::MAX_FILE_BYTES)?).map_err(|error| FileError::content(path, error))
}

pub fn write_replay(path: &Path, recording: &Recording) -> Result<(), FileError> {
    write_atomic(path, format::to_text(recording).as_bytes())
}
