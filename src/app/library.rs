//! What the workshop asks of the place where the user's mazes are kept.

use std::hash::{DefaultHasher, Hasher};

use crate::lattice::Cell;
use crate::maze::{Maze, shortest_path};
use crate::ui::Sheet;

const LONGEST_NAME: usize = 40;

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

/// Adds a letter to a name, if it is one that every system allows in a file's name.
pub fn extend_name(name: &mut String, letter: char) {
    if (letter.is_alphanumeric() || " -_".contains(letter)) && name.chars().count() < LONGEST_NAME {
        name.push(letter);
    }
}

/// As much of some text as can be a name.
pub fn name_from(text: &str) -> String {
    let mut name = String::new();
    for letter in text.strip_suffix(".json").unwrap_or(text).chars() {
        extend_name(&mut name, letter);
    }
    if name.trim().is_empty() { "Maze".into() } else { name.trim().into() }
}
