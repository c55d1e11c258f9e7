//! Plans a frame and shares it out among the threads of the current rayon pool.

use std::sync::Mutex;

use rayon::prelude::*;

use super::bake::Look;
use super::coarse::Glow;
use super::develop::{History, SharedFrame};
use super::paint::Layer;
use super::scene::{Camera, EYE_HEIGHT, MAX_DEPTH, Pass, Scene};
use super::simd::SimdLevel;
use super::stage::Stage;
use super::stopwatch::{Clock, Stopwatch};
use super::strip::{CoarseLayer, GlowJob, Plan, StripJob, Worker};
use super::view::View;
use super::walk::{Eye, STRIP_WIDTH};
use crate::canvas::Frame;
use crate::theme::Theme;

const GLOW_STRIP_WIDTH: usize = 16;
/// The share of its light below which a sight line ends, in the frame and in the blurred layers.
const FAINTEST: f32 = 1.0 / 256.0;
const FAINTEST_BLURRED: f32 = 1.0 / 8.0;
const BLURRED_REACH: f32 = 11.0;
/// About how many coarse pixels the blurred layers have along the longer side of the frame.
const SHEEN_SIZE: usize = 384;
const GLOW_SIZE: usize = 120;

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    /// Triangles entered, counted once for each span through which they are seen.
    pub cells_visited: u64,
    pub deepest_bounce: u32,
    /// Seconds by stage, which add up to the frame's time; zero without [`Renderer::set_clock`].
    pub walk: f64,
    pub shade: f64,
    pub objects: f64,
}

/// Everything that must stay the same for one frame to refine the last.
#[derive(Clone, Copy, PartialEq)]
struct Stillness {
    camera: Camera,
    size: (usize, usize),
    optics: (u32, f32, bool, bool),
}

pub struct Renderer {
    theme: Theme,
    /// With the lamps on and out, each baked when first needed.
    looks: [Option<Look>; 2],
    simd: SimdLevel,
    clock: Option<Clock>,
    stage: Stage,
    main: Layer,
    sheen: CoarseLayer,
    glow_layer: CoarseLayer,
    glow: Glow,
    workers: Vec<Worker>,
    history: Vec<History>,
    /// The last frame's setting, if it may be refined, and how many frames have had it.
    still: Option<(Stillness, u32)>,
}

