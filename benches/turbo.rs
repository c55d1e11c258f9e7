//! What a normal frame and a turbo frame cost in each theme, against the palace's normal frame.

#[path = "shared/timing.rs"]
mod timing;

use figures::{Moment, props};
use maze::{MazeOptions, generate};
use render::tour::tour;
use render::{Frame, Renderer, Scene, TURBO_DEPTH};
use theme::{THEME_NAMES, Theme};

const POSES: usize = 12;
const ROUNDS: usize = 5;

fn main() {
    let maze = generate(&MazeOptions { seed: 7, ..MazeOptions::default() }).unwrap();
    let mut renderers = THEME_NAMES.map(|name| Renderer::new(Theme::built_in(name).unwrap()));
    let mut frame = Frame::new(1920, 1080);
    let [one_thread, _] = timing::pools();
    // For each pose and each theme, the fastest normal frame and the fastest in turbo.
    let mut best = [[[f64::MAX; 2]; THEME_NAMES.len()]; POSES];
    for (pose, camera) in tour(&maze, POSES).into_iter().enumerate().cycle().take(ROUNDS * POSES) {
        for (renderer, best) in renderers.iter_mut().zip(&mut best[pose]) {
            let objects = &props::still_life(&maze, camera, true, Moment::new(renderer.theme(), 0.0, false));
            let normal = Scene { objects, ..Scene::new(&maze, camera) };
            let turbo = Scene { depth: TURBO_DEPTH, polish: 1.0, ..normal };
            for (scene, best) in [normal, turbo].iter().zip(best) {
                let taken =
                    one_thread.install(|| timing::fastest(3, || _ = renderer.render(scene, &mut frame)));
                *best = best.min(taken);
            }
        }
    }
    let mean =
        |theme: usize, mode: usize| best.iter().map(|pose| pose[theme][mode]).sum::<f64>() / POSES as f64;
    let palace = mean(0, 0);
    println!("1920x1080, one thread; mean of {POSES} poses\n{:10}{:>18}{:>18}", "", "normal", "turbo");
    for (theme, name) in THEME_NAMES.into_iter().enumerate() {
        let [normal, turbo] = [0, 1].map(|mode| mean(theme, mode));
        println!("{name:10}{normal:9.1} ms {:5.2}{turbo:9.1} ms {:5.2}", normal / palace, turbo / palace);
    }
}
