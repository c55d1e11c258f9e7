//! One thread's share of a frame: strips of packets, each walked, shaded and written while it is in cache.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::bake::BakedTheme;
use crate::debug::surface::SurfacePass;
use crate::district::Districts;
use crate::post::{Bloom, FloorReflection, Region, tonemap};
use crate::prepare::{CellIndex, Layer};
use crate::scene::{Pass, Scene};
use crate::shade::{Canvas, Columns, Shader};
use crate::simd::*;
use crate::stats::Stopwatch;
use crate::still::{Motion, Phase, Watches, accumulate};
use crate::walk::{Eye, Visibility, Walk};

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
    canvas: Canvas,
    surfaces: SurfacePass,
    /// A painted packet that waits for its neighbour.
    held: Columns,
    pub stopwatch: Stopwatch,
    /// Beyond the eye's own, which every strip shares.
    pub cells_entered: u64,
    pub deepest_bounce: u32,
    /// Of the picture, and not of the coarse layers.
    pub tiles_shaded: usize,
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
        watches: Option<&'a mut Watches>,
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

pub struct KeptStrip<'a> {
    pub picture: Region<'a>,
    pub watches: &'a mut [Watches],
    pub reflection_watches: &'a [Watches],
    /// Empty unless refining is wanted.
    pub history: &'a mut [Block],
    pub jittered: &'a Layer,
}

pub struct Job<'a, 'b> {
    pub worker: &'a mut Worker,
    pub plan: &'a Plan<'a>,
    pub task: Task<'b>,
}

