//! A cast file on disk. Its text is the business of `game::quest`.

use std::path::Path;

use super::{FileError, read_text};
use crate::game::quest::Cast;

pub fn read_cast(path: &Path) -> Result<Cast, FileError> {
    Cast::parse(&read_text(path, Cast::MAX_FILE_BYTES)?).map_err(|error| FileError::content(path, error))
}
