//! What the player's progress means in the House: which rooms are open, which is next, and the streak.

use super::{Course, Date, Medals, Progress};
use crate::house::ROOMS;

pub const ROOM_COUNT: u32 = ROOMS.len() as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Locked,
    Open,
    Skipped,
    Cleared(Medals),
}

impl Progress {
    /// A room opens once the one before it is cleared or skipped.
    pub fn standing(&self, number: u32) -> Standing {
        let is_passed = |number| {
            self.medals.contains_key(&Course::Room { number }) || self.skipped_rooms.contains(&number)
        };
        match self.medals.get(&Course::Room { number }) {
            Some(&medals) => Standing::Cleared(medals),
            None if is_passed(number) => Standing::Skipped,
            None if number <= 1 || is_passed(number - 1) => Standing::Open,
            None => Standing::Locked,
        }
    }

    /// The first room that is open, or else the first that was skipped.
    pub fn next_room(&self) -> Option<u32> {
        let first = |wanted| (1..=ROOM_COUNT).find(|&number| self.standing(number) == wanted);
        first(Standing::Open).or_else(|| first(Standing::Skipped))
    }

    /// How many rooms are cleared, and with how many medals in all.
    pub fn house_totals(&self) -> (u32, u32) {
        let cleared = (1..=ROOM_COUNT).filter_map(|number| self.medals.get(&Course::Room { number }));
        cleared.fold((0, 0), |(rooms, count), medals| (rooms + 1, count + medals.count()))
    }

    /// The days in a row whose puzzle is solved. Today's may be still to do.
    pub fn streak(&self, today: u64) -> usize {
        let is_solved = |day: &Date| self.medals.contains_key(&Course::DailyPuzzle { seed: day.0 });
        let days = std::iter::successors(Some(Date(today)), |day| day.previous());
        days.skip(usize::from(!is_solved(&Date(today)))).take_while(is_solved).count()
    }
}