impl SimdJob for Job<'_, '_> {
    #[inline(always)]
    fn run<S: Isa>(self, simd: S) {
        let Job { worker, plan, task } = self;
        let view = &plan.layer.view;
        let started = worker.stopwatch.now();
        worker.canvas.fit(view.blocks());
        worker.held.fit(view.blocks());
        match task {
            Task::Bloom { packet, bloom } => {
                worker.walk(simd, plan, packet..packet + 1);
                worker.shade(simd, plan, 0, &(0..view.blocks()));
                let mut bloom = bloom.lock().unwrap_or_else(PoisonError::into_inner);
                bloom.collect(&mut worker.canvas.columns, packet, plan.baked, plan.layer.attenuation.glow);
            }
            Task::Reflection { packet, pixels, watches } => {
                worker.reflect(simd, plan, packet, pixels, watches)
            }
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
        self.canvas.fit(blocks);
        self.held.fit(blocks);
    }

    #[inline(always)]
    fn walk<S: Isa>(&mut self, simd: S, plan: &Plan, packets: Range<usize>) {
        let scene = plan.scene;
        let started = self.stopwatch.now();
        let walk = Walk {
            maze: scene.maze,
            eye: plan.eye,
            view: &plan.layer.view,
            cells: plan.cells,
            attenuation: &plan.layer.attenuation,
            occluders: (!scene.bare).then_some(&plan.baked.occluders),
            thick_within: plan.layer.thick_within(),
            districts: Districts::of(scene.maze),
            styles: &plan.baked.districts,
            budget: scene.pass.budget().unwrap_or(u64::MAX),
            reports_spans: scene.pass == Pass::Spans,
        };
        vectorized!(simd, walk.run(simd, packets, &mut self.visibility));
        self.stopwatch.walk += self.stopwatch.now() - started;
        if !plan.layer.is_coarse {
            self.cells_entered += self.visibility.cells_visited - 1;
            self.deepest_bounce = self.deepest_bounce.max(self.visibility.deepest_bounce);
        }
    }

    /// Paints one of the packets that were just walked.
    #[inline(always)]
    fn shade<S: Isa>(&mut self, simd: S, plan: &Plan, index: usize, blocks: &Range<usize>) {
        let shader = plan.shader();
        let packet = &self.visibility.packets[index];
        vectorized!(simd, shader.paint(simd, packet, blocks, &mut self.canvas, &mut self.stopwatch));
        self.tiles_shaded += if plan.layer.is_coarse { 0 } else { blocks.len() };
    }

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
    fn find_watches<S: Isa>(&self, simd: S, plan: &Plan, index: usize) -> Watches {
        let packet = &self.visibility.packets[index];
        vectorized!(simd, Watches::find(simd, &plan.layer.view, packet, plan.cells, plan.motion))
    }

    #[inline(always)]
    fn draw<S: Isa>(&mut self, simd: S, plan: &Plan, packets: Range<usize>, bloom: &Bloom, to: &mut Region) {
        let blocks = 0..plan.layer.view.blocks();

        self.walk(simd, plan, packets.clone());
        for (index, packet) in packets.clone().enumerate() {
            if plan.scene.pass.is_lit() {
                self.shade(simd, plan, index, &blocks);
                let held = &mut self.held;
                let painted = &mut self.canvas.columns;
                let blocks = blocks.clone();
                match index % 2 {
                    0 if packet + 1 == packets.end => {
                        Self::write(simd, &mut [painted], packet, blocks, bloom, to)
                    }
                    0 => std::mem::swap(held, painted),
                    _ => Self::write(simd, &mut [held, painted], packet - 1, blocks, bloom, to),
                }
            } else {
                let shader = plan.shader();
                let packet = &self.visibility.packets[index];
                vectorized!(simd, self.surfaces.draw(simd, &shader, packet, plan.scene.pass, to));
                self.tiles_shaded += blocks.len();
            }
        }
    }

    #[inline(always)]
    fn reflect<S: Isa>(
        &mut self,
        simd: S,
        plan: &Plan,
        packet: usize,
        pixels: &mut [Pixel],
        mut watches: Option<&mut Watches>,
    ) {
        let view = &plan.layer.view;
        let baked = plan.baked;
        if let Some(watches) = watches.as_mut().filter(|_| plan.phase != Phase::Settling) {
            watches.update(plan.motion);
            if watches.due.is_empty() {
                return;
            }
        }
        self.walk(simd, plan, packet..packet + 1);
        self.shade(simd, plan, 0, &(0..view.blocks()));
        FloorReflection::collect(
            simd,
            &mut self.canvas.columns,
            view,
            ((baked.distant - baked.lighting.haze) * plan.layer.attenuation.glow).into(),
            pixels,
        );
        if let Some(watches) = watches.filter(|_| plan.phase == Phase::Settling) {
            *watches = self.find_watches(simd, plan, 0);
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
                self.accumulate(
                    simd,
                    &Plan { layer: kept.jittered, ..*plan },
                    frames,
                    packets.clone(),
                    bloom,
                    kept,
                );
            }
            Phase::Moving | Phase::Resting => {}
        }
        for (packet, watches) in packets.clone().zip(&mut *kept.watches) {
            watches.update(plan.motion);
            if let Some(reflection) = plan.reflection {
                for coarse in
                    FloorReflection::packets_under(packet).map(|index| &kept.reflection_watches[index].due)
                {
                    if !coarse.is_empty() {
                        watches.add_due(&reflection.blocks_over(coarse));
                    }
                }
            }
        }
        let mut first = packets.start;
        for run in kept.watches.chunk_by(|a, b| a.due.is_empty() == b.due.is_empty()) {
            if !run[0].due.is_empty() {
                self.walk(simd, plan, first..first + run.len());
                for (index, watches) in run.iter().enumerate() {
                    self.shade(simd, plan, index, &watches.due);
                    Self::write(
                        simd,
                        &mut [&mut self.canvas.columns],
                        first + index,
                        watches.due.clone(),
                        bloom,
                        &mut kept.picture,
                    );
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
        for (index, (packet, watches)) in packets.zip(&mut *kept.watches).enumerate() {
            self.shade(simd, plan, index, &(0..blocks));
            if let Some(history) = histories.next() {
                accumulate(simd, &mut self.canvas.columns, history, frames);
            }
            let skipped = if frames == 1 { 0..0 } else { watches.watched() };
            self.canvas.columns.clear(skipped.clone());
            for blocks in [0..skipped.start, skipped.end..blocks] {
                Self::write(simd, &mut [&mut self.canvas.columns], packet, blocks, bloom, &mut kept.picture);
            }
            if frames == 1 {
                *watches = self.find_watches(simd, plan, index);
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
            exhibits: if layer.is_coarse { &[] } else { self.scene.exhibits },
        }
    }
}
