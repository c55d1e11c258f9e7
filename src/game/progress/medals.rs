//! The three things to come back for, once a level or a room is cleared.

use serde::{Deserialize, Serialize};

use crate::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    ParTime,
    NoBump,
    NoMap,
}

impl Medal {
    pub const ALL: [Medal; 3] = [Medal::ParTime, Medal::NoBump, Medal::NoMap];

    pub fn title(self) -> &'static str {
        ["Par time", "No bump", "No map"][self as usize]
    }
}

/// A set of medals. A file lists them by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Medal>", into = "Vec<Medal>")]
pub struct Medals(u8);

impl Medals {
    /// What a won run has earned.
    pub fn earned(game: &Game, par_ticks: u32, has_used_map: bool) -> Medals {
        let is_earned = |medal: &Medal| match medal {
            Medal::ParTime => game.ticks() <= par_ticks,
            Medal::NoBump => game.bumps() == 0,
            Medal::NoMap => !has_used_map,
        };
        Medal::ALL.into_iter().filter(is_earned).collect()
    }

    pub fn has(self, medal: Medal) -> bool {
        self.0 >> medal as u8 & 1 != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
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
