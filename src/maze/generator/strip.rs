//! Wilson's algorithm for long, thin mazes, where a walk among the cells takes quadratic time.
//!
//! The walls of a perfect maze are a spanning tree of the lattice's vertices, with the whole
//! boundary as its root, and each such tree gives one maze. So growing the walls by loop-erased
//! walks is just as uniform, and in a thin maze those walks soon meet the boundary.

use super::tree::{CarvingStep, Tree};
use crate::lattice::{Cell, Side};
use crate::random::Random;
use crate::{Maze, Wall};

/// A maze is thin if it is over this many times as long as it is wide.
const THIN_BEYOND: i32 = 16;

type Offset = (i32, i32);

/// The six neighbours of a vertex, in half sides east and rows north, each with the offsets of the
/// two cells that the edge to it divides.
const EDGES: [(Offset, [Offset; 2]); 6] = [
    ((2, 0), [(0, -1), (0, 0)]),
    ((1, 1), [(0, 0), (-1, 0)]),
    ((-1, 1), [(-1, 0), (-2, 0)]),
    ((-2, 0), [(-2, 0), (-2, -1)]),
    ((-1, -1), [(-2, -1), (-1, -1)]),
    ((1, -1), [(-1, -1), (0, -1)]),
];

/// Whether walking among the cells would cost many times what it does in a square maze.
pub(super) fn is_long_and_thin(cols: i32, rows: i32) -> bool {
    // A row is about as tall as two cells are wide.
    let height = 2 * rows;
    cols.max(height) > THIN_BEYOND * cols.min(height)
}

/// Holds a finished tree, and carves it into the maze a cell at a time.
#[derive(Clone, Debug)]
pub(super) struct StripCarver {
    finished: Maze,
    /// Cells to carve, each with the cell it hangs from.
    waiting: Vec<(Cell, Option<Cell>)>,
}

impl StripCarver {
    pub fn new(maze: &Maze, random: &mut Random) -> StripCarver {
        StripCarver { finished: grow_walls(maze, random), waiting: vec![(maze.start, None)] }
    }

    pub fn step(&mut self, tree: &mut Tree) -> Option<CarvingStep> {
        let (cell, parent) = self.waiting.pop()?;
        let children = self.finished.exits(cell).filter(|&child| Some(child) != parent);
        self.waiting.extend(children.map(|child| (child, Some(cell))));
        Some(tree.carve(cell, parent))
    }
}

/// A vertex is named here by the north-pointing cell whose west corner it is.
fn grow_walls(closed: &Maze, random: &mut Random) -> Maze {
    let offset = |vertex: Cell, (col, row): (i32, i32)| Cell::new(vertex.col + col, vertex.row + row);
    let mut maze = closed.clone();
    for cell in closed.cells() {
        for side in Side::ALL {
            maze.set_wall(cell, side, Wall::Open);
        }
    }
    let is_inner = |vertex: Cell| {
        vertex.points_north() && EDGES.iter().all(|edge| closed.contains(offset(vertex, edge.1[0])))
    };
    let mut loose: Vec<bool> = (0..closed.grid_len()).map(|index| is_inner(closed.cell_at(index))).collect();
    // Keeping only the last way out of each vertex erases the loops.
    let mut way_out = vec![0u8; closed.grid_len()];
    for first in closed.cells() {
        let mut vertex = first;
        while let Some(index) = closed.index(vertex).filter(|&index| loose[index]) {
            way_out[index] = random.below(6) as u8;
            vertex = offset(vertex, EDGES[usize::from(way_out[index])].0);
        }
        vertex = first;
        while let Some(index) = closed.index(vertex).filter(|&index| loose[index]) {
            let (step, divided) = EDGES[usize::from(way_out[index])];
            let [one, other] = divided.map(|cell| offset(vertex, cell));
            if let Some(side) = one.side_towards(other) {
                maze.set_wall(one, side, Wall::Mirror);
            }
            loose[index] = false;
            vertex = offset(vertex, step);
        }
    }
    maze
}
