//! The days of the daily maze and the daily puzzle.

use std::fmt;

use crate::days_in_month;

/// A day, by its seed, which reads as the date: 20261225.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date(pub u64);

impl Date {
    pub fn previous(self) -> Option<Date> {
        let (year, month, day) = self.parts();
        let (year, month, day) = match (month, day) {
            (_, 2..) => (year, month, day - 1),
            (2..=12, _) => (year, month - 1, days_in_month(year as u32, month as u32 - 1)),
            _ => (year.checked_sub(1)?, 12, 31),
        };
        Some(Date(year * 10_000 + month * 100 + day))
    }

    fn parts(self) -> (u64, u64, u64) {
        (self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(f, "{year}-{month:02}-{day:02}")
    }
}
