//! The overhead map, against the lattice's own geometry.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{dvec2, vec2};

use canvas::{Colour, Painter, Rect, Stamps};
use maze::lattice::{Cell, Side, direction};
use maze::{Maze, MazeOptions, Outline, Wall, generate};
use render::Frame;
use ui::Palette;
use ui::map::{Gaze, Map, MapView};

const RECT: Rect = Rect::new(0.0, 0.0, 640.0, 480.0);

fn draw(maze: &Maze, view: MapView, floor: impl Fn(Cell) -> Option<Colour> + Sync) -> Frame {
    let (mut frame, mut stamps) = (Frame::new(1280, 960), Stamps::default());
    Map::on(&mut Painter::new(&mut frame, &mut stamps, 2.0), Palette::DARK, RECT, view).cells(maze, floor);
    frame
}

#[test]
fn every_floor_and_wall_is_where_the_lattice_puts_it_and_hidden_cells_stay_dark() {
    for outline in Outline::ALL {
        let maze =
            generate(&MazeOptions { cols: 15, rows: 8, mirrors: 0.7, outline, ..MazeOptions::default() })
                .unwrap();
        let view = MapView::fit(&maze, RECT);
        let shown = |cell: Cell| maze.contains(cell) && (cell.col + 2 * cell.row) % 7 > 1;
        let colour = |cell: Cell| Colour([cell.col as u8 * 8, cell.row as u8 * 8, 77, 255]);
        let frame = draw(&maze, view, |cell| shown(cell).then(|| colour(cell)));
        let pixel = |point| {
            let at = view.to_screen(RECT, point) * 2.0;
            frame.rgb(at.x as usize, at.y as usize)
        };
        for cell in maze.cells() {
            assert_eq!(pixel(cell.centre()), if shown(cell) { colour(cell).rgb() } else { [0; 3] });
            for side in Side::ALL {
                let [from, to] = cell.side_ends(side);
                let seen = pixel(from.midpoint(to));
                match maze.wall(cell, side) {
                    _ if !shown(cell) && !shown(cell.neighbour(side)) => assert_eq!(seen, [0; 3]),
                    Wall::Mirror => assert_eq!(seen, Palette::DARK.mirror.rgb(), "{cell:?} {side:?}"),
                    Wall::Matte => assert_eq!(seen, Palette::DARK.matte.rgb(), "{cell:?} {side:?}"),
                    Wall::Glass => unreachable!("a carved maze has no glass"),
                    Wall::Open => assert!(seen[2] < 100 && seen[0] < 150, "{cell:?} {side:?}"),
                }
            }
        }
    }
}

#[test]
fn the_work_does_not_grow_with_the_maze() {
    let lookups = |cols: i32, rows: i32, zoom: Option<f64>| {
        let maze = Maze::closed(cols, rows, |_| true);
        let fitted = MapView::fit(&maze, RECT);
        let view = zoom.map_or(fitted, |zoom| MapView { centre: dvec2(20.0, 20.0), zoom });
        let count = AtomicUsize::new(0);
        draw(&maze, view, |_| {
            count.fetch_add(1, Ordering::Relaxed);
            Some(Colour::WHITE)
        });
        count.into_inner()
    };
    assert_eq!(lookups(80, 50, Some(34.0)), lookups(2000, 2000, Some(34.0)));
    assert!(lookups(2600, 1500, None) < 1280 * 960 / 8);
}

#[test]
fn north_is_up_and_zooming_keeps_the_point_under_the_pointer() {
    let maze = Maze::closed(400, 250, |_| true);
    let mut view = MapView::fit(&maze, RECT);
    assert!(view.to_screen(RECT, dvec2(0.0, 9.0)).y < view.to_screen(RECT, dvec2(0.0, 0.0)).y);
    let pointer = vec2(400.0, 130.0);
    let under = view.to_maze(RECT, pointer);
    (0..20).for_each(|_| view.zoom_about(&maze, RECT, pointer, 1.2));
    assert!(view.zoom > 70.0 && view.to_maze(RECT, pointer).distance(under) < 1e-3);
}

#[test]
fn an_unfolded_line_is_straight_and_crosses_each_image_where_the_real_line_crosses_its_cell() {
    let maze = generate(&MazeOptions::default()).unwrap();
    for heading in [3.0, 47.0, 200.0] {
        let position = maze.start.centre() + dvec2(0.03, 0.02);
        let gaze = Gaze { maze: &maze, position, heading, fov: 90.0, depth: 9, shown: &|_| true };
        // Half of a 90° view is 45°.
        let way = direction(heading + 45.0);
        for image in gaze.follow(1.0) {
            assert!((image.to - position).perp_dot(way).abs() < 1e-9);
            let (real, seeming) = (image.real.cell.weights(image.real.to), image.cell.weights(image.to));
            assert!(real.iter().zip(seeming).all(|(real, seeming)| (real - seeming).abs() < 1e-9));
        }
        assert_eq!(gaze.follow(1.0).last().unwrap().real.bounces, 9);
    }
}
