//! Maze files on disk. Their text is the business of `maze::format`.

use std::path::Path;

use maze::{Maze, format};

use crate::atomic::write_atomic;
use crate::error::FileError;
use crate::text::read_text;

pub fn read_maze(path: &Path) -> Result<Maze, FileError> {
    format::parse(&read_text(path, format::MAX_FILE_BYTES)?).map_err(|error| FileError::content(path, error))
}

pub fn write_maze(path: &Path, maze: &Maze) -> Result<(), FileError> {
    write_atomic(path, format::to_text(maze).as_bytes())
}
