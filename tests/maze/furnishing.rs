//! Where the start, orb, keys and gate go, and how the levels grow.

use std::collections::HashSet;

use maze::lattice::direction;
use maze::*;

use super::varied_options;

#[test]
fn levels_grow_and_keep_their_keys_and_gate_far_off() {
    let mut last_size = 0;
    for (level, keys) in (1..).zip([1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5]) {
        for seed in 0..25 {
            let maze = generate(&MazeOptions::level(level, seed)).unwrap();
            let diameter = maze.cells().map(|cell| Distances::from(&maze, cell).greatest()).max().unwrap();
            let from_start = Distances::from(&maze, maze.start);
            assert_eq!(maze.keys.len(), keys);
            for &goal in maze.keys.iter().chain([&maze.gate.unwrap()]) {
                assert!(3 * from_start.get(goal).unwrap() >= diameter, "level {level}, seed {seed}");
            }
            for (index, &key) in maze.keys.iter().enumerate() {
                let from_key = Distances::from(&maze, key);
                assert!(maze.keys[..index].iter().all(|&other| from_key.get(other) >= Some(10)));
            }
            assert!(maze.cells().count() >= last_size && (level > 1 || maze.cells().count() == 45));
            last_size = maze.cells().count();
        }
    }
    assert_eq!(last_size, 527);
}

#[test]
fn everything_has_its_own_cell_and_no_key_lies_behind_the_gate() {
    for options in varied_options(600) {
        let maze = generate(&options).unwrap();
        let things: Vec<_> =
            maze.keys.iter().chain(&maze.gate).chain(&maze.orb).chain([&maze.start]).collect();
        assert_eq!(things.iter().collect::<HashSet<_>>().len(), things.len(), "{options:?}");
        assert!(maze.cells().count() < 20 || maze.keys.len() == options.keys as usize, "{options:?}");
        for &key in &maze.keys {
            assert!(
                !shortest_path(&maze, maze.start, key).unwrap().contains(&maze.gate.unwrap()),
                "{options:?}"
            );
        }
    }
}

#[test]
fn the_orb_is_in_direct_view_at_the_start() {
    for options in varied_options(600) {
        let maze = generate(&options).unwrap();
        let Some(orb) = maze.orb else {
            assert_eq!(maze.cells().count(), 2);
            continue;
        };
        let to_orb = orb.centre() - maze.start.centre();
        assert!(direction(maze.heading).angle_to(to_orb).abs() < 0.35, "{options:?}");
        let mut line = SightLine::new(&maze, maze.start.centre(), to_orb).take(3);
        assert!(line.any(|segment| segment.cell == orb && segment.bounces == 0), "{options:?}");
    }
}
