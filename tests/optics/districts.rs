//! Districts: far-apart places of a large maze differ, and a small maze is all one.

use super::*;

/// The same view from cells that are alike but for their place.
fn view_from(renderer: &mut Renderer, maze: &Maze, cell: Cell) -> Frame {
    let mut maze = maze.clone();
    for side in Side::ALL {
        maze.set_wall(cell, side, Wall::Mirror);
    }
    draw(renderer, &Scene::new(&maze, Camera { pitch: -20.0, ..Camera::new(cell.centre(), 25.0) }), [160, 90])
}

#[test]
fn neighbouring_districts_differ_in_light_and_in_inlay() {
    let mut maze = hall(60, 30, Wall::Mirror);
    maze.start = Cell::new(24, 12);
    // Each is the middle of a district that touches the start's, and has its corners' classes.
    let places =
        [(42, 12), (6, 12), (30, 20), (18, 20), (30, 4), (18, 4)].map(|(col, row)| Cell::new(col, row));
    for theme in [Theme::default(), palace_with(&[("light.districts", "[]")])] {
        let mut renderer = Renderer::new(theme);
        let home = view_from(&mut renderer, &maze, maze.start);
        assert!(difference(home.bytes(), view_from(&mut renderer, &maze, Cell::new(30, 12)).bytes()) < 0.1);
        for place in places {
            assert!(
                difference(home.bytes(), view_from(&mut renderer, &maze, place).bytes()) > 5.0,
                "{place:?}"
            );
        }
    }
}

#[test]
fn a_small_maze_is_one_district() {
    let maze = hall(60, 3, Wall::Mirror);
    let mut renderer = Renderer::new(Theme::default());
    let [first, last] = [0, 54].map(|col| view_from(&mut renderer, &maze, Cell::new(col, 0)));
    assert!(difference(first.bytes(), last.bytes()) < 0.1);
}
