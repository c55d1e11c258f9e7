//! The finished picture: against a plain shading of the reference tracer, and against a finer self.

use super::*;

/// Below this light, one level of the display is over 4%.
const DIMMEST: f64 = 0.015;

/// A theme without what the reference tracer leaves out.
fn plain(name: &str) -> Theme {
    let mut theme = Theme::built_in(name).unwrap();
    (theme.light.glow.0, theme.floor.polish.0) = (0.0, 0.0);
    (theme.arch.polish.0, theme.pillar.polish.0) = (0.0, 0.0);
    (theme.pillar.base, theme.pillar.capital) = (Vec::new(), Vec::new());
    theme
}

fn shrunk(frame: &Frame, side: usize) -> Vec<f64> {
    means(frame, side, f64::from)
}

/// The means of a function of each channel, over squares of `side` pixels.
fn means(frame: &Frame, side: usize, value: impl Fn(u8) -> f64) -> Vec<f64> {
    let squares = (0..frame.height() / side).flat_map(|y| (0..frame.width() / side).map(move |x| (x, y)));
    let mean = |(x, y): (usize, usize), channel: usize| {
        let pixels =
            (0..side * side).map(|index| frame.rgb(x * side + index % side, y * side + index / side));
        pixels.map(|pixel| value(pixel[channel])).sum::<f64>() / (side * side) as f64
    };
    squares.flat_map(|square| [0, 1, 2].map(|channel| mean(square, channel))).collect()
}

/// The peak signal-to-noise ratio, in decibels.
fn decibels(first: &[f64], second: &[f64]) -> f64 {
    let squares = first.iter().zip(second).map(|(a, b)| (a - b).powi(2));
    10.0 * (255.0 * 255.0 * first.len() as f64 / squares.sum::<f64>()).log10()
}

#[test]
fn the_colours_are_those_of_a_plain_shading_of_the_tracer() {
    let maze = generate(&MazeOptions { seed: 5, mirrors: 0.9, ..MazeOptions::default() }).unwrap();
    let mut random = Random::new(5, "colours");
    let lights: Vec<f64> = (0..=255).map(|code| super::light::light_of(code.into())).collect();
    // Pixel by pixel the filters differ. Over a patch they keep the light, and only a wrong colour shows.
    let patches = |frame: &Frame| means(frame, 36, |code| lights[usize::from(code)]);
    for name in ARCADES {
        let mut renderer = Renderer::new(plain(name));
        for (depth, pitch) in [(3, 0.0), (12, 25.0), (64, -20.0)] {
            let scene =
                Scene { depth, ..Scene::new(&maze, Camera { pitch, ..anywhere(&maze, &mut random) }) };
            let drawn = draw(&mut renderer, &scene, [720, 396]);
            let mut traced = Frame::new(720, 396);
            reference::shade_frame(&scene, renderer.theme(), 2, &mut traced);
            let mut errors: Vec<f64> = patches(&drawn)
                .iter()
                .zip(patches(&traced))
                .map(|(a, b)| (a - b).abs() / b.max(DIMMEST))
                .collect();
            errors.sort_by(f64::total_cmp);
            let [median, most] = [50, 90].map(|percent| errors[errors.len() * percent / 100]);
            let pixels = decibels(&shrunk(&drawn, 1), &shrunk(&traced, 1));
            println!(
                "{name} at depth {depth}: {median:.3} in the median, {most:.3} in nine of ten, {pixels:.1} dB"
            );
            // One bounce too many would be 5% of the green.
            assert!(median < 0.04 && most < 0.15 && pixels > 22.0);
        }
    }
}

