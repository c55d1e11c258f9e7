//! The depth limit, and turbo.

use super::light::mean_light;
use super::*;

const SIZE: [usize; 2] = [480, 270];

#[test]
fn the_limit_is_about_as_bright_as_what_it_hides_and_leaves_near_pixels_alone() {
    for name in THEME_NAMES {
        let mut renderer = Renderer::new(Theme::built_in(name).unwrap());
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
    for name in THEME_NAMES {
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
fn turbo_is_plain_to_see_and_runs_hundreds_deep() {
    let maze = seeded(7);
    for name in THEME_NAMES {
        let mut renderer = Renderer::new(Theme::built_in(name).unwrap());
        let normal = Scene::new(&maze, Camera::at_start(&maze));
        let turbo = Scene { depth: TURBO_DEPTH, polished: true, ..normal };
        let [before, after] = [normal, turbo].map(|scene| draw(&mut renderer, &scene, SIZE));
        let changed =
            before.bytes().chunks(4).zip(after.bytes().chunks(4)).filter(|(a, b)| difference(a, b) > 8.0);
        assert!(changed.count() > SIZE[0] * SIZE[1] / 10, "{name}");
        let deepest = renderer.render(&turbo, &mut Frame::new(1280, 720)).deepest_bounce;
        assert!(deepest >= 200, "{name}: {deepest}");
    }
}
