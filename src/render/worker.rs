//! One thread's share of a frame: strips of packets, each walked, shaded and written while it is in cache.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::bake::BakedTheme;
use crate::district::Districts;
use crate::post::{Bloom, Region, tonemap};
use crate::prepare::{CellIndex, Layer};
use crate::scene::{Pass, Scene};
use crate::shade::{Columns, FloorReflection, ShadeBuffers, Shader};
use crate::simd::*;
use crate::stats::Stopwatch;
use crate::still::{Damage, Motion, Phase, accumulate};
use crate::surface::SurfacePass;
use crate::walk::{Eye, Packet, Visibility, Walk};

/// Everything that the threads read while they draw a layer.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub scene: &'a Scene<'a>,
    pub baked: &'a BakedTheme,
    pub cells: &'a CellIndex,
    pub eye: &'a Eye,
    pub layer: &'a Layer,
    /// What the floor reflects, if this layer shows it.
    pub reflection: Option<&'a FloorReflection>,
    pub phase: Phase,
    pub motion: &'a Motion,
}

/// A thread's working memory and its tallies.
#[derive(Default)]
pub struct Worker {
    visibility: Visibility,
    /// Made once a half-silvered pane is seen.
    ghosts: Option<Ghosts>,
    buffers: ShadeBuffers,
    surfaces: SurfacePass,
    /// A painted packet that waits for its neighbour, so that the two are written as whole cache lines.
    waiting: Columns,
    pub stopwatch: Stopwatch,
    /// Beyond the eye's own, which every strip shares.
    pub cells_entered: u64,
    pub deepest_bounce: u32,
    /// Of the picture, and not of the coarse layers.
    pub tiles_shaded: usize,
}

/// A column that meets a half-silvered pane is walked and painted twice, and shows the mean.
#[derive(Default)]
struct Ghosts {
    /// The walk that the pane reflects.
    visibility: Visibility,
    /// The painting of the walk that passes it.
    passed: Columns,
}

/// A strip of some layer, with the only way to the memory that it fills.
pub enum Task<'a> {
    /// The lock is held only to copy the packet's few pixels.
    Bloom {
        packet: usize,
        bloom: &'a Mutex<Bloom>,
    },
    Reflection {
        packet: usize,
        pixels: &'a mut [Pixel],
        damage: Option<&'a mut Damage>,
    },
    Picture(PictureStrip<'a>),
}

pub struct PictureStrip<'a> {
    pub packets: Range<usize>,
    pub bloom: &'a Bloom,
    pub frame: Region<'a>,
    /// Unless the camera is moving.
    pub kept: Option<KeptStrip<'a>>,
}

/// A strip's share of what is kept while the camera rests.
pub struct KeptStrip<'a> {
    pub picture: Region<'a>,
    pub damage: &'a mut [Damage],
    pub reflection_damage: &'a [Damage],
    /// Empty unless refining is wanted.
    pub history: &'a mut [Block],
    pub jittered: &'a Layer,
}

/// A task with its worker, to be compiled for each instruction set.
pub struct StripWork<'a, 'b> {
    pub worker: &'a mut Worker,
    pub plan: &'a Plan<'a>,
    pub task: Task<'b>,
}

impl SimdWork for StripWork<'_, '_> {
    #[inline(always)]
    fn run<S: Isa>(self, simd: S) {
        let StripWork { worker, plan, task } = self;
        let view = &plan.layer.view;
        let started = worker.stopwatch.now();
        worker.buffers.make_room(view.blocks());
        worker.waiting.make_room(view.blocks());
        match task {
            Task::Bloom { packet, bloom } => {
                worker.walk(simd, plan, packet..packet + 1);
                worker.shade(simd, plan, 0, &(0..view.blocks()));
                let mut bloom = bloom.lock().unwrap_or_else(PoisonError::into_inner);
                bloom.collect(&mut worker.buffers.columns, packet, plan.baked, &plan.layer.attenuation);
            }
            Task::Reflection { packet, pixels, damage } => worker.reflect(simd, plan, packet, pixels, damage),
            Task::Picture(PictureStrip { packets, bloom, mut frame, kept: None }) => {
                worker.draw(simd, plan, packets, bloom, &mut frame);
            }
            Task::Picture(PictureStrip { packets, bloom, mut frame, kept: Some(mut kept) }) => {
                worker.draw_still(simd, plan, packets, bloom, &mut kept);
                frame.copy_from(&mut kept.picture);
            }
        }
        worker.stopwatch.total += worker.stopwatch.now() - started;
    }
}

impl Worker {
    /// Makes room before any task is taken: a thread may get its first one long into a game.
    pub fn start_frame(&mut self, blocks: usize, stopwatch: Stopwatch) {
        self.stopwatch = stopwatch;
        self.cells_entered = 0;
        self.deepest_bounce = 0;
        self.tiles_shaded = 0;
        self.buffers.make_room(blocks);
        self.waiting.make_room(blocks);
    }