#[test]
fn a_flat_moulding_is_solid() {
    let flat =
        "[{ heights = [0, 1.9], radii = [0.08, 0.04], roundness = 0.05, colour = \"#000000\", shine = 0 }]";
    let black = [
        ("pillar.base", flat),
        ("pillar.capital", "[]"),
        ("light.glow", "0"),
        ("light.haze_glow", "0"),
        ("light.haze", "\"#000000\""),
    ];
    let maze = hall(6, 2, Wall::Matte);
    let mut renderer = Renderer::new(palace_with(&black));
    // From here no other soft edge, of an arch or a second pillar, lies across the rows that are checked.
    let scene = Scene::new(&maze, Camera::new(glam::dvec2(0.6, 0.3), 15.0));
    let frame = draw(&mut renderer, &scene, [640, 360]);
    let names = surfaces(&mut renderer, &scene, [640, 360]);
    let is_inner = |&(x, y, _): &(usize, usize, u16)| {
        (3..637).contains(&x)
            && (120..260).contains(&y)
            && (x - 3..=x + 3).all(|x| names.rgb(x, y)[0] == Surface::PILLAR.0)
    };
    let inner: Vec<_> = pixels_of(&names, Surface::PILLAR).into_iter().filter(is_inner).collect();
    assert!(inner.len() > 5000);
    let lit: Vec<_> =
        inner.iter().filter(|&&(x, y, _)| frame.rgb(x, y).iter().any(|&channel| channel > 2)).collect();
    assert!(lit.is_empty(), "{lit:?}");
}

#[test]
fn a_small_frame_is_close_to_a_large_one_scaled_down() {
    let maze = seeded(7);
    let camera = Camera::at_start(&maze);
    let objects = props::with_body(&maze, camera);
    let scene = Scene { objects: &objects, ..Scene::new(&maze, camera) };
    let mut renderer = Renderer::new(Theme::default());
    let [small, large] =
        [1, 4].map(|scale| shrunk(&draw(&mut renderer, &scene, [640 * scale, 360 * scale]), scale));
    let quality = decibels(&small, &large);
    assert!(quality >= 27.5, "{quality} dB");
}

#[test]
fn a_torchlit_wall_has_no_bands() {
    // Dull glass is the one wall with no pattern to hide a band, but for the smudge below these rows.
    let maze = hall(6, 2, Wall::Mirror);
    let camera = Camera::new(glam::dvec2(1.5, 0.55), -90.0);
    let lantern = Moment { time: 0.0, torch: true, ..Moment::default() }.pose([Prop::new(
        Figure::Lantern,
        glam::dvec2(1.15, 0.15),
        0.0,
    )]);
    let scene = Scene { torch: true, depth: 0, objects: &lantern, ..Scene::new(&maze, camera) };
    let frame = draw(&mut Renderer::new(Theme::default()), &scene, [1280, 720]);
    // A band's edge is a step between two columns that the steps beside it do not share.
    let columns: Vec<f64> =
        (340..940).map(|x| (300..420).map(|y| f64::from(frame.rgb(x, y)[0])).sum::<f64>() / 120.0).collect();
    let pairs: Vec<f64> = columns.chunks(4).map(|four| four.iter().sum::<f64>() / 4.0).collect();
    assert!((pairs[0] - pairs[pairs.len() - 1]).abs() > 5.0, "the light falls off: {pairs:?}");
    let worst = pairs.array_windows().map(|[a, b, c]| (a - 2.0 * b + c).abs()).fold(0.0, f64::max);
    assert!(worst < 1.0, "{worst}: {pairs:?}");
}

#[test]
fn nothing_pops_while_walking() {
    let maze = seeded(7);
    let mut renderer = Renderer::new(Theme::default());
    let start = Camera::at_start(&maze);
    let mut at = |step: usize| {
        let position = start.position + maze::lattice::direction(start.heading) * 0.001 * step as f64;
        shrunk(&draw(&mut renderer, &Scene::new(&maze, Camera { position, ..start }), [960, 540]), 12)
    };
    // Steady motion changes a patch steadily. A swap of picture or of detail that shows is a jolt.
    let frames: Vec<Vec<f64>> = (0..150).map(&mut at).collect();
    let jolt = |[a, b, c]: &[Vec<f64>; 3], patch: usize| {
        (3 * patch..3 * patch + 3).map(|i| (a[i] - 2.0 * b[i] + c[i]).abs()).fold(0.0, f64::max)
    };
    let jolts = frames.array_windows().flat_map(|three| (0..80 * 45).map(move |patch| jolt(three, patch)));
    let mut jolts: Vec<f64> = jolts.collect();
    // Strips of light seen edge on make the very worst. The first release scored 10.8 here.
    let rank = jolts.len() * 999 / 1000;
    let bad = *jolts.select_nth_unstable_by(rank, f64::total_cmp).1;
    assert!(bad < 11.5, "{bad}");
}

