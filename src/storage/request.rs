//! What is asked of storage, and what it answers.

use game::Recording;
use game::progress::{Course, Progress};
use maze::Maze;
use settings::Settings;

use crate::backup::{Backup, Import};
use crate::error::StoreError;
use crate::items::{Revision, SaveId, SavedDraft, SavedRun};
use crate::store::Delivery;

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
    /// Gives the user a backup of the store, together with what the app holds. Answered with [`Reply::Delivered`].
    Export(RequestId, Box<Backup>),
    /// Adds a backup's mazes to the store. Answered with [`Reply::Imported`].
    Import(RequestId, Box<Import>),
}

/// What is asked about the user's own mazes. A name here has no folder and no extension.
#[derive(Clone, Debug)]
pub enum LibraryRequest {
    /// Answered with `Listed`.
    List,
    /// Answered with `Opened`.
    Open(String),
    /// Answered with `Saved`, `NameTaken` or `FoundElsewhere`.
    Save { name: String, maze: Maze, replaces: Replaces },
    /// Answered with `Renamed` or `NameTaken`.
    Rename { from: String, to: String },
    /// Answered with `Deleted`.
    Delete(String),
    /// Answered with `Delivered`.
    Export { name: String, format: MapFormat, bytes: Vec<u8> },
}

/// What a save may write over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    Nothing,
    /// The text that the edits began from.
    Only(Revision),
    Anything,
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

/// Ties one [`Reply`] to the request that it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(pub u64);

/// What comes back from serving a request.
#[derive(Clone, Debug)]
pub enum Response {
    Reply(RequestId, Result<Reply, StoreError>),
    /// Something that went wrong, to tell the user.
    Problem(String),
}

#[derive(Clone, Debug)]
pub enum Reply {
    BestRun(Course, Option<Recording>),
    /// The rest of the backup, for [`crate::Saves::import`].
    Imported(Box<Import>),
    Listed(Vec<String>),
    Opened {
        name: String,
        maze: Box<Maze>,
        revision: Revision,
    },
    /// `place` says where, in words for the user.
    Saved {
        name: String,
        maze: Box<Maze>,
        revision: Revision,
        place: String,
    },
    /// Nothing was done, since this name holds what may not be replaced.
    NameTaken(String),
    /// Nothing was saved: the file that the edits began from is gone, and this one has its very text.
    FoundElsewhere(String),
    Renamed {
        from: String,
        to: String,
    },
    Deleted(String),
    Delivered(Delivery),
}
