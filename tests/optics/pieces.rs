//! The House's pieces, against the reference tracer and against answers worked out on paper.

use glam::{Vec3, dvec2};

use maze::{Door, Hinge, Presence, Tint};

use super::*;

const SIZE: [usize; 2] = [161, 120];

/// A corridor of matte walls, whose third and fourth cells share the side that is returned with a
/// camera. It faces that side squarely, from the middle of the third.
fn facing_a_side() -> (Maze, Cell, Side, Camera) {
    let maze = hall(6, 1, Wall::Matte);
    let cell = Cell::new(2, 0);
    (maze, cell, cell.side_towards(Cell::new(3, 0)).unwrap(), Camera::new(cell.centre(), 30.0))
}

fn middle(frame: &Frame) -> (u8, u16) {
    surface::decode(frame.pixels()[SIZE[1] / 2 * SIZE[0] + SIZE[0] / 2])
}

fn fitted_at_random(seed: u64, random: &mut Random) -> Maze {
    let mut maze = seeded(seed);
    for (cell, side) in maze.sides().collect::<Vec<_>>() {
        let tint = *random.pick(&Tint::ALL).unwrap();
        match random.below(24) {
            0..3 => drop(maze.set_wall(cell, side, Wall::Glass)),
            3..6 => drop(maze.set_one_way(cell, side)),
            6..8 => maze.set_tinted(cell, side, tint),
            8 => maze.set_looking_glass(cell, side),
            9 => drop(maze.add_door(Door { cell, side, crystals: Vec::new(), has_keyhole: false })),
            10 => drop(maze.add_hinge(Hinge { cell, sides: [side, Side::ALL[side.ends()[0]]], tint })),
            11 => drop(maze.set_half_silvered(cell, side)),
            _ => {}
        }
    }
    maze
}

#[test]
fn mazes_with_every_pane_agree_with_the_tracer_from_both_houses() {
    let mut renderer = Renderer::new(palace_with(&[("pillar.base", "[]"), ("pillar.capital", "[]")]));
    for seed in 0..48 {
        let mut random = Random::new(seed, "pieces");
        let maze = fitted_at_random(seed, &mut random);
        let camera = Camera { mirrored: seed % 3 == 0, ..anywhere(&maze, &mut random) };
        let scene = Scene {
            bare: seed % 2 == 0,
            depth: [1, 12, 64][seed as usize / 16],
            ..Scene::new(&maze, camera)
        };
        assert_traced_alike(&mut renderer, &scene, SIZE, 0.999, &format!("(fitted at random, seed {seed})"));
    }
}

#[test]
fn the_surface_pass_looks_through_glass_and_names_a_door() {
    let (open, cell, side, camera) = facing_a_side();
    let mut renderer = Renderer::new(Theme::default());
    let mut look = |fit: &dyn Fn(&mut Maze) -> bool| {
        let mut maze = open.clone();
        assert!(fit(&mut maze));
        surfaces(&mut renderer, &Scene { bare: true, ..Scene::new(&maze, camera) }, SIZE)
    };
    let through = look(&|_| true);
    let mirror = look(&|maze| maze.set_wall(cell, side, Wall::Mirror));
    assert!(through != mirror);
    assert!(look(&|maze| maze.set_wall(cell, side, Wall::Glass)) == through);
    assert!(look(&|maze| maze.set_one_way(cell, side)) == through);
    assert!(look(&|maze| maze.set_one_way(cell.neighbour(side), side)) == mirror);
    assert_eq!(
        middle(&look(&|maze| maze.add_door(Door { cell, side, crystals: Vec::new(), has_keyhole: false }))),
        (10, 0)
    );
}

#[test]
fn every_pane_differs_from_every_other_in_grey() {
    let (open, cell, side, camera) = facing_a_side();
    let fittings: [&dyn Fn(&mut Maze); 11] = [
        &|_| {},
        &|maze| assert!(maze.set_wall(cell, side, Wall::Mirror)),
        &|maze| assert!(maze.set_wall(cell, side, Wall::Glass)),
        &|maze| assert!(maze.set_one_way(cell, side)),
        &|maze| assert!(maze.set_one_way(cell.neighbour(side), side)),
        &|maze| maze.set_tinted(cell, side, Tint::RED),
        &|maze| maze.set_tinted(cell, side, Tint::BLUE),
        &|maze| maze.set_tinted(cell, side, Tint::MAGENTA),
        &|maze| maze.set_looking_glass(cell, side),
        &|maze| assert!(maze.add_door(Door { cell, side, crystals: Vec::new(), has_keyhole: false })),
        &|maze| {
            let sides = [side, cell.side_towards(Cell::new(1, 0)).unwrap()];
            assert!(maze.add_hinge(Hinge { cell, sides, tint: Tint::WHITE }));
        },
    ];
    let mut renderer = Renderer::new(Theme::default());
    // Edges of brightness are what is left of a picture with neither its hue nor its level.
    let edges = fittings.map(|fit| {
        let mut maze = open.clone();
        fit(&mut maze);
        let frame = draw(&mut renderer, &Scene::new(&maze, Camera { fov: 120.0, ..camera }), [240, 240]);
        let grey: Vec<i32> = frame
            .bytes()
            .chunks(4)
            .map(|pixel| pixel[..3].iter().map(|&code| i32::from(code)).sum())
            .collect();
        grey.windows(2).map(|pair| (pair[0] - pair[1]).abs() > 45).collect::<Vec<_>>()
    });
    for (first, second) in (0..edges.len()).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let unlike = edges[first].iter().zip(&edges[second]).filter(|(a, b)| a != b).count();
        assert!(unlike > 200, "panes {first} and {second} differ in {unlike} edge pixels");
    }
}

