//! When frames start, and how much time each is said to have taken.

use std::time::{Duration, Instant};

/// How far a frame may stray and still count as on time, in periods of the display.
const JITTER: f64 = 0.4;
/// How far a display may be over its nominal rate, as a share of it.
const RATE_TOLERANCE: f64 = 0.05;
/// Stands in for a rate that is unknown, or too low to be true.
const USUAL_MILLIHERTZ: u32 = 60_000;
const LEAST_MILLIHERTZ: u32 = 24_000;
/// Where the display sets the pace, ours is this share of its period. It only stops a driver that ignores the
/// display from racing.
const SYNCHRONISED_SHARE: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    /// The display's, in seconds.
    period: f64,
    /// Whether presenting waits for the display by itself.
    synchronised: bool,
    last: Instant,
    due: Instant,
    /// Time that has passed and that no frame has accounted for yet.
    debt: f64,
}

impl Pacer {
    pub fn new(now: Instant) -> Pacer {
        Pacer {
            period: 1000.0 / f64::from(USUAL_MILLIHERTZ),
            synchronised: false,
            last: now,
            due: now,
            debt: 0.0,
        }
    }

    pub fn set_display(&mut self, millihertz: Option<u32>, synchronised: bool) {
        let millihertz = millihertz.filter(|&rate| rate >= LEAST_MILLIHERTZ).unwrap_or(USUAL_MILLIHERTZ);
        self.period = 1000.0 / f64::from(millihertz);
        self.synchronised = synchronised;
    }

    /// The earliest time for the next frame.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Starts a frame. Returns the true seconds since the last, and the seconds to play.
    ///
    /// The display shows frames at even times however unevenly they start, so jitter is held back
    /// as a debt, which is paid when it grows.
    pub fn begin(&mut self, now: Instant, least_interval: f64) -> (f64, f64) {
        let interval = self.skip(now);
        // A screen that asks for fewer frames gets every second or third of the display's, evenly.
        let refreshes = (least_interval / self.period - RATE_TOLERANCE).ceil().max(1.0);
        let beat = self.period * refreshes;
        let share = if self.synchronised && refreshes == 1.0 { SYNCHRONISED_SHARE } else { 1.0 };
        let period = Duration::from_secs_f64(beat * share);
        self.due = if now < self.due + period { (self.due + period).min(now + period) } else { now + period };
        let owed = interval + self.debt;
        let played = if (owed - beat).abs() < self.period * JITTER { beat } else { owed.max(0.0) };
        self.debt = owed - played;
        (interval, played)
    }

    /// Passes over time in which nothing moved, and returns its length.
    pub fn skip(&mut self, now: Instant) -> f64 {
        now.saturating_duration_since(std::mem::replace(&mut self.last, now)).as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jitter_is_smoothed_and_no_time_is_lost() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let at = |seconds: f64| start + Duration::from_secs_f64(seconds);
        for frame in 1..=120 {
            let jitter = [0.002, -0.001, 0.003, 0.0][frame % 4];
            assert_eq!(pacer.begin(at(frame as f64 / 60.0 + jitter), 0.0).1, 1.0 / 60.0);
        }
        assert!((pacer.begin(at(2.5), 0.0).1 - 0.5).abs() < 1e-6);
    }

    #[test]
    fn a_screen_that_asks_for_thirty_frames_gets_whole_refreshes() {
        // The last display is slow enough to set the pace itself.
        for (millihertz, milliseconds) in
            [(60_000, 33), (60_050, 33), (144_000, 34), (50_000, 40), (24_000, 37)]
        {
            let start = Instant::now();
            let mut pacer = Pacer::new(start);
            pacer.set_display(Some(millihertz), true);
            pacer.begin(start, 1.0 / 30.0);
            assert_eq!((pacer.due() - start).as_millis(), milliseconds, "{millihertz}");
        }
    }

    #[test]
    fn a_late_frame_does_not_shift_the_beat() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        pacer.set_display(Some(100_000), false);
        pacer.begin(start, 0.0);
        pacer.begin(start + Duration::from_millis(13), 0.0);
        assert_eq!(pacer.due(), start + Duration::from_millis(20));
    }
}
