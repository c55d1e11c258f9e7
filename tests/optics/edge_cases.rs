//! The faults that portal renderers are known for.

use glam::dvec2;

use super::*;

#[test]
fn facing_mirrors_at_the_greatest_depth_fit_a_small_stack() {
    let maze = hall(1, 1, Wall::Mirror);
    let mut renderer = Renderer::new(Theme::default());
    let scene = Scene {
        depth: MAX_DEPTH,
        reflectance: 1.0,
        bare: true,
        ..Scene::new(&maze, Camera::new(maze.start.centre(), 17.0))
    };
    draw(&mut renderer, &scene, [1, 1]);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(256 << 10).build().unwrap();
    let frame = pool.install(|| {
        draw(&mut renderer, &scene, [130, 51]);
        surfaces(&mut renderer, &scene, [130, 51])
    });
    // Only the level rays of the middle row miss both floor and ceiling.
    assert_eq!(pixels_of(&frame, Surface::LIMIT), (0..130).map(|x| (x, 25, 4096)).collect::<Vec<_>>());
}

#[test]
fn an_eye_on_an_opening_sees_what_it_sees_beside_it() {
    let maze = seeded(2);
    let mut renderer = Renderer::new(Theme::default());
    let openings = maze
        .cells()
        .flat_map(|cell| Side::ALL.map(|side| (cell, side)))
        .filter(|&(cell, side)| maze.wall(cell, side) == Wall::Open);
    for (case, (cell, side)) in openings.step_by(17).take(24).enumerate() {
        let [from, to] = cell.side_ends(side);
        let [before, on, after] = [-1e-9, 0.0, 1e-9].map(|offset| {
            let camera =
                Camera::new(from.lerp(to, 0.43) + cell.inward_normal(side) * offset, case as f64 * 15.0);
            draw(&mut renderer, &Scene::new(&maze, camera), [160, 90])
        });
        assert!(
            difference(before.bytes(), on.bytes()) < 0.1 && difference(after.bytes(), on.bytes()) < 0.1,
            "case {case}"
        );
    }
}

#[test]
fn columns_through_lattice_vertices_leave_no_cracks() {
    let maze = seeded(8);
    let mut renderer = Renderer::new(Theme::default());
    let cell = Cell::new(11, 6);
    for position in [
        cell.centre(),
        cell.corners()[0].midpoint(cell.centre()),
        cell.corners()[1].midpoint(cell.corners()[2]).lerp(cell.centre(), 1e-3),
    ] {
        for heading in (0..12).map(|step| f64::from(step) * 30.0) {
            let scene = Scene { depth: 200, ..Scene::new(&maze, Camera::new(position, heading)) };
            draw(&mut renderer, &scene, [65, 37]);
            // A ray through a vertex may fairly go either way, and there is one such column in 201.
            assert_traced_alike(&mut renderer, &Scene { bare: true, ..scene }, [201, 60], 0.994, "--seed 8");
        }
    }
}

#[test]
fn an_eye_on_a_vertex_still_gets_a_whole_frame() {
    let maze = seeded(8);
    let mut renderer = Renderer::new(Theme::default());
    for corner in Cell::new(11, 6).corners() {
        for (heading, bare) in [(0.0, true), (30.0, false), (77.0, true), (1e300, false)] {
            let scene = Scene { bare, depth: 64, ..Scene::new(&maze, Camera::new(corner, heading)) };
            draw(&mut renderer, &scene, [65, 37]);
            assert!(!pixels_of(&surfaces(&mut renderer, &scene, [65, 37]), Surface::FLOOR).is_empty());
        }
    }
}

#[test]
fn wide_tall_and_tiny_frames_keep_their_perspective() {
    let maze = seeded(9);
    let mut renderer = Renderer::new(Theme::default());
    let mut random = Random::new(9, "shapes");
    for size in [[640, 180], [90, 400], [1, 1], [1, 300], [300, 1], [17, 9], [2, 16_384], [16_384, 2]] {
        for fov in [20.0, 150.0] {
            let camera = Camera { fov, ..anywhere(&maze, &mut random) };
            let props = props::with_body(&maze, camera);
            let scene = Scene { objects: &props, ..Scene::new(&maze, camera) };
            draw(&mut renderer, &scene, size);
            assert_traced_alike(&mut renderer, &Scene { bare: true, ..scene }, size, 0.999, "--seed 9");
        }
    }
    assert_eq!(
        renderer.render(&Scene::new(&maze, Camera::at_start(&maze)), &mut Frame::new(0, 0)),
        Stats::default()
    );
}

#[test]
fn the_far_corner_of_the_largest_maze_is_as_sharp_as_the_origin() {
    let mut renderer = Renderer::new(Theme::default());
    for (cols, rows) in [(4_000_000, 1), (2, 2_000_000)] {
        let maze = Maze::closed(cols, rows, |_| true);
        // Six columns or two rows on, the lattice repeats with its classes.
        let [near, far] = [Cell::new(0, 0), Cell::new((cols - 1) / 6 * 6, (rows - 1) / 2 * 2)].map(|cell| {
            let camera = Camera::new(cell.centre() + dvec2(0.125, -0.0625), 71.0);
            let props = Moment::default().pose([Prop::new(Figure::Key { shape: 0 }, cell.centre(), 0.0)]);
            draw(
                &mut renderer,
                &Scene { depth: 64, objects: &props, ..Scene::new(&maze, camera) },
                [240, 135],
            )
        });
        assert!(difference(near.bytes(), far.bytes()) < 0.01);
    }
}
