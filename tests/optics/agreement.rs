//! The portal walk against the reference tracer, and against itself on other threads and CPUs.

use super::*;

fn check_random_views(theme: Theme, bare: bool, cases: u64, least: f64) {
    let mut renderer = Renderer::new(theme);
    for seed in 0..cases {
        let mut random = Random::new(seed, "agreement");
        let mirrors = [1.0, 1.0, 0.8][seed as usize % 3];
        let maze = generate(&MazeOptions { seed, mirrors, ..MazeOptions::default() }).unwrap();
        let camera = Camera { fov: 20.0 + 130.0 * random.unit(), ..anywhere(&maze, &mut random) };
        let camera =
            Camera { pitch: [0.0, MAX_PITCH * (2.0 * random.unit() - 1.0)][seed as usize % 2], ..camera };
        let scene =
            Scene { bare, depth: [0, 1, 2, 5, 12, 64, 1024][seed as usize % 7], ..Scene::new(&maze, camera) };
        let size = [90 + random.below(120) as usize, 60 + random.below(90) as usize];
        assert_traced_alike(
            &mut renderer,
            &scene,
            size,
            least,
            &format!("--seed {seed} --mirrors {mirrors}"),
        );
    }
}

#[test]
fn bare_scenes_agree_with_the_tracer() {
    check_random_views(Theme::default(), true, 210, 0.999);
}

#[test]
fn arches_and_shafts_agree_with_the_tracer() {
    for shape in ["\"multifoil\"", "\"round\"", "\"pointed\"", "\"faceted\""] {
        let theme = palace_with(&[("arch.shape", shape), ("pillar.base", "[]"), ("pillar.capital", "[]")]);
        check_random_views(theme, false, 28, 0.999);
    }
}

#[test]
fn the_picture_does_not_depend_on_the_threads() {
    let maze = seeded(3);
    let mut renderer = Renderer::new(Theme::default());
    for camera in tour(&maze, 3) {
        let props = props::with_body(&maze, camera);
        let scene = Scene { depth: 64, objects: &props, ..Scene::new(&maze, camera) };
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| draw(&mut renderer, &scene, [601, 333]))
        });
        assert!(one == two && one == seven);
    }
}

#[test]
fn a_frame_does_not_depend_on_the_one_before() {
    let maze = seeded(5);
    let props = Moment::default().pose(props::unplayed(&maze));
    let scenes: Vec<Scene> = tour(&maze, 2)
        .into_iter()
        .map(|camera| Scene { objects: &props, ..Scene::new(&maze, camera) })
        .collect();
    let mut renderer = Renderer::new(Theme::default());
    let first = draw(&mut renderer, &scenes[0], [200, 120]);
    draw(&mut renderer, &Scene { depth: 300, ..scenes[1] }, [333, 250]);
    assert!(draw(&mut renderer, &scenes[0], [200, 120]) == first);
}

#[test]
fn stepping_visits_as_many_cells_as_it_is_allowed() {
    let maze = seeded(6);
    let mut renderer = Renderer::new(Theme::default());
    let mut frame = Frame::new(200, 120);
    for cells in [1, 2, 17, 100] {
        let scene = Scene { pass: Pass::Steps(cells), ..Scene::new(&maze, Camera::at_start(&maze)) };
        assert_eq!(renderer.render(&scene, &mut frame).cells_visited, cells);
    }
}
