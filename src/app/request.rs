//! What the app asks of its platform, and what it hears back.

use super::{Course, LibraryRequest, Progress, Revision, SaveId, SavedDraft, SavedRun, Settings};
use crate::canvas::Frame;
use crate::game::Recording;
use crate::maze::Maze;

#[derive(Clone, Debug)]
pub enum Request {
    Quit,
    ToggleFullscreen,
    /// Put this text on the clipboard.
    Copy(String),
    /// Pass on a link, which is given from its `#` on, and say how with [`super::Input::Notice`].
    Share(String),
    /// Answered with [`super::Input::Paste`], if the clipboard holds text.
    Paste,
    /// Let the user pick a file, which comes as [`super::Input::Dropped`].
    ChooseFile,
    /// Keep this picture, and say where with [`super::Input::Notice`].
    Screenshot(Frame),
    Storage(StorageRequest),
    Library(RequestId, LibraryRequest),
}

/// They must be done in order, and all of them before quitting.
#[derive(Clone, Debug)]
pub enum StorageRequest {
    SaveSettings(Box<Settings>),
    SaveProgress(Progress),
    SaveRun(SavedRun),
    SaveDraft(SavedDraft),
    /// Removes a run or a draft, unless another window has changed it.
    Forget(SaveId),
    SaveBest(Course, Recording),
    /// Answered with [`Reply::BestRun`].
    LoadBest(RequestId, Course),
    /// Answered with [`Reply::Backup`].
    Backup(RequestId, Progress, Vec<SavedRun>),
}

/// Ties one [`super::Input::Reply`] to the request that it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(pub u64);

/// A `place` says where, in words for the user.
#[derive(Clone, Debug)]
#[allow(dead_code, reason = "a desktop writes files, and a browser downloads them")]
pub enum Reply {
    BestRun(Course, Option<Recording>),
    Backup(String),
    Listed(Vec<String>),
    Opened { name: String, maze: Maze, revision: Revision },
    Saved { name: String, maze: Maze, revision: Revision, place: String },
    NameTaken(String),
    Written { place: String },
    Downloading { name: String },
}

/// Why something could not be stored or fetched. A `place` is where the user would look for it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(dead_code, reason = "a desktop and a browser fail in different ways")]
pub enum StoreError {
    #[error("cannot read {place}: {cause}")]
    Read { place: String, cause: String },
    #[error("cannot write {place}: {cause}")]
    Write { place: String, cause: String },
    /// It was read, but what it says is wrong.
    #[error("{place}: {cause}")]
    Content { place: String, cause: String },
    #[error("{place} could be neither read nor set aside")]
    Protected { place: String },
    #[error("no free name for {0}")]
    NoFreeName(String),
    #[error("the browser's storage is full")]
    Full,
    #[error("the browser's storage is switched off")]
    SwitchedOff,
    #[error("{name} is only downloaded: {cause}")]
    OnlyDownloaded { name: String, cause: Box<StoreError> },
}

impl StoreError {
    pub fn content(place: impl ToString, cause: impl ToString) -> StoreError {
        StoreError::Content { place: place.to_string(), cause: cause.to_string() }
    }
}
