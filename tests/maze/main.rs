//! Mazes: carving, furnishing, solving, sight lines and the file format.

mod carving;
mod designs;
mod file;
mod furnishing;
mod lettering;
mod link;
mod pieces_file;
mod solving;

use maze::lattice::Cell;
use maze::random::Random;
use maze::{Algorithm, Maze, MazeOptions, Outline, Wall};

/// Options of every kind, a few of them long and thin. A failure prints the ones at fault.
fn varied_options(count: u64) -> impl Iterator<Item = MazeOptions> {
    let mut random = Random::new(1, "options");
    let options = (0..count).map(move |seed| {
        let (cols, rows) = match seed % 11 {
            0 => (random.between(100, 160), random.between(1, 3)),
            1 => (random.between(2, 7), random.between(60, 80)),
            _ => (random.between(2, 24), random.between(1, 12)),
        };
        MazeOptions {
            seed,
            cols: cols as u32,
            rows: rows as u32,
            algorithm: Algorithm::ALL[seed as usize % 2],
            outline: Outline::ALL[seed as usize % 3],
            extra_openings: random.below(12),
            keys: random.below(6),
            mirrors: (1.5 * random.unit()).min(1.0),
            straightness: random.unit(),
        }
    });
    options.filter(|options| options.check().is_ok())
}

/// Each opening once, as its two cells.
fn openings(maze: &Maze) -> Vec<(Cell, Cell)> {
    let open = maze.sides().filter(|&(cell, side)| maze.wall(cell, side) == Wall::Open);
    open.map(|(cell, side)| (cell, cell.neighbour(side))).collect()
}

/// Walking distances by index, found by relaxing every opening until nothing changes.
fn relaxed_distances(maze: &Maze, origin: Cell) -> Vec<Option<u32>> {
    let index = |cell| maze.index(cell).unwrap();
    let edges: Vec<_> = openings(maze).into_iter().map(|(a, b)| (index(a), index(b))).collect();
    let mut steps = vec![u32::MAX; maze.grid_len()];
    steps[index(origin)] = 0;
    loop {
        let before = steps.clone();
        for &(a, b) in edges.iter().chain(edges.iter().rev()) {
            steps[a] = steps[a].min(steps[b].saturating_add(1));
            steps[b] = steps[b].min(steps[a].saturating_add(1));
        }
        if steps == before {
            return steps.into_iter().map(|steps| (steps != u32::MAX).then_some(steps)).collect();
        }
    }
}
