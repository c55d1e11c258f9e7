//! One thread's share of a frame: strips of columns, each walked, painted and developed in cache.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::bake::Look;
use super::coarse::{self, Glow, Line};
use super::develop::{self, History, SharedFrame, TILE_WIDTH};
use super::paint::{Column, Layer, Painter, Sheen};
use super::scene::{Pass, Scene};
use super::simd::*;
use super::stage::Stage;
use super::stopwatch::Stopwatch;
use super::surface;
use super::theme::Theme;
use super::walk::{Eye, Frames, Trail, Walk};

/// A layer drawn with pixels `step` times as large as the frame's.
pub struct CoarseLayer {
    pub layer: Layer,
    pub step: usize,
}

/// Everything that the threads read while they draw a frame.
pub struct Plan<'a> {
    pub scene: &'a Scene<'a>,
    pub theme: &'a Theme,
    pub look: &'a Look,
    pub stage: &'a Stage,
    pub eye: Eye,
    pub main: &'a Layer,
    pub sheen: Option<&'a CoarseLayer>,
    pub glow: &'a CoarseLayer,
    pub restarts_history: bool,
}

impl Plan<'_> {
    #[inline(always)]
    fn walk(
        &self,
        layer: &Layer,
        columns: Range<i32>,
        budget: u64,
        trail: &mut Trail,
        stopwatch: &mut Stopwatch,
    ) {
        let started = stopwatch.now();
        let shaft_radius = self.theme.shaft_radius();
        let frames = Frames {
            arch: &self.look.envelope,
            shaft_radius,
            trim_radius: self.look.trim_shape.radius.max(shaft_radius),
        };
        let walk = Walk {
            maze: self.scene.maze,
            eye: &self.eye,
            view: &layer.view,
            stage: self.stage,
            frames: (!self.scene.bare).then_some(frames),
            depth: layer.air.gains.len() as u32 - 1,
            light_range: &layer.air.ranges,
            budget,
            keeps_spans: self.scene.pass == Pass::Spans,
        };
        walk.run(columns, trail);
        stopwatch.walk += stopwatch.now() - started;
    }

    #[inline(always)]
    fn painter<'a>(&'a self, layer: &'a Layer, trail: &'a Trail) -> Painter<'a> {
        Painter {
            theme: self.theme,
            look: self.look,
            stage: self.stage,
            eye: &self.eye,
            layer,
            sightings: &trail.sightings,
        }
    }
}

/// A thread's working memory and its tallies.
#[derive(Default)]
pub struct Worker {
    trail: Trail,
    column: Column,
    line: Line,
    /// Coarse columns stretched to full height: two for the glow, and a strip's worth of sheen.
    glow: Vec<Block>,
    sheen: Vec<Block>,
    tile: Vec<[u32; LANES]>,
    pub stopwatch: Stopwatch,
    pub cells_visited: u64,
    pub deepest_bounce: u32,
}

impl Worker {
    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, plan: &Plan, layer: &Layer, columns: Range<i32>, budget: u64) {
        apart!(simd, plan.walk(layer, columns, budget, &mut self.trail, &mut self.stopwatch));
    }

    #[inline(always)]
    fn paint<S: Simd>(
        simd: S,
        painter: &Painter,
        path: &super::path::Path,
        sheen: Option<Sheen>,
        column: &mut Column,
        stopwatch: &mut Stopwatch,
    ) {
        apart!(simd, painter.paint(simd, path, sheen, column, stopwatch));
    }

    /// Draws what the floor mirrors under a strip.
    #[inline(always)]
    fn draw_sheen<S: Simd>(&mut self, simd: S, plan: &Plan, sheen: &CoarseLayer, columns: Range<i32>) {
        let (view, main) = (&sheen.layer.view, &plan.main.view);
        self.walk(simd, plan, &sheen.layer, columns.clone(), u64::MAX);
        self.column.fit(view, false);
        if self.sheen.len() < (columns.len() + 1) * main.blocks() {
            self.sheen.resize((columns.len() + 2) * main.blocks(), Block::default());
        }
        let painter = plan.painter(&sheen.layer, &self.trail);
        for (path, stretched) in
            self.trail.paths[..columns.len()].iter().zip(self.sheen.chunks_mut(main.blocks()))
        {
            Self::paint(simd, &painter, path, None, &mut self.column, &mut self.stopwatch);
            self.line.set_upside_down(&self.column.colours, view.rows);
            let start = (0.5 - main.horizon) / sheen.step as f32 - 0.5;
            self.line.stretch(
                simd,
                start,
                sheen.step,
                main.blocks_between(main.horizon - 2.0, 0.0).start,
                stretched,
            );
        }
    }
}

