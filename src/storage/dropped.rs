//! Tells a dropped theme, backup, replay or maze apart, and reads it.

use base::header::Header;
use game::Recording;
use game::format::ReplayError;
use maze::Maze;
use maze::format::FormatError;
use theme::{Theme, ThemeError};

use crate::backup::{BACKUP, Backup, parse_backup};
use crate::formats::SaveError;

/// A file that was dropped on the window, already read.
#[derive(Clone, Debug)]
pub enum Dropped {
    Maze { name: String, maze: Maze },
    Theme(Box<Theme>),
    Replay(Recording),
    Backup(Box<Backup>),
}

/// The error is that of the kind of file that it claims to be.
#[derive(Debug, thiserror::Error)]
pub enum DroppedError {
    #[error(transparent)]
    Theme(#[from] ThemeError),
    #[error(transparent)]
    Backup(#[from] SaveError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Maze(#[from] FormatError),
}

pub fn parse_dropped(name: &str, text: &str) -> Result<Dropped, DroppedError> {
    if name.to_lowercase().ends_with(".toml") {
        return Ok(Dropped::Theme(Box::new(Theme::parse(text)?)));
    }
    // A file that is cut short should be known for what it is too.
    let header = serde_json::from_str::<Header>(text).ok();
    let is = |format: &str| match &header {
        Some(header) => header.format == format,
        None => text.contains(&format!("{format:?}")),
    };
    if is(BACKUP.format) {
        return Ok(Dropped::Backup(Box::new(parse_backup(text)?)));
    }
    if is(game::format::FORMAT) {
        return Ok(Dropped::Replay(game::format::parse(text)?));
    }
    Ok(Dropped::Maze { name: name.to_owned(), maze: maze::format::parse(text)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_may_be_named_after_another_format() {
        let mut maze = maze::Maze::closed(1, 1, |_| true);
        maze.decor.name = BACKUP.format.to_owned();
        assert!(matches!(parse_dropped("a.json", &maze::format::to_text(&maze)), Ok(Dropped::Maze { .. })));
    }

    #[test]
    fn a_dropped_replay_is_faulted_as_a_replay() {
        let error =
            parse_dropped("run.json", r#"{"format": "mirror-maze-replay", "version": 4}"#).unwrap_err();
        assert!(
            matches!(error, DroppedError::Replay(_))
                && error.to_string().contains("reads versions 1 to 3, not 4")
        );
    }
}
