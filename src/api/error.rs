//! The one error that the library returns.

use std::fmt;

/// Why a request was refused. Its message names the value and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No maze can be made from the options.
    MazeOptions,
    /// The text is not a valid maze file.
    MazeFile,
    /// No built-in theme has the name.
    UnknownTheme,
    /// The text is not a valid theme file.
    ThemeFile,
    /// Two cells share no side.
    NotNeighbours,
    /// A cell, a camera or the far side of an opening is not in the maze.
    OutsideMaze,
    /// A side of the picture is too small or too large, or the buffer does not fit it.
    ImageSize,
    /// A field of view, depth, pitch, time or reflectance is beyond its limits.
    OutOfRange,
}

impl Error {
    /// What it is about, to match on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Error {
        Error { kind, message: cause.to_string() }
    }
}
