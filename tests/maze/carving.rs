//! The generators make spanning trees, Wilson's uniformly, and seeds never change their meaning.

use std::collections::HashMap;

use maze::lattice::{Cell, Side};
use maze::random::Random;
use maze::*;

use super::{openings, relaxed_distances, varied_options};

fn tree_options(cols: u32, rows: u32) -> MazeOptions {
    MazeOptions { cols, rows, extra_openings: 0, keys: 0, ..MazeOptions::default() }
}

fn carve_tree(options: &MazeOptions) -> Maze {
    let mut generator = Generator::new(options).unwrap();
    while generator.carved_count() < generator.cell_count() {
        generator.next();
    }
    generator.maze().clone()
}

/// Kirchhoff's theorem: a minor of the Laplacian counts the spanning trees, here those without an edge.
fn count_trees(maze: &Maze, without: Option<(Cell, Cell)>) -> f64 {
    let cells: Vec<Cell> = maze.cells().collect();
    let joined =
        |a: Cell, b: Cell| a.side_towards(b).is_some() && without != Some((a, b)) && without != Some((b, a));
    let entry = |a: Cell, b: Cell| match a == b {
        true => cells.iter().filter(|&&other| joined(a, other)).count() as f64,
        false => -f64::from(joined(a, b)),
    };
    let mut rows: Vec<Vec<f64>> =
        cells[1..].iter().map(|&a| cells[1..].iter().map(|&b| entry(a, b)).collect()).collect();
    let mut determinant = 1.0;
    while let Some(pivot_row) = rows.pop() {
        let pivot = pivot_row[rows.len()];
        if pivot.abs() < 1e-9 {
            return 0.0;
        }
        determinant *= pivot;
        let column = rows.len();
        for row in &mut rows {
            let factor = row[column] / pivot;
            row.iter_mut().zip(&pivot_row).for_each(|(value, pivot)| *value -= factor * pivot);
        }
    }
    determinant
}

