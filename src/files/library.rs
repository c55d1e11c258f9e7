//! The folder of the user's own mazes and printed maps.

use std::fs;
use std::path::{Path, PathBuf};

use maze::format;
use storage::{BACKUP_NAME, LibraryRequest, Reply, Revision, StoreError};

use crate::{FileError, read_text, write_atomic};

/// Serves one of the workshop's requests in `folder`.
pub fn serve_library(folder: &Path, request: LibraryRequest) -> Result<Reply, StoreError> {
    let maze_path = |name: &str| folder.join(format!("{name}.json"));
    let read = |name: &str| read_text(&maze_path(name), format::MAX_FILE_BYTES);
    let make_folder =
        || fs::create_dir_all(folder).map_err(|error| FileError::Write(folder.to_owned(), error));
    Ok(match request {
        LibraryRequest::List => Reply::Listed(list(folder)),
        LibraryRequest::Open(name) => {
            let text = read(&name)?;
            let maze = format::parse(&text).map_err(|cause| FileError::content(&maze_path(&name), cause))?;
            Reply::Opened { name, maze, revision: Revision::of(&text) }
        }
        LibraryRequest::Save { name, replaces, .. }
            if maze_path(&name).exists() && !replaces.allows(|| read(&name).ok()) =>
        {
            Reply::NameTaken(name)
        }
        LibraryRequest::Save { name, maze, .. } => {
            make_folder()?;
            let path = maze_path(&name);
            let text = format::to_text(&maze);
            write_atomic(&path, text.as_bytes())?;
            Reply::Saved { name, maze, revision: Revision::of(&text), place: path.display().to_string() }
        }
        // Beside the mazes, where it is not taken for one.
        LibraryRequest::KeepBackup(text) => {
            make_folder()?;
            let path = free_path(folder.parent().unwrap_or(folder), BACKUP_NAME, "json");
            write_atomic(&path, text.as_bytes())?;
            Reply::Written { place: path.display().to_string() }
        }
        LibraryRequest::Rename { from, to } => {
            // Where names ignore case, the new one may be the old file's own.
            let is_respelt = from.to_lowercase() == to.to_lowercase() && !list(folder).contains(&to);
            if maze_path(&to).exists() && !is_respelt {
                return Ok(Reply::NameTaken(to));
            }
            fs::rename(maze_path(&from), maze_path(&to))
                .map_err(|error| FileError::Write(maze_path(&to), error))?;
            Reply::Listed(list(folder))
        }
        LibraryRequest::Delete(name) => {
            fs::remove_file(maze_path(&name)).map_err(|error| FileError::Write(maze_path(&name), error))?;
            Reply::Listed(list(folder))
        }
        LibraryRequest::Export { name, format, bytes } => {
            make_folder()?;
            let path = free_path(folder, &name, format.extension());
            write_atomic(&path, &bytes)?;
            Reply::Written { place: path.display().to_string() }
        }
    })
}

/// A folder that is not there yet holds no mazes.
fn list(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned())).collect();
    names.sort_by_key(|name| name.to_lowercase());
    names
}

fn free_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{name}.{extension}"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path.set_file_name(format!("{name} ({number}).{extension}"));
    }
    path
}
