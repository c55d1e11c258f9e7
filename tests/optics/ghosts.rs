//! Half-silvered panes, the room beyond the gate, and the marks of a puzzle's mirrors.

use game::house::room;
use maze::lattice::{Side, direction, heading_of};
use maze::{Opening, Wall};
use render::{Beyond, Doorway, Seen};

use super::*;

/// The mean light of the patch in the middle of a frame.
fn middle_light(frame: &Frame) -> f64 {
    let (x, y) = (frame.width() / 2, frame.height() / 2);
    let pixels = (y - 8..y + 8).flat_map(|y| (x - 8..x + 8).map(move |x| frame.rgb(x, y)));
    pixels.flatten().map(|code| super::light::light_of(code.into())).sum::<f64>() / 768.0
}

#[test]
fn a_half_silvered_pane_shows_half_of_each_room() {
    let mut theme = Theme::built_in("neon").unwrap();
    (theme.light.glow.0, theme.floor.polish.0) = (0.0, 0.0);
    let mut renderer = Renderer::new(theme);
    let mut maze = room(26).unwrap().maze();
    let pane = maze.sides().find(|&(cell, side)| maze.is_half_silvered(cell, side)).unwrap();
    let eye = Cell::new(7, 0).centre();
    let camera = Camera { fov: 20.0, ..Camera::new(eye, heading_of(maze.crystals[0].cell.centre() - eye)) };
    let ball = |light: f32| {
        vec![model::Part::ball(glam::Vec3::Z * 0.9, 0.2, model::Material::glowing(glam::Vec3::ONE, light))]
    };
    let mut light_with = |maze: &Maze, behind: f32, before: f32| {
        let places = [maze.crystals[0].cell, maze.candles[0].cell].into_iter().enumerate();
        let object = |(index, cell): (usize, Cell)| render::Object {
            opacity: 1.0,
            parts: index..index + 1,
            position: cell.centre(),
            heading: 0.0,
            surface: render::Surface(10),
            seen: Seen::Always,
        };
        let objects = &render::Objects {
            parts: [ball(behind), ball(before)].concat(),
            list: places.map(object).collect(),
            ..Default::default()
        };
        middle_light(&draw(
            &mut renderer,
            &Scene { objects, reflectance: 1.0, ..Scene::new(maze, camera) },
            [320, 180],
        ))
    };
    let [dark, behind, before] =
        [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5)].map(|(behind, before)| light_with(&maze, behind, before));
    maze.set_wall(pane.0, pane.1, Wall::Open);
    let whole = light_with(&maze, 0.5, 0.0) - light_with(&maze, 0.0, 0.0);
    for half in [behind - dark, before - dark] {
        assert!((half / whole - 0.5).abs() < 0.05, "{half} of {whole}");
    }
}

#[test]
fn a_picture_with_ghosts_is_the_tracers_and_is_the_same_at_rest() {
    let mut theme = Theme::built_in("palace").unwrap();
    (theme.light.glow.0, theme.floor.polish.0) = (0.0, 0.0);
    let mut renderer = Renderer::new(theme);
    let maze = room(28).unwrap().maze();
    // From here the pane fills the view, and its frame is out of sight.
    let scene = Scene::new(&maze, Camera { fov: 60.0, ..Camera::new(Cell::new(4, 1).centre(), 90.0) });
    let drawn = draw(&mut renderer, &scene, [240, 136]);
    let traced = |maze: &Maze, renderer: &Renderer| {
        let mut frame = Frame::new(240, 136);
        reference::shade_frame(&Scene { maze, ..scene }, renderer.theme(), 2, &mut frame);
        difference(drawn.bytes(), frame.bytes())
    };
    let mut clear = maze.clone();
    let Opening { cell, side } =
        Opening::new(Cell::new(4, 1), Cell::new(4, 1).side_towards(Cell::new(4, 2)).unwrap());
    clear.set_wall(cell, side, Wall::Open);
    let [split, unsplit] = [&maze, &clear].map(|maze| traced(maze, &renderer));
    assert!(split < 0.7 * unsplit, "{split} against {unsplit}");
    for _ in 0..3 {
        assert!(draw(&mut renderer, &Scene { redraw: Redraw::Changes, ..scene }, [240, 136]) == drawn);
    }
}

#[test]
fn the_gate_shows_the_next_room_as_it_is_from_the_same_place_in_there() {
    let mut renderer = Renderer::new(Theme::default());
    let mut random = Random::new(25, "doorways");
    for number in 1..=36 {
        let here = Maze::closed(4, 1, |_| true);
        let gate = Cell::new(1 + random.below(2) as i32, 0);
        let from = Cell::new(gate.col - 1, 0);
        let entrance = from.side_towards(gate).unwrap();
        let mut here = here;
        here.set_wall(from, entrance, Wall::Open);
        let next = room(number).unwrap().maze();
        let is_mirrored = random.chance(0.5);
        let doorway = Doorway::new(gate, entrance, &next, is_mirrored, Seen::Always);
        let inward = gate.inward_normal(entrance);
        let threshold = from.centre().midpoint(gate.centre());
        let heading = heading_of(inward) + 40.0 * (random.unit() - 0.5);
        let outside = Camera { mirrored: is_mirrored, ..Camera::new(threshold - inward * 1e-4, heading) };
        let position = doorway.carry(threshold + inward * 1e-4);
        let turned = heading_of(doorway.carry(threshold + inward * 1e-4 + direction(heading)) - position);
        assert!(Side::ALL.iter().all(|&side| next.start.clearance(side, position) > 0.0));

        let objects = &figures::Moment::default().pose(props::unplayed(&next));
        let beyond = Some(Beyond { doorway, maze: &next, objects });
        let through = Scene { beyond, pass: Pass::Surface, ..Scene::new(&here, outside) };
        let within =
            Scene { objects, pass: Pass::Surface, ..Scene::new(&next, Camera::new(position, turned)) };
        let [through, within] = [through, within].map(|scene| draw(&mut renderer, &scene, [160, 90]));
        let alike = through.pixels().iter().zip(within.pixels()).filter(|(a, b)| a == b).count();
        assert!(alike as f64 > 0.99 * 160.0 * 90.0, "room {number}: {alike}");
    }
}

#[test]
fn a_puzzle_marks_its_mirrors_and_leaves_its_openings_alone() {
    let mut theme = Theme::default();
    (theme.light.glow.0, theme.floor.polish.0) = (0.0, 0.0);
    let mut renderer = Renderer::new(theme);
    let mut change_with = |wall: Wall| {
        let mut maze = Maze::closed(9, 3, |_| true);
        for (cell, side) in maze.sides().collect::<Vec<_>>() {
            maze.set_wall(cell, side, if maze.is_inner(cell, side) { Wall::Open } else { Wall::Matte });
        }
        let cell = Cell::new(4, 1);
        maze.set_wall(cell, cell.side_towards(Cell::new(4, 2)).unwrap(), wall);
        let scene = Scene::new(&maze, Camera::new(Cell::new(5, 0).centre(), 115.0));
        let [plain, marked] = [false, true]
            .map(|marks_mirrors| draw(&mut renderer, &Scene { marks_mirrors, ..scene }, [320, 180]));
        plain.pixels().iter().zip(marked.pixels()).filter(|(a, b)| a != b).count()
    };
    assert_eq!(change_with(Wall::Open), 0);
    assert!(change_with(Wall::Mirror) > 320 * 180 / 10);
}
