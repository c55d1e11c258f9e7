//! The timings of recent frames, which F3 shows over the view. What a frame is made of is the laboratory's.

mod panel;

use render::{Clock, Frame, Renderer, Scene, Stats};

use crate::{Timing, Workers};

const REMEMBERED_FRAMES: usize = 120;
/// The figures are means over so many frames.
const FRAMES_IN_A_MEAN: usize = 30;

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// Seconds of the walk, shading, objects, the interface and presenting.
    stages: [f32; 5],
    depth: u32,
}

pub struct Profiler {
    pub is_shown: bool,
    clock: Option<Clock>,
    frames: [Record; REMEMBERED_FRAMES],
    recorded: usize,
    /// The means start from this frame, the first with the present depth.
    settled: usize,
    interval: f64,
    stats: Stats,
    depth: u32,
}

impl Profiler {
    pub fn new(clock: Option<Clock>) -> Profiler {
        Profiler {
            is_shown: false,
            clock,
            frames: [Record::default(); REMEMBERED_FRAMES],
            recorded: 0,
            settled: 0,
            interval: 0.0,
            stats: Stats::default(),
            depth: 0,
        }
    }

    pub fn close(&mut self) {
        *self = Profiler::new(self.clock);
    }

    pub fn toggle(&mut self) {
        *self = Profiler { is_shown: !self.is_shown, ..Profiler::new(self.clock) };
    }

    /// Renders a scene, and times its stages while the profiler is shown.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        workers: &mut Workers,
        scene: &Scene,
        frame: &mut Frame,
    ) -> Stats {
        renderer.set_clock(self.clock.filter(|_| self.is_shown));
        self.stats = match workers.render(renderer.theme(), scene, frame) {
            // This thread stands in for them at any moment, so it keeps up with its baking.
            Some(stats) => {
                renderer.bake_for(scene);
                stats
            }
            None => renderer.render(&workers.stand_in(scene), frame),
        };
        renderer.set_clock(None);
        if std::mem::replace(&mut self.depth, scene.depth) != scene.depth {
            self.settled = self.recorded;
        }
        self.stats
    }

    pub fn record(&mut self, timing: Timing) {
        let Stats { walk, objects, .. } = self.stats;
        let shade = (timing.world - walk - objects).max(0.0);
        let stages = [walk, shade, objects, timing.interface, timing.present].map(|seconds| seconds as f32);
        self.frames[self.recorded % REMEMBERED_FRAMES] = Record { stages, depth: self.depth };
        self.recorded += 1;
        self.interval +=
            (timing.interval.min(1.0) - self.interval) / self.recorded.min(FRAMES_IN_A_MEAN) as f64;
    }

    /// The seconds that a frame of late has needed beyond its world.
    pub fn overhead(&self) -> f64 {
        self.mean_stages()[3..].iter().sum::<f32>().into()
    }

    /// Newest first.
    fn recent(&self) -> impl Iterator<Item = &Record> {
        (0..self.recorded).rev().take(REMEMBERED_FRAMES).map(|frame| &self.frames[frame % REMEMBERED_FRAMES])
    }

    fn mean_stages(&self) -> [f32; 5] {
        let count = (self.recorded - self.settled).clamp(1, FRAMES_IN_A_MEAN);
        std::array::from_fn(|stage| {
            self.recent().take(count).map(|frame| frame.stages[stage]).sum::<f32>() / count as f32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_means_start_again_each_time_that_it_is_opened() {
        let mut profiler = Profiler::new(None);
        for present in [0.5, 0.25] {
            profiler.toggle();
            (0..3).for_each(|_| profiler.record(Timing { present, ..Timing::default() }));
            assert_eq!(profiler.overhead(), present);
        }
    }
}
