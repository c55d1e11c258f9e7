//! The solver and the sight lines, against answers found another way.

use glam::DVec2;

use maze::lattice::{Cell, ROW_HEIGHT, Side, direction};
use maze::*;

use super::{relaxed_distances, varied_options};

#[test]
fn paths_are_shortest_and_cross_only_openings() {
    for options in varied_options(300) {
        let mut maze = generate(&options).unwrap();
        if options.seed % 2 == 0 {
            maze.set_wall(maze.cell_at(maze.grid_len() / 2), Side::ALL[0], Wall::Matte);
        }
        let expected = relaxed_distances(&maze, maze.start);
        let distances = Distances::from(&maze, maze.start);
        assert!(maze.cells().all(|cell| distances.get(cell) == expected[maze.index(cell).unwrap()]));
        for goal in maze.cells().step_by(13) {
            let path = shortest_path(&maze, maze.start, goal);
            assert_eq!(path.as_ref().map(|path| path.len() as u32 - 1), distances.get(goal), "{options:?}");
            let Some(path) = path else { continue };
            assert_eq!((path[0], path[path.len() - 1]), (maze.start, goal));
            assert!(
                path.windows(2)
                    .all(|step| maze.wall(step[0], step[0].side_towards(step[1]).unwrap()) == Wall::Open)
            );
        }
    }
}

#[test]
fn a_flood_from_several_origins_measures_to_the_nearest() {
    let maze = generate(&MazeOptions::default()).unwrap();
    let mut together = Distances::from(&maze, maze.start);
    together.reset(&maze);
    together.flood(&maze, maze.keys.iter().copied());
    let mut in_turn = Distances::new(&maze);
    for &key in &maze.keys {
        in_turn.flood(&maze, [key]);
    }
    assert_eq!(together, in_turn);
    for cell in maze.cells() {
        let nearest = maze.keys.iter().map(|&key| shortest_path(&maze, key, cell).unwrap().len()).min();
        assert_eq!(together.get(cell).map(|steps| steps as usize + 1), nearest);
        assert_eq!(Some(together.route(&maze, cell).count()), nearest);
    }
}

#[test]
fn the_solver_takes_the_same_flood_a_step_at_a_time() {
    let maze = generate(&MazeOptions::default()).unwrap();
    let mut solver = Flood::new(&maze, maze.start);
    assert!(solver.explored().is_empty() && solver.frontier().eq([maze.start]));
    while solver.step(&maze).is_some() {}
    assert_eq!(*solver.distances(), Distances::from(&maze, maze.start));
    assert_eq!(solver.explored().len(), maze.cells().count());
}

#[test]
fn light_circles_the_midpoints_of_a_closed_cell() {
    // Fagnano's orbit, the shortest closed path of light in a triangle.
    let maze = Maze::closed(1, 1, |_| true);
    let orbit =
        [DVec2::new(0.75, ROW_HEIGHT / 2.0), DVec2::new(0.5, 0.0), DVec2::new(0.25, ROW_HEIGHT / 2.0)];
    let line = SightLine::new(&maze, DVec2::new(0.5, ROW_HEIGHT / 2.0), DVec2::X);
    let segments: Vec<_> = line.take(3000).collect();
    assert_eq!(segments.len(), 3000);
    for (index, segment) in segments.iter().enumerate() {
        assert!(segment.to.distance(orbit[index % 3]) < 1e-6 && segment.bounces == index as u32);
    }
}

#[test]
fn a_sight_line_is_a_straight_line_folded_up() {
    for options in varied_options(200) {
        let maze = generate(&options).unwrap();
        let (eye, way) = (maze.start.centre(), direction(options.seed as f64 * 7.3 + 0.1));
        let mut travelled = 0.0;
        for segment in SightLine::new(&maze, eye, way).take(200) {
            let length = segment.from.distance(segment.to);
            let unfolded = eye + (travelled + length / 2.0) * way;
            let folded = segment.cell.weights(segment.from.midpoint(segment.to));
            let weights = Cell::containing(unfolded).weights(unfolded);
            assert!((0..3).all(|class| (folded[class] - weights[class]).abs() < 1e-9), "{options:?}");
            assert!(maze.contains(segment.cell));
            travelled += length;
        }
        assert!(travelled > 0.0);
    }
}

#[test]
fn sight_lines_pass_vertices_and_refuse_nonsense() {
    let maze = generate(&MazeOptions::default()).unwrap();
    for heading in (0..360).step_by(30) {
        let line = SightLine::new(&maze, maze.start.centre(), direction(f64::from(heading)));
        assert!(line.take(600).map(|segment| segment.from.distance(segment.to)).sum::<f64>() > 100.0);
    }
    for (from, way) in
        [(maze.start.centre(), DVec2::ZERO), (DVec2::NAN, DVec2::X), (DVec2::splat(-5.0), DVec2::X)]
    {
        assert_eq!(SightLine::new(&maze, from, way).next(), None);
    }
}
