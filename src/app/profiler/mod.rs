//! The profiler in the game: it keeps recent timings, counts pixels by bounce and switches views.

mod endings;
mod panel;

pub use endings::{ending_colour, endings_bar, endings_table};
pub use panel::ProfilerLayout;

use render::probe::{Probe, ending_shares};
use render::{Clock, Frame, Pass, Renderer, Scene, Stats, surface};

use crate::{Timing, Workers};

const REMEMBERED_FRAMES: usize = 120;
/// Bounces are counted in doubling bins: 0, 1, 2–3, 4–7 and so on, the last without an end.
const BINS: usize = 8;
/// The counts come from a surface pass this wide, every so many frames.
const SAMPLE_WIDTH: usize = 240;
const SAMPLE_INTERVAL: usize = 15;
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

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// Seconds of the walk, shading, objects, the interface and presenting.
    stages: [f32; 5],
    depth: u32,
}

/// What the view on show is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    /// The share of pixels in each bin.
    pub histogram: [f64; BINS],
    pub cut_short: f64,
    pub endings: [f64; 4],
}

pub struct Profiler {
    pub is_shown: bool,
    pub view: ProfilerView,
    pub census: Census,
    clock: Option<Clock>,
    frames: [Record; REMEMBERED_FRAMES],
    recorded: usize,
    /// The means start from this frame, the first with the present depth and view.
    settled: usize,
    interval: f64,
    stats: Stats,
    depth: u32,
    /// The pass that the census is of, and the seconds that taking it added to this frame.
    counted: Option<Pass>,
    counting: f64,
    sample: Frame,
    probe: Option<Probe>,
    steps: f64,
    steps_by_hand: bool,
    /// The first of the panel's sections, where not all of them fit.
    section: usize,
}

impl Profiler {
    pub fn new(clock: Option<Clock>) -> Profiler {
        Profiler {
            is_shown: false,
            view: ProfilerView::Picture,
            census: Census::default(),
            clock,
            frames: [Record::default(); REMEMBERED_FRAMES],
            recorded: 0,
            settled: 0,
            interval: 0.0,
            stats: Stats::default(),
            depth: 0,
            counted: None,
            counting: 0.0,
            sample: Frame::default(),
            probe: None,
            steps: 1.0,
            steps_by_hand: false,
            section: 0,
        }
    }

    /// Hides it, and returns to the plain picture.
    pub fn close(&mut self) {
        *self = Profiler::new(self.clock);
    }

    pub fn toggle(&mut self) {
        *self = Profiler { is_shown: !self.is_shown, ..Profiler::new(self.clock) };
    }

    pub fn next_view(&mut self) {
        use ProfilerView::*;
        self.view = [Bounces, Spans, Steps, Picture][self.view as usize];
        self.is_shown = true;
        self.steps = 1.0;
        self.steps_by_hand = false;
        self.settled = self.recorded;
    }

    /// Takes the stepping view in hand, and moves it by some cells.
    pub fn step(&mut self, cells: i32) {
        self.steps_by_hand = true;
        self.steps = (self.steps.min(self.stats.cells_visited as f64).floor() + f64::from(cells)).max(1.0);
    }

