//! Every form of part against the tracer and against geometry, and the set pieces that are made of them.

use std::f64::consts::PI;

use glam::{DVec3, Quat, Vec3, Vec4, dvec2, vec3};

use export::{Detail, Mesh};
use maze::{DESIGNS, SetPiece};
use theme::Pattern;

use super::*;

const WHITE: Material = Material::matte(Vec3::ONE);
const STYLES: [Pattern; 4] = [Pattern::Moorish, Pattern::Neon, Pattern::Crystal, Pattern::Lanterns];

fn standing(parts: &[Part], position: DVec2, heading: f64) -> Objects {
    let model = Model { parts: parts.into(), light: Vec3::ZERO };
    let figure = Figure::Model { model: &model, scale: 1.0, lift: 0.0, glow: Vec3::ZERO };
    Moment::default().pose([Prop::new(figure, position, heading)])
}

fn any_part(form: Form, random: &mut Random) -> Part {
    let mut number = |low: f32, high: f32| low + (high - low) * random.unit() as f32;
    let mut vector = |low: f32, high: f32| vec3(number(low, high), number(low, high), number(low, high));
    let from = vector(-0.05, 0.05) + Vec3::Z * 0.9;
    let radii = vector(0.01, 0.1);
    let part = Part { form, ..Part::taper(from, from + vector(-0.1, 0.1), [radii.x + 0.04, radii.y], WHITE) };
    let part = part.squashed(vector(0.3, 1.2));
    if form == Form::Capsule {
        return part;
    }
    let cuts = [vector(-1.0, 1.0).normalize().extend(radii.z * 0.6), Vec4::ZERO];
    Part { cuts, ..part }.turned(from, Quat::from_scaled_axis(vector(-2.0, 2.0)))
}

#[test]
fn every_form_agrees_with_the_tracer_directly_and_in_mirrors() {
    let skins = [Skin::Solid, Skin::Outer, Skin::Inner];
    let forms =
        [[Form::Capsule, Form::Prism(3), Form::Prism(8)], skins.map(Form::Ball), skins.map(Form::Cone)];
    let maze = hall(3, 1, Wall::Mirror);
    let mut random = Random::new(1, "parts");
    let mut renderer = Renderer::new(Theme::default());
    for form in forms.into_iter().flatten() {
        let mut alike = 0;
        let mut all = 0;
        for _ in 0..8 {
            let objects =
                standing(&[any_part(form, &mut random)], Cell::new(1, 0).centre(), 360.0 * random.unit());
            let camera = Camera { fov: 60.0, ..Camera::new(dvec2(0.45, 0.3), 25.0) };
            let scene = Scene { depth: 1, objects: &objects, ..Scene::new(&maze, camera) };
            let walked = surfaces(&mut renderer, &scene, [96, 64]);
            let mut traced = Frame::new(96, 64);
            reference::trace_frame(&scene, renderer.theme(), &mut traced);
            let is_part = |pixel: u32| surface::decode(pixel).0 == surfaces::OTHER.0;
            for (&a, &b) in
                walked.pixels().iter().zip(traced.pixels()).filter(|(a, b)| is_part(**a) || is_part(**b))
            {
                (alike, all) = (alike + u32::from(a == b), all + 1);
            }
        }
        assert!(all > 800 && f64::from(alike) > 0.99 * f64::from(all), "{form:?}: {alike} of {all}");
    }
}

