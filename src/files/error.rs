//! The errors of reading and writing.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use storage::StoreError;

/// A file that could not be read or written. Its message names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, #[source] io::Error),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, #[source] io::Error),
    /// The file was read, but what it says is wrong.
    #[error("{0}: {1}")]
    Content(PathBuf, String),
}

impl FileError {
    pub fn content(path: &Path, cause: impl fmt::Display) -> FileError {
        FileError::Content(path.to_owned(), cause.to_string())
    }

    pub fn is_not_found(&self) -> bool {
        matches!(self, FileError::Read(_, error) if error.kind() == io::ErrorKind::NotFound)
    }
}

impl From<FileError> for StoreError {
    fn from(error: FileError) -> StoreError {
        let (FileError::Read(path, _) | FileError::Write(path, _) | FileError::Content(path, _)) = &error;
        let place = path.display().to_string();
        match error {
            FileError::Read(_, cause) => StoreError::Read { place, cause: cause.to_string() },
            FileError::Write(_, cause) => StoreError::Write { place, cause: cause.to_string() },
            FileError::Content(_, cause) => StoreError::content(place, cause),
        }
    }
}
