//! What is asked of storage, and what it answers.

use game::Recording;
use game::progress::{Course, Progress};
use maze::Maze;
use settings::Settings;

use crate::{Revision, SaveId, SavedDraft, SavedRun};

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

/// Ties one [`Reply`] to the request that it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(pub u64);

/// What comes back from serving a request.
#[derive(Clone, Debug)]
pub enum Response {
    Reply(RequestId, Reply),
    /// Something that went wrong, to tell the user.
    Problem(String),
}

/// A `place` says where, in words for the user.
#[derive(Clone, Debug)]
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
