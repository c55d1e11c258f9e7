//! The hall of lanterns, against a plain sum over every image of every light.

use rayon::prelude::*;

use maze::lattice::direction;
use maze::{SightLine, Tint};
use theme::{LANTERN_TALLNESS, Pendant};

use super::light::light_of;
use super::*;

const SIZE: [usize; 2] = [960, 540];
const FOCAL: f64 = SIZE[0] as f64 / 2.0;
const RAYS_A_COLUMN: usize = 6;
/// Patches are this far apart, and each fades out at the middles of its neighbours.
const PATCH: [usize; 2] = [60, 20];

fn lanterns() -> Theme {
    Theme::built_in("lanterns").unwrap()
}

/// Nothing but the lights, dim enough that none is cut off at white.
fn only_lights() -> Theme {
    let mut theme = lanterns();
    let light = &mut theme.light;
    (light.glow.0, light.strength.0, light.fill.0, light.haze.0) = (0.0, 0.0, 0.0, glam::Vec3::ZERO);
    theme.pillar.radius.0 = 1e-4;
    theme
}

/// The green light on each pixel from every image of some pendants, each of which gives off 1. The rays are
/// really reflected, in the real maze, and no image hides another.
fn plain_sum(scene: &Scene, theme: &Theme, pendants: &[Pendant], tallness: f64) -> Vec<f64> {
    let Scene { maze, camera, depth: limit, .. } = *scene;
    let reflectance = 1.0 - 0.05 * (1.0 - 0.92 * f64::from(scene.polish));
    let eye = f64::from(EYE_HEIGHT);
    let column = |x: usize| {
        let mut rows = vec![0.0; SIZE[1]];
        for ray in 0..RAYS_A_COLUMN {
            let ray_x = (x as f64 + (ray as f64 + 0.5) / RAYS_A_COLUMN as f64) / FOCAL - 1.0;
            let (ahead, cosine) = (direction(camera.heading), 1.0 / ray_x.hypot(1.0));
            let mut length = 0.0;
            let line = SightLine::new(maze, camera.position, ahead - ahead.perp() * ray_x);
            for segment in line.take_while(|segment| segment.bounces <= limit) {
                let (way, corners) =
                    ((segment.to - segment.from).normalize_or_zero(), segment.cell.corners());
                for pendant in pendants {
                    let at: DVec2 =
                        (0..3).map(|class| corners[class] * f64::from(pendant.weights[class])).sum();
                    let (radius, lateral) = (f64::from(pendant.radius), way.perp_dot(at - segment.from));
                    let depth = (length + way.dot(at - segment.from)) * cosine;
                    if lateral.abs() >= radius || depth < 1.0 || way == DVec2::ZERO {
                        continue;
                    }
                    let left =
                        (f64::from(limit + 1 - segment.bounces) / f64::from(limit / 2).min(24.0)).min(1.0);
                    let haze = (1.0 + depth / f64::from(theme.light.haze_distance.0)).powi(-2);
                    let light =
                        reflectance.powi(segment.bounces as i32) * left * left * (3.0 - 2.0 * left) * haze;
                    let height = f64::from(pendant.height);
                    let glancing = (1.0 - (eye + height) / depth).max(0.0);
                    let water = f64::from(theme.floor.polish.0) * (0.3 + 0.7 * glancing.powi(3));
                    for (height, share) in [(height, 1.0), (-height, water)] {
                        let slope = (eye - height) / depth;
                        let half_chord = (radius * radius - lateral * lateral).sqrt();
                        let half = half_chord * tallness.hypot(slope * cosine) * FOCAL / depth;
                        let middle = SIZE[1] as f64 / 2.0 + slope * FOCAL;
                        let reached = rows.iter_mut().enumerate().take((middle + half + 1.0) as usize);
                        for (row, sum) in reached.skip((middle - half) as usize) {
                            let covered =
                                (middle + half).min(row as f64 + 1.0) - (middle - half).max(row as f64);
                            *sum += covered.max(0.0) * light * share / RAYS_A_COLUMN as f64;
                        }
                    }
                }
                length += segment.from.distance(segment.to);
            }
        }
        rows
    };
    (0..SIZE[0]).into_par_iter().flat_map_iter(column).collect()
}

