//! The laboratory's counts against the reference tracer, and against a line that is really reflected.

use maze::SightLine;
use maze::lattice::direction;
use render::probe::*;
use theme::CEILING_HEIGHT;

use super::*;

const SIZE: [usize; 2] = [160, 90];

/// A hall that the tracer knows all of, with no haze to speak of.
fn plain_renderer() -> Renderer {
    let changes = [("pillar.base", "[]"), ("pillar.capital", "[]"), ("light.haze_distance", "1e6")];
    Renderer::new(palace_with(&changes))
}

/// It is too small to have districts, whose colours would change the light.
fn some_matte(seed: u64) -> Maze {
    generate(&MazeOptions { seed, cols: 19, rows: 10, mirrors: 0.9, ..MazeOptions::default() }).unwrap()
}

fn traced(renderer: &Renderer, scene: &Scene, [width, height]: [usize; 2]) -> Vec<(Surface, u32)> {
    let mut frame = Frame::new(width, height);
    reference::trace_frame(scene, renderer.theme(), &mut frame);
    let named = frame.pixels().iter().map(|&pixel| surface::decode(pixel));
    named.map(|(surface, bounces)| (Surface(surface), bounces.into())).collect()
}

#[test]
fn sight_lines_end_where_the_tracers_level_rays_do() {
    let mut renderer = plain_renderer();
    let mut probe = Probe::default();
    let mut counts = [0; 4];
    let mut unlike = 0;
    for seed in 0..40 {
        let maze = some_matte(seed);
        let camera = anywhere(&maze, &mut Random::new(seed, "endings"));
        let depth = [0, 3, 12, 1024][seed as usize % 4];
        let scene = Scene { depth, reflectance: 0.75, bare: seed % 5 == 0, ..Scene::new(&maze, camera) };
        // 0.75 to the 20th is the first power below 1/256.
        let expected = traced(&renderer, &scene, [333, 1]).into_iter().map(|hit| match hit {
            (Surface::PILLAR, bounces @ ..=20) => LineEnd { ending: Ending::Pillar, bounces },
            (Surface::MATTE, bounces @ ..20) => LineEnd { ending: Ending::Wall, bounces },
            (Surface::LIMIT, bounces @ ..20) => LineEnd { ending: Ending::Limit, bounces },
            _ => LineEnd { ending: Ending::Darkness, bounces: 20 },
        });
        let lines = probe.line_ends(&mut renderer, &scene, 333);
        assert_eq!(lines.len(), 333);
        for (line, expected) in lines.iter().zip(expected) {
            // A pillar after the last bounce counts only in the first cell, where the tracer cannot tell.
            let is_late = expected == LineEnd { ending: Ending::Pillar, bounces: 20 } && line.bounces == 20;
            unlike += usize::from(line.at_depth(depth) != expected && !is_late);
            counts[expected.ending as usize] += 1;
        }
        assert!((ending_shares(&lines, depth).iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    assert!(unlike * 1000 <= 40 * 333, "{unlike} lines are unlike");
}

#[test]
fn the_share_cut_short_is_the_tracers() {
    let mut renderer = plain_renderer();
    let maze = some_matte(3);
    for (camera, depth) in tour(&maze, 6).into_iter().zip([0, 1, 2, 4, 8, 16]) {
        let scene = Scene { depth, ..Scene::new(&maze, camera) };
        let limited = traced(&renderer, &scene, SIZE).iter().filter(|hit| hit.0 == Surface::LIMIT).count();
        let share = surface::cut_short(&surfaces(&mut renderer, &scene, SIZE));
        assert!((share - limited as f64 / (160.0 * 90.0)).abs() < 0.0005, "depth {depth}: {share}");
    }
}

#[test]
fn a_pixels_ray_is_the_tracers_and_folds_as_a_reflected_line_does() {
    let mut renderer = plain_renderer();
    let mut probe = Probe::default();
    let mut seen = [0; 6];
    let mut unlike = 0;
    for seed in 0..20 {
        let maze = some_matte(seed);
        let mut random = Random::new(seed, "rays");
        let camera = Camera { pitch: 20.0 * random.unit() - 10.0, ..anywhere(&maze, &mut random) };
        let scene = Scene { depth: [2, 64][seed as usize % 2], ..Scene::new(&maze, camera) };
        let hits = traced(&renderer, &scene, SIZE);
        for _ in 0..100 {
            let [x, y] = SIZE.map(|side| random.below(side as u32) as usize);
            let ray = probe.pixel_ray(&mut renderer, &scene, SIZE, [x, y]);
            let (surface, bounces) = hits[y * SIZE[0] + x];
            if (ray.surface, ray.bounces) != (Some(surface), bounces) {
                unlike += 1;
                continue;
            }
            seen[usize::from(surface.0)] += 1;
            let ahead = direction(camera.heading);
            let way = (ahead - ahead.perp() * (x as f64 + 0.5 - 80.0) / 80.0).normalize();
            let segments: Vec<_> = SightLine::new(&maze, camera.position, way).take(ray.legs.len()).collect();
            for (leg, segment) in ray.legs.iter().zip(&segments) {
                assert_eq!((leg.cell, leg.bounces), (segment.cell, segment.bounces));
                assert!(leg.folded[0].distance(segment.from) < 1e-3, "{leg:?} against {segment:?}");
            }
            let last = ray.legs.last().unwrap();
            assert!(last.unfolded[1].distance(camera.position + way * ray.length) < 1e-3);
            let to_corner = last.cell.corners().map(|corner| corner.distance(last.folded[1]));
            let error = match surface {
                Surface::FLOOR => ray.height,
                Surface::CEILING => ray.height - f64::from(CEILING_HEIGHT),
                Surface::PILLAR => {
                    to_corner.into_iter().fold(1.0, f64::min) - f64::from(renderer.theme().shaft_radius())
                }
                Surface::ARCH => {
                    assert!(ray.height > f64::from(renderer.theme().arch_outline().spring));
                    let from_sides = Side::ALL.map(|side| last.cell.clearance(side, last.folded[1]));
                    (from_sides.into_iter().fold(1.0, f64::min) - f64::from(renderer.theme().arch_depth()))
                        .max(0.0)
                }
                _ => last.folded[1].distance(segments.last().unwrap().to),
            };
            assert!(error.abs() < 2e-3, "seed {seed}, pixel {x},{y}: {error} from {surface:?}");
            if scene.depth == 64 && bounces < 20 {
                assert!((ray.light / 0.95f32.powi(bounces as i32) - 1.0).abs() < 0.001, "{ray:?}");
            }
        }
    }
    assert!(unlike <= 2 && seen.iter().all(|&count| count >= 10), "{unlike} unlike; {seen:?}");
}

#[test]
fn a_pixels_ray_ends_at_the_object_that_it_shows_or_where_the_light_runs_out() {
    let maze = hall(3, 1, Wall::Mirror);
    let mut probe = Probe::default();
    let mut renderer = Renderer::new(Theme::default());
    let camera = Camera::new(maze.start.centre(), 80.0);
    let props = props::with_body(&maze, camera);
    let scene = Scene { objects: &props, ..Scene::new(&maze, camera) };
    let shown = pixels_of(&surfaces(&mut renderer, &scene, SIZE), figures::surfaces::PLAYER);
    assert!(shown.len() > 20);
    for &(x, y, bounces) in shown.iter().step_by(7) {
        let ray = probe.pixel_ray(&mut renderer, &scene, SIZE, [x, y]);
        assert_eq!((ray.surface, ray.bounces), (Some(figures::surfaces::PLAYER), bounces.into()));
        assert!(ray.legs.last().unwrap().folded[1].distance(camera.position) < 0.35);
    }
    let dark = Scene { bare: true, depth: 1024, reflectance: 0.52, ..Scene::new(&maze, camera) };
    let ray = probe.pixel_ray(&mut plain_renderer(), &dark, [161, 91], [70, 45]);
    assert_eq!((ray.surface, ray.bounces), (None, 9));
}

#[test]
fn each_step_of_the_recursion_changes_the_columns_of_its_cell_alone() {
    let maze = seeded(6);
    let mut renderer = plain_renderer();
    let mut probe = Probe::default();
    let scene = Scene { bare: true, depth: 3, ..Scene::new(&maze, Camera::at_start(&maze)) };
    let mut at = |cells| {
        let frame = draw(&mut renderer, &Scene { pass: Pass::SurfaceSteps(cells), ..scene }, [161, 91]);
        (frame, probe.recursion(&mut renderer, &scene, 161, cells))
    };
    let (mut before, first) = at(1);
    assert_eq!(first.latest, Some((Visit { image: maze.start, bounces: 0 }, 0..161)));
    for cells in 2..12 {
        let (frame, recursion) = at(cells);
        let (visit, columns) = recursion.latest.unwrap();
        assert!(recursion.visits.contains(&visit) && recursion.visits.len() as u64 <= cells);
        let changed = |x: &usize| (0..91).any(|y| frame.rgb(*x, y) != before.rgb(*x, y));
        assert!((0..161).filter(changed).all(|x| columns.contains(&x)), "step {cells}");
        before = frame;
    }
    let whole = traced(&plain_renderer(), &scene, [161, 91]);
    let named = at(100_000).0;
    let named = named.pixels().iter().map(|&pixel| surface::decode(pixel));
    assert!(named.zip(&whole).filter(|(a, b)| (Surface(a.0), a.1.into()) != **b).count() < 15);
}

#[test]
fn a_picture_drawn_in_bands_is_the_whole_one() {
    let maze = seeded(3);
    let mut renderer = Renderer::new(Theme::default());
    let camera = Camera::at_start(&maze);
    let props = props::with_body(&maze, camera);
    let scene = Scene { objects: &props, ..Scene::new(&maze, camera) };
    let whole = draw(&mut renderer, &scene, [701, 300]);
    for redraw in [Redraw::Everything, Redraw::Changes] {
        for columns in [0..32, 32..64, 96..288, 288..701] {
            for _ in 0..3 {
                let mut band = Frame::new(columns.len(), 300);
                renderer.render_band(&Scene { redraw, ..scene }, 701, columns.start, &mut band);
                let is_alike = |x| (0..300).all(|y| band.rgb(x, y) == whole.rgb(columns.start + x, y));
                assert!((0..columns.len()).all(is_alike), "{columns:?}, {redraw:?}");
            }
        }
    }
}

#[test]
fn no_cut_between_bands_shows_in_the_polished_floor() {
    let maze = seeded(7);
    let mut renderer = Renderer::new(Theme::default());
    for camera in tour(&maze, 3) {
        let props = props::with_body(&maze, camera);
        let scene = Scene { objects: &props, ..Scene::new(&maze, camera) };
        let whole = draw(&mut renderer, &scene, [640, 360]);
        let mut joined = Frame::new(640, 360);
        for first in (0..640).step_by(BAND_STEP) {
            let mut band = Frame::new(BAND_STEP, 360);
            renderer.render_band(&scene, 640, first, &mut band);
            joined.paste(&band, first);
        }
        assert!(joined == whole, "{} alike at {camera:?}", share_alike(&joined, &whole));
    }
}
