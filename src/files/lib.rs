//! Everything that touches the disk. A failed write leaves the old file as it was.

mod atomic;
mod home;
mod maze_file;
mod obj;
mod picture;
mod replay_file;
mod text;
mod theme_file;

pub use atomic::write_atomic;
pub use home::Home;
pub use maze_file::{read_maze, write_maze};
pub use obj::{obj_text, write_obj};
pub use picture::write_png;
pub use replay_file::{read_replay, write_replay};
pub use text::read_text;
pub use theme_file::{read_theme, theme_for};

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Whether a path stands for stdin when it is read, or stdout when it is written.
pub fn is_standard_stream(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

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
