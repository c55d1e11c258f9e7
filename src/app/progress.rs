//! What outlives a session: how far the player has come, their records, and what is unfinished.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Medals, Revision, Settings};
use crate::game::{FIRST_HINTS, Recording, days_in_month};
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

/// What is exported, to be imported elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    pub progress: Progress,
    pub best: Vec<(Course, Recording)>,
    pub unfinished: Vec<SavedRun>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The first level not yet cleared.
    pub level: u32,
    /// The hints with which it starts.
    pub hints: u32,
    /// The fewest ticks in which each course was won.
    pub best: BTreeMap<Course, u32>,
    /// Has an entry for every course with records that has been won, even with no medal.
    pub medals: BTreeMap<Course, Medals>,
    pub skipped_rooms: BTreeSet<u32>,
    /// How many rooms of the endless run are cleared.
    pub endless: u32,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            level: 1,
            hints: FIRST_HINTS,
            best: BTreeMap::new(),
            medals: BTreeMap::new(),
            skipped_rooms: BTreeSet::new(),
            endless: 0,
        }
    }
}

impl Progress {
    pub fn medals_on(&self, course: Course) -> Medals {
        self.medals.get(&course).copied().unwrap_or_default()
    }

    /// Keeps the better of each record.
    pub fn merge(&mut self, other: Progress) {
        if other.level > self.level {
            (self.level, self.hints) = (other.level, other.hints);
        }
        for (course, ticks) in other.best {
            self.best.entry(course).and_modify(|best| *best = ticks.min(*best)).or_insert(ticks);
        }
        for (course, medals) in other.medals {
            self.medals.entry(course).or_default().add(medals);
        }
        self.skipped_rooms.extend(other.skipped_rooms);
        self.endless = self.endless.max(other.endless);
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
    /// A room of the House, from 1.
    Room {
        number: u32,
    },
    /// A room of the endless run, from 1.
    Endless {
        number: u32,
    },
    /// The seed reads as the date.
    DailyPuzzle {
        seed: u64,
    },
    /// Any other room. One from a file has no seed.
    Puzzle {
        seed: Option<u64>,
    },
    /// A maze from a link, which may carry a time in ticks.
    Challenge {
        to_beat: Option<u32>,
    },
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
    pub has_used_map: bool,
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

    /// Whether its best time, its best run and its medals are kept.
    pub fn has_record(self) -> bool {
        matches!(
            self,
            Course::Level { seed: CAMPAIGN_SEED, .. }
                | Course::Daily { .. }
                | Course::Room { .. }
                | Course::DailyPuzzle { .. }
        )
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Course::Level { number, .. } => write!(f, "Level {number}"),
            Course::Daily { seed } => write!(f, "Daily maze {}", Date(seed)),
            Course::Custom { .. } => f.write_str("Custom maze"),
            Course::Explore { .. } => f.write_str("Exploring"),
            Course::Quest => f.write_str("Quest"),
            Course::Room { number } => write!(f, "Room {number}"),
            Course::Endless { number } => write!(f, "Endless room {number}"),
            Course::DailyPuzzle { seed } => write!(f, "Daily puzzle {}", Date(seed)),
            Course::Puzzle { seed: Some(seed) } => write!(f, "Puzzle {seed}"),
            Course::Puzzle { seed: None } => f.write_str("Puzzle"),
            Course::Challenge { .. } => f.write_str("Challenge"),
        }
    }
}

/// A day, by its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date(pub u64);

impl Date {
    pub fn previous(self) -> Option<Date> {
        let (year, month, day) = (self.0 / 10_000, self.0 / 100 % 100, self.0 % 100);
        let (year, month, day) = match (month, day) {
            (_, 2..) => (year, month, day - 1),
            (2..=12, _) => (year, month - 1, days_in_month(year as u32, month as u32 - 1)),
            _ => (year.checked_sub(1)?, 12, 31),
        };
        Some(Date(year * 10_000 + month * 100 + day))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }
}