    #[inline(always)]
    fn walk<S: Isa>(&mut self, simd: S, plan: &Plan, packets: Range<usize>) {
        let scene = plan.scene;
        let started = self.stopwatch.now();
        let mut walk = Walk {
            maze: scene.maze,
            beyond: scene.beyond,
            eye: plan.eye,
            view: &plan.layer.view,
            cells: plan.cells,
            attenuation: &plan.layer.attenuation,
            occluders: (!scene.bare).then_some(&plan.baked.occluders),
            thick_within: plan.layer.thick_within(),
            pendants_within: if scene.bare { f32::MIN } else { plan.layer.pendants_within() },
            districts: Districts::of(scene.maze, &plan.baked.theme),
            styles: &plan.baked.districts,
            marks_mirrors: scene.marks_mirrors,
            takes_reflections: false,
            budget: scene.pass.budget().unwrap_or(u64::MAX),
            reports_spans: scene.pass == Pass::Spans,
        };
        Self::run(simd, &walk, packets.clone(), &mut self.visibility);
        if scene.pass.is_lit()
            && self.visibility.packets[..packets.len()].iter().any(|packet| packet.split.any())
        {
            walk.takes_reflections = true;
            Self::run(simd, &walk, packets, &mut self.ghosts.get_or_insert_default().visibility);
        }
        self.stopwatch.walk += self.stopwatch.now() - started;
        if !plan.layer.is_coarse {
            self.cells_entered += self.visibility.cells_visited - 1;
            self.deepest_bounce = self.deepest_bounce.max(self.visibility.deepest_bounce);
        }
    }

    #[inline(always)]
    fn run<S: Isa>(simd: S, walk: &Walk, packets: Range<usize>, found: &mut Visibility) {
        vectorized!(simd, walk.run(simd, packets, found));
    }

    /// Paints one of the packets that were just walked.
    #[inline(always)]
    fn shade<S: Isa>(&mut self, simd: S, plan: &Plan, index: usize, blocks: &Range<usize>) {
        let shader = plan.shader();
        let packet = &self.visibility.packets[index];
        Self::paint(simd, &shader, packet, blocks, &mut self.buffers, &mut self.stopwatch);
        if let Some(Ghosts { visibility, passed }) = self.ghosts.as_mut().filter(|_| packet.split.any()) {
            passed.make_room(plan.layer.view.blocks());
            std::mem::swap(passed, &mut self.buffers.columns);
            Self::paint(
                simd,
                &shader,
                &visibility.packets[index],
                blocks,
                &mut self.buffers,
                &mut self.stopwatch,
            );
            self.buffers.columns.blend(simd, passed, packet.split, blocks.clone());
        }
        if plan.layer.is_coarse {
            return;
        }
        self.tiles_shaded += blocks.len();
        if let Some(march) = self.buffers.march() {
            self.cells_entered += march.cells_crossed;
            self.deepest_bounce = self.deepest_bounce.max(march.deepest_bounce);
        }
    }

    #[inline(always)]
    fn paint<S: Isa>(
        simd: S,
        shader: &Shader,
        packet: &Packet,
        blocks: &Range<usize>,
        buffers: &mut ShadeBuffers,
        stopwatch: &mut Stopwatch,
    ) {
        vectorized!(simd, shader.paint(simd, packet, blocks, buffers, stopwatch));
    }

    /// Tone-maps one painted packet or two, of which `first` is the left one's number.
    #[inline(always)]
    fn write<S: Isa>(
        simd: S,
        packets: &mut [&mut Columns],
        first: usize,
        blocks: Range<usize>,
        bloom: &Bloom,
        to: &mut Region,
    ) {
        vectorized!(simd, tonemap(simd, packets, bloom, first * LANES, blocks, to));
    }

    #[inline(always)]
    fn find_damage<S: Isa>(&self, simd: S, plan: &Plan, index: usize) -> Damage {
        let packet = &self.visibility.packets[index];
        let ghosts = self.ghosts.as_ref().filter(|_| packet.split.any());
        let reflected = ghosts.map(|ghosts| &ghosts.visibility.packets[index]);
        vectorized!(simd, Damage::find(simd, &plan.layer.view, packet, reflected, plan.cells, plan.motion))
    }

    #[inline(always)]
    fn draw<S: Isa>(&mut self, simd: S, plan: &Plan, packets: Range<usize>, bloom: &Bloom, to: &mut Region) {
        let blocks = 0..plan.layer.view.blocks();

        self.walk(simd, plan, packets.clone());
        for (index, packet) in packets.clone().enumerate() {
            if plan.scene.pass.is_lit() {
                self.shade(simd, plan, index, &blocks);
                let waiting = &mut self.waiting;
                let painted = &mut self.buffers.columns;
                if index % 2 == 1 {
                    Self::write(simd, &mut [waiting, painted], packet - 1, blocks.clone(), bloom, to);
                } else if packet + 1 == packets.end {
                    Self::write(simd, &mut [painted], packet, blocks.clone(), bloom, to);
                } else {
                    std::mem::swap(waiting, painted);
                }
            } else {
                let shader = plan.shader();
                let packet = &self.visibility.packets[index];
                vectorized!(simd, self.surfaces.draw(simd, &shader, packet, plan.scene.pass, to));
                self.tiles_shaded += blocks.len();
            }
        }
    }

