//! One thread's share of a frame: strips of columns, each walked, painted and developed in cache.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::bake::Look;
use super::coarse::{Between, Glow, Stretcher};
use super::develop::{self, History, SharedFrame, TILE_WIDTH};
use super::paint::{Column, Layer, Painter};
use super::scene::{Pass, Scene};
use super::simd::*;
use super::stage::Stage;
use super::stopwatch::Stopwatch;
use super::surface;
use super::walk::{Eye, Frames, Trail, Walk};
use crate::theme::Theme;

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
    glow: Stretcher,
    sheen: Stretcher,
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
        sheen: Option<Between>,
        column: &mut Column,
        stopwatch: &mut Stopwatch,
    ) {
        apart!(simd, painter.paint(simd, path, sheen, column, stopwatch));
    }

    /// Draws what the floor mirrors under a strip.
    #[inline(always)]
    fn draw_sheen<S: Simd>(&mut self, simd: S, plan: &Plan, sheen: &CoarseLayer, strip: &Range<usize>) {
        let view = &sheen.layer.view;
        let columns = self.sheen.start(strip, sheen.step, view.rows, plan.main.view.blocks());
        self.walk(simd, plan, &sheen.layer, columns.clone(), u64::MAX);
        self.column.fit(view, false);
        let painter = plan.painter(&sheen.layer, &self.trail);
        for (x, path) in columns.zip(&self.trail.paths) {
            Self::paint(simd, &painter, path, None, &mut self.column, &mut self.stopwatch);
            // Turned the right way up, and drawn out a little, as polished stone does.
            let at = |row: usize| self.column.colours[row / LANES].lane(row % LANES);
            let mut above = at(view.rows - 1);
            self.sheen.set(
                x,
                (0..view.rows).rev().map(|row| {
                    let here = at(row);
                    (here + std::mem::replace(&mut above, here)) * 0.5
                }),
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
                *pixel = Glow::spill(worker.column.colours[row / LANES].lane(row % LANES));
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
            worker.draw_sheen(simd, plan, sheen, &columns);
        }
        let budget = if let Pass::Steps(cells) = pass { cells } else { u64::MAX };
        worker.walk(simd, plan, plan.main, columns.start as i32..columns.end as i32, budget);
        worker.cells_visited += worker.trail.cells_visited;
        worker.deepest_bounce = worker.deepest_bounce.max(worker.trail.deepest_bounce);
        worker.column.fit(view, !history.is_empty());
        worker.tile.resize(blocks * TILE_WIDTH, [0; LANES]);
        for x in worker.glow.start(&columns, plan.glow.step, plan.glow.layer.view.rows, blocks) {
            worker.glow.set(x, glow.column(x).iter().copied());
        }

        let painter = plan.painter(plan.main, &worker.trail);
        for (index, x) in columns.clone().enumerate() {
            let path = &worker.trail.paths[index];
            let pixels = &mut worker.tile[x % TILE_WIDTH * blocks..][..blocks];
            if pass.is_lit() {
                let sheen = match plan.sheen {
                    // Averaging its rows in pairs moved the sheen half a row down.
                    Some(sheen) => Some(worker.sheen.column(simd, x, view.horizon - 0.5 * sheen.step as f32)),
                    None => None,
                };
                Worker::paint(simd, &painter, path, sheen, &mut worker.column, &mut worker.stopwatch);
                if !plan.stage.exhibits.is_empty() {
                    apart!(simd, painter.paint_exhibits(simd, x, path, &mut worker.column));
                }
                if let Some(history) = history.get_mut(index * blocks..(index + 1) * blocks) {
                    develop::refine(
                        simd,
                        &mut worker.column.colours,
                        &worker.column.moving,
                        history,
                        plan.restarts_history,
                    );
                }
                let (exposure, glow) = (plan.theme.light.exposure.0, worker.glow.column(simd, x, 0.0));
                apart!(simd, develop::develop(simd, x, exposure, &worker.column.colours, glow, pixels));
            } else {
                apart!(
                    simd,
                    surface::identify(
                        simd,
                        &painter,
                        x,
                        path,
                        pass,
                        &mut worker.column,
                        pixels.as_flattened_mut()
                    )
                );
            }
            frame.expect_column(x);
            if x % TILE_WIDTH == TILE_WIDTH - 1 || x + 1 == columns.end {
                // SAFETY: the tile lies within this job's columns, which no other job has.
                apart!(simd, unsafe { frame.write(simd, x - x % TILE_WIDTH, &worker.tile) });
            }
        }
    }
}
