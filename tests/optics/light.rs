//! Light and filtering, measured in the finished picture.

use glam::{Vec3, dvec2};

use super::*;

/// The light behind a display value, found by inverting the tone curve.
pub fn light_of(code: f64) -> f64 {
    let mut low = 0.0;
    let mut high = 7.0;
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        *if f64::from(tone(middle as f32)) * 255.0 < code { &mut low } else { &mut high } = middle;
    }
    low
}

#[test]
fn n_bounces_leave_the_reflectance_to_the_n() {
    let plain = "[\"#e0e0e0\", \"#e0e0e0\", \"#e0e0e0\", \"#e0e0e0\"]";
    let theme = palace_with(&[
        ("light.haze", "\"#000000\""),
        ("light.haze_distance", "1e6"),
        ("light.glow", "0"),
        ("light.strength", "0"),
        ("light.pool", "0"),
        ("light.haze_glow", "0"),
        ("light.fill", "1"),
        ("light.exposure", "1"),
        ("light.above", "\"#ffffff\""),
        ("floor.polish", "0"),
        ("floor.colours", plain),
    ]);
    let maze = hall(1, 1, Wall::Mirror);
    let mut renderer = Renderer::new(theme);
    let scene =
        Scene { depth: 1024, bare: true, ..Scene::new(&maze, Camera::new(maze.start.centre(), 40.0)) };
    let [perfect, lossy] =
        [1.0, 0.9].map(|reflectance| draw(&mut renderer, &Scene { reflectance, ..scene }, [640, 640]));
    let floor = pixels_of(&surfaces(&mut renderer, &scene, [640, 640]), Surface::FLOOR);
    let lights: Vec<f64> = (0..=255).map(|code| light_of(code.into())).collect();
    for bounces in 3..=14 {
        let total = |frame: &Frame, channel: usize| {
            floor
                .iter()
                .filter(|pixel| pixel.2 == bounces)
                .map(|&(x, y, _)| lights[usize::from(frame.rgb(x, y)[channel])])
                .sum::<f64>()
        };
        let [red, green, blue] = [0, 1, 2].map(|channel| total(&lossy, channel) / total(&perfect, channel));
        assert!((green / 0.9f64.powi(bounces.into()) - 1.0).abs() < 0.02, "{green} after {bounces}");
        assert!(red < blue && blue < green, "deep images are greener");
    }
}

fn brightness(frame: &Frame) -> f64 {
    difference(frame.bytes(), Frame::new(frame.width(), frame.height()).bytes())
}

/// The mean light of some pixels.
pub fn mean_light(frame: &Frame, pixels: &[(usize, usize, u16)]) -> f64 {
    let lights: Vec<f64> = (0..=255).map(|code| light_of(code.into())).collect();
    let channels = pixels.iter().flat_map(|&(x, y, _)| frame.rgb(x, y));
    channels.map(|code| lights[usize::from(code)]).sum::<f64>() / (3 * pixels.len()) as f64
}

#[test]
fn a_downlight_lays_a_pool_as_bright_as_the_theme_says() {
    // Only the floor scatters, and nothing else is lit. `#808080` is 0.216 of white.
    let black = r##"["#000", "#000", "#000", "#000"]"##;
    let grey = r##"["#808080", "#808080", "#808080", "#808080"]"##;
    let mut theme =
        palace_with(&[("floor.colours", grey), ("arch.colours", black), ("light.lamp", "'white'")]);
    (theme.light.strength.0, theme.light.glow.0, theme.floor.polish.0) = (0.0, 0.0, 0.0);
    (theme.light.pool.0, theme.light.exposure.0) = (2.0, 1.0);
    let maze = hall(6, 2, Wall::Mirror);
    let middle = Cell::new(3, 0).centre();
    let camera = Camera { pitch: -30.0, ..Camera::new(middle - DVec2::X * 1.4, 0.0) };
    let frame =
        draw(&mut Renderer::new(theme), &Scene { bare: true, ..Scene::new(&maze, camera) }, [640, 400]);
    let around = |right: f64| {
        let x = 320.0 + 320.0 * right / 1.4;
        let y = 200.0 + 320.0 * (0.95 / 1.4 - 30f64.to_radians().tan());
        let pixels: Vec<_> = (0..81).map(|i| (x as usize + i % 9 - 4, y as usize + i / 9 - 4, 0)).collect();
        mean_light(&frame, &pixels)
    };
    // The veins and the joints take a little.
    let pool = around(0.0);
    let beside = around(0.42);
    assert!((0.75..1.05).contains(&(pool / (2.0 * 0.216))) && beside < 0.1 * pool, "{pool}, {beside}");
}

