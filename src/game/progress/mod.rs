//! How far the player has come, and their records.

mod house;
mod medals;

pub use house::{ROOM_COUNT, Standing};
pub use medals::{Medal, Medals};

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use maze::format::link::Challenge;

use crate::{FIRST_HINTS, TICKS_PER_SECOND, days_in_month};

/// Everyone plays the same levels, so that best times can be compared.
pub const CAMPAIGN_SEED: u64 = 1;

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
            self.level = other.level;
            self.hints = other.hints;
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

impl Course {
    pub fn of_challenge(challenge: &Challenge) -> Course {
        let ticks =
            |hundredths: u32| ((u64::from(hundredths) * u64::from(TICKS_PER_SECOND) + 50) / 100) as u32;
        Course::Challenge { to_beat: challenge.hundredths.map(ticks) }
    }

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
