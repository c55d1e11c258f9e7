//! The depth limit, and turbo.

use super::light::mean_light;
use super::*;

const SIZE: [usize; 2] = [480, 270];

#[test]
fn with_no_dark_end_the_limit_is_as_bright_as_what_it_hides_and_leaves_near_pixels_alone() {
    for name in ARCADES {
        let mut theme = Theme::built_in(name).unwrap();
        theme.light.dark_end.0 = 0.0;
        let mut renderer = Renderer::new(theme);
        for seed in [7, 8, 9] {
            let maze = seeded(seed);
            let at = |depth: u32| Scene { depth, ..Scene::new(&maze, Camera::at_start(&maze)) };
            let names = surfaces(&mut renderer, &at(DEFAULT_DEPTH), SIZE);
            let [shallow, deep] = [DEFAULT_DEPTH, 256].map(|depth| draw(&mut renderer, &at(depth), SIZE));
            let limit = pixels_of(&names, Surface::LIMIT);
            let ratio = mean_light(&shallow, &limit) / mean_light(&deep, &limit);
            println!("{name}, seed {seed}: {ratio:.2} over {} pixels", limit.len());
            assert!((0.67..1.5).contains(&ratio));

            // A pixel at an edge is partly what lies beyond it.
            let is_near = |x: usize, y: usize| surface::decode(names.pixels()[y * SIZE[0] + x]).1 <= 2;
            let inner = (2..SIZE[1] - 2).flat_map(|y| (2..SIZE[0] - 2).map(move |x| (x, y)));
            let near: Vec<_> =
                inner.filter(|&(x, y)| (0..25).all(|i| is_near(x + i % 5 - 2, y + i / 5 - 2))).collect();
            let changed = near.iter().filter(|&&(x, y)| shallow.rgb(x, y) != deep.rgb(x, y)).count();
            assert!(near.len() > 10_000 && changed * 200 < near.len(), "{changed} of {}", near.len());
        }
    }
}

#[test]
fn a_shallow_limit_is_no_black_hole() {
    let maze = seeded(7);
    for name in ARCADES {
        let mut renderer = Renderer::new(Theme::built_in(name).unwrap());
        for depth in [0, 3] {
            let scene = Scene { depth, ..Scene::new(&maze, Camera::at_start(&maze)) };
            let frame = draw(&mut renderer, &scene, SIZE);
            let limit = pixels_of(&surfaces(&mut renderer, &scene, SIZE), Surface::LIMIT);
            let is_lit =
                |&(x, y, _): &(usize, usize, u16)| frame.rgb(x, y).iter().any(|&channel| channel > 12);
            assert!(!limit.is_empty() && limit.iter().all(is_lit), "{name} at {depth}");
        }
    }
}

#[test]
fn a_corridor_ends_in_the_dark_and_not_in_a_flat_patch_of_the_halls_mean_colour() {
    let maze = seeded(7);
    for name in ARCADES {
        let mut renderer = Renderer::new(Theme::built_in(name).unwrap());
        let scene = Scene::new(&maze, Camera::at_start(&maze));
        let limit = pixels_of(&surfaces(&mut renderer, &scene, SIZE), Surface::LIMIT);
        let [normal, turbo] = [scene, in_turbo(scene)].map(|scene| draw(&mut renderer, &scene, SIZE));
        let ratio = mean_light(&normal, &limit) / mean_light(&turbo, &limit);
        assert!(limit.len() > 100 && ratio < 0.4, "{name}: {ratio}");
    }
}

/// The share of the pixels in which some channel differs by more than 32 levels.
fn share_changed(before: &Frame, after: &Frame) -> f64 {
    let is_changed = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 32);
    let changed = before.bytes().chunks(4).zip(after.bytes().chunks(4)).filter(is_changed);
    changed.count() as f64 / before.pixels().len() as f64
}

fn in_turbo(scene: Scene) -> Scene {
    Scene { depth: TURBO_DEPTH, polish: 1.0, ..scene }
}

#[test]
fn turbo_changes_a_tenth_of_the_picture_by_depth_and_not_by_exposure() {
    const SIZE: [usize; 2] = [1280, 720];
    let maze = seeded(7);
    for name in THEME_NAMES {
        let mut renderer = Renderer::new(Theme::built_in(name).unwrap());
        let mut deepest = 0;
        let changed_at = |camera: Camera| {
            let objects = &props::still_life(&maze, camera, true, Moment::new(renderer.theme(), 0.0, false));
            let normal = Scene { objects, ..Scene::new(&maze, camera) };
            let before = draw(&mut renderer, &normal, SIZE);
            let mut after = Frame::new(SIZE[0], SIZE[1]);
            deepest = deepest.max(renderer.render(&in_turbo(normal), &mut after).deepest_bounce);
            // Mirrors as bright as turbo's, with nothing more in them, do not pass for it.
            let brighter = draw(&mut renderer, &Scene { reflectance: 0.996, ..normal }, SIZE);
            let [by_brightness, by_turbo] = [&brighter, &after].map(|frame| share_changed(&before, frame));
            assert!(by_brightness < by_turbo / 3.0, "{name}: {by_brightness} of {by_turbo}");
            by_turbo
        };
        let mut shares: Vec<f64> = tour(&maze, 7).into_iter().map(changed_at).collect();
        shares.sort_by(f64::total_cmp);
        println!("{name}: {shares:.3?}, {deepest} deep");
        assert!(shares[3] >= 0.1 && deepest >= 200, "{name}");
    }
}

#[test]
fn a_fade_into_turbo_starts_from_the_normal_picture() {
    let maze = seeded(7);
    for name in THEME_NAMES {
        let mut renderer = Renderer::new(Theme::built_in(name).unwrap());
        let normal = Scene::new(&maze, Camera::at_start(&maze));
        let fading = Scene { depth: TURBO_DEPTH, fading_beyond: Some(normal.depth), ..normal };
        let [normal, fading] = [normal, fading].map(|scene| draw(&mut renderer, &scene, SIZE));
        assert!(difference(normal.bytes(), fading.bytes()) < 0.3, "{name}");
    }
}
