//! Objects against geometry: conics, spans, walls and mirror images.

use glam::{DVec3, Vec3, dvec2, dvec3};

use super::*;

const SIZE: [usize; 2] = [320, 200];

fn held_up(figure: Figure, position: DVec2, scale: f32) -> Exhibit {
    figure.exhibit(position, 110.0, scale)
}

fn whole(model: &Model) -> Figure<'_> {
    Figure::Model { model, scale: 1.0, lift: 0.0, glow: Vec3::ZERO }
}

fn exhibiting<'a>(maze: &'a Maze, fov: f64, exhibits: &'a [Exhibit]) -> Scene<'a> {
    Scene { bare: true, exhibits, ..Scene::new(maze, Camera { fov, ..Camera::at_start(maze) }) }
}

/// How far inside the cone from the eye round a sphere a pixel's ray lies; the cone's section is the conic.
fn inside_cone(x: usize, y: usize, fov: f64, centre: DVec3, radius: f64) -> f64 {
    let focal = SIZE[0] as f64 / 2.0 / (fov / 2.0).to_radians().tan();
    let ray = dvec3(x as f64 + 0.5 - SIZE[0] as f64 / 2.0, focal, SIZE[1] as f64 / 2.0 - y as f64 - 0.5);
    if centre.length() < radius { 1.0 } else { (radius / centre.length()).asin() - ray.angle_between(centre) }
}

fn assert_conic(pixels: &[(usize, usize, u16)], fov: f64, centre: DVec3, radius: f64) {
    let mut shown = vec![false; SIZE[0] * SIZE[1]];
    pixels.iter().for_each(|&(x, y, _)| shown[y * SIZE[0] + x] = true);
    assert!(pixels.len() > 50, "{centre}");
    for (index, shown) in shown.into_iter().enumerate() {
        let margin = inside_cone(index % SIZE[0], index / SIZE[0], fov, centre, radius);
        assert!(margin.abs() < 1e-5 || shown == (margin > 0.0), "pixel {index} of the sphere at {centre}");
    }
}

#[test]
fn a_sphere_fills_exactly_its_conic() {
    let maze = hall(1, 1, Wall::Matte);
    let mut renderer = Renderer::new(Theme::default());
    // Ahead, at the edge, beside the camera, behind it, and round it.
    for position in [dvec2(0.0, 2.0), dvec2(2.5, 1.0), dvec2(-0.7, 0.0), dvec2(0.55, -0.15), dvec2(0.1, -0.3)]
    {
        let exhibits = [held_up(Figure::Orb, position, 0.5 / ORB_RADIUS)];
        let frame = surfaces(&mut renderer, &exhibiting(&maze, 150.0, &exhibits), SIZE);
        assert_conic(&pixels_of(&frame, surfaces::ORB), 150.0, position.extend(0.0), 0.5);
    }
    let behind = [held_up(Figure::Orb, dvec2(0.0, -0.6), 0.5 / ORB_RADIUS)];
    assert!(
        pixels_of(&surfaces(&mut renderer, &exhibiting(&maze, 150.0, &behind), SIZE), surfaces::ORB)
            .is_empty()
    );
}

/// A camera in the bottom row of a hall, which faces its southern wall.
fn facing_south() -> Camera {
    Camera { fov: 40.0, ..Camera::new(dvec2(1.5, 0.7), -90.0) }
}

fn orb_in_camera_space(camera: Camera, position: DVec2) -> DVec3 {
    let ahead = DVec2::from_angle(camera.heading.to_radians());
    dvec3(
        (position - camera.position).dot(-ahead.perp()),
        (position - camera.position).dot(ahead),
        f64::from(FLOATING_HEIGHT - EYE_HEIGHT),
    )
}

#[test]
fn an_orb_in_a_mirror_is_the_conic_of_its_image() {
    let maze = hall(6, 2, Wall::Mirror);
    let camera = facing_south();
    let position = dvec2(1.45, 0.75);
    let props = [Prop { seen: Seen::InMirrors, ..Prop::new(Figure::Orb, position, 0.0) }];
    let frame = surfaces(
        &mut Renderer::new(Theme::default()),
        &Scene { depth: 1, objects: &Moment::default().pose(props), ..Scene::new(&maze, camera) },
        SIZE,
    );
    let pixels = pixels_of(&frame, surfaces::ORB);
    assert!(pixels.iter().all(|pixel| pixel.2 == 1));
    assert_conic(
        &pixels,
        camera.fov,
        orb_in_camera_space(camera, position * dvec2(1.0, -1.0)),
        ORB_RADIUS.into(),
    );
}

#[test]
fn an_orb_across_an_opening_is_whole_from_both_cells_and_stops_at_a_wall() {
    let mut maze = hall(2, 1, Wall::Matte);
    let cells = [Cell::new(0, 0), Cell::new(1, 0)];
    let middle = cells[0].centre().midpoint(cells[1].centre());
    let props = [Prop::new(Figure::Orb, middle.lerp(cells[0].centre(), 0.1), 0.0)];
    let cameras = [(cells[0], 30.0), (cells[1], 210.0)].map(|(cell, heading)| Camera {
        fov: 100.0,
        ..Camera::new(middle.lerp(cell.centre(), 2.0), heading)
    });
    let mut renderer = Renderer::new(Theme::default());
    let mut orb_pixels = |maze: &Maze, camera| {
        pixels_of(
            &surfaces(
                &mut renderer,
                &Scene { objects: &Moment::default().pose(props), ..Scene::new(maze, camera) },
                SIZE,
            ),
            surfaces::ORB,
        )
    };
    for camera in cameras {
        assert_conic(
            &orb_pixels(&maze, camera),
            camera.fov,
            orb_in_camera_space(camera, props[0].position),
            ORB_RADIUS.into(),
        );
    }
    for wall in [Wall::Matte, Wall::Mirror] {
        maze.set_wall(cells[0], cells[0].side_towards(cells[1]).unwrap(), wall);
        assert!(orb_pixels(&maze, cameras[1]).is_empty());
        assert!(!orb_pixels(&maze, cameras[0]).is_empty());
    }
}

