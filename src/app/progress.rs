//! What outlives a session: the level reached, the best times and what is unfinished.

use std::collections::BTreeMap;
use std::fmt;

use super::{Revision, Settings};
use crate::game::{FIRST_HINTS, Recording};
use crate::maze::Maze;

/// Everyone plays the same levels, so that best times can be compared.
pub const CAMPAIGN_SEED: u64 = 1;

/// Everything that the app is handed from storage when it starts.
#[derive(Clone, Debug, Default)]
pub struct LoadedState {
    pub settings: Settings,
    /// What the settings are until the user changes them; a browser's follow the system.
    pub defaults: Settings,
    pub progress: Progress,
    pub runs: Vec<SavedRun>,
    pub drafts: Vec<SavedDraft>,
    /// What could not be read, for the user to see.
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The first level not yet cleared.
    pub level: u32,
    /// The hints with which it starts.
    pub hints: u32,
    /// The fewest ticks in which each course was won.
    pub best: BTreeMap<Course, u32>,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { level: 1, hints: FIRST_HINTS, best: BTreeMap::new() }
    }
}

/// Which maze a run is on, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Course {
    Level {
        number: u32,
        seed: u64,
    },
    /// The seed reads as the date.
    Daily {
        seed: u64,
    },
    /// A maze from a file has no seed.
    Custom {
        seed: Option<u64>,
    },
    Explore {
        seed: Option<u64>,
    },
    Quest,
}

/// Tells one unfinished run or draft from every other, for the length of a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct SavedRun {
    pub id: SaveId,
    /// Greater for what was saved later.
    pub order: u64,
    pub course: Course,
    /// Whether it was played, even for a tick, in a view whose mirrors deceive nobody.
    pub is_assisted: bool,
    pub recording: Recording,
}

/// A maze with edits that the user has neither saved nor discarded.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedDraft {
    pub id: SaveId,
    /// Greater for what was saved later.
    pub order: u64,
    pub name: String,
    /// That of the user's own maze of this name, if the edits began from it.
    pub revision: Option<Revision>,
    pub maze: Maze,
}

impl Course {
    pub fn level(number: u32) -> Course {
        Course::Level { number, seed: CAMPAIGN_SEED }
    }

    /// Whether its best time and best run are kept.
    pub fn has_record(self) -> bool {
        matches!(self, Course::Level { seed: CAMPAIGN_SEED, .. } | Course::Daily { .. })
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Course::Level { number, .. } => write!(f, "Level {number}"),
            Course::Daily { seed } => {
                write!(f, "Daily maze {}-{:02}-{:02}", seed / 10_000, seed / 100 % 100, seed % 100)
            }
            Course::Custom { .. } => f.write_str("Custom maze"),
            Course::Explore { .. } => f.write_str("Exploring"),
            Course::Quest => f.write_str("Quest"),
        }
    }
}