    /// Draws a packet of the floor's reflection, unless the camera rests and nothing in it has moved.
    #[inline(always)]
    fn reflect<S: Isa>(
        &mut self,
        simd: S,
        plan: &Plan,
        packet: usize,
        pixels: &mut [Pixel],
        mut damage: Option<&mut Damage>,
    ) {
        let view = &plan.layer.view;
        if let Some(damage) = damage.as_mut().filter(|_| plan.phase != Phase::Settling) {
            damage.update(plan.motion);
            if damage.dirty.is_empty() {
                return;
            }
        }
        self.walk(simd, plan, packet..packet + 1);
        self.shade(simd, plan, 0, &(0..view.blocks()));
        let fog_change = plan.layer.attenuation.fog - plan.layer.attenuation.picture_fog;
        FloorReflection::collect(simd, &mut self.buffers.columns, view, fog_change, pixels);
        if let Some(damage) = damage.filter(|_| plan.phase == Phase::Settling) {
            *damage = self.find_damage(simd, plan, 0);
        }
    }

    /// Brings a strip of the kept picture up to date.
    #[inline(always)]
    fn draw_still<S: Isa>(
        &mut self,
        simd: S,
        plan: &Plan,
        packets: Range<usize>,
        bloom: &Bloom,
        kept: &mut KeptStrip,
    ) {
        match plan.phase {
            Phase::Settling => return self.accumulate(simd, plan, 1, packets, bloom, kept),
            Phase::Refining(frames) => {
                let jittered = Plan { layer: kept.jittered, ..*plan };
                self.accumulate(simd, &jittered, frames, packets.clone(), bloom, kept);
            }
            Phase::Moving | Phase::Resting => {}
        }
        for (packet, damage) in packets.clone().zip(&mut *kept.damage) {
            damage.update(plan.motion);
            if let Some(reflection) = plan.reflection {
                for coarse_packet in FloorReflection::packets_under(packet) {
                    let coarse = &kept.reflection_damage[coarse_packet].dirty;
                    if !coarse.is_empty() {
                        damage.mark_dirty(&reflection.blocks_over(coarse));
                    }
                }
            }
        }
        // Neighbours that are both dirty share a walk.
        let mut first = packets.start;
        for run in kept.damage.chunk_by(|a, b| a.dirty.is_empty() == b.dirty.is_empty()) {
            if !run[0].dirty.is_empty() {
                self.walk(simd, plan, first..first + run.len());
                for (index, damage) in run.iter().enumerate() {
                    self.shade(simd, plan, index, &damage.dirty);
                    let painted = &mut [&mut self.buffers.columns];
                    Self::write(simd, painted, first + index, damage.dirty.clone(), bloom, &mut kept.picture);
                }
            }
            first += run.len();
        }
    }

    /// Draws a whole strip as one of so many frames in the mean. Where things may move, only the first counts.
    #[inline(always)]
    fn accumulate<S: Isa>(
        &mut self,
        simd: S,
        plan: &Plan,
        frames: u32,
        packets: Range<usize>,
        bloom: &Bloom,
        kept: &mut KeptStrip,
    ) {
        let blocks = plan.layer.view.blocks();
        let mut histories = kept.history.chunks_mut(LANES * blocks);
        self.walk(simd, plan, packets.clone());
        for (index, (packet, damage)) in packets.zip(&mut *kept.damage).enumerate() {
            self.shade(simd, plan, index, &(0..blocks));
            if let Some(history) = histories.next() {
                accumulate(simd, &mut self.buffers.columns, history, frames);
            }
            let skipped = if frames == 1 { 0..0 } else { damage.object_blocks() };
            self.buffers.columns.clear(skipped.clone());
            for blocks in [0..skipped.start, skipped.end..blocks] {
                Self::write(simd, &mut [&mut self.buffers.columns], packet, blocks, bloom, &mut kept.picture);
            }
            if frames == 1 {
                *damage = self.find_damage(simd, plan, index);
            }
        }
    }
}

impl Plan<'_> {
    #[inline(always)]
    fn shader(&self) -> Shader<'_> {
        let Plan { baked, cells, eye, layer, reflection, .. } = *self;
        Shader {
            baked,
            cells,
            eye,
            layer,
            reflection,
            shows_far_lights: layer.far_lights.is_shown
                && layer.far_lights.are_lit
                && !self.scene.bare
                && self.scene.pass.budget().is_none(),
            marks_mirrors: self.scene.marks_mirrors,
            exhibits: if layer.is_coarse { &[] } else { self.scene.exhibits },
        }
    }
}
