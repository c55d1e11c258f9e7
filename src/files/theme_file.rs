//! Finds a theme by name or reads it from a file.

use std::path::Path;

use maze::Maze;
use theme::{THEME_NAMES, Theme};

use crate::error::FileError;
use crate::text::read_text;

const MAX_BYTES: u64 = 1 << 20;

/// The theme that is asked for, or else the one that the maze names, or else the first.
pub fn theme_for(asked: Option<&str>, maze: &Maze) -> Result<Theme, FileError> {
    asked.map_or_else(|| Ok(Theme::built_in(&maze.decor.theme).unwrap_or_default()), read_theme)
}

/// A built-in theme, or else the theme file at that path.
pub fn read_theme(name_or_path: &str) -> Result<Theme, FileError> {
    if let Some(theme) = Theme::built_in(name_or_path) {
        return Ok(theme);
    }
    let path = Path::new(name_or_path);
    match read_text(path, MAX_BYTES) {
        Ok(text) => Theme::parse(&text).map_err(|cause| FileError::content(path, cause)),
        Err(error) if error.is_not_found() => Err(FileError::content(
            path,
            format_args!("no such theme or file; the themes are {}", THEME_NAMES.join(", ")),
        )),
        Err(error) => Err(error),
    }
}
