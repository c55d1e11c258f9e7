//! How far the player has come, and their records.

mod course;
mod date;
mod house;
mod medals;
mod par;

pub use course::{CAMPAIGN_SEED, Course};
pub use date::Date;
pub use house::{ROOM_COUNT, Standing};
pub use medals::{Medal, Medals};
pub use par::Par;

use std::collections::{BTreeMap, BTreeSet};

use crate::FIRST_HINTS;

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
    /// Rooms that are open whatever comes before them.
    pub opened_rooms: BTreeSet<u32>,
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
            opened_rooms: BTreeSet::new(),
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
        self.opened_rooms.extend(other.opened_rooms);
        self.endless = self.endless.max(other.endless);
    }
}
