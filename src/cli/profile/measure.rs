//! Times frames. The depths take turns at each pose, so that a busy machine slows them all alike.
//!
//! All else is found afterwards at a few of the poses, so that it disturbs no timing.

use std::sync::LazyLock;
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use serde::Serialize;

use figures::{Moment, props};
use maze::Maze;
use render::probe::{Probe, ending_shares};
use render::{Camera, Frame, Pass, Renderer, Scene, Stats, surface};

use super::Arguments;
use crate::output::ProgressBar;

/// A pixel counts as changed when a channel moves by more than this, of 255.
const NOTICEABLE: u8 = 4;
/// Pictures are studied at about this many poses.
const STUDIED_POSES: usize = 12;

#[derive(Serialize)]
pub struct DepthResult {
    pub depth: u32,
    pub median_ms: f64,
    pub p99_ms: f64,
    /// In the median frame.
    pub cells_visited: u64,
    pub deepest_bounce: u32,
    /// The share of pixels that differ from the next shallower depth timed.
    pub changed: Option<f64>,
    /// The share of pixels whose sight line this depth ends.
    pub cut_short: f64,
    /// Three times in four, a frame that is timed again differs by less than this, scaled to the median.
    pub noise_ms: f64,
    /// They add up to the median.
    pub stages_ms: Stages,
    pub endings: Endings,
}

#[derive(Serialize)]
pub struct Stages {
    pub walk: f64,
    pub shade: f64,
    pub objects: f64,
}

/// Shares of the columns, by what ends their sight lines.
#[derive(Serialize)]
pub struct Endings {
    pub pillar: f64,
    pub wall: f64,
    pub light: f64,
    pub limit: f64,
}

#[derive(Serialize)]
pub struct ThreadResult {
    pub threads: usize,
    pub depth: u32,
    pub median_ms: f64,
    /// Against the first count.
    pub speedup: f64,
}

#[derive(Clone, Default)]
struct Samples {
    milliseconds: Vec<f64>,
    stats: Vec<Stats>,
    /// These have an entry for each pose that is studied.
    drifts: Vec<f64>,
    stages: Vec<Stats>,
    changed: Vec<f64>,
    cut_short: Vec<f64>,
    endings: Vec<[f64; 4]>,
}

pub struct Bench<'a> {
    pub renderer: &'a mut Renderer,
    pub maze: &'a Maze,
    pub cameras: &'a [Camera],
    pub arguments: &'a Arguments,
    pub frame: Frame,
}