/// How many standard deviations the trees' chi-squared statistic lies above a uniform generator's.
fn unevenness(options: MazeOptions, trees: usize) -> f64 {
    const EACH: f64 = 100.0;
    let mut tally = HashMap::new();
    for seed in 0..(EACH as usize * trees) as u64 {
        *tally.entry(openings(&carve_tree(&MazeOptions { seed, ..options }))).or_insert(0.0) += 1.0;
    }
    assert!(tally.len() <= trees);
    let missing = (trees - tally.len()) as f64 * EACH;
    let chi_squared = missing + tally.values().map(|count: &f64| (count - EACH).powi(2) / EACH).sum::<f64>();
    let freedom = trees as f64 - 1.0;
    (chi_squared - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn wilson_makes_every_spanning_tree_equally_often() {
    // One, two and three hexagonal rings of cells in a row have 6, 35 and 204 spanning trees, and
    // three that all touch have 196.
    for (cols, rows, trees) in [(4, 2, 6), (6, 2, 35), (8, 2, 204), (5, 3, 196)] {
        let options = tree_options(cols, rows);
        let counted = count_trees(&carve_tree(&options), None).round() as usize;
        assert_eq!(counted, trees);
        let deviations = unevenness(options, counted);
        assert!(deviations < 4.0, "{cols}x{rows}: {deviations}");
    }
}

#[test]
fn the_uniformity_test_rejects_the_backtracker() {
    assert!(unevenness(MazeOptions { algorithm: Algorithm::Backtracker, ..tree_options(8, 2) }, 204) > 50.0);
}

#[test]
fn a_thin_maze_opens_each_side_in_its_exact_share_of_the_trees() {
    const SAMPLES: f64 = 4000.0;
    for options in [tree_options(98, 3), tree_options(4, 33)] {
        let mut tally = HashMap::new();
        for seed in 0..SAMPLES as u64 {
            for edge in openings(&carve_tree(&MazeOptions { seed, ..options })) {
                *tally.entry(edge).or_insert(0.0) += 1.0;
            }
        }
        let maze = carve_tree(&options);
        let trees = count_trees(&maze, None);
        let inner = maze
            .sides()
            .map(|(cell, side)| (cell, cell.neighbour(side)))
            .filter(|edge| maze.contains(edge.1));
        for edge in inner.step_by(7) {
            let share = 1.0 - count_trees(&maze, Some(edge)) / trees;
            let deviation = (share * (1.0 - share) / SAMPLES).abs().sqrt();
            assert!(
                (tally[&edge] / SAMPLES - share).abs() <= 4.5 * deviation + 1e-9,
                "{edge:?} of {options:?}"
            );
        }
    }
}

#[test]
fn every_generator_on_every_outline_gives_a_spanning_tree() {
    for options in varied_options(900) {
        let maze = generate(&MazeOptions { extra_openings: 0, ..options }).unwrap();
        let reached = relaxed_distances(&maze, maze.start).into_iter().flatten().count();
        assert_eq!((reached, openings(&maze).len() + 1), (maze.cells().count(), reached), "{options:?}");
    }
}

#[test]
fn outlines_have_straight_sides() {
    // With n cells along each side, a triangle holds n² cells and a hexagon 6n².
    for n in 2..9 {
        for (outline, cols, rows, cells, rim) in [
            (Outline::Triangle, 2 * n - 1, n, n * n, 3 * n),
            (Outline::Triangle, 2 * n + 9, n, n * n, 3 * n),
            (Outline::Hexagon, 4 * n, 2 * n, 6 * n * n, 6 * n),
            (Outline::Hexagon, 4 * n - 1, 2 * n + 1, 6 * n * n, 6 * n),
        ] {
            let maze = generate(&MazeOptions { outline, ..tree_options(cols, rows) }).unwrap();
            let outer = maze.sides().filter(|&(cell, side)| !maze.contains(cell.neighbour(side))).count();
            assert_eq!(
                (maze.cells().count() as u32, outer as u32),
                (cells, rim),
                "{outline:?} {cols}x{rows}"
            );
        }
    }
}

#[test]
fn extra_openings_and_matte_walls_are_exact() {
    for options in varied_options(300) {
        let maze = generate(&options).unwrap();
        let inner = maze.sides().filter(|&(cell, side)| maze.contains(cell.neighbour(side))).count();
        let open = openings(&maze).len();
        assert_eq!(
            open,
            inner.min(maze.cells().count() - 1 + options.extra_openings as usize),
            "{options:?}"
        );
        let mirrors = maze.sides().filter(|&(cell, side)| maze.wall(cell, side) == Wall::Mirror).count();
        let wanted = options.mirrors * (maze.sides().count() - open) as f64;
        assert!((mirrors as f64 - wanted).abs() <= 0.5 + 1e-9, "{options:?}");
    }
}

#[test]
fn the_steps_tell_the_truth_and_end_in_the_instant_maze() {
    for options in varied_options(120) {
        let mut generator = Generator::new(&options).unwrap();
        let mut carved = 0;
        while let Some(step) = generator.next() {
            let trail = generator.trail();
            assert!(trail.windows(2).all(|pair| pair[0].side_towards(pair[1]).is_some()));
            match step {
                CarvingStep::Walked(cell) | CarvingStep::Erased { back_to: cell, .. } => {
                    assert_eq!(trail.iter().position(|&other| other == cell), Some(trail.len() - 1));
                }
                CarvingStep::Carved(_) => carved += 1,
                CarvingStep::Opened(cell, side) => assert_eq!(generator.maze().wall(cell, side), Wall::Open),
                CarvingStep::Retreated(cell) => assert!(!trail.contains(&cell)),
                CarvingStep::Furnished => assert_eq!(carved, generator.cell_count()),
            }
        }
        assert_eq!(*generator.maze(), generate(&options).unwrap());
    }
}

#[test]
fn straightness_lengthens_corridors() {
    // Four cells in a row are straight if the path crosses parallel sides at both ends.
    let straights = |straightness| {
        let options =
            MazeOptions { algorithm: Algorithm::Backtracker, straightness, ..tree_options(120, 60) };
        let maze = generate(&options).unwrap();
        let goes_on = |cell: Cell, way: Side, across: Side| {
            let (next, normal) = (cell.neighbour(across), cell.inward_normal(way));
            Side::ALL
                .iter()
                .any(|&side| next.inward_normal(side) == -normal && maze.wall(next, side) == Wall::Open)
        };
        let turns = maze.cells().flat_map(|cell| Side::ALL.map(|way| (cell, way)));
        let open = |cell, side| maze.wall(cell, side) == Wall::Open;
        let crossings = turns.flat_map(|(cell, way)| way.ends().map(|other| (cell, way, Side::ALL[other])));
        crossings
            .filter(|&(cell, way, across)| {
                open(cell, way) && open(cell, across) && goes_on(cell, way, across)
            })
            .count()
    };
    assert!(straights(1.0) as f64 > 1.4 * straights(0.0) as f64);
}

#[test]
fn the_generator_is_chacha8() {
    // Worked out with a separate implementation of ChaCha8, FNV-1a and the range reduction.
    let mut random = Random::new(7, "carving");
    assert_eq!((random.next_u32(), random.below(1000), random.between(-3, 3)), (3290785639, 425, 0));
    assert_ne!(Random::new(7, "carving").next_u64(), Random::new(7, "matte").next_u64());
}

#[test]
fn seeds_keep_their_mazes() {
    let fingerprint = |options: MazeOptions| {
        let text = serde_json::to_string(&generate(&options).unwrap()).unwrap();
        text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let usual = MazeOptions { seed: 1, ..MazeOptions::default() };
    let winding = MazeOptions { algorithm: Algorithm::Backtracker, straightness: 0.5, mirrors: 0.7, ..usual };
    let thin = MazeOptions { cols: 200, rows: 3, ..usual };
    assert_eq!(
        [usual, winding, thin, MazeOptions::level(5, 1)].map(fingerprint),
        [988342490, 109309463, 1192028485, 2103321731]
    );
}
