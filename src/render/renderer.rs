//! Plans a frame and shares it out among the threads of the current rayon pool.
//!
//! There are two rounds: the coarse layers, and then the picture, which reads them.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use theme::Theme;

use crate::Frame;
use crate::bake::{BakeCache, BakedTheme, StandIn};
use crate::post::{Bloom, FloorReflection, Region};
use crate::prepare::{Attenuation, CellIndex, Layer};
use crate::scene::{Pass, Redraw, Scene};
use crate::schedule::{WIDEST_STRIP, share_out, strips};
use crate::simd::{LANES, SimdLevel};
use crate::stats::{Clock, Stats, Stopwatch};
use crate::still::{Phase, Still, jittered};
use crate::view::View;
use crate::walk::Eye;
use crate::worker::{Job, KeptStrip, PictureStrip, Plan, Task, Worker};

/// The share of its light below which a sight line ends, in the picture and in the coarse layers.
const FAINTEST: f32 = 1.0 / 256.0;
const FAINTEST_COARSE: f32 = 1.0 / 8.0;
/// The coarse layers show nothing beyond this depth.
const COARSE_REACH: f32 = 7.0;

/// A band starts on a multiple of this, where the strips and the floor's coarse layer both line up.
pub const BAND_STEP: usize = WIDEST_STRIP * LANES;

struct Layers {
    picture: Layer,
    /// The picture as a refining frame samples it.
    jittered: Layer,
    bloom: Layer,
    reflection: Layer,
}

/// Which coarse layers a frame draws.
#[derive(Clone, Copy)]
struct Effects {
    bloom: bool,
    reflection: bool,
}

pub struct Renderer {
    theme: Theme,
    cache: BakeCache,
    simd: SimdLevel,
    clock: Option<Clock>,
    cells: CellIndex,
    layers: Layers,
    bloom: Bloom,
    reflection: FloorReflection,
    still: Still,
    /// The textures and the counts of the last lit frame that was drawn in full.
    last_baked: Weak<BakedTheme>,
    last_stats: Stats,
    workers: Vec<Worker>,
}

impl Renderer {
    pub fn new(theme: Theme) -> Renderer {
        let (picture, jittered) = Default::default();
        Renderer {
            theme,
            cache: BakeCache::default(),
            simd: SimdLevel::best(),
            clock: None,
            cells: CellIndex::new(),
            layers: Layers { picture, jittered, bloom: Layer::coarse(), reflection: Layer::coarse() },
            bloom: Bloom::default(),
            reflection: FloorReflection::default(),
            still: Still::default(),
            last_baked: Weak::new(),
            last_stats: Stats::default(),
            workers: Vec::new(),
        }
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
    }

    /// From now on these themes are baked while frames go on, and a frame whose own textures are not
    /// ready has a stand-in.
    pub fn bake_ahead(&mut self, themes: &[Theme], stand_in: StandIn) {
        self.cache.bake_ahead(themes, stand_in);
    }

    /// Whether the last frame had a stand-in, and so should be drawn again. It says so once.
    pub fn take_stood_in(&mut self) -> bool {
        self.cache.take_stood_in()
    }

    pub fn is_baking(&self) -> bool {
        self.cache.is_baking()
    }

    pub fn texel_bytes(&self) -> usize {
        self.cache.texel_bytes()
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
        self.render_band(scene, frame.width(), 0, frame)
    }

    /// Fills a frame with the columns from `first` on of a picture of some width, just as they are in the
    /// whole. `first` is a multiple of [`BAND_STEP`].
    pub fn render_band(&mut self, scene: &Scene, width: usize, first: usize, band: &mut Frame) -> Stats {
        self.render_view(scene, View::new(width, band.height(), &scene.camera), [first, 0], band)
    }

    /// Bakes a scene's textures, or does a frame's share of baking ahead, and draws nothing.
    pub fn bake_for(&mut self, scene: &Scene) {
        self.baked(scene);
    }

    pub(super) fn baked(&mut self, scene: &Scene) -> Arc<BakedTheme> {
        self.cache.get(&self.theme, scene.torch)
    }

