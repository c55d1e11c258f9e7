//! The renderer's speed targets, each a ratio of two times taken in turn at the same poses.

#[path = "shared/timing.rs"]
mod timing;

use std::hint::black_box;

use figures::{Moment, props};
use maze::{MazeOptions, generate};
use render::tour::tour;
use render::{Frame, Redraw, Renderer, Scene, SimdLevel};
use theme::Theme;

use timing::fastest;

const POSES: usize = 8;
const ROUNDS: usize = 3;
/// The times taken at each pose, besides one for each instruction set.
const MEASURES: usize = 6;

fn main() {
    let maze = generate(&MazeOptions { seed: 7, ..MazeOptions::default() }).unwrap();
    let mut renderer = Renderer::new(Theme::default());
    let mut frame = Frame::new(1920, 1080);
    let mut large = Frame::new(3840, 2160);
    let [one, two] = timing::pools();
    let levels = SimdLevel::available();
    let mut best = vec![vec![f64::MAX; MEASURES + levels.len()]; POSES];
    // Rounds lie seconds apart, so a spell of other work on the machine spoils only one of them.
    for (pose, camera) in tour(&maze, POSES).into_iter().enumerate().cycle().take(ROUNDS * POSES) {
        let props = props::with_body(&maze, camera);
        let scene = Scene { depth: 64, objects: &props, ..Scene::new(&maze, camera) };
        renderer.set_simd(SimdLevel::best());
        let mut draw = |depth: u32, frame: &mut Frame| {
            fastest(3, || _ = renderer.render(&Scene { depth, ..scene }, frame))
        };
        let mut times = vec![
            one.install(|| draw(64, &mut frame)),
            two.install(|| draw(64, &mut frame)),
            one.install(|| draw(16, &mut frame)),
            one.install(|| draw(1024, &mut frame)),
            one.install(|| draw(64, &mut large)),
            fastest(3, || black_box(frame.pixels_mut()).fill(black_box(0xff20_3040))),
        ];
        for &level in &levels {
            renderer.set_simd(level);
            times.push(one.install(|| fastest(3, || _ = renderer.render(&scene, &mut frame))));
        }
        best[pose].iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
    }
    renderer.set_simd(SimdLevel::best());
    let mean = |measure: usize| best.iter().map(|times| times[measure]).sum::<f64>() / POSES as f64;
    let [base, two_threads, shallow, deep, four_k, fill]: [f64; MEASURES] = std::array::from_fn(mean);
    let by_level: Vec<f64> = (MEASURES..MEASURES + levels.len()).map(mean).collect();
    println!("1920x1080, depth 64, one thread unless stated; mean of {POSES} poses");
    let row = |name: &str, first: f64, second: f64| {
        println!("{name:44}{first:9.2} ms /{second:7.2} ms = {:6.2}", first / second)
    };
    row("one thread / two", base, two_threads);
    row("depth 1,024 / depth 16", deep, shallow);
    row("3840x2160 / 1920x1080", four_k, base);
    row("portal renderer / plain fill", base, fill);
    for (level, time) in levels.iter().zip(&by_level).take(levels.len() - 1) {
        row(&format!("fallback / {}", level.name()), by_level[levels.len() - 1], *time);
    }

    // A second of standing at each pose, with everything in the maze spinning and swaying.
    let mut sums = [0.0; 2];
    for camera in tour(&maze, POSES) {
        for (sum, redraw) in sums.iter_mut().zip([Redraw::Everything, Redraw::Changes]) {
            let ticks = if redraw == Redraw::Changes { 60 } else { 6 };
            for tick in -2..ticks {
                let time = f64::from(tick) / 60.0;
                let objects = props::still_life(
                    &maze,
                    camera,
                    true,
                    Moment { time, torch: false, ..Moment::default() },
                );
                let scene = Scene { depth: 64, time, redraw, objects: &objects, ..Scene::new(&maze, camera) };
                let taken = one.install(|| fastest(1, || _ = renderer.render(&scene, &mut frame)));
                *sum += if tick < 0 { 0.0 } else { taken / f64::from(ticks) / POSES as f64 };
            }
        }
    }
    row("standing still / moving", sums[1], sums[0]);

    let mut times: Vec<f64> = tour(&maze, 200)
        .into_iter()
        .map(|camera| {
            let props = props::with_body(&maze, camera);
            let scene = Scene { depth: 64, objects: &props, ..Scene::new(&maze, camera) };
            two.install(|| fastest(2, || _ = renderer.render(&scene, &mut frame)))
        })
        .collect();
    times.sort_by(f64::total_cmp);
    row("99th percentile / median, two threads", times[197], times[99]);
}
