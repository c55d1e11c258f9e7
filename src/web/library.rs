//! The user's files in a browser: mazes in its storage, maps as downloads, and dropped files.

use render::Frame;
use storage::{
    BACKUP_NAME, Dropped, LibraryRequest, Reply, Revision, Store, StoreError, parse_dropped, text,
};

use crate::page::{self, LocalStorage};

const FOLDER: &str = "mazes/";

pub fn serve(request: LibraryRequest) -> Result<Reply, StoreError> {
    let key = |name: &str| format!("{FOLDER}{name}");
    Ok(match request {
        LibraryRequest::List => {
            let mut names: Vec<_> = LocalStorage
                .names()
                .iter()
                .filter_map(|key| Some(key.strip_prefix(FOLDER)?.to_owned()))
                .collect();
            names.sort_by_key(|name| name.to_lowercase());
            Reply::Listed(names)
        }
        LibraryRequest::Open(name) => {
            let text = LocalStorage.read(&key(&name))?.unwrap_or_default();
            let maze = maze::format::parse(&text).map_err(|error| StoreError::content(&name, error))?;
            Reply::Opened { name, maze, revision: Revision::of(&text) }
        }
        LibraryRequest::Save { name, replaces, .. }
            if LocalStorage.read(&key(&name))?.is_some_and(|text| !replaces.allows(|| Some(text))) =>
        {
            Reply::NameTaken(name)
        }
        LibraryRequest::Save { name, maze, .. } => {
            let text = maze::format::to_text(&maze);
            page::download(&format!("{name}.json"), text.as_bytes());
            LocalStorage
                .write(&key(&name), &text)
                .map_err(|cause| StoreError::OnlyDownloaded { name: name.clone(), cause: Box::new(cause) })?;
            let place = format!("{name} in this browser, and as a download");
            Reply::Saved { name, maze, revision: Revision::of(&text), place }
        }
        LibraryRequest::KeepBackup(text) => {
            let name = format!("{BACKUP_NAME}.json");
            page::download(&name, text.as_bytes());
            Reply::Downloading { name }
        }
        LibraryRequest::Rename { to, .. } if LocalStorage.read(&key(&to))?.is_some() => Reply::NameTaken(to),
        LibraryRequest::Rename { from, to } => {
            if let Some(text) = LocalStorage.read(&key(&from))? {
                LocalStorage.write(&key(&to), &text)?;
            }
            serve(LibraryRequest::Delete(from))?
        }
        LibraryRequest::Delete(name) => {
            LocalStorage.remove(&key(&name))?;
            serve(LibraryRequest::List)?
        }
        LibraryRequest::Export { name, format, bytes } => {
            let name = format!("{name}.{}", format.extension());
            page::download(&name, &bytes);
            Reply::Downloading { name }
        }
    })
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