    /// Fills a frame with the part of a view that starts at a pixel. Only an unlit pass can leave out rows.
    pub(super) fn render_view(
        &mut self,
        scene: &Scene,
        whole: View,
        corner: [usize; 2],
        frame: &mut Frame,
    ) -> Stats {
        if frame.width() == 0 || frame.height() == 0 {
            return Stats::default();
        }
        let baked = self.baked(scene);
        let stopwatch = Stopwatch { clock: self.clock, ..Stopwatch::default() };
        let started = stopwatch.now();
        let view = whole.cropped(corner, [frame.width(), frame.height()]);
        if scene.pass.is_lit() && self.bloom.place(whole, corner[0]) {
            self.still.forget();
        }
        self.workers.resize_with(rayon::current_num_threads(), Worker::default);
        for worker in &mut self.workers {
            worker.start_frame(view.blocks(), stopwatch);
        }
        let phase = self.phase(scene, &view, &baked);
        let (effects, ()) = {
            let layers = &mut self.layers;
            let bloom = &mut self.bloom;
            let reflection = &mut self.reflection;
            rayon::join(
                || layers.aim(scene, view, phase, &baked, bloom, reflection),
                || self.cells.fill(scene, &baked.lighting),
            )
        };
        let eye = Eye::new(&scene.camera);
        self.draw_coarse_layers(scene, &baked, &eye, phase, effects);
        self.draw_picture(scene, &baked, &eye, phase, effects, frame);

        let stats = self.tally(&view, stopwatch.now() - started);
        if scene.pass == Pass::Colour && matches!(phase, Phase::Moving | Phase::Settling) {
            self.last_stats = stats;
        } else if scene.pass == Pass::Colour {
            let Stats { cells_visited, deepest_bounce, .. } = self.last_stats;
            return Stats { cells_visited, deepest_bounce, ..stats };
        }
        stats
    }

    fn phase(&mut self, scene: &Scene, view: &View, baked: &Arc<BakedTheme>) -> Phase {
        // An unlit pass disturbs nothing that is kept.
        if !scene.pass.is_lit() {
            return Phase::Moving;
        }
        let last_baked = std::mem::replace(&mut self.last_baked, Arc::downgrade(baked));
        if !last_baked.ptr_eq(&self.last_baked) {
            self.still.forget();
        }
        let redraw = if scene.pass == Pass::Colour { scene.redraw } else { Redraw::Everything };
        self.still.advance(&Scene { redraw, ..*scene }, view)
    }

    /// The bloom goes first, and whoever ends it blurs it while the other threads draw the reflection.
    fn draw_coarse_layers(
        &mut self,
        scene: &Scene,
        baked: &BakedTheme,
        eye: &Eye,
        phase: Phase,
        effects: Effects,
    ) {
        let layers = &self.layers;
        let simd = self.simd;
        let motion = &self.still.motion;
        let plan = Plan {
            scene,
            baked,
            cells: &self.cells,
            eye,
            layer: &layers.bloom,
            reflection: None,
            phase,
            motion,
        };
        let bloom_packets = if effects.bloom { layers.bloom.view.packets() } else { 0 };
        let bloom = Mutex::new(std::mem::take(&mut self.bloom));
        let bloom_tasks = (0..bloom_packets).map(|packet| (&plan, Task::Bloom { packet, bloom: &bloom }));

        let reflection_plan = Plan { layer: &layers.reflection, ..plan };
        let stride = self.reflection.stride.max(1);
        let reflected = if effects.reflection { &mut self.reflection.pixels[..] } else { &mut [] };
        let mut watches = self.still.reflection_watches.iter_mut().filter(|_| phase != Phase::Moving);
        let reflection_tasks = reflected.chunks_mut(LANES * stride).enumerate();
        let reflection_tasks = reflection_tasks.map(|(packet, pixels)| {
            (&reflection_plan, Task::Reflection { packet, pixels, watches: watches.next() })
        });

        share_out(&mut self.workers, bloom_tasks.chain(reflection_tasks), |worker, (plan, task)| {
            simd.run(Job { worker, plan, task })
        });
        self.bloom = bloom.into_inner().unwrap_or_else(PoisonError::into_inner);
    }

