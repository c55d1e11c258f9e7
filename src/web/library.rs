//! The user's files in a browser: what is downloaded, and what is dropped on the page.

use render::Frame;
use storage::{Dropped, LibraryRequest, Reply, Storage, StoreError, parse_dropped, text};

use crate::page;
use crate::store::BrowserStore;

/// A maze that is saved is downloaded too, since a browser may clear its storage or refuse the maze.
pub fn serve(storage: &mut Storage<BrowserStore>, request: LibraryRequest) -> Result<Reply, StoreError> {
    let LibraryRequest::Save { name, maze, .. } = &request else { return storage.serve_library(request) };
    let name = name.clone();
    let text = maze::format::to_text(maze);
    let download = || page::download(&format!("{name}.json"), text.as_bytes());
    match storage.serve_library(request) {
        Ok(Reply::Saved { name, maze, revision, place }) => {
            download();
            Ok(Reply::Saved { name, maze, revision, place: place + " in this browser, and as a download" })
        }
        Ok(question) => Ok(question),
        Err(cause) => {
            download();
            Err(StoreError::OnlyDownloaded { name, cause: Box::new(cause) })
        }
    }
}

pub fn download_png(name: &str, frame: &Frame) -> Result<(), StoreError> {
    page::download(name, &export::png::encode(frame).map_err(|error| StoreError::content(name, error))?);
    Ok(())
}

/// Reads a dropped theme, maze, replay or backup.
pub fn open_dropped(name: &str, bytes: &[u8]) -> Result<Dropped, StoreError> {
    let text = text::decode(bytes).map_err(|error| StoreError::content(name, error))?;
    parse_dropped(name, &text).map_err(|error| StoreError::content(name, error))
}