#[test]
fn a_box_seen_square_on_covers_its_front_face_with_edges_shaded_by_area() {
    // At 0.5 from the eye with a focal length of 160, a unit is 320 pixels.
    let maze = hall(6, 2, Wall::Matte);
    let camera = Camera::new(dvec2(1.5, 0.1), 90.0);
    let mut renderer = Renderer::new(Theme::default());
    let lit = Material::glowing(Vec3::ONE, 0.1);
    let block = Part::block(Vec3::Z * EYE_HEIGHT, vec3(0.02, 20.5 / 320.0, 10.0 / 320.0), lit);
    let objects = standing(&[block], dvec2(1.5, 0.62), 90.0);
    let scene = Scene { objects: &objects, torch: true, ..Scene::new(&maze, camera) };
    let named = pixels_of(&surfaces(&mut renderer, &scene, [320, 200]), surfaces::OTHER);
    assert!((40 * 20..=42 * 20).contains(&named.len()), "{}", named.len());
    let frame = draw(&mut renderer, &scene, [320, 200]);
    let [inside, edge, outside] = [178, 180, 182].map(|x| i32::from(frame.rgb(x, 100)[1]));
    assert!(inside > edge + 10 && edge > outside + 10, "{inside} {edge} {outside}");
}

#[test]
fn a_balls_shadow_on_a_table_lies_in_line_with_the_downlight() {
    let maze = hall(6, 2, Wall::Matte);
    let middle = Cell::new(3, 0).centre();
    let camera = Camera::new(middle + DVec2::Y * 0.8, -90.0);
    let stone = Material::matte(Vec3::splat(0.2)).of(Substance::Enamel);
    let table = Part::block(Vec3::Z * 0.59, vec3(0.15, 0.15, 0.01), stone);
    let ball = Part::ball(vec3(0.0, -0.05, 1.1), 0.03, stone);
    let mut renderer = Renderer::new(Theme::default());
    let [bare, shaded] = [&[table][..], &[table, ball]].map(|parts| {
        let objects = standing(parts, middle + DVec2::X * 0.05, 90.0);
        draw(&mut renderer, &Scene { objects: &objects, ..Scene::new(&maze, camera) }, [320, 200])
    });
    let below_horizon = (100..200).flat_map(|y| (0..320).map(move |x| (x, y)));
    let is_darker = |&(x, y): &(usize, usize)| bare.rgb(x, y)[1].saturating_sub(shaded.rgb(x, y)[1]) > 10;
    let columns: Vec<f64> = below_horizon.filter(is_darker).map(|(x, _)| x as f64 + 0.5).collect();
    assert!(columns.len() > 30, "{}", columns.len());
    // The ball is 0.1 east of the light, which is to the left. At that depth a unit is 200 pixels.
    let east = (160.0 - columns.iter().sum::<f64>() / columns.len() as f64) / 200.0;
    let expected = 0.1 * f64::from((theme::downlight::THROW - 0.6) / (theme::downlight::THROW - 1.1));
    assert!((east - expected).abs() < 0.01, "{east} against {expected}");
}

