//! Frames along the tour at 1920×1080: the portal renderer by depth, and the reference tracer.

use divan::Bencher;

use figures::props;
use maze::{MazeOptions, generate};
use render::tour::tour;
use render::{Frame, Renderer, Scene, reference};
use theme::Theme;

fn main() {
    divan::main();
}

fn along_tour(bencher: Bencher, depth: u32, poses: usize, mut draw: impl FnMut(&Scene, &mut Frame)) {
    let maze = generate(&MazeOptions { seed: 7, ..MazeOptions::default() }).unwrap();
    let stops: Vec<_> =
        tour(&maze, poses).into_iter().map(|camera| (camera, props::with_body(&maze, camera))).collect();
    let mut scenes =
        stops.iter().map(|(camera, objects)| Scene { depth, objects, ..Scene::new(&maze, *camera) }).cycle();
    let mut frame = Frame::new(1920, 1080);
    draw(&scenes.next().unwrap(), &mut frame);
    bencher.bench_local(|| draw(&scenes.next().unwrap(), &mut frame));
}

#[divan::bench(args = [0, 12, 64, 1024], sample_count = 100)]
fn portal(bencher: Bencher, depth: u32) {
    let mut renderer = Renderer::new(Theme::default());
    along_tour(bencher, depth, 100, |scene, frame| _ = renderer.render(scene, frame));
}

#[divan::bench(args = [64], sample_count = 8)]
fn reference_tracer(bencher: Bencher, depth: u32) {
    let theme = Theme::default();
    along_tour(bencher, depth, 8, |scene, frame| reference::trace_frame(scene, &theme, frame));
}
