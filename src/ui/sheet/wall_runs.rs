//! Joins walls that continue each other into single lines, which keeps an SVG small and clean.

use glam::DVec2;

use maze::lattice::Cell;
use maze::{Maze, Wall};

use crate::map::is_special;

/// For each side of a north-pointing cell: the offset of the cell across it, and of the
/// north-pointing cell whose like side continues it.
const BEARINGS: [((i32, i32), (i32, i32)); 3] = [((0, -1), (2, 0)), ((-1, 0), (1, 1)), ((1, 0), (-1, 1))];

/// The ends of every longest straight run of one kind of wall that starts in a row, up to `maze.rows()`.
pub fn in_row(maze: &Maze, wall: Wall, row: i32) -> impl Iterator<Item = [DVec2; 2]> + '_ {
    // Each side has one north-pointing cell, which may lie just outside the maze.
    let owners = (-1..=maze.cols()).map(move |col| Cell::new(col, row));
    owners.filter(|cell| cell.points_north()).flat_map(move |first| {
        BEARINGS.into_iter().filter_map(move |(across, along)| {
            let ends_at = |steps: i32| {
                let cell = Cell::new(first.col + steps * along.0, first.row + steps * along.1);
                let other = Cell::new(cell.col + across.0, cell.row + across.1);
                let inside = [cell, other].into_iter().find(|&cell| maze.contains(cell))?;
                let side = cell
                    .side_towards(other)
                    .filter(|&side| maze.wall(inside, side) == wall && !is_special(maze, inside, side))?;
                let [a, b] = cell.side_ends(side);
                Some(if (a.y, a.x) < (b.y, b.x) { [a, b] } else { [b, a] })
            };
            let [from, _] = ends_at(0).filter(|_| ends_at(-1).is_none())?;
            Some([from, (0..).map_while(ends_at).last()?[1]])
        })
    })
}