#[test]
fn the_exported_faces_enclose_the_true_volumes() {
    let low = Vec3::Z * 0.8;
    let high = Vec3::Z * 1.1;
    let half_ball =
        Part { form: Form::Ball(Skin::Solid), cuts: [Vec4::X, Vec4::ZERO], ..Part::ball(low, 0.1, WHITE) };
    let cases = [
        (Part::block(low, vec3(0.05, 0.1, 0.2), WHITE), 0.1 * 0.2 * 0.4),
        (Part::prism(6, low, high, [0.1, 0.001], WHITE), 12f64.sqrt() * 0.01 * 0.3 / 3.0),
        (Part::cone(low, high, [0.1, 0.05], WHITE), PI * 0.3 * (0.01 + 0.005 + 0.0025) / 3.0),
        (half_ball.squashed(vec3(1.0, 0.5, 2.0)), 2.0 / 3.0 * PI * 0.001),
    ];
    let maze = hall(3, 1, Wall::Mirror);
    for (part, volume) in cases {
        let objects =
            standing(&[part.turned(low, Quat::from_rotation_x(0.3))], Cell::new(1, 0).centre(), 40.0);
        let scene = Scene { objects: &objects, ..Scene::new(&maze, Camera::at_start(&maze)) };
        let mesh = Mesh::new(&scene, &Theme::default(), Detail::FINE);
        let group = mesh.groups.iter().find(|group| group.name == "other").unwrap();
        let corners = group.triangles.iter().map(|face| face.map(|corner| group.vertices[corner as usize]));
        let enclosed: f64 = corners.map(|[a, b, c]: [DVec3; 3]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((enclosed / volume - 1.0).abs() < 0.03, "{:?}: {enclosed} for {volume}", part.form);
    }
}

#[test]
fn a_set_piece_stands_on_plain_mirrors_wherever_the_eye_is_and_is_exported_only_within_its_cell() {
    for seed in 0..4 {
        let maze = seeded(seed);
        let all: Vec<Prop> = set_pieces::near(&maze, DVec2::ZERO, 100.0).collect();
        assert!((5..=6).contains(&all.len()), "{}", all.len());
        for prop in &all {
            let cell = Cell::containing(prop.position);
            let touched = Side::ALL.into_iter().filter(|&side| cell.clearance(side, prop.position) < 1e-3);
            assert!(
                touched.clone().count() > 0
                    && touched.clone().all(|side| maze.wall(cell, side) == Wall::Mirror)
            );
            let here: Vec<Prop> = set_pieces::near(&maze, prop.position, 0.01).collect();
            assert_eq!(format!("{here:?}"), format!("{:?}", [prop]));
        }
        let objects = Moment { style: STYLES[seed as usize % 3], ..Moment::default() }.pose([all[0]]);
        let scene = Scene { objects: &objects, ..Scene::new(&maze, Camera::at_start(&maze)) };
        let mesh = Mesh::new(&scene, &Theme::default(), Detail::COARSE);
        let cell = Cell::containing(all[0].position);
        let mut points = mesh
            .groups
            .iter()
            .filter(|group| group.name.starts_with("other"))
            .flat_map(|group| &group.vertices);
        assert!(points.all(|point| cell.weights(point.truncate()).iter().all(|&weight| weight > -1e-6)));
    }
}

#[test]
fn no_more_set_pieces_are_posed_in_a_large_maze_than_are_in_sight() {
    let maze = generate(&MazeOptions::sized(300, 150, 1)).unwrap();
    let count = props::landmarks(&maze, dvec2(70.0, 60.0), false).count();
    // A disc of radius 9 holds 588 cells, and a block 50.
    assert!((8..=16).contains(&count), "{count}");
}

#[test]
fn each_designed_maze_greets_the_player_with_a_piece_of_its_own() {
    let mut renderer = Renderer::new(Theme::default());
    let mut greetings = Vec::new();
    for maze in DESIGNS.iter().map(|design| design.maze()).filter(|maze| maze.cells().count() > 1) {
        let camera = Camera::at_start(&maze);
        let mut shown = |prop: &Prop| {
            let scene = Scene { objects: &Moment::default().pose([*prop]), ..Scene::new(&maze, camera) };
            pixels_of(&surfaces(&mut renderer, &scene, [320, 180]), surfaces::OTHER).len()
        };
        let seen = props::landmarks(&maze, camera.position, false).map(|prop| (shown(&prop), prop.figure));
        let (pixels, figure) = seen.max_by_key(|seen| seen.0).unwrap();
        assert!(pixels > 500, "{pixels}");
        assert!(!greetings.contains(&format!("{figure:?}")));
        greetings.push(format!("{figure:?}"));
    }
}

#[test]
fn a_maze_that_names_its_set_pieces_has_those_alone_in_any_theme() {
    for name in set_pieces::NAMES {
        let mut maze = seeded(1);
        maze.decor.set_pieces = vec![SetPiece { name: name.into(), cell: maze.start, heading: 90.0 }];
        let [first, others @ ..] = STYLES.map(|style| {
            Moment { style, ..Moment::default() }.pose(props::landmarks(&maze, maze.start.centre(), false))
        });
        assert!(first.list.len() == 1 && others.iter().all(|other| other.parts == first.parts));
        assert_eq!(Cell::containing(first.list[0].position), maze.start);
    }
}

#[test]
fn each_gate_opens_on_daylight() {
    let maze = hall(6, 2, Wall::Matte);
    let camera = Camera::new(dvec2(1.5, 0.1), 90.0);
    let mut renderer = Renderer::new(Theme::default());
    for style in STYLES {
        let [shut, open] = [0.0, 1.0].map(|open| {
            let gate = Prop::new(Figure::Gate { open }, dvec2(1.5, 0.6), -90.0);
            let objects = Moment { style, ..Moment::default() }.pose([gate]);
            let frame =
                draw(&mut renderer, &Scene { objects: &objects, ..Scene::new(&maze, camera) }, [160, 90]);
            let doorway = (55..85).flat_map(|y| (55..105).map(move |x| (x, y)));
            let is_sea = |[red, green, blue]: [u8; 3]| blue > 120 && green > 100 && red > 50;
            doorway.filter(|&(x, y)| is_sea(frame.rgb(x, y))).count()
        });
        // A lattice lets some of it through while it is shut.
        assert!(open > 900 && open > shut + 300, "{style:?}: {shut} and {open} of 1500");
    }
}

#[test]
fn a_tall_part_that_is_probed_has_the_outline_that_the_tracer_finds() {
    let maze = hall(3, 1, Wall::Matte);
    let camera = Camera { fov: 60.0, ..Camera::new(dvec2(0.45, 0.3), 25.0) };
    let mut renderer = Renderer::new(Theme::default());
    let mut random = Random::new(2, "parts");
    let bright = Material::glowing(Vec3::X, 1.0).of(Substance::Cloth);
    for form in [
        Form::Capsule,
        Form::Prism(5),
        Form::Cone(Skin::Solid),
        Form::Ball(Skin::Outer),
        Form::Ball(Skin::Solid),
    ] {
        let objects = standing(
            &[Part { material: bright, ..any_part(form, &mut random) }],
            Cell::new(1, 0).centre(),
            0.0,
        );
        let scene = Scene { objects: &objects, torch: true, ..Scene::new(&maze, camera) };
        let frame = draw(&mut renderer, &scene, [640, 400]);
        let named = surfaces(&mut renderer, &scene, [640, 400]);
        let is_part = |x: usize, y: usize| named.rgb(x, y)[0] == surfaces::OTHER.0;
        for (x, y) in (2..638).flat_map(|x| (2..398).map(move |y| (x, y))) {
            let around = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)].map(|(x, y)| is_part(x, y));
            assert!(
                around != [is_part(x, y); 4] || is_part(x, y) == (frame.rgb(x, y)[0] > 130),
                "{form:?} at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_part_inside_another_never_shows_through_its_rim() {
    // The drum glows, so that its top and its wall are alike in all but their normals.
    let cloth = Material { substance: Substance::Cloth, glow: 3.0, ..WHITE };
    let wall = Part::taper(Vec3::Z * 0.4, Vec3::Z * 0.8, [0.1, 0.1], cloth);
    let drum = Part { form: Form::Cone(Skin::Solid), ..wall };
    let core = Part::taper(Vec3::Z * 0.7, Vec3::Z * 0.796, [0.096, 0.096], Material::matte(Vec3::ZERO));
    let core = Part { form: Form::Cone(Skin::Solid), ..core };
    let maze = hall(6, 2, Wall::Matte);
    let mut renderer = Renderer::new(Theme::default());
    for step in 0..6 {
        let camera = Camera::new(dvec2(1.5, 0.1 - 0.01 * f64::from(step)), 90.0);
        let [hollow, filled] = [&[drum][..], &[drum, core]].map(|parts| {
            let objects = standing(parts, dvec2(1.5, 0.6), 0.0);
            draw(&mut renderer, &Scene { objects: &objects, ..Scene::new(&maze, camera) }, [480, 360])
        });
        let most = hollow.bytes().iter().zip(filled.bytes()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(most <= 1, "step {step}: {most} levels");
    }
}