impl Renderer {
    pub fn new(theme: Theme) -> Renderer {
        let coarse = || CoarseLayer { layer: Layer::new(false), step: 1 };
        Renderer {
            theme,
            looks: [None, None],
            simd: SimdLevel::best(),
            clock: None,
            stage: Stage::new(),
            main: Layer::new(true),
            sheen: coarse(),
            glow_layer: coarse(),
            glow: Glow::default(),
            workers: Vec::new(),
            history: Vec::new(),
            still: None,
        }
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    pub fn set_theme(&mut self, theme: Theme) {
        if theme != self.theme {
            (self.theme, self.looks, self.still) = (theme, [None, None], None);
        }
    }

    pub fn simd(&self) -> SimdLevel {
        self.simd
    }

    pub fn set_simd(&mut self, simd: SimdLevel) {
        self.simd = simd;
    }

    /// Lends a clock with which to split each frame's time by stage, at a small cost.
    pub fn set_clock(&mut self, clock: Option<Clock>) {
        self.clock = clock;
    }

    /// Fills the frame. The picture is the same whatever the number of threads.
    pub fn render(&mut self, scene: &Scene, frame: &mut Frame) -> Stats {
        let (width, height) = (frame.width(), frame.height());
        if width == 0 || height == 0 {
            return Stats::default();
        }
        let stopwatch = Stopwatch { clock: self.clock, ..Stopwatch::default() };
        let started = stopwatch.now();
        let still_frames =
            if scene.pass == Pass::Colour { self.count_still_frames(scene, (width, height)) } else { 0 };
        self.aim(scene, (width, height), still_frames);
        self.workers.resize_with(rayon::current_num_threads(), Worker::default);
        for worker in &mut self.workers {
            (worker.stopwatch, worker.cells_visited, worker.deepest_bounce) = (stopwatch, 0, 0);
        }

        let has_sheen = scene.pass == Pass::Colour && self.theme.floor.polish.0 > 0.0;
        let plan = Plan {
            scene,
            theme: &self.theme,
            look: self.looks[usize::from(scene.torch)].as_ref().expect("aiming bakes the look"),
            stage: &self.stage,
            eye: Eye::new(&scene.camera),
            main: &self.main,
            sheen: has_sheen.then_some(&self.sheen),
            glow: &self.glow_layer,
            restarts_history: still_frames <= 1,
        };
        let (simd, glow_rows) = (self.simd, plan.glow.layer.view.rows);
        self.glow.fit(width.div_ceil(plan.glow.step), glow_rows);
        if scene.pass == Pass::Colour && self.theme.light.glow.0 > 0.0 {
            let strips = self.glow.pixels.chunks_mut(GLOW_STRIP_WIDTH * glow_rows).enumerate();
            share_out(&mut self.workers, strips, |worker, (strip, pixels)| {
                simd.run(GlowJob { worker, plan: &plan, first: strip * GLOW_STRIP_WIDTH, pixels })
            });
            self.glow.blur(self.theme.light.glow.0);
        } else {
            self.glow.pixels.fill(Default::default());
        }

        // Stepping shows the recursion as it would run on one thread, in one strip.
        let strip_width = if matches!(scene.pass, Pass::Steps(_)) { width } else { STRIP_WIDTH };
        let blocks = plan.main.view.blocks();
        let history = if still_frames > 0 {
            self.history.resize(width * blocks, History::default());
            &mut self.history[..]
        } else {
            &mut []
        };
        let mut histories = history.chunks_mut(strip_width * blocks);
        let strips = (0..width)
            .step_by(strip_width)
            .map(|left| (left..width.min(left + strip_width), histories.next().unwrap_or_default()));
        let (frame, glow) = (&SharedFrame::new(frame), &self.glow);
        share_out(&mut self.workers, strips, |worker, (columns, history)| {
            simd.run(StripJob { worker, plan: &plan, glow, columns, history, frame })
        });
        self.tally(stopwatch.now() - started)
    }

    /// How many frames before this one had the same view, if refining is wanted.
    fn count_still_frames(&mut self, scene: &Scene, size: (usize, usize)) -> u32 {
        let now = Stillness {
            camera: scene.camera,
            size,
            optics: (scene.depth, scene.reflectance, scene.bare, scene.torch),
        };
        let frames =
            self.still.filter(|(before, _)| *before == now).map_or(0, |(_, frames)| frames.saturating_add(1));
        self.still = scene.refine.then_some((now, frames));
        self.still.map_or(0, |(_, frames)| frames)
    }

    /// Sets the stage and the three layers for a scene.
    fn aim(&mut self, scene: &Scene, (width, height): (usize, usize), still_frames: u32) {
        let look = self.looks[usize::from(scene.torch)].get_or_insert_with(|| {
            // Baking needs the memory, and starts a new picture anyway.
            self.history = Vec::new();
            Look::new(&self.theme, scene.torch)
        });
        self.stage.set(scene, &look.lighting);
        let mut view =
            View::new(width, height, scene.camera.fov, EYE_HEIGHT + scene.camera.lift.clamp(-0.1, 0.1));
        view.horizon += view.focal * scene.camera.pitch.to_radians().tan() as f32;
        self.sheen.step = width.max(height).div_ceil(SHEEN_SIZE).max(2);
        self.glow_layer.step = width.max(height).div_ceil(GLOW_SIZE).max(2);
        self.sheen.layer.aim(view.coarser(self.sheen.step).under_floor(), look);
        self.glow_layer.layer.aim(view.coarser(self.glow_layer.step), look);
        if !scene.pass.is_lit() {
            view.softness = 0.0;
        } else if still_frames > 1 {
            // Golden-ratio steps spread any run of frames evenly over the pixel.
            view.jitter = (((f64::from(still_frames) * 0.618_033_988_75).fract() - 0.5) * 0.8) as f32;
            view.softness = 0.6;
        }
        self.main.aim(view, look);
        let faintest = if scene.pass.is_lit() { FAINTEST } else { 0.0 };
        for (layer, faintest) in [
            (&mut self.main, faintest),
            (&mut self.sheen.layer, FAINTEST_BLURRED),
            (&mut self.glow_layer.layer, FAINTEST_BLURRED),
        ] {
            layer.air.set(
                scene.depth.min(MAX_DEPTH),
                scene.reflectance.clamp(0.01, 1.0),
                look.lighting.haze,
                self.theme.light.haze_distance.0,
                faintest,
            );
        }
        for coarse in [&mut self.sheen, &mut self.glow_layer] {
            coarse.layer.air.blur_beyond(BLURRED_REACH, look.distant);
        }
    }

    fn tally(&self, seconds: f64) -> Stats {
        let sum = |part: fn(&Stopwatch) -> f64| {
            self.workers.iter().map(|worker| part(&worker.stopwatch)).sum::<f64>()
        };
        let share = seconds / sum(|watch| watch.total).max(1e-12);
        let (walk, objects) = (sum(|watch| watch.walk) * share, sum(|watch| watch.objects) * share);
        Stats {
            cells_visited: self.workers.iter().map(|worker| worker.cells_visited).sum(),
            deepest_bounce: self.workers.iter().map(|worker| worker.deepest_bounce).max().unwrap_or(0),
            walk,
            shade: seconds - walk - objects,
            objects,
        }
    }
}

/// Lets each worker take the next task until none is left.
fn share_out<T>(
    workers: &mut [Worker],
    tasks: impl Iterator<Item = T> + Send,
    run: impl Fn(&mut Worker, T) + Sync,
) {
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().ok()?.next();
    workers.par_iter_mut().with_max_len(1).for_each(|worker| {
        let started = worker.stopwatch.now();
        while let Some(task) = next() {
            run(worker, task);
        }
        worker.stopwatch.total += worker.stopwatch.now() - started;
    });
}
