//! What outlives a session: the level reached, the best times and the runs under way.

use std::collections::BTreeMap;
use std::fmt;

use super::Settings;
use crate::game::{FIRST_HINTS, Recording};

/// Everyone plays the same levels, so that best times can be compared.
pub const CAMPAIGN_SEED: u64 = 1;

/// Everything that the app is handed from storage when it starts.
#[derive(Clone, Debug, Default)]
pub struct LoadedState {
    pub settings: Settings,
    /// What the settings are until the user changes them; a browser's follow the system.
    pub defaults: Settings,
    pub progress: Progress,
    /// At most one for each [`Slot`].
    pub runs: Vec<SavedRun>,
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

/// Where a run under way is kept. Starting a run replaces only the one in its own slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Level,
    Single,
    Quest,
}

impl Slot {
    pub const ALL: [Slot; 3] = [Slot::Level, Slot::Single, Slot::Quest];
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedRun {
    pub slot: Slot,
    pub course: Course,
    pub recording: Recording,
}

impl Course {
    pub fn level(number: u32) -> Course {
        Course::Level { number, seed: CAMPAIGN_SEED }
    }

    /// Where a run on it is usually kept.
    pub fn slot(self) -> Option<Slot> {
        match self {
            Course::Level { seed: CAMPAIGN_SEED, .. } => Some(Slot::Level),
            Course::Level { .. } | Course::Daily { .. } | Course::Custom { .. } => Some(Slot::Single),
            Course::Quest => Some(Slot::Quest),
            Course::Explore { .. } => None,
        }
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
