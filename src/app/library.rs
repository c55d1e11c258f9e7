//! The names that a user's maze may have, and its printed map.

use std::io;

use base::work::Job;
use canvas::can_draw;
use game::house::{self, Unsolved};
use maze::Maze;
use storage::names::{self, LONGEST_NAME, is_allowed};
use storage::{LibraryRequest, MapFormat};
use ui::Sheet;

use crate::Navigator;

#[derive(Clone, Debug)]
pub struct MapExport {
    pub name: String,
    pub maze: Maze,
    pub solution: bool,
    pub format: MapFormat,
}

impl MapExport {
    /// Draws the map in slices, and has the platform store it.
    pub fn save(self, screens: &mut Navigator) {
        screens.run(self.drawing(), |drawn, cx| match drawn {
            Ok((request, unsolved)) => {
                if let Some(why) = unsolved {
                    cx.notices.warn(format_args!("No solution is drawn, as {why}"));
                }
                cx.host.ask_library(request);
            }
            Err(error) => cx.notices.warn(format_args!("The map could not be drawn: {error}")),
        });
    }

    /// Solves and draws the map, and gives the request that stores it, and why it lacks a solution if it does.
    pub fn drawing(self) -> Job<io::Result<(LibraryRequest, Option<Unsolved>)>> {
        let MapExport { name, maze, solution, format } = self;
        Job::new(async move |pace| {
            let found = if solution { Some(house::tour(&maze, pace).await) } else { None };
            let unsolved = found.as_ref().and_then(|found| found.as_ref().err().copied());
            let tour = found.and_then(Result::ok);
            let sheet = Sheet { maze: &maze, title: &name, solution: tour.as_ref(), pose: None };
            let bytes = match format {
                MapFormat::Png => export::png::encode_paced(&sheet.to_frame(pace).await, pace).await?,
                MapFormat::Svg => sheet.to_svg(pace).await.into_bytes(),
            };
            Ok((LibraryRequest::Export { name, format, bytes }, unsolved))
        })
    }
}

/// Why a text cannot name a maze, whose file must open on every system.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("Type a name")]
    Empty,
    #[error("A name has at most {LONGEST_NAME} letters")]
    TooLong,
    #[error("A file's name cannot hold “{0}”")]
    Forbidden(char),
    #[error("No font here has the letter U+{:04X}", u32::from(*.0))]
    NotInFont(char),
    #[error("A name cannot begin or end with a full stop")]
    FullStop,
    #[error("Windows keeps that name for a device")]
    Reserved,
}

/// Spaces at either end are no part of a name.
pub fn check_name(name: &str) -> Result<(), NameError> {
    let name = name.trim();
    if let Some(letter) = name.chars().find(|&letter| !is_allowed(letter) || !can_draw(letter)) {
        return Err(if !is_allowed(letter) && !letter.is_control() {
            NameError::Forbidden(letter)
        } else {
            NameError::NotInFont(letter)
        });
    }
    match name {
        "" => Err(NameError::Empty),
        _ if name.chars().count() > LONGEST_NAME => Err(NameError::TooLong),
        _ if name.starts_with('.') || name.ends_with('.') => Err(NameError::FullStop),
        _ if names::is_reserved(name) => Err(NameError::Reserved),
        _ => Ok(()),
    }
}

/// As much of a file's name as can be a maze's.
pub fn name_from(text: &str) -> String {
    let letters = text.strip_suffix(".json").unwrap_or(text).chars().filter(|&letter| is_allowed(letter));
    names::portable(&letters.take(LONGEST_NAME).collect::<String>())
}
