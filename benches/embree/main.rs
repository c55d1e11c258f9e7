//! The full colour frame against Embree's visibility alone, in turn, on the same poses and threads.

mod peer;
#[path = "../shared/timing.rs"]
mod timing;

use export::{Detail, Mesh};
use figures::props;
use files::obj_text;
use maze::{MazeOptions, generate};
use render::tour::tour;
use render::{Frame, Pass, Renderer, Scene};
use theme::Theme;

use timing::fastest;

const DEPTH: u16 = 64;
const POSES: usize = 4;
/// Each side's time at a pose is the fastest of this many.
const RUNS: usize = 2;

fn main() {
    let maze = generate(&MazeOptions { seed: 7, ..MazeOptions::default() }).unwrap();
    let mut renderer = Renderer::new(Theme::default());
    let mut ours = Frame::new(1920, 1080);
    let mut theirs = Frame::new(1920, 1080);
    println!(
        "1920x1080, depth {DEPTH}, mean of {POSES} poses\nthreads  mesh      Embree ms  portal ms   ratio  pixels alike"
    );
    // Embree gets the exported scene, and then a much lighter one without the player's body.
    for (name, detail, has_body) in [("exported", Detail::FINE, true), ("light", Detail::COARSE, false)] {
        let pools = timing::pools();
        let mut totals = [[0.0; 3]; 2];
        for camera in tour(&maze, POSES) {
            let props = props::with_body(&maze, camera);
            let scene = Scene { depth: DEPTH.into(), objects: &props, ..Scene::new(&maze, camera) };
            let given = props::still_life(&maze, camera, has_body, Default::default());
            let peer = peer::Peer::new(&obj_text(
                &Mesh::new(&Scene { objects: &given, ..scene }, renderer.theme(), detail),
                "scene.mtl",
            ));
            for (pool, totals) in pools.iter().zip(&mut totals) {
                pool.install(|| {
                    totals[0] += fastest(RUNS, || peer.trace(camera, DEPTH, &mut theirs));
                    totals[1] += fastest(RUNS, || _ = renderer.render(&scene, &mut ours));
                    renderer.render(&Scene { pass: Pass::Surface, ..scene }, &mut ours);
                });
                let alike = ours.pixels().iter().zip(theirs.pixels()).filter(|(a, b)| a == b).count();
                totals[2] += 100.0 * alike as f64 / ours.pixels().len() as f64;
            }
        }
        for (pool, totals) in pools.iter().zip(totals) {
            let [embree, portal, alike] = totals.map(|total| total / POSES as f64);
            println!(
                "{:7}  {name:9} {embree:9.0} {portal:10.2} {:7.1} {alike:12.2}%",
                pool.current_num_threads(),
                embree / portal
            );
        }
    }
}
