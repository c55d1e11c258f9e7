//! Which maze a run is on, and why.

use std::fmt;

use maze::format::link::Challenge;
use maze::{Maze, MazeOptions, generate};

use super::date::Date;
use crate::TICKS_PER_SECOND;
use crate::house::{ROOMS, puzzle};

/// Everyone plays the same levels, so that best times can be compared.
pub const CAMPAIGN_SEED: u64 = 1;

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

    /// Whether a maze is the one on which this course's records are set. Its words and ornaments do not count.
    pub fn is_played_in(self, maze: &Maze) -> bool {
        self.maze_of_record().is_some_and(|mut own| {
            own.decor.clone_from(&maze.decor);
            own == *maze
        })
    }

    fn maze_of_record(self) -> Option<Maze> {
        match self {
            Course::Level { number, seed } => generate(&MazeOptions::level(number, seed)).ok(),
            Course::Daily { seed } => generate(&MazeOptions { seed, ..MazeOptions::default() }).ok(),
            Course::Room { number } => Some(ROOMS.get(number.checked_sub(1)? as usize)?.maze()),
            Course::DailyPuzzle { seed } => Some(puzzle(seed)),
            Course::Custom { .. }
            | Course::Explore { .. }
            | Course::Quest
            | Course::Endless { .. }
            | Course::Puzzle { .. }
            | Course::Challenge { .. } => None,
        }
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
