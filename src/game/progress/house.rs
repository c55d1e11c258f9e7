//! What the player's progress means in the House: which rooms are open, which is next, and the streak.

use super::{Course, Date, Medals, Progress};
use crate::house::ROOMS;
use crate::house::campaign::{main_path, place_of};

pub const ROOM_COUNT: u32 = ROOMS.len() as u32;
/// Progress of version 2 is from a House of so many rooms, which were played in the order of their numbers.
const ROOMS_IN_ORDER_OF_NUMBER: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Locked,
    Open,
    Skipped,
    Cleared(Medals),
}

impl Progress {
    /// A room opens once the last one before it on the main path is cleared or skipped.
    pub fn standing(&self, number: u32) -> Standing {
        let is_passed = |number| self.has_cleared(number) || self.skipped_rooms.contains(&number);
        let before = main_path().rfind(|&room| place_of(room) < place_of(number));
        match self.medals.get(&Course::Room { number }) {
            Some(&medals) => Standing::Cleared(medals),
            None if is_passed(number) => Standing::Skipped,
            None if before.is_none_or(is_passed) || self.opened_rooms.contains(&number) => Standing::Open,
            None => Standing::Locked,
        }
    }

    pub fn has_cleared(&self, number: u32) -> bool {
        self.medals.contains_key(&Course::Room { number })
    }

    /// Where the player had got to, or else the first room of the main path that is open, or was skipped.
    pub fn next_room(&self) -> Option<u32> {
        let is = |wanted| move |number: &u32| self.standing(*number) == wanted;
        let rooms = self.opened_rooms.iter().copied().chain(main_path());
        { rooms }.find(is(Standing::Open)).or_else(|| main_path().find(is(Standing::Skipped)))
    }

    /// Where a room's gate leads: to the next on the main path that is still to be cleared, or else just the next.
    pub fn room_after(&self, number: u32) -> Option<u32> {
        let mut later = main_path().filter(move |&room| place_of(room) > place_of(number));
        later.clone().find(|&room| !self.has_cleared(room)).or_else(|| later.next())
    }

    /// Keeps open the rooms that were open while each opened the one with the next number.
    pub fn open_rooms_by_number(&mut self) {
        let is_passed = |number| self.has_cleared(number) || self.skipped_rooms.contains(&number);
        self.opened_rooms =
            (2..=ROOMS_IN_ORDER_OF_NUMBER).filter(|&room| is_passed(room - 1) && !is_passed(room)).collect();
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
