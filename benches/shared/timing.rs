//! Timing that holds up on a busy machine.

use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The fastest of a few runs, in milliseconds: the one least disturbed by other work.
pub fn fastest(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(time).fold(f64::MAX, f64::min)
}

/// Pools of one thread and of two.
pub fn pools() -> [ThreadPool; 2] {
    [1, 2].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
}
