//! What the workshop asks of the place where the user's mazes are kept.

use std::hash::{DefaultHasher, Hasher};

use crate::canvas::can_draw;
use crate::lattice::Cell;
use crate::maze::{Maze, shortest_path};
use crate::ui::Sheet;

const LONGEST_NAME: usize = 40;
const FORBIDDEN: &str = r#"/\:*?"<>|"#;

/// A name here has no folder and no extension. Each is answered with a [`super::Reply`].
#[derive(Clone, Debug)]
pub enum LibraryRequest {
    /// Answered with `Listed`.
    List,
    /// Answered with `Opened`.
    Open(String),
    /// Answered with `Saved` or, if the name holds what it may not replace, `NameTaken`.
    Save { name: String, maze: Maze, replaces: Replaces },
    /// Must replace no file. Answered with `Written` or `Downloading`.
    Export(MapExport),
}

/// A fingerprint of a stored text, by which a writer notices that another has been there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(pub u64);

impl Revision {
    pub fn of(text: &str) -> Revision {
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        Revision(hasher.finish())
    }
}

/// What a save may write over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    Nothing,
    /// The text that the edits began from.
    Only(Revision),
    Anything,
}

impl Replaces {
    /// `stored` gives the text that is there, if it can be read.
    pub fn allows(self, stored: impl FnOnce() -> Option<String>) -> bool {
        match self {
            Replaces::Nothing => false,
            Replaces::Only(revision) => stored().is_some_and(|text| Revision::of(&text) == revision),
            Replaces::Anything => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Png,
    Svg,
}

impl MapFormat {
    pub fn extension(self) -> &'static str {
        match self {
            MapFormat::Png => "png",
            MapFormat::Svg => "svg",
        }
    }
}

#[derive(Clone, Debug)]
pub struct MapExport {
    pub name: String,
    pub maze: Maze,
    pub solution: bool,
    pub format: MapFormat,
}

impl MapExport {
    /// The solution, if it is wanted and there is one.
    pub fn path(&self) -> Option<Vec<Cell>> {
        shortest_path(&self.maze, self.maze.start, self.maze.gate.filter(|_| self.solution)?)
    }

    pub fn with_sheet<T>(&self, draw: impl FnOnce(Sheet) -> T) -> T {
        let path = self.path().unwrap_or_default();
        draw(Sheet { maze: &self.maze, title: &self.name, solution: &path, pose: None })
    }
}

/// Why a text cannot name a maze, whose file must open on every system.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("Type a name")]
    Empty,
    #[error("A name has at most {LONGEST_NAME} letters")]
    TooLong,
    #[error("A file's name cannot hold {0}")]
    Forbidden(char),
    #[error("The game's font cannot show the letter U+{:04X}", u32::from(*.0))]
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
        return Err(if FORBIDDEN.contains(letter) {
            NameError::Forbidden(letter)
        } else {
            NameError::NotInFont(letter)
        });
    }
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    match stem.as_bytes() {
        _ if name.is_empty() => Err(NameError::Empty),
        _ if name.chars().count() > LONGEST_NAME => Err(NameError::TooLong),
        _ if name.starts_with('.') || name.ends_with('.') => Err(NameError::FullStop),
        b"CON"
        | b"PRN"
        | b"AUX"
        | b"NUL"
        | [b'C', b'O', b'M', b'1'..=b'9']
        | [b'L', b'P', b'T', b'1'..=b'9'] => Err(NameError::Reserved),
        _ => Ok(()),
    }
}

/// As much of a file's name as can be a maze's.
pub fn name_from(text: &str) -> String {
    let letters = text.strip_suffix(".json").unwrap_or(text).chars().filter(|&letter| is_allowed(letter));
    match letters.take(LONGEST_NAME).collect::<String>().trim_matches([' ', '.']) {
        "" => "Maze".into(),
        name => name.into(),
    }
}

fn is_allowed(letter: char) -> bool {
    !letter.is_control() && !FORBIDDEN.contains(letter)
}