#[test]
fn two_adjoining_spans_add_up_to_the_whole_object() {
    let maze = hall(1, 1, Wall::Matte);
    let mut renderer = Renderer::new(Theme::default());
    let whole = held_up(Figure::Key { shape: 2 }, dvec2(0.0, 0.6), 1.0);
    let expected = surfaces(&mut renderer, &exhibiting(&maze, 70.0, std::slice::from_ref(&whole)), SIZE);
    for split in [145, 160, 171] {
        let halves = [0..split, split..SIZE[0]].map(|span| Exhibit { span, ..whole.clone() });
        assert!(surfaces(&mut renderer, &exhibiting(&maze, 70.0, &halves), SIZE) == expected);
        let left =
            pixels_of(&surfaces(&mut renderer, &exhibiting(&maze, 70.0, &halves[..1]), SIZE), surfaces::KEY);
        assert_eq!(left.iter().map(|pixel| pixel.0).max(), Some(split - 1));
    }
}

#[test]
fn a_lopsided_figure_in_a_mirror_is_its_mirror_image() {
    let lopsided = |left: f32| {
        let material = Material::matte(Vec3::ONE);
        let parts = vec![
            Part::rod(Vec3::Z * 0.8, Vec3::Z * 1.1, 0.02, material),
            Part::taper(Vec3::Z, Vec3::new(0.1, 0.15 * left, 1.05), [0.03, 0.01], material),
        ];
        Model { parts, light: Vec3::ZERO }
    };
    let mut renderer = Renderer::new(Theme::default());
    let mut outline = |maze: &Maze, camera: Camera, prop: Prop| {
        pixels_of(
            &surfaces(
                &mut renderer,
                &Scene { depth: 1, objects: &Moment::default().pose([prop]), ..Scene::new(maze, camera) },
                SIZE,
            ),
            surfaces::OTHER,
        )
    };
    let mirrored = outline(
        &hall(6, 2, Wall::Mirror),
        facing_south(),
        Prop { seen: Seen::InMirrors, ..Prop::new(whole(&lopsided(1.0)), dvec2(1.45, 0.4), 20.0) },
    );
    // The same view, with two more rows where the mirror was and the image built there by hand.
    let north = dvec2(0.0, 3f64.sqrt());
    let camera = Camera { position: facing_south().position + north, ..facing_south() };
    let built = outline(
        &hall(6, 4, Wall::Matte),
        camera,
        Prop::new(whole(&lopsided(-1.0)), dvec2(1.45, -0.4) + north, -20.0),
    );
    assert!(built.len() > 1000);
    assert_eq!(mirrored, built.iter().map(|&(x, y, _)| (x, y, 1)).collect::<Vec<_>>());
}

#[test]
fn the_body_shows_only_in_reflections() {
    let maze = hall(6, 2, Wall::Mirror);
    let camera = facing_south();
    let props = props::with_body(&maze, camera);
    let scene = Scene { objects: &props, ..Scene::new(&maze, Camera { fov: 150.0, ..camera }) };
    let body =
        pixels_of(&surfaces(&mut Renderer::new(Theme::default()), &scene, [200, 400]), surfaces::PLAYER);
    assert!(!body.is_empty() && body.iter().all(|pixel| pixel.2 > 0));
}

#[test]
fn the_five_keys_differ_in_outline() {
    let maze = hall(1, 1, Wall::Matte);
    let mut renderer = Renderer::new(Theme::default());
    let frames = [0, 1, 2, 3, 4].map(|shape| {
        surfaces(
            &mut renderer,
            &exhibiting(&maze, 70.0, &[held_up(Figure::Key { shape }, dvec2(0.0, 0.6), 1.0)]),
            SIZE,
        )
    });
    for (index, frame) in frames.iter().enumerate() {
        let area = pixels_of(frame, surfaces::KEY).len() as f64 / frame.pixels().len() as f64;
        assert!(
            frames[..index].iter().all(|other| 1.0 - share_alike(frame, other) > 0.15 * area),
            "key {index}"
        );
    }
}

#[test]
fn a_fleeting_crystal_keeps_its_rays_and_a_key_its_bow_from_afar() {
    let crystal =
        maze::Crystal { cell: Cell::new(0, 0), colour: maze::Tint::WHITE, kind: maze::CrystalKind::Fleeting };
    let maze = hall(1, 1, Wall::Matte);
    let mut renderer = Renderer::new(Theme::default());
    // At this distance a unit is 40 pixels, and one ray or one rod of the bow alone would be left out.
    let far_off = dvec2(0.0, 4.0);
    for figure in [Figure::Crystal { crystal, charge: 0.0, doors: 0 }, Figure::Key { shape: 0 }] {
        let whole = held_up(figure, far_off, 1.0);
        let mut without = whole.clone();
        let is_small_and_gilt = |part: &Part| {
            part.material.substance == Substance::Metal && part.material.glow > 0.0 && part.area() < 0.0013
        };
        without.parts.retain(|part| !is_small_and_gilt(part));
        let [whole, without] =
            [whole, without].map(|exhibit| draw(&mut renderer, &exhibiting(&maze, 90.0, &[exhibit]), SIZE));
        let shown = whole.pixels().iter().zip(without.pixels()).filter(|(a, b)| a != b).count();
        assert!(shown >= 12, "{figure:?}: its outline shows in {shown} pixels");
    }
}
