//! Times frames. The depths take turns at each pose, so that a busy machine slows them all alike.

use std::time::Instant;

use serde::Serialize;

use super::Arguments;
use crate::app::figures::{Moment, props};
use crate::canvas::Frame;
use crate::cli::output::Progress;
use crate::maze::Maze;
use crate::render::{Camera, Renderer, Scene, Stats};

/// A pixel counts as changed when a channel moves by more than this, of 255.
const NOTICEABLE: u8 = 4;
/// Pictures are compared at about this many poses.
const COMPARED_POSES: usize = 12;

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
}

#[derive(Clone, Default)]
struct Samples {
    milliseconds: Vec<f64>,
    stats: Vec<Stats>,
    changed: Vec<f64>,
}

pub fn measure(
    renderer: &mut Renderer,
    maze: &Maze,
    cameras: &[Camera],
    arguments: &Arguments,
) -> Vec<DepthResult> {
    let depths = &arguments.depths;
    let mut shallow_first: Vec<usize> = (0..depths.len()).collect();
    shallow_first.sort_by_key(|&index| depths[index]);
    let mut samples = vec![Samples::default(); depths.len()];
    let (mut frame, mut shallower) =
        (Frame::new(arguments.size.width, arguments.size.height), Frame::default());
    let mut progress = Progress::new("Profiling");
    // The first frame bakes the theme.
    renderer.render(&Scene::new(maze, cameras[0]), &mut frame);
    for (pose, &camera) in cameras.iter().enumerate() {
        let time = pose as f64 / 60.0;
        let props = props::still_life(maze, camera, true, Moment { time, torch: false });
        for (rank, &index) in shallow_first.iter().enumerate() {
            let scene = Scene {
                depth: depths[index],
                time,
                bare: arguments.bare,
                objects: &props,
                ..Scene::new(maze, camera)
            };
            let started = Instant::now();
            let stats = renderer.render(&scene, &mut frame);
            samples[index].milliseconds.push(started.elapsed().as_secs_f64() * 1e3);
            samples[index].stats.push(stats);
            if depths.len() > 1 && pose % cameras.len().div_ceil(COMPARED_POSES) == 0 {
                samples[index].changed.extend((rank > 0).then(|| changed_share(&shallower, &frame)));
                shallower.clone_from(&frame);
            }
            progress.set(pose * depths.len() + rank, cameras.len() * depths.len());
        }
    }
    depths.iter().zip(samples).map(|(&depth, samples)| summarise(depth, samples)).collect()
}

fn changed_share(before: &Frame, after: &Frame) -> f64 {
    let pixels = before.bytes().chunks(4).zip(after.bytes().chunks(4));
    let changed = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > NOTICEABLE)).count();
    changed as f64 / after.pixels().len() as f64
}

fn summarise(depth: u32, mut samples: Samples) -> DepthResult {
    samples.milliseconds.sort_by(f64::total_cmp);
    samples.stats.sort_by_key(|stats| stats.cells_visited);
    let rank = |percent: usize| (samples.stats.len() * percent).div_ceil(100) - 1;
    DepthResult {
        depth,
        median_ms: samples.milliseconds[rank(50)],
        p99_ms: samples.milliseconds[rank(99)],
        cells_visited: samples.stats[rank(50)].cells_visited,
        deepest_bounce: samples.stats.iter().map(|stats| stats.deepest_bounce).max().unwrap_or(0),
        changed: (!samples.changed.is_empty())
            .then(|| samples.changed.iter().sum::<f64>() / samples.changed.len() as f64),
    }
}
