//! How times and shares read.

use std::fmt;

use crate::game::TICKS_PER_SECOND;

/// A time in ticks, as a stopwatch shows it.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    ticks: u32,
    hundredths: bool,
}

impl Clock {
    /// As 1:07.
    pub fn whole(ticks: u32) -> Clock {
        Clock { ticks, hundredths: false }
    }

    /// As 1:07.25.
    pub fn exact(ticks: u32) -> Clock {
        Clock { ticks, hundredths: true }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.ticks / TICKS_PER_SECOND;
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)?;
        if self.hundredths {
            write!(f, ".{:02}", self.ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)?;
        }
        Ok(())
    }
}

/// A share from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Percent(pub f64);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.0}%", self.0 * 100.0)
    }
}