/// The green light of a frame, column after column.
fn green(frame: &Frame) -> Vec<f64> {
    let lights: Vec<f64> = (0..=255).map(|code| light_of(code.into())).collect();
    (0..SIZE[0] * SIZE[1])
        .map(|index| lights[usize::from(frame.rgb(index / SIZE[1], index % SIZE[1])[1])])
        .collect()
}

/// The mean light in patches, from where near bulbs' halos end down to the bottom of the picture.
fn patches(light: &[f64]) -> Vec<f64> {
    let patch = |[x, y]: [usize; 2]| {
        let weight = |at: usize, middle: usize, reach: usize| 1.0 - at.abs_diff(middle) as f64 / reach as f64;
        let columns = x - PATCH[0]..x + PATCH[0];
        let pixels = columns.flat_map(|column| (y - PATCH[1]..y + PATCH[1]).map(move |row| (column, row)));
        let weighted = pixels.map(|(column, row)| {
            light[column * SIZE[1] + row] * weight(column, x, PATCH[0]) * weight(row, y, PATCH[1])
        });
        weighted.sum::<f64>() / (PATCH[0] * PATCH[1]) as f64
    };
    let middles = (210..SIZE[1] - PATCH[1]).step_by(PATCH[1]);
    middles.flat_map(|y| (1..SIZE[0] / PATCH[0]).map(move |x| [x * PATCH[0], y])).map(patch).collect()
}

/// Holds frames to the plain sum. With no `radiance`, one is found from the first frame, and must serve all.
fn assert_keeps_energy(theme: &Theme, pendants: &[Pendant], tallness: f32, mut radiance: Option<f64>) {
    /// Darker patches are mostly the rounding of the display.
    const DIMMEST: f64 = 0.012;
    let mut renderer = Renderer::new(theme.clone());
    let mut random = Random::new(3, "lanterns");
    for (seed, depth, polish) in [(7, 12, 0.0), (8, 64, 1.0), (9, 256, 1.0)] {
        let maze = seeded(seed);
        let scene = Scene { depth, polish, ..Scene::new(&maze, anywhere(&maze, &mut random)) };
        let drawn = patches(&green(&draw(&mut renderer, &scene, SIZE)));
        let summed = patches(&plain_sum(&scene, theme, pendants, tallness.into()));
        let radiance = *radiance.get_or_insert(drawn.iter().sum::<f64>() / summed.iter().sum::<f64>());
        let pairs = drawn.iter().zip(&summed).map(|(drawn, summed)| (drawn, summed * radiance));
        let mut errors: Vec<f64> =
            pairs.map(|(drawn, summed)| (drawn - summed).abs() / summed.max(DIMMEST)).collect();
        errors.sort_by(f64::total_cmp);
        let [median, most, worst] = [50, 95, 100].map(|percent| errors[(errors.len() - 1) * percent / 100]);
        println!(
            "depth {depth}: {median:.3} in the median, {most:.3} in 19 of 20, {worst:.3} at worst; {radiance:.2}"
        );
        assert!(worst < 0.05, "depth {depth}");
    }
}

#[test]
fn the_bulbs_add_up_to_the_sum_of_their_images() {
    let mut theme = only_lights();
    let lanterns = theme.lanterns.as_mut().unwrap();
    lanterns.hanging.clear();
    (lanterns.bulb.0, lanterns.bulb_brightness.0) = (glam::Vec3::ONE, 4.0);
    let bulbs: Vec<Pendant> = lanterns.bulbs().collect();
    assert_keeps_energy(&theme, &bulbs, 1.0, Some(4.0));
}

