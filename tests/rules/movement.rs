//! Speed, sliding and collision, judged by plain geometry that shares no code with the body's.

use glam::DVec2;

use game::*;
use maze::lattice::{Cell, ROW_HEIGHT, Side};
use maze::random::Random;
use maze::{Maze, Wall};
use theme::PILLAR_REACH;

use crate::{corridor, flail, hold, level};

fn distance_to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    point.distance(from.lerp(to, (point - from).dot(to - from).clamp(0.0, 1.0)))
}

fn forward(run: bool) -> Command {
    Command::moving(1.0, 0.0, run)
}

#[test]
fn random_commands_never_touch_a_wall_or_a_pillar() {
    assert!(PILLAR_RADIUS as f32 >= PILLAR_REACH);
    for seed in 0..20 {
        let maze = level(2, seed).maze().clone();
        let sides: Vec<_> = maze.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))).collect();
        let sides: Vec<_> =
            sides.iter().map(|&(cell, side)| (cell.side_ends(side), maze.wall(cell, side))).collect();
        let mut game = Game::new(maze, Rules::explore());
        let mut random = Random::new(seed, "flailing");
        for _ in 0..300 {
            let command = flail(&mut random);
            for _ in 0..random.between(1, 50) {
                let before = game.pose().position;
                game.tick(command);
                let at = game.pose().position;
                assert!(at.distance(before) < 0.06, "seed {seed}: a jump from {before} to {at}");
                assert!(game.cell().weights(at).iter().all(|&weight| weight > -1e-6));
                for &(ends, wall) in &sides {
                    assert!(
                        at.distance(ends[0]).min(at.distance(ends[1])) > 0.24 - 1e-4,
                        "seed {seed}: {at}"
                    );
                    assert!(
                        wall == Wall::Open || distance_to_segment(at, ends) > 0.16 - 1e-4,
                        "seed {seed}: {at}"
                    );
                }
            }
        }
        assert!(game.moves() > 20 && game.bumps() > 5);
        assert!(game.trail().windows(2).all(|pair| game.maze().exits(pair[0]).any(|next| next == pair[1])));
    }
}

#[test]
fn speed_builds_smoothly_and_a_diagonal_is_no_faster() {
    let speeds = |heading, command| {
        let mut maze = corridor(40);
        (maze.start, maze.heading) = (Cell::new(10, 0), heading);
        let mut game = Game::new(maze, Rules::explore());
        let step = |_| {
            let before = game.pose().position;
            game.tick(command);
            game.pose().position.distance(before) * 60.0
        };
        (0..60).map(step).collect::<Vec<_>>()
    };
    let straight = speeds(0.0, forward(false));
    assert!(straight[0] < 0.3 * WALK_SPEED && straight.is_sorted());
    assert!((straight[59] - WALK_SPEED).abs() < 1e-3);
    assert!((speeds(45.0, Command::moving(1.0, 1.0, false))[59] - WALK_SPEED).abs() < 1e-3);
    assert!((speeds(0.0, forward(true))[59] - RUN_SPEED).abs() < 1e-3);
}

#[test]
fn a_slanting_walk_slides_along_walls_and_round_pillars() {
    for heading in [-25.0, -10.0, 10.0, 25.0] {
        let mut maze = corridor(40);
        (maze.start, maze.heading) = (Cell::new(2, 0), heading);
        let mut game = Game::new(maze, Rules::explore());
        hold(&mut game, forward(false), 600);
        assert!(game.pose().position.x > 9.0, "stuck at {:?}", game.pose());
    }
}

#[test]
fn a_corner_holds_the_player_still_and_lets_go() {
    let mut maze = Maze::closed(1, 1, |_| true);
    maze.heading = 90.0;
    let mut game = Game::new(maze, Rules::explore());
    hold(&mut game, forward(true), 120);
    // A disc in a corner of 60 degrees rests two radii from its tip.
    assert!(game.pose().position.distance(DVec2::new(0.5, ROW_HEIGHT - 0.32)) < 1e-6);
    assert!(hold(&mut game, forward(true), 120).is_empty());
    hold(&mut game, Command::moving(-1.0, 0.0, false), 60);
    assert!((game.pose().position.y - 0.16).abs() < 1e-6);
}

#[test]
fn a_bump_says_where_and_leaning_is_not_another() {
    let mut maze = corridor(3);
    maze.heading = 270.0;
    let mut game = Game::new(maze, Rules::explore());
    let events = hold(&mut game, forward(true), 300);
    let [Event::Bump(bump)] = events[..] else { panic!("{events:?}") };
    assert_eq!(bump.cell.neighbour(bump.side), Cell::new(0, -1));
    assert!(bump.mirror && (bump.along - 0.5).abs() < 1e-6);
    assert_eq!(game.bumps(), 1);
}

#[test]
fn small_turns_add_up_and_bad_ones_do_nothing() {
    let mut game = Game::new(corridor(3), Rules::explore());
    let mut pending = 0.0;
    for _ in 0..1000 {
        pending -= 0.003;
        game.tick(Command::default().turning(&mut pending));
    }
    assert_eq!(game.pose().heading, 357.0);
    let mut pending = f64::NAN;
    game.tick(Command::moving(f64::NAN, 0.0, false).turning(&mut pending));
    assert_eq!((pending, game.pose()), (0.0, Pose { position: Cell::new(0, 0).centre(), heading: 357.0 }));
    game.tick(Command::default().turning(&mut 7.0));
    assert_eq!(game.pose_between(0.5).heading, 360.5);
}
