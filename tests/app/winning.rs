//! What is seen when a run is won.

use mirror_maze::internals::app::{Course, Start};
use mirror_maze::internals::lattice::Cell;
use mirror_maze::internals::maze::{Maze, Wall};
use mirror_maze::internals::storage::MemoryStore;
use mirror_maze::internals::ui::Palette;

use crate::session::Session;

/// One row, with its key four steps west of the start and its gate at the east end.
fn corridor() -> Session {
    let mut maze = Maze::closed(12, 1, |_| true);
    for col in 0..11 {
        let (cell, next) = (Cell::new(col, 0), Cell::new(col + 1, 0));
        maze.set_wall(cell, cell.side_towards(next).unwrap(), Wall::Open);
    }
    (maze.start, maze.keys, maze.gate) = (Cell::new(4, 0), vec![Cell::new(0, 0)], Some(Cell::new(11, 0)));
    Session::open(MemoryStore::default(), Start::Escape { maze, course: Course::Custom { seed: None } })
}

#[test]
fn the_map_shows_a_stretch_walked_there_and_back_twice() {
    let mut session = corridor();
    session.win();
    session.wait(2.0);
    let (frame, route) = (session.frame(), Palette::DARK.route.rgb());
    // How many separate lines cross each column, below the map's caption.
    let lines: Vec<usize> = (0..frame.width() / 2)
        .map(|x| (240..440).filter(|&y| frame.rgb(x, y) == route && frame.rgb(x, y - 1) != route).count())
        .filter(|&lines| lines > 0)
        .collect();
    let (west, east) = lines.split_at(lines.len() / 3);
    let share = |columns: &[usize], wanted| {
        columns.iter().filter(|&&lines| lines == wanted).count() * 100 / columns.len()
    };
    assert!(share(west, 2) > 60 && share(east, 1) > 80, "{lines:?}");
}