#[test]
fn pitch_moves_the_whole_picture_by_focal_times_its_tangent() {
    let maze = seeded(3);
    let mut renderer = Renderer::new(Theme::default());
    // With a focal length of 160, this is 40 rows.
    let pitch = 0.25f64.atan().to_degrees();
    let [level, raised] = [0.0, pitch].map(|pitch| {
        surfaces(&mut renderer, &Scene::new(&maze, Camera { pitch, ..Camera::at_start(&maze) }), [320, 180])
    });
    let alike = level.pixels().iter().zip(&raised.pixels()[40 * 320..]).filter(|(a, b)| a == b).count();
    assert!(alike as f64 > 0.999 * (140.0 * 320.0));
}

#[test]
fn no_part_of_a_small_figure_pops_as_it_recedes() {
    let maze = hall(40, 1, Wall::Matte);
    let place = glam::dvec2(19.0, 0.43);
    let mut renderer = Renderer::new(Theme::default());
    for figure in
        [Figure::Key { shape: 0 }, Figure::Orb, Figure::Player { stride: 0.0, pace: 0.0, flinch: 0.0 }]
    {
        let mut objects =
            Moment::default().pose([Prop { seen: Seen::Always, ..Prop::new(figure, place, 170.0) }]);
        objects.lights.clear();
        // What the figure adds to the picture, as it would be from one side away. Its size is divided out.
        let mut added = |distance: f64| {
            let scene = Scene::new(
                &maze,
                Camera { fov: 60.0, ..Camera::new(place - glam::DVec2::X * distance, 0.0) },
            );
            let [with, without] = [Scene { objects: &objects, ..scene }, scene]
                .map(|scene| draw(&mut renderer, &scene, [192, 128]));
            difference(with.bytes(), without.bytes()) * distance * distance
        };
        let shown: Vec<f64> = (0..100).map(|step| added(1.2 * 1.014f64.powi(step))).collect();
        let worst = shown.array_windows().map(|[a, b]| (a / b - 1.0).abs()).fold(0.0, f64::max);
        println!("{figure:?}: {worst:.3}");
        assert!(worst < 0.2, "{figure:?}: {shown:.2?}");
    }
}

#[test]
fn a_set_piece_keeps_its_colour_from_afar_and_fades_out_of_sight() {
    let mut maze = hall(24, 1, Wall::Matte);
    let tree = maze::SetPiece { name: "orange-tree".into(), cell: Cell::new(22, 0), heading: 180.0 };
    maze.decor.set_pieces.push(tree);
    let place = props::landmarks(&maze, Cell::new(22, 0).centre(), false).next().unwrap().position;
    let mut renderer = Renderer::new(Theme::default());
    let mut views = |distance: f64| {
        let camera = Camera { fov: 30.0, ..Camera::new(place - DVec2::X * distance, 0.0) };
        let objects = Moment::default().pose(props::landmarks(&maze, camera.position, false));
        let scene = Scene::new(&maze, camera);
        [Scene { objects: &objects, ..scene }, scene].map(|scene| draw(&mut renderer, &scene, [256, 192]))
    };
    // The middle of its crown is 0.25 above the eye, and the focal length is 478.
    let [near, far] = [2.0, 6.0].map(|distance| {
        let [frame, _] = views(distance);
        let row = 96 - (0.25 * 478.0 / distance) as usize;
        let reach = (0.06 * 478.0 / distance) as usize;
        let crown = (row - reach..row + reach).flat_map(|y| (128 - reach..128 + reach).map(move |x| (x, y)));
        crown.map(|(x, y)| f64::from(frame.rgb(x, y)[1])).sum::<f64>() / (4 * reach * reach) as f64
    });
    assert!((0.75..1.33).contains(&(far / near)), "{near} and {far}");
    let [whole, last] = [7.0, set_pieces::SIGHT - 0.02].map(|distance| {
        let [with, without] = views(distance);
        difference(with.bytes(), without.bytes()) * distance * distance
    });
    assert!(last < 0.1 * whole, "{whole} and {last}");
}
