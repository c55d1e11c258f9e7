//! The public API, used as another crate would use it.

mod released;

use std::process::Command;

use mirror_maze::*;

const ONE_CELL: &str = r#"{"format": "mirror-maze", "version": 1, "cols": 1, "rows": 1, "open": []}"#;
const SIZE: usize = 96;

fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

fn draw(
    renderer: &mut Renderer,
    maze: &Maze,
    camera: Camera,
    change: fn(&mut RenderOptions),
) -> (Vec<u8>, Stats) {
    let (mut rgba, mut options) = (vec![0; SIZE * SIZE * 4], RenderOptions::default());
    change(&mut options);
    let stats = renderer.render_with(maze, &camera, &options, SIZE, SIZE, &mut rgba).unwrap();
    (rgba, stats)
}

#[test]
fn options_give_the_maze_of_the_same_flags() {
    let mut options = MazeOptions::new(15, 8, 5);
    (options.algorithm, options.outline) = (Algorithm::Backtracker, Outline::Hexagon);
    (options.extra_openings, options.keys, options.mirrors, options.straightness) = (2, 1, 0.6, 0.4);
    let flags = "generate --cols 15 --rows 8 --seed 5 --algorithm backtracker --outline hexagon \
        --extra-openings 2 --keys 1 --mirrors 0.6 --straightness 0.4";
    let written = Command::new(env!("CARGO_BIN_EXE_mirror-maze")).args(flags.split_whitespace()).output();
    assert_eq!(Maze::generate_with(&options).unwrap().to_json().as_bytes(), written.unwrap().stdout);
}

#[test]
fn a_wall_across_the_only_way_cuts_it() {
    let mut options = MazeOptions::new(9, 5, 3);
    options.extra_openings = 0;
    let mut maze = Maze::generate_with(&options).unwrap();
    let (start, gate) = (maze.start_cell(), maze.gate().unwrap());
    let path = maze.shortest_path(start, gate).unwrap();
    assert_eq!((path[0], path[path.len() - 1]), (start, gate));
    assert!(path.windows(2).all(|step| maze.wall(step[0], step[1]) == Ok(Wall::Open)));
    maze.set_wall(path[1], start, Wall::Matte).unwrap();
    assert_eq!((maze.wall(start, path[1]), maze.shortest_path(start, gate)), (Ok(Wall::Matte), None));
    assert_eq!((maze.cells().count(), maze.keys().count()), (45, 3));
}

#[test]
fn a_sight_line_circles_the_midpoints_of_a_closed_cell_until_its_depth_or_a_matte_wall() {
    let (mut maze, height) = (Maze::from_json(ONE_CELL).unwrap(), 0.75_f64.sqrt());
    let mut camera = Camera::new(0.5, height / 2.0, 0.0);
    camera.depth = 7;
    let midpoints = [[0.75, height / 2.0], [0.5, 0.0], [0.25, height / 2.0]];
    assert_eq!(maze.sight_line(&camera).count(), 8);
    for (bounces, segment) in (0..).zip(maze.sight_line(&camera)) {
        let [x, y] = midpoints[bounces as usize % 3];
        assert!((segment.to[0] - x).hypot(segment.to[1] - y) < 1e-9 && segment.bounces == bounces);
    }
    maze.set_wall(Cell::new(0, 0), Cell::new(0, -1), Wall::Matte).unwrap();
    assert!(maze.sight_line(&camera).map(|segment| segment.wall).eq([Wall::Mirror, Wall::Matte]));
    assert_eq!(maze.sight_line(&Camera::new(f64::NAN, 0.0, 0.0)).count(), 0);
}

#[test]
fn each_option_reaches_the_picture() {
    const PLAYER: u8 = 9;
    let text = format!("\u{feff}{}", include_str!("../../assets/themes/neon.toml"));
    let renderer = &mut Renderer::from_theme_toml(&text).unwrap();
    let maze = &Maze::from_json(ONE_CELL).unwrap();
    let mut camera = Camera::new(0.5, 0.3, 270.0);
    camera.depth = 3;
    let (usual, stats) = draw(renderer, maze, camera, |_| {});
    assert!(usual == draw(&mut Renderer::new("neon").unwrap(), maze, camera, |_| {}).0);
    assert!(stats.deepest_bounce == 3 && stats.cells_visited >= 4);

    let light = |rgba: &[u8]| rgba.iter().map(|&byte| u64::from(byte)).sum::<u64>();
    assert!(light(&draw(renderer, maze, camera, |options| options.reflectance = 0.3).0) < light(&usual));
    assert!(draw(renderer, maze, camera, |options| options.time = 1.0).0 != usual);
    let shows_player = |(rgba, _): (Vec<u8>, Stats)| rgba.chunks(4).any(|pixel| pixel[0] == PLAYER);
    assert!(shows_player(draw(renderer, maze, camera, |options| options.pass = Pass::Surface)));
    assert!(!shows_player(draw(renderer, maze, camera, |it| (it.pass, it.body) = (Pass::Surface, false))));
}

#[test]
fn errors_have_kinds() {
    let mut maze = Maze::from_json(ONE_CELL).unwrap();
    let (only, far) = (Cell::new(0, 0), Cell::new(i32::MAX, i32::MIN));
    assert_eq!(kind(Maze::generate(0, 5, 1)), Some(ErrorKind::MazeOptions));
    assert_eq!(kind(Maze::from_json("{}")), Some(ErrorKind::MazeFile));
    assert_eq!(kind(Renderer::new("barn")), Some(ErrorKind::UnknownTheme));
    assert_eq!(kind(Renderer::from_theme_toml("name =")), Some(ErrorKind::ThemeFile));
    assert_eq!(kind(maze.wall(only, far)), Some(ErrorKind::NotNeighbours));
    assert_eq!(kind(maze.wall(far, far.neighbours()[0])), Some(ErrorKind::OutsideMaze));
    assert_eq!(kind(maze.set_wall(only, Cell::new(1, 0), Wall::Open)), Some(ErrorKind::OutsideMaze));
    assert_eq!(maze.shortest_path(only, far), None);

    let mut renderer = Renderer::new("neon").unwrap();
    let mut refusal = |width: usize, change: fn(&mut Camera, &mut RenderOptions)| {
        let (mut camera, mut options) = (maze.start(), RenderOptions::default());
        change(&mut camera, &mut options);
        kind(renderer.render_with(&maze, &camera, &options, width, 2, &mut [0; 16]))
    };
    assert_eq!(refusal(3, |_, _| {}), Some(ErrorKind::ImageSize));
    assert_eq!(refusal(2, |camera, _| camera.x = 1e300), Some(ErrorKind::OutsideMaze));
    assert_eq!(refusal(2, |camera, _| camera.pitch = 31.0), Some(ErrorKind::OutOfRange));
    assert_eq!(refusal(2, |_, options| options.time = f64::NAN), Some(ErrorKind::OutOfRange));
    assert_eq!(refusal(2, |_, options| options.reflectance = 1.5), Some(ErrorKind::OutOfRange));
}