/// A lantern's mean light is the paper's art. Objects, spots and the mean beyond them must all have the same.
#[test]
fn the_lanterns_add_up_to_the_sum_of_their_images() {
    let mut theme = only_lights();
    let lanterns = theme.lanterns.as_mut().unwrap();
    lanterns.garlands.iter_mut().for_each(|garland| garland.bulbs = 0);
    lanterns.colours.truncate(1);
    (lanterns.colours[0].0, lanterns.brightness.0, lanterns.bulb_brightness.0) = (glam::Vec3::ONE, 0.6, 0.0);
    // Small enough that near ones seldom hide each other, which the sum knows nothing of.
    lanterns.hanging[0].radius.0 = 0.03;
    let hanging: Vec<Pendant> = lanterns.lanterns().collect();
    assert_keeps_energy(&theme, &hanging, LANTERN_TALLNESS, None);
}

#[test]
fn far_lights_hold_still_while_walking() {
    /// A frame's walk, at 60 a second.
    const STEP: f64 = 0.024;
    /// The rows that show only what is beyond about 40 sides: above the horizon, and in the water.
    const FAR: std::ops::Range<usize> = 264..298;
    let mut theme = lanterns();
    theme.pillar.radius.0 = 1e-4;
    let mut renderer = Renderer::new(theme);
    let maze = seeded(7);
    for heading in [0.0, 17.0, 100.0] {
        let frames = [0.0, 1.0, 2.0].map(|steps| {
            let camera = Camera::new(maze.start.centre() + direction(heading) * STEP * steps, heading);
            draw(&mut renderer, &Scene { depth: TURBO_DEPTH, polish: 1.0, ..Scene::new(&maze, camera) }, SIZE)
        });
        // A light that moves steadily changes a pixel steadily. One that sparkles turns back.
        let flicker = |x: usize, y: usize, channel: usize| {
            let [first, second, third] = frames.each_ref().map(|frame| i32::from(frame.rgb(x, y)[channel]));
            (first + third - 2 * second).abs() / 2
        };
        let pixels = FAR.flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)));
        let mut flickers: Vec<i32> = pixels.flat_map(|(x, y)| [0, 1, 2].map(|c| flicker(x, y, c))).collect();
        flickers.sort();
        let [median, most] = [50, 99].map(|percent| flickers[flickers.len() * percent / 100]);
        println!("heading {heading}: {median} in the median, {most} in 99 of 100");
        assert!(median <= 2 && most <= 8);
    }
}

#[test]
fn a_near_lantern_is_as_large_as_it_hangs_and_has_its_districts_colour() {
    let maze = hall(40, 3, Wall::Matte);
    let mut theme = only_lights();
    theme.lanterns.as_mut().unwrap().bulb_brightness.0 = 0.0;
    let lantern = theme.lanterns.as_ref().unwrap().lanterns().next().unwrap();
    let mut renderer = Renderer::new(theme);
    let colours = [4, 8, 12].map(|col| {
        let camera = Camera::new(Cell::new(col, 1).centre() - DVec2::X * 1.25, 0.0);
        let frame = draw(&mut renderer, &Scene::new(&maze, camera), SIZE);
        let row = (SIZE[1] as f64 / 2.0 - f64::from(lantern.height - EYE_HEIGHT) * FOCAL / 1.25) as usize;
        let is_lit = |x: &usize| frame.rgb(*x, row).into_iter().any(|code| code > 30);
        let width = (SIZE[0] / 2 - 60..SIZE[0] / 2 + 60).filter(is_lit).count() as f64;
        let expected = 2.0 * f64::from(lantern.radius) * FOCAL / 1.25;
        assert!((width - expected).abs() < 2.5, "{width} against {expected}");
        frame.rgb(SIZE[0] / 2 + 15, row)
    });
    assert!(colours.iter().any(|colour| difference(colour, &colours[0]) > 40.0), "{colours:?}");
}

