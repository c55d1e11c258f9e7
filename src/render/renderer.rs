//! Plans a frame and shares it out among the threads of the current rayon pool.
//!
//! There are two rounds: the coarse layers, and then the picture, which reads them.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use theme::Theme;

use crate::bake::{BakeCache, BakePolicy, BakedTheme};
use crate::frame::Frame;
use crate::post::{Bloom, Region};
use crate::prepare::{Attenuation, CellIndex, Layer};
use crate::scene::{Pass, Redraw, Scene};
use crate::schedule::{WIDEST_STRIP, share_out, strips};
use crate::shade::FloorReflection;
use crate::simd::{LANES, SimdLevel};
use crate::stats::{Clock, Stats, Stopwatch};
use crate::still::{Phase, Still, jittered};
use crate::view::View;
use crate::walk::Eye;
use crate::worker::{KeptStrip, PictureStrip, Plan, StripWork, Task, Worker};

/// The share of its light below which a sight line ends, in the picture and in the coarse layers.
const FAINTEST: f32 = 1.0 / 256.0;
const FAINTEST_COARSE: f32 = 1.0 / 8.0;
/// The coarse layers show nothing beyond this depth.
const COARSE_REACH: f32 = 7.0;
/// Among lanterns no pillar ends a sight line, so figures and walls end here, and only lights lie beyond.
const REACH_AMONG_LANTERNS: f32 = 32.0;
/// There they are also lost in the dark much sooner.
const FAINTEST_AMONG_LANTERNS: f32 = 1.0 / 20.0;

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
        Renderer::with_policy(theme, BakePolicy::default())
    }

    pub fn with_policy(theme: Theme, policy: BakePolicy) -> Renderer {
        Renderer {
            theme,
            cache: BakeCache::new(policy),
            simd: SimdLevel::best(),
            clock: None,
            cells: CellIndex::new(),
            layers: Layers {
                picture: Layer::default(),
                jittered: Layer::default(),
                bloom: Layer::coarse(),
                reflection: Layer::coarse(),
            },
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
    pub fn bake_ahead(&mut self, themes: &[Theme]) {
        self.cache.bake_ahead(themes);
    }

    /// The next frame has nothing to do with the last, whose textures therefore must not stand in for
    /// its own. A draft does, if they are not ready.
    pub fn cut_to_new_scene(&mut self) {
        self.cache.cut_to_new_scene();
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

    /// Takes the memory for a scene's frames up to a size at once, for a band whose width will change.
    pub fn reserve(&mut self, scene: &Scene, size: [usize; 2]) {
        self.still.reserve(scene.redraw, size);
    }

    /// Frees all that is kept from one frame to the next, except the textures.
    pub fn free_buffers(&mut self) {
        let fresh = Renderer::new(self.theme.clone());
        *self =
            Renderer { cache: std::mem::take(&mut self.cache), simd: self.simd, clock: self.clock, ..fresh };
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
        if scene.pass.is_lit() && self.bloom.set_band(whole, corner[0]) {
            self.still.forget();
        }
        self.workers.resize_with(rayon::current_num_threads(), Worker::default);
        for worker in &mut self.workers {
            worker.start_frame(view.blocks(), stopwatch);
        }
        let phase = self.phase(scene, &view, &baked);
        let (effects, ()) = rayon::join(
            || self.layers.set_up(scene, view, phase, &baked, &mut self.bloom, &mut self.reflection),
            || self.cells.fill(scene, &baked),
        );
        let eye = Eye::new(&scene.camera);
        self.draw_coarse_layers(scene, &baked, &eye, phase, effects);
        self.draw_picture(scene, &baked, &eye, phase, effects, frame);

        let stats = self.tally(&view, stopwatch.now() - started);
        if scene.pass != Pass::Colour {
            return stats;
        }
        if phase.draws_everything() {
            self.last_stats = stats;
        }
        // A kept picture still shows all the cells and bounces of the frame that it was drawn in.
        let Stats { cells_visited, deepest_bounce, .. } = self.last_stats;
        Stats { cells_visited, deepest_bounce, ..stats }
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
        let mut damage = self.still.reflection_damage.iter_mut().filter(|_| phase != Phase::Moving);
        let reflection_tasks = reflected.chunks_mut(LANES * stride).enumerate();
        let reflection_tasks = reflection_tasks.map(|(packet, pixels)| {
            (&reflection_plan, Task::Reflection { packet, pixels, damage: damage.next() })
        });

        share_out(&mut self.workers, bloom_tasks.chain(reflection_tasks), |worker, (plan, task)| {
            simd.run(StripWork { worker, plan, task })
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
        let Still { motion, picture, damage, reflection_damage, history, .. } = &mut self.still;
        let reflection = effects.reflection.then_some(&self.reflection);
        let plan =
            Plan { scene, baked, cells: &self.cells, eye, layer: &layers.picture, reflection, phase, motion };
        let packets = layers.picture.view.packets();
        let blocks = layers.picture.view.blocks();

        let mut frame = Region::whole(frame);
        let mut picture = Region::whole(picture);
        let mut damage = &mut damage[..];
        let reflection_damage = &reflection_damage[..];
        let mut history = if scene.redraw == Redraw::Refine { &mut history[..] } else { &mut [] };
        // Stepping shows the recursion as it would run on one thread, in one strip.
        let is_stepping = scene.pass.budget().is_some();
        let one_strip = is_stepping.then_some(0..packets);
        let cuts = one_strip.into_iter().chain(strips(if is_stepping { 0 } else { packets }));
        let tasks = cuts.map(|packets| {
            let kept = (phase != Phase::Moving).then(|| KeptStrip {
                picture: picture.split_off_before(packets.end * LANES),
                damage: damage.split_off_mut(..packets.len()).unwrap_or_default(),
                reflection_damage,
                history: history.split_off_mut(..packets.len() * LANES * blocks).unwrap_or_default(),
                jittered: &layers.jittered,
            });
            PictureStrip { frame: frame.split_off_before(packets.end * LANES), packets, bloom, kept }
        });
        share_out(&mut self.workers, tasks, |worker, strip| {
            simd.run(StripWork { worker, plan: &plan, task: Task::Picture(strip) })
        });
    }

    fn tally(&self, view: &View, seconds: f64) -> Stats {
        let sum = |part: fn(&Worker) -> f64| self.workers.iter().map(part).sum::<f64>();
        // The threads' times overlap, so they are scaled to add up to the frame's.
        let scale = seconds / sum(|worker| worker.stopwatch.total).max(f64::MIN_POSITIVE);
        let walk = sum(|worker| worker.stopwatch.walk) * scale;
        let objects = sum(|worker| worker.stopwatch.objects) * scale;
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
    let faintest = if scene.pass.is_lit() { FAINTEST } else { 0.0 };
    Attenuation::new(scene, &baked.lighting, &baked.theme, faintest)
}

impl Layers {
    /// Readies the layers that this frame draws.
    fn set_up(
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
        let endless = attenuation(scene, baked);
        let attenuation = if is_lit && !theme.has_arches() {
            endless.ending_at(REACH_AMONG_LANTERNS).ending_below(FAINTEST_AMONG_LANTERNS)
        } else {
            endless
        };
        self.picture.set_up(if is_lit { view } else { view.point_sampled() }, attenuation, baked);
        let mut effects = Effects { bloom: false, reflection: false };
        if !is_lit {
            return effects;
        }
        self.picture.show_pendants(endless, baked, scene.maze);
        if let Phase::Refining(frame) = phase {
            self.jittered.set_up(jittered(view, frame), attenuation, baked);
            self.jittered.show_pendants(endless, baked, scene.maze);
        }
        let coarse = attenuation.blurred_beyond(COARSE_REACH, baked.distant, FAINTEST_COARSE);
        let shows_effects = scene.pass == Pass::Colour;
        // A kept picture keeps its bloom, which is too blurred to show an object move.
        if phase.draws_everything() {
            self.bloom.set_up(bloom.make_room(), coarse, baked);
            self.bloom.show_pendants(endless, baked, scene.maze);
            effects.bloom = shows_effects && theme.light.glow.0 > 0.0;
            if !effects.bloom {
                bloom.clear(attenuation.fog);
            }
        }
        if let Some(view) = reflection.make_room(&view)
            && shows_effects
            && theme.floor.polish.0 > 0.0
        {
            self.reflection.set_up(view, coarse, baked);
            effects.reflection = true;
        }
        effects
    }
}