/// Draws some columns of the glow layer, before it is blurred.
pub struct GlowJob<'a> {
    pub worker: &'a mut Worker,
    pub plan: &'a Plan<'a>,
    pub first: usize,
    pub pixels: &'a mut [Vec3A],
}

impl SimdJob for GlowJob<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let GlowJob { worker, plan, first, pixels } = self;
        let layer = &plan.glow.layer;
        let count = pixels.len() / layer.view.rows;
        worker.walk(simd, plan, layer, first as i32..(first + count) as i32, u64::MAX);
        worker.column.fit(&layer.view, false);
        let painter = plan.painter(layer, &worker.trail);
        for (path, pixels) in worker.trail.paths.iter().zip(pixels.chunks_mut(layer.view.rows)) {
            Worker::paint(simd, &painter, path, None, &mut worker.column, &mut worker.stopwatch);
            for (row, pixel) in pixels.iter_mut().enumerate() {
                *pixel = Glow::spill(worker.column.colours[row / LANES].lane(row % LANES).into());
            }
        }
    }
}

/// Draws a strip of the frame. It must start at a multiple of [`TILE_WIDTH`].
pub struct StripJob<'a> {
    pub worker: &'a mut Worker,
    pub plan: &'a Plan<'a>,
    pub glow: &'a Glow,
    pub columns: Range<usize>,
    /// Empty unless refining.
    pub history: &'a mut [History],
    /// No other job may be given the same columns of it.
    pub frame: &'a SharedFrame<'a>,
}

impl SimdJob for StripJob<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let StripJob { worker, plan, glow, columns, history, frame } = self;
        let (view, pass) = (&plan.main.view, plan.scene.pass);
        let blocks = view.blocks();
        if let Some(sheen) = plan.sheen {
            worker.draw_sheen(simd, plan, sheen, coarse::covering(&columns, sheen.step));
        }
        let budget = if let Pass::Steps(cells) = pass { cells } else { u64::MAX };
        worker.walk(simd, plan, plan.main, columns.start as i32..columns.end as i32, budget);
        worker.cells_visited += worker.trail.cells_visited;
        worker.deepest_bounce = worker.deepest_bounce.max(worker.trail.deepest_bounce);
        worker.column.fit(view, !history.is_empty());
        worker.tile.resize(blocks * TILE_WIDTH, [0; LANES]);
        worker.glow.resize(2 * blocks, Block::default());

        let painter = plan.painter(plan.main, &worker.trail);
        let mut next_glow = coarse::between(columns.start, plan.glow.step).0;
        for (index, x) in columns.clone().enumerate() {
            let path = &worker.trail.paths[index];
            let pixels = &mut worker.tile[x % TILE_WIDTH * blocks..][..blocks];
            if pass.is_lit() {
                let sheen = plan.sheen.map(|sheen| {
                    let (left, share) = coarse::between(x, sheen.step);
                    let (left, right) = worker.sheen
                        [(left - coarse::between(columns.start, sheen.step).0) as usize * blocks..]
                        .split_at(blocks);
                    Sheen { left, right, share }
                });
                Worker::paint(simd, &painter, path, sheen, &mut worker.column, &mut worker.stopwatch);
                if let Some(history) = history.get_mut(index * blocks..(index + 1) * blocks) {
                    develop::refine(
                        simd,
                        &mut worker.column.colours,
                        &worker.column.moving,
                        history,
                        plan.restarts_history,
                    );
                }
                // Even glow columns are kept in the first half, odd ones in the second.
                let (left, share) = coarse::between(x, plan.glow.step);
                while next_glow <= left + 1 {
                    let half = &mut worker.glow[(next_glow & 1) as usize * blocks..][..blocks];
                    worker.line.set(glow.column(next_glow).iter().copied());
                    worker.line.stretch(simd, 0.5 / plan.glow.step as f32 - 0.5, plan.glow.step, 0, half);
                    next_glow += 1;
                }
                let (even, odd) = worker.glow.split_at(blocks);
                let share = if left & 1 == 0 { share } else { 1.0 - share };
                apart!(
                    simd,
                    develop::develop(
                        simd,
                        x,
                        plan.theme.light.exposure.0,
                        &worker.column.colours,
                        ([even, odd], share),
                        pixels
                    )
                );
            } else {
                apart!(
                    simd,
                    surface::identify(
                        simd,
                        &painter,
                        path,
                        pass,
                        &mut worker.column,
                        pixels.as_flattened_mut()
                    )
                );
            }
            if x % TILE_WIDTH == TILE_WIDTH - 1 || x + 1 == columns.end {
                // SAFETY: the tile lies within this job's columns, which no other job has.
                apart!(simd, unsafe { frame.write(simd, x - x % TILE_WIDTH, &worker.tile) });
            }
        }
    }
}
