//! The profiler in the game: it keeps recent timings, counts pixels by bounce and switches views.

mod panel;

use super::Timing;
use crate::canvas::Frame;
use crate::render::{Clock, Pass, Renderer, Scene, Stats, surface};

const REMEMBERED_FRAMES: usize = 120;
/// Bounces are counted in doubling bins: 0, 1, 2–3, 4–7 and so on, the last without an end.
const BINS: usize = 9;
/// The histogram comes from a surface pass this wide, every so many frames.
const SAMPLE_WIDTH: usize = 160;
const SAMPLE_INTERVAL: usize = 10;
/// The stepping view starts slowly and speeds up, as most cells are far away and tiny.
const FIRST_STEPS_PER_SECOND: f64 = 2.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProfilerView {
    #[default]
    Picture,
    Bounces,
    Spans,
    Steps,
}

pub struct Profiler {
    pub is_shown: bool,
    pub view: ProfilerView,
    clock: Option<Clock>,
    /// Seconds by stage: walk, shade, objects, interface, present.
    frames: [[f32; 5]; REMEMBERED_FRAMES],
    recorded: usize,
    interval: f64,
    stats: Stats,
    /// The share of pixels in each bin.
    histogram: [f32; BINS],
    sample: Frame,
    steps: f64,
    steps_by_hand: bool,
}

impl Profiler {
    pub fn new(clock: Option<Clock>) -> Profiler {
        Profiler {
            is_shown: false,
            view: ProfilerView::Picture,
            clock,
            frames: [[0.0; 5]; REMEMBERED_FRAMES],
            recorded: 0,
            interval: 0.0,
            stats: Stats::default(),
            histogram: [0.0; BINS],
            sample: Frame::default(),
            steps: 1.0,
            steps_by_hand: false,
        }
    }

    pub fn toggle(&mut self) {
        *self = Profiler { is_shown: !self.is_shown, ..Profiler::new(self.clock) };
    }

    pub fn next_view(&mut self) {
        use ProfilerView::*;
        self.view = [Bounces, Spans, Steps, Picture][self.view as usize];
        (self.is_shown, self.steps, self.steps_by_hand) = (true, 1.0, false);
    }

    /// Takes the stepping view in hand, and moves it by some cells.
    pub fn step(&mut self, cells: i32) {
        self.steps_by_hand = true;
        self.steps = (self.steps.min(self.stats.cells_visited as f64).floor() + f64::from(cells)).max(1.0);
    }

    /// Renders a scene in the chosen view, and measures it while the profiler is shown.
    pub fn render(&mut self, renderer: &mut Renderer, scene: &Scene, frame: &mut Frame) -> Stats {
        renderer.set_clock(self.clock.filter(|_| self.is_shown));
        let pass =
            [scene.pass, Pass::Bounces, Pass::Spans, Pass::Steps(self.steps as u64)][self.view as usize];
        self.stats = renderer.render(&Scene { pass, ..*scene }, frame);
        if self.is_shown && self.recorded.is_multiple_of(SAMPLE_INTERVAL) {
            self.sample.resize(
                SAMPLE_WIDTH,
                (SAMPLE_WIDTH * frame.height() / frame.width().max(1)).clamp(1, 4 * SAMPLE_WIDTH),
            );
            renderer.render(&Scene { pass: Pass::Surface, ..*scene }, &mut self.sample);
            self.histogram = histogram(&self.sample);
        }
        self.stats
    }

    pub fn record(&mut self, timing: Timing) {
        let Stats { walk, objects, .. } = self.stats;
        let stages =
            [walk, (timing.world - walk - objects).max(0.0), objects, timing.interface, timing.present];
        self.frames[self.recorded % REMEMBERED_FRAMES] = stages.map(|seconds| seconds as f32);
        self.recorded += 1;
        self.interval += (timing.interval.min(1.0) - self.interval) / self.recorded.min(20) as f64;
        let is_complete = self.stats.cells_visited < self.steps as u64;
        if self.view == ProfilerView::Steps && !self.steps_by_hand && !is_complete {
            self.steps += timing.interval.min(0.1) * FIRST_STEPS_PER_SECOND.max(0.4 * self.steps);
        }
    }
}

fn histogram(surfaces: &Frame) -> [f32; BINS] {
    let mut counts = [0u32; BINS];
    for &pixel in surfaces.pixels() {
        let bits = u16::BITS - surface::decode(pixel).1.leading_zeros();
        counts[(bits as usize).min(BINS - 1)] += 1;
    }
    counts.map(|count| count as f32 / surfaces.pixels().len() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Surface;

    #[test]
    fn bounces_fall_into_doubling_bins() {
        let mut frame = Frame::new(8, 1);
        let pixels = [0, 1, 2, 3, 4, 7, 128, 4096].map(|bounces| surface::encode(Surface::FLOOR, bounces));
        frame.pixels_mut().copy_from_slice(&pixels);
        assert_eq!(histogram(&frame), [0.125, 0.125, 0.25, 0.25, 0.0, 0.0, 0.0, 0.0, 0.25]);
    }
}
