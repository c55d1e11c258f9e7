//! Paths through the openings, and the lines that draw them.

use glam::DVec2;

use crate::lattice::Cell;
use crate::{Distances, Maze};

/// How far from the middle of an opening a walk is drawn, in sides.
const LANE: f64 = 0.14;

/// A shortest path, both ends included, if there is one.
pub fn shortest_path(maze: &Maze, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let mut distances = Distances::new(maze);
    distances.add_origin(maze, from);
    while distances.get(to).is_none() {
        distances.explore(maze)?;
    }
    distances.path_to(maze, to)
}

/// A line along a path, from centre to centre through the middle of each opening, so that it runs
/// straight where the corridor does.
pub fn waypoints(path: &[Cell]) -> impl Iterator<Item = DVec2> + '_ {
    let openings = path.array_windows().map(|[from, to]| from.centre().midpoint(to.centre()));
    let [first, last] = [path.first(), path.last()].map(|end| end.map(|cell| cell.centre()));
    first.into_iter().chain(openings).chain(last)
}

/// A line along a walk that keeps to the right, so that a stretch walked there and back shows twice.
/// It goes through the middle of each key's cell.
pub fn keeping_right<'a>(walk: &'a [Cell], keys: &'a [Cell]) -> impl Iterator<Item = DVec2> + 'a {
    walk.iter().enumerate().flat_map(|(index, cell)| {
        let centre = cell.centre();
        let before = walk.get(index.wrapping_sub(1));
        let after = walk.get(index + 1);
        let turns_here = before.is_none() || after.is_none() || before == after || keys.contains(cell);
        let way_out = after.map(|next| {
            centre.midpoint(next.centre()) - (next.centre() - centre).normalize_or_zero().perp() * LANE
        });
        turns_here.then_some(centre).into_iter().chain(way_out)
    })
}
