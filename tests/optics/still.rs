//! A camera at rest redraws only what moves, and shows what a full frame would.

use super::*;

const SIZE: [usize; 2] = [640, 360];

fn at<'a>(maze: &'a Maze, objects: &'a Objects, time: f64, redraw: Redraw) -> Scene<'a> {
    Scene { time, objects, redraw, ..Scene::new(maze, Camera::at_start(maze)) }
}

fn posed(maze: &Maze, time: f64) -> Objects {
    props::still_life(maze, Camera::at_start(maze), true, Moment { time, torch: false, ..Moment::default() })
}

#[test]
fn a_resting_frame_follows_what_moves_for_a_fraction_of_the_work() {
    let maze = seeded(7);
    let mut resting = Renderer::new(Theme::default());
    let mut full = Renderer::new(Theme::default());
    let mut frame = Frame::new(SIZE[0], SIZE[1]);
    let mut redrawn = Vec::new();
    let first = draw(&mut full, &at(&maze, &posed(&maze, 0.0), 0.0, Redraw::Everything), SIZE);
    for tick in 0..=90 {
        let time = f64::from(tick) / 60.0;
        let objects = posed(&maze, time);
        // The interface paints over the frame, which must not matter.
        frame.pixels_mut().fill(0);
        redrawn.push(resting.render(&at(&maze, &objects, time, Redraw::Changes), &mut frame).redrawn);
        if tick % 45 == 0 {
            let truth = draw(&mut full, &at(&maze, &objects, time, Redraw::Everything), SIZE);
            let far_off = |other: &Frame| {
                other.bytes().iter().zip(truth.bytes()).filter(|(a, b)| a.abs_diff(**b) > 40).count()
            };
            assert!(
                far_off(&frame) * 20 <= far_off(&first),
                "{} against {}",
                far_off(&frame),
                far_off(&first)
            );
        }
    }
    assert_eq!(redrawn[..2], [1.0; 2]);
    assert!(redrawn[2..].iter().sum::<f64>() < 0.1 * 89.0, "{redrawn:?}");
}

#[test]
fn any_other_change_shows_at_once() {
    let maze = seeded(7);
    let objects = posed(&maze, 0.0);
    let base = at(&maze, &objects, 0.0, Redraw::Changes);
    let mut walled = maze.clone();
    Side::ALL.into_iter().for_each(|side| _ = walled.set_wall(maze.start, side, Wall::Matte));
    let [mut moved, mut grown, mut unlit] = [(); 3].map(|()| objects.clone());
    moved.list[0].position.x += 0.05;
    grown.parts[0].radii = [0.2; 2];
    unlit.lights.clear();
    let marks = [Mark {
        shape: MarkShape::Dot,
        position: maze.start.centre(),
        heading: 0.0,
        colour: glam::Vec3::ONE,
    }];
    let mut renderer = Renderer::new(Theme::default());
    for (case, changed) in [
        Scene { camera: Camera { pitch: 3.0, ..base.camera }, ..base },
        Scene { camera: Camera { lift: 0.004, ..base.camera }, ..base },
        Scene { depth: 13, ..base },
        Scene { reflectance: 0.9, ..base },
        Scene { torch: true, ..base },
        Scene { bare: true, ..base },
        Scene { maze: &walled, ..base },
        Scene { objects: &moved, ..base },
        Scene { objects: &grown, ..base },
        Scene { objects: &unlit, ..base },
        Scene { marks: &marks, ..base },
    ]
    .iter()
    .enumerate()
    {
        (0..3).for_each(|_| _ = draw(&mut renderer, &base, [200, 120]));
        let shown = draw(&mut renderer, changed, [200, 120]);
        assert!(
            shown == draw(&mut renderer, &Scene { redraw: Redraw::Everything, ..*changed }, [200, 120]),
            "case {case}"
        );
    }
    let before = (0..3).map(|_| draw(&mut renderer, &base, [200, 120])).last();
    renderer.set_theme(Theme::built_in("neon").unwrap());
    assert!(Some(draw(&mut renderer, &base, [200, 120])) != before);
}

#[test]
fn resting_and_refining_do_not_depend_on_the_threads() {
    let maze = seeded(7);
    let [one, five] = [1, 5].map(|threads| {
        let mut renderer = Renderer::new(Theme::default());
        let frames = (0..16).map(|tick| f64::from(tick) / 10.0);
        let frames = frames.map(|time| {
            draw(&mut renderer, &at(&maze, &posed(&maze, time), time, Redraw::Refine), [333, 201])
        });
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| frames.collect::<Vec<_>>())
    });
    assert!(one == five);
}
