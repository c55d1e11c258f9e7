//! The user's own mazes, and the maps that are printed from them.

use maze::{Maze, format};

use crate::error::StoreError;
use crate::items::{MazeFile, Revision};
use crate::request::{LibraryRequest, Replaces, Reply};
use crate::store::Store;

/// The folder that holds them.
pub const MAZES: &str = "mazes";
const EXTENSION: &str = ".json";

pub fn serve(store: &mut dyn Store, request: LibraryRequest) -> Result<Reply, StoreError> {
    match request {
        LibraryRequest::List => Ok(Reply::Listed(list(store))),
        LibraryRequest::Open(name) => open(store, name),
        LibraryRequest::Save { name, maze, replaces } => save(store, name, maze, replaces),
        LibraryRequest::Rename { from, to } => rename(store, from, to),
        LibraryRequest::Delete(name) => store.remove(&item(&name)).map(|()| Reply::Deleted(name)),
        LibraryRequest::Export { name, format, bytes } => {
            let file = format!("{MAZES}/{name}.{}", format.extension());
            store.deliver(&file, &bytes).map(Reply::Delivered)
        }
    }
}

pub fn list(store: &dyn Store) -> Vec<String> {
    let files = store.names_in(MAZES);
    let mut names: Vec<_> =
        files.iter().filter_map(|file| file.strip_suffix(EXTENSION)).map(str::to_owned).collect();
    names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
    names
}

pub fn read(store: &dyn Store, name: &str) -> Result<MazeFile, StoreError> {
    let text = store.read(&item(name))?;
    let text = text.ok_or_else(|| StoreError::Gone { place: store.describe(&item(name)) })?;
    Ok(MazeFile { name: name.to_owned(), text })
}

/// Replaces no maze.
pub fn add(store: &mut dyn Store, file: &MazeFile) -> Result<(), StoreError> {
    if is_taken(store, &file.name) {
        return Err(StoreError::NoFreeName(file.name.clone()));
    }
    write(store, file)
}

fn write(store: &mut dyn Store, file: &MazeFile) -> Result<(), StoreError> {
    store.write(&item(&file.name), &file.text)
}

fn item(name: &str) -> String {
    format!("{MAZES}/{name}{EXTENSION}")
}

/// A file that cannot be read still holds its name, and a file system may take two spellings for one.
pub fn is_taken(store: &dyn Store, name: &str) -> bool {
    store.read(&item(name)) != Ok(None)
}

fn open(store: &dyn Store, name: String) -> Result<Reply, StoreError> {
    let text = read(store, &name)?.text;
    let maze =
        format::parse(&text).map_err(|cause| StoreError::content(store.describe(&item(&name)), cause))?;
    Ok(Reply::Opened { name, maze: Box::new(maze), revision: Revision::of(&text) })
}

fn save(store: &mut dyn Store, name: String, maze: Maze, replaces: Replaces) -> Result<Reply, StoreError> {
    let holds =
        |name: &str, revision| read(store, name).is_ok_and(|file| Revision::of(&file.text) == revision);
    match (replaces, is_taken(store, &name)) {
        (Replaces::Nothing, true) => return Ok(Reply::NameTaken(name)),
        (Replaces::Only(revision), true) if !holds(&name, revision) => return Ok(Reply::NameTaken(name)),
        (Replaces::Only(revision), false) => {
            if let Some(twin) = list(store).into_iter().find(|other| holds(other, revision)) {
                return Ok(Reply::FoundElsewhere(twin));
            }
        }
        _ => {}
    }
    let file = MazeFile { name, text: format::to_text(&maze) };
    write(store, &file)?;
    let place = store.describe(&item(&file.name));
    Ok(Reply::Saved { name: file.name, maze: Box::new(maze), revision: Revision::of(&file.text), place })
}

fn rename(store: &mut dyn Store, from: String, to: String) -> Result<Reply, StoreError> {
    // Where names ignore case, the new one may be the old file's own.
    let is_respelt = from.to_lowercase() == to.to_lowercase() && !list(store).contains(&to);
    if is_taken(store, &to) && !is_respelt {
        return Ok(Reply::NameTaken(to));
    }
    store.rename(&item(&from), &item(&to))?;
    Ok(Reply::Renamed { from, to })
}
