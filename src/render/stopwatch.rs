//! Splits a frame's time by stage, with a clock that the caller lends. Without one it is free.

/// Seconds since any fixed moment.
pub type Clock = fn() -> f64;

/// Seconds spent by one thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub clock: Option<Clock>,
    pub walk: f64,
    pub objects: f64,
    pub total: f64,
}

impl Stopwatch {
    #[inline(always)]
    pub fn now(&self) -> f64 {
        self.clock.map_or(0.0, |clock| clock())
    }
}