impl Bench<'_> {
    pub fn by_depth(&mut self) -> Vec<DepthResult> {
        let depths = &self.arguments.depths;
        let poses = self.cameras.len();
        let mut shallow_first: Vec<usize> = (0..depths.len()).collect();
        shallow_first.sort_by_key(|&index| depths[index]);
        let mut samples = vec![Samples::default(); depths.len()];
        let mut progress = ProgressBar::new("Profiling");
        // The first frame bakes the theme.
        self.time(0, 0);
        for pose in 0..poses {
            for (rank, &index) in shallow_first.iter().enumerate() {
                let (milliseconds, stats) = self.time(pose, depths[index]);
                samples[index].milliseconds.push(milliseconds);
                samples[index].stats.push(stats);
                progress.set(pose * depths.len() + rank, poses * depths.len());
            }
        }
        drop(progress);

        let mut progress = ProgressBar::new("Counting");
        let mut probe = Probe::default();
        let mut shallower = Frame::default();
        for pose in (0..poses).step_by(poses.div_ceil(STUDIED_POSES)) {
            for &index in &shallow_first {
                let samples = &mut samples[index];
                let again = self.time(pose, depths[index]).0;
                samples.drifts.push((again / samples.milliseconds[pose] - 1.0).abs());
            }
            // Things that move are counted where `render` shows them.
            let lines = self.with_scene(pose, 0.0, |renderer, scene, frame| {
                probe.line_ends(renderer, &scene, frame.width())
            });
            for (rank, &index) in shallow_first.iter().enumerate() {
                let samples = &mut samples[index];
                let depth = depths[index];
                self.renderer.set_clock(Some(clock));
                samples.stages.push(self.time(pose, depth).1);
                self.renderer.set_clock(None);
                samples.changed.extend((rank > 0).then(|| changed_share(&shallower, &self.frame)));
                shallower.clone_from(&self.frame);
                samples.cut_short.push(self.with_scene(pose, 0.0, |renderer, scene, frame| {
                    renderer.render(&Scene { depth, pass: Pass::Surface, ..scene }, frame);
                    surface::cut_short(frame)
                }));
                samples.endings.push(ending_shares(&lines, depth));
            }
            progress.set(pose, poses);
        }
        depths.iter().zip(samples).map(|(&depth, samples)| summarise(depth, samples)).collect()
    }

    /// Times the deepest depth on each count of threads, which take turns likewise.
    pub fn by_threads(&mut self, counts: &[usize]) -> Result<Vec<ThreadResult>, ThreadPoolBuildError> {
        let depth = self.arguments.depths.iter().copied().max().unwrap_or(0);
        let pools = counts.iter().map(|&threads| ThreadPoolBuilder::new().num_threads(threads).build());
        let pools: Vec<ThreadPool> = pools.collect::<Result<_, _>>()?;
        let mut times = vec![Vec::new(); pools.len()];
        let poses = self.cameras.len();
        let mut progress = ProgressBar::new("Threads");
        for pose in 0..poses {
            for (pool, times) in pools.iter().zip(&mut times) {
                // The first frame makes room for the pool's threads.
                times.push(pool.install(|| [(); 2].map(|()| self.time(pose, depth).0))[1]);
            }
            progress.set(pose, poses);
        }
        let medians: Vec<f64> = times.iter_mut().map(|times| percentile(times, 50)).collect();
        let result = |(&threads, &median_ms)| ThreadResult {
            threads,
            depth,
            median_ms,
            speedup: medians[0] / median_ms,
        };
        Ok(counts.iter().zip(&medians).map(result).collect())
    }

    /// Draws a colour frame, and returns its milliseconds.
    fn time(&mut self, pose: usize, depth: u32) -> (f64, Stats) {
        self.with_scene(pose, pose as f64 / 60.0, |renderer, scene, frame| {
            let started = Instant::now();
            let stats = renderer.render(&Scene { depth, ..scene }, frame);
            (started.elapsed().as_secs_f64() * 1e3, stats)
        })
    }

    fn with_scene<T>(
        &mut self,
        pose: usize,
        time: f64,
        draw: impl FnOnce(&mut Renderer, Scene, &mut Frame) -> T,
    ) -> T {
        let camera = self.cameras[pose];
        let arguments = self.arguments;
        let props = props::still_life(
            self.maze,
            camera,
            !arguments.no_body,
            Moment::new(self.renderer.theme(), time, self.maze.decor.dark),
        );
        let scene = Scene {
            reflectance: arguments.reflectance as f32,
            polish: f32::from(arguments.turbo),
            time,
            bare: arguments.bare,
            torch: self.maze.decor.dark,
            objects: &props,
            ..Scene::new(self.maze, camera)
        };
        draw(self.renderer, scene, &mut self.frame)
    }
}

fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

fn changed_share(before: &Frame, after: &Frame) -> f64 {
    let pixels = before.bytes().chunks(4).zip(after.bytes().chunks(4));
    let changed = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > NOTICEABLE)).count();
    changed as f64 / after.pixels().len() as f64
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

fn mean<T>(items: &[T], value: impl Fn(&T) -> f64) -> f64 {
    items.iter().map(value).sum::<f64>() / items.len() as f64
}

fn summarise(depth: u32, mut samples: Samples) -> DepthResult {
    samples.stats.sort_by_key(|stats| stats.cells_visited);
    let median_ms = percentile(&mut samples.milliseconds, 50);
    let stage =
        |part: fn(&Stats) -> f64| median_ms * mean(&samples.stages, |stats| part(stats) / stats.seconds());
    let [pillar, wall, light, limit] =
        [0, 1, 2, 3].map(|ending| mean(&samples.endings, |shares| shares[ending]));
    DepthResult {
        depth,
        median_ms,
        p99_ms: percentile(&mut samples.milliseconds, 99),
        cells_visited: samples.stats[samples.stats.len().div_ceil(2) - 1].cells_visited,
        deepest_bounce: samples.stats.iter().map(|stats| stats.deepest_bounce).max().unwrap_or(0),
        changed: (!samples.changed.is_empty()).then(|| mean(&samples.changed, |&share| share)),
        cut_short: mean(&samples.cut_short, |&share| share),
        noise_ms: median_ms * percentile(&mut samples.drifts, 75),
        stages_ms: Stages {
            walk: stage(|stats| stats.walk),
            shade: stage(|stats| stats.shade),
            objects: stage(|stats| stats.objects),
        },
        endings: Endings { pillar, wall, light, limit },
    }
}
