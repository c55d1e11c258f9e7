//! Tells a dropped theme, replay or maze apart, and reads it.

use crate::app::{Dropped, Input};
use crate::theme::Theme;
use crate::{game, maze};

/// The error is that of the kind of file that it claims to be.
pub fn parse_dropped(name: &str, text: &str) -> Result<Input, String> {
    if name.to_lowercase().ends_with(".toml") {
        return Theme::parse(text).map(|theme| Input::Dropped(Dropped::Theme(Box::new(theme))));
    }
    // Not parsed, since a file that is cut short should be known for what it is too.
    if text.contains(&format!("{:?}", game::format::FORMAT)) {
        return game::format::parse(text).map(Input::Replay);
    }
    let maze = maze::format::parse(text).map_err(|error| error.to_string())?;
    Ok(Input::Dropped(Dropped::Maze { name: name.to_owned(), maze }))
}