    fn draw_picture(
        &mut self,
        scene: &Scene,
        baked: &BakedTheme,
        eye: &Eye,
        phase: Phase,
        effects: Effects,
        frame: &mut Frame,
    ) {
        let layers = &self.layers;
        let simd = self.simd;
        let bloom = &self.bloom;
        let Still { motion, picture, watches, reflection_watches, history, .. } = &mut self.still;
        let reflection = effects.reflection.then_some(&self.reflection);
        let plan =
            Plan { scene, baked, cells: &self.cells, eye, layer: &layers.picture, reflection, phase, motion };
        let packets = layers.picture.view.packets();
        let blocks = layers.picture.view.blocks();

        let mut frame = Region::whole(frame);
        let mut picture = Region::whole(picture);
        let mut watches = &mut watches[..];
        let reflection_watches = &reflection_watches[..];
        let mut history = if scene.redraw == Redraw::Refine { &mut history[..] } else { &mut [] };
        // Stepping shows the recursion as it would run on one thread, in one strip.
        let is_whole = scene.pass.budget().is_some();
        let cuts =
            is_whole.then_some(0..packets).into_iter().chain(strips(if is_whole { 0 } else { packets }));
        let tasks = cuts.map(|packets| {
            let kept = (phase != Phase::Moving).then(|| KeptStrip {
                picture: picture.split_off_before(packets.end * LANES),
                watches: watches.split_off_mut(..packets.len()).unwrap_or_default(),
                reflection_watches,
                history: history.split_off_mut(..packets.len() * LANES * blocks).unwrap_or_default(),
                jittered: &layers.jittered,
            });
            PictureStrip { frame: frame.split_off_before(packets.end * LANES), packets, bloom, kept }
        });
        share_out(&mut self.workers, tasks, |worker, strip| {
            simd.run(Job { worker, plan: &plan, task: Task::Picture(strip) })
        });
    }

    fn tally(&self, view: &View, seconds: f64) -> Stats {
        let sum = |part: fn(&Worker) -> f64| self.workers.iter().map(part).sum::<f64>();
        let share = seconds / sum(|worker| worker.stopwatch.total).max(f64::MIN_POSITIVE);
        let [walk, objects] = [sum(|worker| worker.stopwatch.walk), sum(|worker| worker.stopwatch.objects)]
            .map(|part| part * share);
        Stats {
            cells_visited: 1 + self.workers.iter().map(|worker| worker.cells_entered).sum::<u64>(),
            deepest_bounce: self.workers.iter().map(|worker| worker.deepest_bounce).max().unwrap_or(0),
            redrawn: sum(|worker| worker.tiles_shaded as f64) / (view.packets() * view.blocks()) as f64,
            walk,
            shade: seconds - walk - objects,
            objects,
        }
    }
}

/// What a scene's mirrors and haze do to light. In an unlit pass it never runs out.
pub(super) fn attenuation(scene: &Scene, baked: &BakedTheme) -> Attenuation {
    Attenuation::new(
        scene,
        baked.lighting.haze,
        baked.theme.light.haze_distance.0,
        if scene.pass.is_lit() { FAINTEST } else { 0.0 },
    )
}

impl Layers {
    fn aim(
        &mut self,
        scene: &Scene,
        view: View,
        phase: Phase,
        baked: &BakedTheme,
        bloom: &mut Bloom,
        reflection: &mut FloorReflection,
    ) -> Effects {
        let theme = &baked.theme;
        let is_lit = scene.pass.is_lit();
        let attenuation = attenuation(scene, baked);
        self.picture.aim(View { filter_width: f32::from(is_lit), ..view }, attenuation, baked);
        let mut effects = Effects { bloom: false, reflection: false };
        if !is_lit {
            return effects;
        }
        if let Phase::Refining(frame) = phase {
            self.jittered.aim(jittered(view, frame), attenuation, baked);
        }
        let coarse = attenuation.blurred_beyond(COARSE_REACH, baked.distant, FAINTEST_COARSE);
        let is_finished = scene.pass == Pass::Colour;
        // A kept picture keeps its bloom, which is too blurred to show an object move.
        if matches!(phase, Phase::Moving | Phase::Settling) {
            self.bloom.aim(bloom.fit(), coarse, baked);
            effects.bloom = is_finished && theme.light.glow.0 > 0.0;
            if !effects.bloom {
                bloom.clear(attenuation.fog);
            }
        }
        if let Some(view) = reflection.fit(&view).filter(|_| is_finished && theme.floor.polish.0 > 0.0) {
            self.reflection.aim(view, coarse, baked);
            effects.reflection = true;
        }
        effects
    }
}
