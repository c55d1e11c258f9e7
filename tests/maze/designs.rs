//! The built-in mazes can be won, and the census counts what a drawing of them shows.

use maze::*;

fn census(maze: &Maze) -> Census {
    base::work::at_once(async |pace| Census::take(maze, pace).await)
}

#[test]
fn every_cell_of_every_design_can_be_reached() {
    for design in DESIGNS {
        let maze = design.maze();
        let distances = Distances::from(&maze, maze.start);
        assert!(maze.cells().all(|cell| distances.get(cell).is_some()), "{}", design.name);
    }
}

#[test]
fn the_census_counts_cells_dead_ends_and_loops() {
    assert_eq!(census(&DESIGNS[0].maze()), Census { cells: 1, dead_ends: 0, loops: 0 });
    assert_eq!(census(&DESIGNS[1].maze()), Census { cells: 13, dead_ends: 2, loops: 0 });
    assert_eq!(census(&Maze::closed(5, 4, |_| true)), Census { cells: 20, dead_ends: 0, loops: 0 });
    assert_eq!(census(&generate(&MazeOptions::default()).unwrap()).loops, 10);
}
