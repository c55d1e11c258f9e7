//! Coloured mirrors add no light of the channels that they lack, not even as fog.

use maze::Tint;

use super::*;

const SIZE: [usize; 2] = [160, 120];
const SIDES_IN_TURN: usize = 2;

/// A lone cell, and a narrow view whose middle meets two of its sides in turn, each with a tint.
fn two_mirrors(tints: [Tint; SIDES_IN_TURN]) -> (Maze, Camera) {
    let mut maze = hall(1, 1, Wall::Mirror);
    let cell = Cell::new(0, 0);
    let camera = Camera { fov: 6.0, ..Camera::new(cell.centre() - DVec2::X * 0.15, -60.0) };
    let legs: Vec<_> = maze::SightLine::new(&maze, camera.position, maze::lattice::direction(camera.heading))
        .take(SIDES_IN_TURN)
        .collect();
    for (leg, tint) in legs.into_iter().zip(tints) {
        let to_side = |side: &Side| cell.clearance(*side, leg.to).abs();
        let side = Side::ALL.into_iter().min_by(|a, b| to_side(a).total_cmp(&to_side(b))).unwrap();
        maze.set_tinted(cell, side, tint);
    }
    (maze, camera)
}

/// The mean code of each channel.
fn mean(frame: &Frame) -> [f32; 3] {
    let sum = |channel: usize| frame.bytes().chunks(4).map(|pixel| f32::from(pixel[channel])).sum::<f32>();
    [0, 1, 2].map(|channel| sum(channel) / frame.pixels().len() as f32)
}

/// The palace with no bloom, which would spread light from outside the mirrors over them.
fn without_bloom() -> Renderer {
    Renderer::new(palace_with(&[("light.glow", "0.0")]))
}

#[test]
fn a_mirror_is_black_where_an_earlier_one_has_taken_all_that_it_returns() {
    let mut renderer = without_bloom();
    let mut brightest = |tints| {
        let (maze, camera) = two_mirrors(tints);
        mean(&draw(&mut renderer, &Scene::new(&maze, camera), SIZE)).into_iter().fold(0.0, f32::max)
    };
    let passed = brightest([Tint::RED, Tint::YELLOW]);
    for tints in [[Tint::RED, Tint::BLUE], [Tint::GREEN, Tint::MAGENTA], [Tint::CYAN, Tint::RED]] {
        let blocked = brightest(tints);
        assert!(blocked < 0.4 * passed, "{tints:?}: {blocked} beside {passed}");
    }
}

#[test]
fn the_fog_in_a_coloured_mirror_has_its_colour() {
    let mut renderer = without_bloom();
    // Towards the depth limit all fades to fog: the floor, and the walls. Higher up is the mirror's own emblem.
    for pitch in [-30.0, 0.0, 15.0] {
        let [plain, red] = [Tint::WHITE, Tint::RED].map(|tint| {
            let (maze, camera) = two_mirrors([tint, Tint::WHITE]);
            let scene = Scene { depth: 2, bare: true, ..Scene::new(&maze, Camera { pitch, ..camera }) };
            mean(&draw(&mut renderer, &scene, SIZE))
        });
        assert!(red[0] > 0.9 * plain[0], "{red:?} for {plain:?} at {pitch}");
        assert!((0.05 * plain[1]..0.5 * plain[1]).contains(&red[1]), "{red:?} for {plain:?} at {pitch}");
    }
}
