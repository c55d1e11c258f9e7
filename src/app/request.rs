//! What the app asks of its platform.

use super::workshop::LibraryErrand;
use super::{Course, Progress, SavedRun, Settings, Slot};
use crate::canvas::Frame;
use crate::game::Recording;

#[derive(Clone, Debug)]
pub enum Request {
    Quit,
    ToggleFullscreen,
    /// Keep this picture, and say where with [`super::Input::Notice`].
    Screenshot(Frame),
    Errand(Errand),
    Library(LibraryErrand),
}

/// Work for the storage. Errands must be done in order, and all of them before quitting.
#[derive(Clone, Debug)]
pub enum Errand {
    SaveSettings(Box<Settings>),
    SaveProgress(Progress),
    SaveRun(SavedRun),
    ForgetRun(Slot),
    SaveBest(Course, Recording),
    /// Answered with [`super::Input::Replay`].
    LoadBest(Course),
}
