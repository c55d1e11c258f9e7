//! Keys, the gate, hints and levels.

use game::*;
use maze::lattice::Cell;
use maze::random::Random;
use maze::shortest_path;

use crate::{corridor, flail, hold, level, play_out};

/// A corridor with the gate on the way to the key.
fn gate_then_key(rules: Rules) -> Game {
    let mut maze = corridor(12);
    (maze.gate, maze.keys) = (Some(Cell::new(4, 0)), vec![Cell::new(9, 0)]);
    Game::new(maze, rules)
}

#[test]
fn the_bot_wins_hundreds_of_levels_without_a_bump() {
    for number in 1..=12 {
        for seed in 0..30 {
            let mut game = level(number, seed);
            play_out(&mut game, Bot::racing());
            assert!(game.has_won(), "autoplay --level {number} --seed {seed}");
            assert_eq!(game.keys_held() as u32, (1 + (number - 1) / 2).min(5));
            assert_eq!(game.bumps(), 0, "autoplay --level {number} --seed {seed}");
        }
    }
}

#[test]
fn the_strolling_bot_takes_the_shortest_way() {
    for seed in 0..20 {
        let mut game = level(2, seed);
        play_out(&mut game, Bot::strolling());
        let maze = game.maze();
        let steps = |from, to| shortest_path(maze, from, to).unwrap().len() as u32 - 1;
        assert_eq!(game.moves(), steps(maze.start, maze.keys[0]) + steps(maze.keys[0], maze.gate.unwrap()));
    }
}

#[test]
fn the_gate_says_what_is_missing_then_opens() {
    let mut game = gate_then_key(Rules::escape(3));
    let mut events = play_out(&mut game, Bot::racing());
    events.retain(|event| !matches!(event, Event::Step { .. }));
    let pickup = Event::Pickup { key: 0, cell: Cell::new(9, 0) };
    assert_eq!(events, [Event::GateLocked { missing: 1 }, pickup, Event::GateOpened, Event::Won]);
    assert_eq!((game.moves(), game.maze().cells().filter(|&cell| game.is_explored(cell)).count()), (14, 10));
    assert!(game.is_explored(Cell::new(9, 0)) && !game.is_explored(Cell::new(10, 0)));
    let finished = game.state_hash();
    hold(&mut game, Command::moving(1.0, 0.0, true), 10);
    assert_eq!(game.state_hash(), finished);
}

#[test]
fn the_gate_never_opens_early() {
    let (mut refusals, mut wins) = (0, 0);
    for seed in 0..60 {
        let mut maze = corridor(7);
        (maze.start, maze.gate) = (Cell::new(3, 0), Some(Cell::new(2, 0)));
        maze.keys = vec![Cell::new(0, 0), Cell::new(6, 0)];
        let mut game = Game::new(maze, Rules::escape(3));
        let mut random = Random::new(seed, "flailing");
        for _ in 0..200 {
            let events = hold(&mut game, flail(&mut random), 30);
            refusals += events.iter().filter(|event| matches!(event, Event::GateLocked { .. })).count();
            let visited_both = game.maze().keys.iter().all(|key| game.trail().contains(key));
            assert!(visited_both || !(game.has_won() || game.is_gate_open() || game.gate_openness() > 0.0));
        }
        wins += u32::from(game.has_won());
    }
    assert!(refusals > 60 && wins > 10, "{refusals} refusals and {wins} wins prove too little");
}

#[test]
fn exploring_goes_on_after_the_gate_and_its_hints_are_free() {
    let mut game = gate_then_key(Rules::explore());
    for _ in 0..8 {
        assert_eq!(hold(&mut game, Command::acting(Action::HINT), 1), [Event::HintShown]);
        hold(&mut game, Command::default(), HINT_TICKS);
    }
    play_out(&mut game, Bot::racing());
    let at_gate = game.pose();
    assert!(!hold(&mut game, Command::moving(1.0, 0.0, false), 60).contains(&Event::Won));
    assert!(game.has_won() && game.pose() != at_gate);
}

#[test]
fn hints_are_spent_fade_and_lead_to_the_nearest_key() {
    let mut game = level(7, 1);
    let maze = game.maze().clone();
    let nearest = maze.keys.iter().map(|&key| shortest_path(&maze, maze.start, key).unwrap().len()).min();
    assert_eq!(Some(game.route().count()), nearest);
    assert!(maze.keys.contains(&game.route().last().unwrap()));
    for left in [2, 1, 0] {
        assert_eq!(hold(&mut game, Command::acting(Action::HINT), 30), [Event::HintShown]);
        assert_eq!((game.hints(), game.hint_glow()), (Some(left), 1.0));
        hold(&mut game, Command::default(), HINT_TICKS);
        assert_eq!(game.hint_glow(), 0.0);
    }
    assert_eq!(hold(&mut game, Command::acting(Action::HINT), 1), [Event::HintRefused]);
    assert_eq!([0, 3, 4, 5].map(hints_after_win), [1, 4, 5, 5]);
}

#[test]
fn a_key_out_of_reach_costs_no_hint_and_stops_the_bot() {
    let mut maze = maze::Maze::closed(3, 1, |_| true);
    maze.keys = vec![Cell::new(2, 0)];
    let mut game = Game::new(maze, Rules::escape(3));
    assert_eq!(hold(&mut game, Command::acting(Action::HINT), 1), [Event::HintRefused]);
    assert_eq!((game.hints(), game.hum(), Bot::racing().command(&game)), (Some(3), None, None));
}

#[test]
fn the_hum_comes_from_the_way_to_the_key() {
    let mut game = gate_then_key(Rules::escape(3));
    assert!(game.hum().is_some_and(|hum| hum.ahead > 0.9 && hum.steps == 9));
    game.tick(Command::default().turning(&mut 90.0));
    assert!(game.hum().unwrap().pan > 0.9, "facing north, east is on the right");
}
