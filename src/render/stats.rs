//! What a frame cost, and the clock with which its time is split by stage.

/// Seconds since any fixed moment.
pub type Clock = fn() -> f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stats {
    /// Triangles entered, counted once for each span through which they are seen.
    pub cells_visited: u64,
    pub deepest_bounce: u32,
    /// Packets times blocks that were shaded, as a share of the picture's: 1 unless the camera stands still.
    pub redrawn: f64,
    /// Seconds by stage, which add up to the frame's time; zero without a clock.
    pub walk: f64,
    pub shade: f64,
    pub objects: f64,
}

impl Stats {
    pub fn seconds(self) -> f64 {
        self.walk + self.shade + self.objects
    }
}

/// Seconds spent by one thread. Without a clock it is free.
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
