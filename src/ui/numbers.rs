//! How times and shares read.

use std::fmt;

use game::TICKS_PER_SECOND;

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

/// A share from 0 to 1, with the digits that a small one needs. Only none at all reads 0%.
#[derive(Clone, Copy, Debug)]
pub struct Share(pub f64);

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 * 100.0 {
            ..=0.0 => write!(f, "0%"),
            ..0.01 => write!(f, "<0.01%"),
            percent @ ..0.995 => write!(f, "{percent:.2}%"),
            percent @ ..9.95 => write!(f, "{percent:.1}%"),
            percent => write!(f, "{percent:.0}%"),
        }
    }
}

/// The least round step, of 1, 2 or 5 in its decade, of which so many reach a value.
pub fn axis_step(highest: f64, most_steps: u32) -> f64 {
    let least = highest / f64::from(most_steps);
    let decade = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade)
}

/// A door's number, in the strokes that the door itself bears. Doors count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Strokes(pub usize);

impl fmt::Display for Strokes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..=self.0).try_for_each(|_| f.write_str("I"))
    }
}
