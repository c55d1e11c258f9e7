//! Cuts a layer into strips of packets, and hands them to threads. The cuts depend on the layer's width
//! alone, so a frame's counts do not depend on the threads, and its picture does not depend on the cuts.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

/// In packets.
pub const WIDEST_STRIP: usize = 4;
/// Two packets are one cache line of each row, which threads then never share.
const NARROWEST_STRIP: usize = 2;

/// No strip is wider than this many threads can share what is left, so that they all stay busy.
const THREADS_SERVED: usize = 16;

/// Wide strips share more of the walk, and narrow ones let threads finish together. So the wide go first.
pub fn strips(packets: usize) -> impl Iterator<Item = Range<usize>> + Send {
    let mut first = 0;
    std::iter::from_fn(move || {
        let share = (packets - first) / THREADS_SERVED;
        let width = (share / NARROWEST_STRIP * NARROWEST_STRIP).clamp(NARROWEST_STRIP, WIDEST_STRIP);
        let strip = first..packets.min(first + width);
        first = strip.end;
        (!strip.is_empty()).then_some(strip)
    })
}

/// Lets each worker take the next task until none is left.
pub fn share_out<W: Send, T>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    run: impl Fn(&mut W, T) + Sync,
) {
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().ok()?.next();
    workers.par_iter_mut().with_max_len(1).for_each(|worker| {
        while let Some(task) = next() {
            run(worker, task);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_cover_every_packet_once() {
        for packets in 0..600 {
            assert!(strips(packets).flatten().eq(0..packets));
        }
    }

    #[test]
    fn sixteen_threads_finish_1920_columns_within_a_narrow_strip_of_each_other() {
        let mut loads = [0; 16];
        for strip in strips(240) {
            *loads.iter_mut().min().unwrap() += strip.len();
        }
        assert!(loads.iter().all(|&load| load <= 240 / 16 + NARROWEST_STRIP), "{loads:?}");
    }
}
