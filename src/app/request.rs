//! What the app asks of its platform.

use render::Frame;
use storage::{LibraryRequest, RequestId, StorageRequest};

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
