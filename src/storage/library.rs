//! What is asked of the place where the user's mazes are kept.

use maze::Maze;

use crate::Revision;

/// What a backup's file is called, before its extension.
pub const BACKUP_NAME: &str = "mirror-maze-progress";

/// A name here has no folder and no extension. Each is answered with a [`crate::Reply`].
#[derive(Clone, Debug)]
pub enum LibraryRequest {
    /// Answered with `Listed`.
    List,
    /// Answered with `Opened`.
    Open(String),
    /// Answered with `Saved` or, if the name holds what it may not replace, `NameTaken`.
    Save { name: String, maze: Maze, replaces: Replaces },
    /// Answered with `Listed` or, if the new name is in use, `NameTaken`.
    Rename { from: String, to: String },
    /// Answered with `Listed`.
    Delete(String),
    /// Must replace no file. Answered with `Written` or `Downloading`.
    Export { name: String, format: MapFormat, bytes: Vec<u8> },
    /// As `Export`, for the text of a backup.
    KeepBackup(String),
}

/// What a save may write over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    Nothing,
    /// The text that the edits began from.
    Only(Revision),
    Anything,
}

impl Replaces {
    /// `stored` gives the text that is there, if it can be read.
    pub fn allows(self, stored: impl FnOnce() -> Option<String>) -> bool {
        match self {
            Replaces::Nothing => false,
            Replaces::Only(revision) => stored().is_some_and(|text| Revision::of(&text) == revision),
            Replaces::Anything => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Png,
    Svg,
}

impl MapFormat {
    pub fn extension(self) -> &'static str {
        match self {
            MapFormat::Png => "png",
            MapFormat::Svg => "svg",
        }
    }
}