#[test]
fn the_highlight_on_a_shaft_moves_as_the_eye_goes_round_it() {
    let maze = hall(8, 4, Wall::Matte);
    let pillar = dvec2(2.0, 2.0 * 0.75f64.sqrt());
    let brightest_column = |renderer: &mut Renderer, heading: f64| {
        let camera = Camera {
            fov: 20.0,
            ..Camera::new(pillar - DVec2::from_angle(heading.to_radians()) * 0.5, heading)
        };
        let frame = draw(renderer, &Scene::new(&maze, camera), [320, 64]);
        (120..200).max_by_key(|&x| (0..64).map(|y| u32::from(frame.rgb(x, y)[1])).sum::<u32>()).unwrap()
            as f64
    };
    // Turning the eye by 20° turns the normal that mirrors a lamp by 10°, on a shaft 58 pixels in radius.
    let mut renderer = Renderer::new(palace_with(&[("light.glow", "0")]));
    let moved = [0.0, 60.0].map(|line| {
        (brightest_column(&mut renderer, line + 10.0) - brightest_column(&mut renderer, line - 10.0)).abs()
    });
    assert!(moved.iter().any(|moved| (moved - 58.0 * 10f64.to_radians()).abs() < 3.0), "{moved:?}");
}

#[test]
fn the_lantern_and_the_orb_light_the_dark() {
    let maze = hall(6, 2, Wall::Matte);
    let camera = Camera::new(dvec2(0.6, 0.4), 10.0);
    let mut renderer = Renderer::new(Theme::default());
    let mut seen_with = |lights: Vec<Light>| {
        let objects = &Objects { lights, ..Objects::new() };
        brightness(&draw(
            &mut renderer,
            &Scene { torch: true, objects, ..Scene::new(&maze, camera) },
            [160, 90],
        ))
    };
    let dark = seen_with(Vec::new());
    assert!(dark < 12.0);
    for figure in [Figure::Orb, Figure::Player { stride: 0.0, pace: 0.0, flinch: 0.0 }] {
        assert!(
            seen_with(
                Moment { time: 0.0, torch: true, ..Moment::default() }
                    .pose([Prop::new(figure, dvec2(1.2, 0.5), 0.0)])
                    .lights
            ) > 2.0 * dark
        );
    }
}

#[test]
fn handprints_and_marks_show_in_reflections() {
    let maze = hall(1, 1, Wall::Mirror);
    let mut renderer = Renderer::new(palace_with(&[("light.glow", "0"), ("floor.polish", "0")]));
    let scene = Scene::new(&maze, Camera::new(maze.start.centre(), 80.0));
    let clean = draw(&mut renderer, &scene, [480, 400]);
    let names = surfaces(&mut renderer, &scene, [480, 400]);
    // The print is on the mirror behind the camera, and the mark under its feet.
    let handprints = [Handprint {
        cell: maze.start,
        side: maze.start.side_towards(Cell::new(0, -1)).unwrap(),
        along: 0.4,
        height: 0.9,
    }];
    let marks = [Mark {
        shape: MarkShape::Ring,
        position: maze.start.centre(),
        heading: 0.0,
        colour: Vec3::splat(3.0),
    }];
    for marked in [Scene { handprints: &handprints, ..scene }, Scene { marks: &marks, ..scene }] {
        let frame = draw(&mut renderer, &marked, [480, 400]);
        let changed: Vec<usize> =
            (0..480 * 400).filter(|&index| frame.pixels()[index] != clean.pixels()[index]).collect();
        assert!(changed.len() > 300);
        assert!(changed.iter().all(|&index| surface::decode(names.pixels()[index]).1 > 0));
    }
}

/// A picture rendered four times as large and averaged down in linear light, as the truth to aim at.
fn supersampled(renderer: &mut Renderer, scene: &Scene, [width, height]: [usize; 2]) -> Vec<u8> {
    let large = draw(renderer, scene, [width * 4, height * 4]);
    let lights: Vec<f64> = (0..=255).map(|code| light_of(code.into())).collect();
    let pixel = |index: usize| {
        let mean = |channel: usize| {
            (0..16)
                .map(|tap| {
                    lights[usize::from(
                        large.rgb(index % width * 4 + tap % 4, index / width * 4 + tap / 4)[channel],
                    )]
                })
                .sum::<f64>()
                / 16.0
        };
        let [red, green, blue] = [0, 1, 2].map(|channel| (tone(mean(channel) as f32) * 255.0).round() as u8);
        [red, green, blue, 255]
    };
    (0..width * height).flat_map(pixel).collect()
}

#[test]
fn filtering_beats_point_sampling_and_refining_beats_both() {
    let maze = seeded(7);
    let mut renderer = Renderer::new(palace_with(&[("light.glow", "0"), ("floor.polish", "0")]));
    let scene = Scene { depth: 256, redraw: Redraw::Refine, ..Scene::new(&maze, Camera::at_start(&maze)) };
    let size = [480, 270];
    let truth = supersampled(&mut renderer, &scene, size);
    let large =
        draw(&mut renderer, &Scene { redraw: Redraw::Everything, ..scene }, size.map(|side| side * 5));
    let points: Vec<u8> = (0..size[0] * size[1])
        .flat_map(|index| {
            large.pixels()[(index / size[0] * 5 + 2) * large.width() + index % size[0] * 5 + 2].to_ne_bytes()
        })
        .collect();
    let errors: Vec<f64> =
        (0..14).map(|_| difference(draw(&mut renderer, &scene, size).bytes(), &truth)).collect();
    assert!(
        errors[0] < 0.8 * difference(&points, &truth),
        "{errors:?} against {}",
        difference(&points, &truth)
    );
    assert!(errors[13] < 0.95 * errors[0], "{errors:?}");
}
