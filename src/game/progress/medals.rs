//! The three things to come back for, once a level or a room is cleared.

use serde::{Deserialize, Serialize};

use super::{Course, Par};
use crate::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    ParTime,
    NoBump,
    NoMap,
    FewestActions,
    NoHint,
}

impl Medal {
    pub const A_COURSE: usize = 3;
    const ALL: [Medal; 5] =
        [Medal::ParTime, Medal::NoBump, Medal::NoMap, Medal::FewestActions, Medal::NoHint];
    /// An escape rewards haste, and a puzzle thought.
    const OF_ESCAPES: [Medal; Medal::A_COURSE] = [Medal::ParTime, Medal::NoBump, Medal::NoMap];
    const OF_PUZZLES: [Medal; Medal::A_COURSE] = [Medal::FewestActions, Medal::NoBump, Medal::NoHint];

    fn of(course: Course) -> [Medal; Medal::A_COURSE] {
        if course.is_puzzle() { Medal::OF_PUZZLES } else { Medal::OF_ESCAPES }
    }

    pub fn title(self) -> &'static str {
        match self {
            Medal::ParTime => "Par time",
            Medal::NoBump => "No bump",
            Medal::NoMap => "No map",
            Medal::FewestActions => "Fewest",
            Medal::NoHint => "No hint",
        }
    }
}

/// A set of medals. A file lists them by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Medal>", into = "Vec<Medal>")]
pub struct Medals(u8);

impl Medals {
    /// What a won run has earned.
    pub fn earned(course: Course, game: &Game, par: Par, has_used_map: bool) -> Medals {
        let is_earned = |medal: &Medal| match medal {
            Medal::ParTime => game.ticks() <= par.ticks,
            Medal::NoBump => game.bumps() == 0,
            Medal::NoMap => !has_used_map,
            Medal::FewestActions => par.actions.is_some_and(|fewest| game.actions() <= fewest),
            Medal::NoHint => !game.has_had_hint(),
        };
        Medal::of(course).into_iter().filter(is_earned).collect()
    }

    /// A course's medals. An escape's medal that was won in a room keeps its place there until the room's own is won.
    pub fn shown_on(self, course: Course) -> [Medal; Medal::A_COURSE] {
        std::array::from_fn(|place| {
            let own = Medal::of(course)[place];
            let kept = Medal::OF_ESCAPES[place];
            if self.has(kept) && !self.has(own) { kept } else { own }
        })
    }

    pub fn has(self, medal: Medal) -> bool {
        self.0 >> medal as u8 & 1 != 0
    }

    /// How many of a course's three places are filled.
    pub fn count(self) -> u32 {
        let places = Medal::OF_ESCAPES.into_iter().zip(Medal::OF_PUZZLES);
        places.filter(|&(first, second)| self.has(first) || self.has(second)).count() as u32
    }

    pub fn add(&mut self, more: Medals) {
        self.0 |= more.0;
    }
}

impl FromIterator<Medal> for Medals {
    fn from_iter<I: IntoIterator<Item = Medal>>(medals: I) -> Medals {
        Medals(medals.into_iter().fold(0, |bits, medal| bits | 1 << medal as u8))
    }
}

impl From<Vec<Medal>> for Medals {
    fn from(list: Vec<Medal>) -> Medals {
        list.into_iter().collect()
    }
}

impl From<Medals> for Vec<Medal> {
    fn from(medals: Medals) -> Vec<Medal> {
        Medal::ALL.into_iter().filter(|&medal| medals.has(medal)).collect()
    }
}
