//! Turns frames of any length into ticks of one length.

use game::TICK_SECONDS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ticker {
    /// The time not yet played, in ticks: always under 1.
    owed: f64,
}

impl Ticker {
    /// How many ticks fall due in this much more time.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        // The allowance keeps frames of exactly one tick from rounding to none and then two.
        let due = self.owed + seconds / TICK_SECONDS;
        let ticks = (due + 1e-6).floor();
        self.owed = (due - ticks).max(0.0);
        ticks as u32
    }

    /// How far the present lies between the last two ticks, as drawn.
    pub fn blend(self) -> f64 {
        self.owed
    }
}