    /// Renders a scene in the chosen view, and measures it while the profiler is shown.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        workers: &mut Workers,
        scene: &Scene,
        frame: &mut Frame,
    ) -> Stats {
        renderer.set_clock(self.clock.filter(|_| self.is_shown));
        let pass =
            [scene.pass, Pass::Bounces, Pass::Spans, Pass::Steps(self.steps as u64)][self.view as usize];
        let scene = Scene { pass, ..*scene };
        self.stats = match workers.render(renderer.theme(), &scene, frame) {
            // This thread stands in for them at any moment, so it keeps up with its baking.
            Some(stats) => {
                renderer.bake_for(&scene);
                stats
            }
            None => renderer.render(&scene, frame),
        };
        renderer.set_clock(None);
        if std::mem::replace(&mut self.depth, scene.depth) != scene.depth {
            self.counted = None;
            self.settled = self.recorded;
        }
        // While the steps run by themselves, every frame has a new pass.
        let is_running =
            self.view == ProfilerView::Steps && !self.steps_by_hand && self.recorded > self.settled;
        let is_stale = self.counted != Some(pass) && !is_running;
        if self.is_shown && (is_stale || self.recorded.is_multiple_of(SAMPLE_INTERVAL)) {
            let now = self.clock.unwrap_or(|| 0.0);
            let started = now();
            self.count(renderer, &scene, frame);
            self.counting = now() - started;
        }
        self.stats
    }

    fn count(&mut self, renderer: &mut Renderer, scene: &Scene, frame: &Frame) {
        // How many cells the walk visits depends on the width, so a stepped picture is counted in full.
        let (pass, width) = match scene.pass.budget() {
            Some(cells) => (Pass::SurfaceSteps(cells), frame.width()),
            None => (Pass::Surface, frame.width().min(SAMPLE_WIDTH)),
        };
        self.sample.resize(width, (width * frame.height() / frame.width().max(1)).max(1));
        renderer.render(&Scene { pass, ..*scene }, &mut self.sample);
        let lines = self.probe.get_or_insert_default().line_ends(renderer, scene, SAMPLE_WIDTH);
        self.census = Census {
            histogram: histogram(&self.sample),
            cut_short: surface::cut_short(&self.sample),
            endings: ending_shares(&lines, scene.depth),
        };
        self.counted = Some(scene.pass);
    }

    pub fn record(&mut self, timing: Timing) {
        let Stats { walk, objects, .. } = self.stats;
        let shade = (timing.world - walk - objects - std::mem::take(&mut self.counting)).max(0.0);
        let stages = [walk, shade, objects, timing.interface, timing.present].map(|seconds| seconds as f32);
        self.frames[self.recorded % REMEMBERED_FRAMES] = Record { stages, depth: self.depth };
        self.recorded += 1;
        self.interval += (timing.interval.min(1.0) - self.interval) / self.recorded.min(20) as f64;
        let is_complete = self.stats.cells_visited < self.steps as u64;
        if self.view == ProfilerView::Steps && !self.steps_by_hand && !is_complete {
            self.steps += timing.interval.min(0.1) * FIRST_STEPS_PER_SECOND.max(0.4 * self.steps);
        }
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
        let count = (self.recorded - self.settled).clamp(1, 30);
        std::array::from_fn(|stage| {
            self.recent().take(count).map(|frame| frame.stages[stage]).sum::<f32>() / count as f32
        })
    }
}

fn histogram(surfaces: &Frame) -> [f64; BINS] {
    let mut counts = [0u32; BINS];
    for &pixel in surfaces.pixels() {
        let bits = u16::BITS - surface::decode(pixel).1.leading_zeros();
        counts[(bits as usize).min(BINS - 1)] += 1;
    }
    counts.map(|count| f64::from(count) / surfaces.pixels().len().max(1) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use render::Surface;

    #[test]
    fn bounces_fall_into_doubling_bins() {
        let mut frame = Frame::new(8, 1);
        let pixels = [0, 1, 2, 3, 4, 7, 64, 4096].map(|bounces| surface::encode(Surface::FLOOR, bounces));
        frame.pixels_mut().copy_from_slice(&pixels);
        assert_eq!(histogram(&frame), [0.125, 0.125, 0.25, 0.25, 0.0, 0.0, 0.0, 0.25]);
    }

    #[test]
    fn the_means_start_again_with_each_view() {
        let mut profiler = Profiler::new(None);
        for present in [0.5, 0.25] {
            profiler.next_view();
            (0..3).for_each(|_| profiler.record(Timing { present, ..Timing::default() }));
            assert_eq!(profiler.overhead(), present);
        }
    }
}
