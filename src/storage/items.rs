//! The things that are stored.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use game::Recording;
use game::progress::{Course, Progress};
use maze::Maze;
use settings::Settings;

/// Everything that the app is handed from storage when it starts.
#[derive(Clone, Debug, Default)]
pub struct LoadedState {
    pub settings: Settings,
    /// What the settings are until the user changes them; a browser's follow the system.
    pub defaults: Settings,
    pub progress: Progress,
    pub runs: Vec<SavedRun>,
    pub drafts: Vec<SavedDraft>,
    /// What could not be read, for the user to see.
    pub problems: Vec<String>,
}

/// One of the user's own mazes, as its file has it. Even a text that this program cannot read is the user's work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MazeFile {
    /// With no folder and no extension.
    pub name: String,
    pub text: String,
}

/// Tells one unfinished run or draft from every other, for the length of a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct SavedRun {
    pub id: SaveId,
    /// Greater for what was saved later.
    pub order: u64,
    pub course: Course,
    /// Whether it was played, even for a tick, in a view whose mirrors deceive nobody.
    pub is_assisted: bool,
    pub is_from_link: bool,
    pub has_used_map: bool,
    pub recording: Recording,
}

impl SavedRun {
    pub fn ticks(&self) -> u32 {
        self.recording.commands.ticks()
    }

    /// Sorts the latest first, and of two with one order the one that has come farther.
    pub(crate) fn rank(&self) -> Reverse<(u64, u32)> {
        Reverse((self.order, self.ticks()))
    }

    /// Whether this is the other run, or a later moment of it that can still earn all that it could.
    pub(crate) fn holds(&self, other: &SavedRun) -> bool {
        self.recording.begins_with(&other.recording)
            && (other.is_assisted || !self.is_assisted)
            && (other.has_used_map || !self.has_used_map)
    }
}

/// A maze with edits that the user has neither saved nor discarded.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedDraft {
    pub id: SaveId,
    /// Greater for what was saved later.
    pub order: u64,
    pub name: String,
    /// That of the user's own maze of this name, if the edits began from it.
    pub revision: Option<Revision>,
    pub maze: Maze,
}

/// A fingerprint of a stored text, by which a writer notices that another has been there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(pub u64);

impl Revision {
    pub fn of(text: &str) -> Revision {
        Revision(crc32fast::hash(text.as_bytes()).into())
    }
}
