//! Which maze a run is on, and why.

use std::fmt;

use maze::format::link::Challenge;
use maze::{Maze, MazeOptions, generate};

use super::date::Date;
use crate::TICKS_PER_SECOND;
use crate::house::{daily_grade, puzzle, puzzle_of_grade, room};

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

    /// Whether it is won by thought, and not against the clock.
    pub fn is_puzzle(self) -> bool {
        matches!(
            self,
            Course::Room { .. } | Course::Endless { .. } | Course::DailyPuzzle { .. } | Course::Puzzle { .. }
        )
    }

    /// Whether a maze is one on which this course's records are set.
    pub fn is_played_in(self, maze: &Maze) -> bool {
        let own = match self {
            Course::Level { number, seed } => generate(&MazeOptions::level(number, seed)).ok(),
            Course::Daily { seed } => generate(&MazeOptions { seed, ..MazeOptions::default() }).ok(),
            Course::Room { number } => room(number).map(|room| room.maze()),
            // Version 0.1 has no loose panes, on whatever day it is played.
            Course::DailyPuzzle { seed } => {
                match daily_grade(seed).filter(|_| !maze.loose_panes().is_empty()) {
                    Some(grade) => Some(puzzle_of_grade(seed, grade)),
                    None => Some(puzzle(seed)),
                }
            }
            Course::Custom { .. }
            | Course::Explore { .. }
            | Course::Quest
            | Course::Endless { .. }
            | Course::Puzzle { .. }
            | Course::Challenge { .. } => None,
        };
        own.is_some_and(|own| own.plays_like(maze))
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
            Course::Room { number } => f.write_str(room(number).map_or("A room", |room| room.name())),
            Course::Endless { number } => write!(f, "Endless room {number}"),
            Course::DailyPuzzle { seed } => write!(f, "Daily puzzle {}", Date(seed)),
            Course::Puzzle { seed: Some(seed) } => write!(f, "Puzzle {seed}"),
            Course::Puzzle { seed: None } => f.write_str("Puzzle"),
            Course::Challenge { .. } => f.write_str("Challenge"),
        }
    }
}