#[test]
fn a_tinted_mirror_dims_the_channels_that_it_lacks() {
    let (_, cell, side, camera) = facing_a_side();
    let mut maze = hall(6, 1, Wall::Mirror);
    let mut renderer = Renderer::new(Theme::default());
    // The floor, a cell and a half beyond the mirror.
    let camera = Camera { pitch: -30.0, fov: 20.0, ..camera };
    let mut seen_in = |tint| {
        maze.set_tinted(cell, side, tint);
        let frame = draw(&mut renderer, &Scene::new(&maze, camera), SIZE);
        [0, 1, 2].map(|channel| frame.bytes().chunks(4).map(|pixel| f32::from(pixel[channel])).sum::<f32>())
    };
    let plain = seen_in(Tint::WHITE);
    for tint in Tint::ALL {
        for ((code, plain), has) in seen_in(tint).into_iter().zip(plain).zip(tint.channels()) {
            assert_eq!(code > 0.75 * plain, has, "{}: {code} for {plain}", tint.name());
        }
    }
}

#[test]
fn the_mirrored_house_is_the_same_picture_from_right_to_left() {
    let maze = seeded(2);
    let mut renderer = Renderer::new(Theme::default());
    for camera in tour(&maze, 3) {
        let objects = &props::with_body(&maze, camera);
        let [real, mut mirrored] = [false, true].map(|mirrored| {
            surfaces(
                &mut renderer,
                &Scene { objects, ..Scene::new(&maze, Camera { mirrored, ..camera }) },
                SIZE,
            )
        });
        mirrored.pixels_mut().chunks_mut(SIZE[0]).for_each(<[u32]>::reverse);
        assert!(share_alike(&real, &mirrored) > 0.998);
    }
}

#[test]
fn what_shows_only_in_mirrors_is_real_in_the_mirrored_house() {
    let mut maze = hall(3, 1, Wall::Mirror);
    maze.orb = Some(Cell::new(1, 0));
    maze.set_presence(Cell::new(1, 0), Presence::MirrorOnly);
    let mut renderer = Renderer::new(Theme::default());
    for mirrored in [false, true] {
        let camera = Camera { mirrored, ..Camera::new(dvec2(0.4, 0.2), 25.0) };
        let orb = Prop::new(Figure::Orb, Cell::new(1, 0).centre(), 0.0);
        let objects = &Moment::default().pose([props::in_house(orb, &maze, mirrored)]);
        let frame = surfaces(&mut renderer, &Scene { objects, ..Scene::new(&maze, camera) }, SIZE);
        let images = pixels_of(&frame, surfaces::ORB);
        assert!(images.len() > 20 && images.iter().all(|image| (image.2 % 2 == 0) == mirrored));
    }
}

#[test]
fn a_beam_and_its_image_lie_on_the_rows_that_their_depths_give() {
    let (mut maze, cell, side, camera) = facing_a_side();
    maze.set_wall(cell, side, Wall::Mirror);
    let ahead = -cell.inward_normal(side);
    let to_mirror = cell.clearance(side, camera.position);
    let [from, to] = [-0.3, 0.3].map(|left| camera.position + ahead * 0.2 + ahead.perp() * left);
    let mut objects = Objects::new();
    objects.beams.push(Beam { cell, from, to, colour: Vec3::Y });
    let scene = Scene { objects: &objects, torch: true, ..Scene::new(&maze, camera) };
    let frame = draw(&mut Renderer::new(Theme::default()), &scene, [200, 400]);
    let row_at = |depth: f64| 199.5 + 100.0 * f64::from(EYE_HEIGHT - BEAM_HEIGHT) / depth;
    let real = row_at(0.2);
    let image = row_at(2.0 * to_mirror - 0.2);
    let green = |row: f64| frame.rgb(100, row.round() as usize)[1];
    assert!(green(real) > 200 && green(image) > 200, "{} and {}", green(real), green(image));
    assert!(green(real.midpoint(image)) < 100 && green(image - 20.0) < 100);
}

#[test]
fn the_lanterns_beam_ends_where_the_tracers_line_of_sight_does() {
    let theme = Theme::default();
    let mut frame = Frame::new(1, 1);
    let mut compared = 0;
    for seed in 0..16 {
        let mut random = Random::new(seed, "beams");
        let maze = fitted_at_random(seed, &mut random);
        for _ in 0..100 {
            let camera = anywhere(&maze, &mut random);
            let towards = maze::lattice::direction(camera.heading);
            let last = maze::Beam::lantern(&maze, camera.position, towards, false, 4).last().unwrap();
            // A bare scene has no pillars, and the surface pass no colours.
            let Some(side) = Side::ALL.into_iter().find(|&side| last.cell.clearance(side, last.to) < 1e-9)
            else {
                continue;
            };
            let wall = maze.wall(last.cell, side);
            let is_at_pillar = last.cell.corners().iter().any(|corner| corner.distance(last.to) < 0.04);
            // Beyond a half-silvered pane there are two lines, which the tests of ghosts follow.
            let mut line =
                maze::SightLine::new(&maze, camera.position, towards).take_while(|part| part.bounces <= 4);
            let splits = line.any(|part| maze.is_half_silvered(part.cell, part.side));
            if is_at_pillar
                || splits
                || wall == Wall::Mirror && last.colour.filter(maze.tint(last.cell, side)) == Tint::BLACK
            {
                continue;
            }
            reference::trace_frame(
                &Scene { bare: true, depth: 4, ..Scene::new(&maze, camera) },
                &theme,
                &mut frame,
            );
            let (surface, bounces) = surface::decode(frame.pixels()[0]);
            assert_eq!(
                (surface == 0, u32::from(bounces)),
                (wall == Wall::Mirror, last.bounces),
                "{seed} {camera:?}"
            );
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");
}