#[test]
fn no_light_comes_from_behind_a_wall_or_through_two_tints_that_share_no_colour() {
    let mut renderer = Renderer::new(only_lights());
    // What all the reflections after the third add to the picture.
    let mut from_afar = |maze: &Maze| {
        let camera = Camera::new(maze.start.centre(), 3.0);
        let scene = Scene { depth: 256, polish: 1.0, ..Scene::new(maze, camera) };
        let [deep, shallow] = [256, 6].map(|depth| draw(&mut renderer, &Scene { depth, ..scene }, SIZE));
        difference(deep.bytes(), shallow.bytes())
    };
    let mut cell = hall(1, 1, Wall::Mirror);
    assert!(from_afar(&cell) > 10.0);
    for (side, tint) in Side::ALL.into_iter().zip([Tint::RED, Tint::GREEN, Tint::BLUE]) {
        cell.set_tinted(cell.start, side, tint);
    }
    assert_eq!(from_afar(&cell), 0.0);

    let room = hall(8, 4, Wall::Matte);
    let frame = draw(&mut renderer, &Scene::new(&room, Camera::new(room.start.centre(), 30.0)), SIZE);
    assert!((262..400).all(|y| (0..SIZE[0]).all(|x| frame.rgb(x, y).iter().all(|&code| code <= 1))));
}

#[test]
fn every_instruction_set_and_every_band_draws_the_same_lights() {
    let maze = seeded(7);
    let camera = Camera { pitch: -9.0, ..Camera::at_start(&maze) };
    let scene = Scene { depth: 256, polish: 1.0, ..Scene::new(&maze, camera) };
    let mut renderer = Renderer::new(lanterns());
    let whole = draw(&mut renderer, &scene, [320, 180]);
    let mut joined = Frame::new(320, 180);
    for first in [0, 5 * BAND_STEP] {
        let mut band = Frame::new(5 * BAND_STEP, 180);
        renderer.render_band(&scene, 320, first, &mut band);
        joined.paste(&band, first);
    }
    assert!(joined == whole);
    for simd in SimdLevel::available() {
        renderer.set_simd(simd);
        let error = difference(draw(&mut renderer, &scene, [320, 180]).bytes(), whole.bytes());
        assert!(error < 0.2, "{}: {error}", simd.name());
    }
}

#[test]
fn the_walk_among_lanterns_agrees_with_the_tracer() {
    let mut renderer = Renderer::new(lanterns());
    let mut random = Random::new(4, "lanterns");
    for seed in 0..3 {
        let maze = seeded(seed);
        let scene = Scene { depth: 32, ..Scene::new(&maze, anywhere(&maze, &mut random)) };
        assert_traced_alike(
            &mut renderer,
            &scene,
            [240, 136],
            0.999,
            &format!("--seed {seed} --theme lanterns"),
        );
    }
}

#[test]
fn a_theme_of_version_3_opens_and_its_mistakes_are_named() {
    let text = include_str!("../fixtures/theme-v3.toml");
    let lanterns = Theme::parse(text).unwrap().lanterns.unwrap();
    assert_eq!((lanterns.colours.len(), lanterns.lanterns().count(), lanterns.bulbs().count()), (7, 1, 10));
    for (right, wrong, message) in [
        ("along = 0.0", "along = 0.7", "lantern 1 is too near the mirrors"),
        ("garland = 0", "garland = 3", "names garland 3"),
        ("bulbs = 4", "bulbs = 6", "the most is 5"),
        ("[floor]", "[ceiling]\npattern = 'neon'\ncolours = ['red', 'red']\n[floor]", "has no [ceiling]"),
    ] {
        let error = Theme::parse(&text.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let mut table: toml::Table = text.parse().unwrap();
    table.remove("lanterns");
    assert!(Theme::parse(&table.to_string()).unwrap_err().to_string().contains("no [arch] table"));
}
