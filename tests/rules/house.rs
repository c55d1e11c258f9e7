//! The House's rooms and generated puzzles, proved by the solver and played through commands.

use std::collections::BTreeSet;

use base::work::at_once;
use game::house::{self, *};
use game::{Action, Bot, Command, Game, Rules, TICKS_PER_SECOND, format};
use maze::Maze;
use maze::random::Random;

use super::{flail, hint, hold, play_out};

/// Plays until the bot stops or `most_ticks` have passed.
fn play(maze: &Maze, most_ticks: u32) -> (Game, HouseBot) {
    let solution = solve(maze).unwrap_or_else(|why| panic!("{}: {why}", maze.decor.name));
    let (mut game, mut bot) = (Game::new(maze.clone(), Rules::house()), HouseBot::new(&solution));
    while game.ticks() < most_ticks
        && let Some(command) = bot.command(&game)
    {
        game.tick(command);
    }
    (game, bot)
}

fn is_won_by_walking(maze: &Maze) -> bool {
    let mut game = Game::new(maze.clone(), Rules::house());
    play_out(&mut game, Bot::racing());
    assert_eq!(
        game.has_won(),
        at_once(async |pace| house::is_won_by_walking(maze, pace).await),
        "{}",
        maze.decor.name
    );
    game.has_won()
}

fn assert_won_within_par(maze: &Maze) {
    let par = solve(maze).unwrap().par_seconds;
    let (game, _) = play(maze, par * TICKS_PER_SECOND);
    assert!(game.has_won() && game.bumps() == 0, "{} stops at {:?}", maze.decor.name, game.pose());
}

#[test]
fn every_room_is_won_within_its_par_and_at_most_two_by_walking() {
    ROOMS.iter().for_each(|room| assert_won_within_par(&room.maze()));
    assert!(ROOMS.iter().filter(|room| is_won_by_walking(&room.maze())).count() <= 2);
}

#[test]
fn no_trick_shot_saves_an_action_in_a_room() {
    for room in &ROOMS {
        let tricky = at_once(async |pace| solve_paced(&room.maze(), Shots::Trick, pace).await).unwrap();
        assert_eq!(tricky.actions(), solve(&room.maze()).unwrap().actions(), "{}", room.name());
    }
}

#[test]
fn rooms_and_puzzles_read_back_as_they_were_written() {
    for maze in
        ROOMS.iter().map(|room| room.maze()).chain((1..=GRADES).map(|grade| puzzle_of_grade(1, grade)))
    {
        assert_eq!(maze::format::parse(&maze::format::to_text(&maze)).as_ref(), Ok(&maze));
    }
}

#[test]
fn puzzles_are_won_by_the_bot_and_never_by_walking() {
    let mut actions = Vec::new();
    for grade in 1..=5 {
        for seed in 0..4 {
            let maze = puzzle_of_grade(seed, grade);
            assert_won_within_par(&maze);
            assert!(!is_won_by_walking(&maze));
            actions.push((grade, solve(&maze).unwrap().actions()));
        }
    }
    assert!(actions.iter().all(|easy| actions.iter().all(|hard| easy.0 >= hard.0 || easy.1 < hard.1)));
}

#[test]
fn twenty_four_puzzles_with_a_loose_pane_have_fourteen_sequences_of_actions_and_several_sizes() {
    let kind = |step: &Step| match *step {
        Step::Look { touch, .. } => format!("{touch:?}").chars().take(5).collect(),
        step => format!("{step:?}").chars().take(4).collect::<String>(),
    };
    let mut sequences = BTreeSet::new();
    for grade in 6..=GRADES {
        let mut sizes = BTreeSet::new();
        for seed in 1..=8 {
            let maze = puzzle_of_grade(seed, grade);
            assert_won_within_par(&maze);
            assert!(!is_won_by_walking(&maze) && maze.has_ghosts());
            let steps = solve(&maze).unwrap().steps;
            sequences.insert(steps.iter().filter(|step| step.is_action()).map(kind).collect::<Vec<_>>());
            sizes.insert((maze.cols(), maze.rows()));
        }
        assert!(sizes.len() >= 2, "grade {grade}");
    }
    assert!(sequences.len() >= 14, "{sequences:?}");
}

#[test]
fn the_campaign_has_each_room_once_and_the_looking_glass_among_the_first_five() {
    let mut numbers: Vec<u32> = campaign::rooms_in_order().collect();
    assert!(campaign::main_path().take(5).any(|number| number == 19));
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(1..=ROOMS.len() as u32));
}

/// A solution is told from another by where the pane is first hung.
#[test]
fn each_room_with_a_loose_pane_has_several_solutions() {
    let with_panes: Vec<Maze> =
        ROOMS.iter().map(|room| room.maze()).filter(|maze| !maze.loose_panes().is_empty()).collect();
    assert!(with_panes.len() >= 6);
    for maze in with_panes {
        let fewest = solve(&maze).unwrap().actions();
        let openings = maze.sides().filter(|&(cell, side)| maze.is_free_opening(cell, side));
        let mut solutions = openings.filter(|&(cell, side)| {
            let mut begun = maze.clone();
            begun.move_pane(0, Some(maze::Opening::new(cell, side)));
            at_once(async |pace| solve_in_fewest(&begun, Shots::Fair, pace).await)
                .is_some_and(|rest| rest.actions() + 2 <= fewest)
        });
        assert!(solutions.nth(1).is_some(), "{}", maze.decor.name);
    }
}

/// If this fails, the daily puzzles and the endless run have changed under everyone's records.
#[test]
fn a_seed_keeps_its_puzzle() {
    let recorded = maze::format::parse(include_str!("../fixtures/puzzle-seed-1-grade-5.json"));
    assert_eq!(Ok(puzzle_of_grade(1, 5)), recorded);
    let recorded = maze::format::parse(include_str!("../fixtures/puzzle-seed-1-grade-7.json"));
    assert_eq!(Ok(puzzle_of_grade(1, 7)), recorded);
}

#[test]
fn a_run_saved_in_mid_room_goes_on_to_the_same_end() {
    for (number, eighths) in
        [24, 36].into_iter().flat_map(|number| (1..8).map(move |eighths| (number, eighths)))
    {
        let maze = room(number).unwrap().maze();
        let (whole, _) = play(&maze, u32::MAX);
        let (saved, mut bot) = play(&maze, whole.ticks() * eighths / 8);
        let recording = format::parse(&format::to_text(&saved.recording())).unwrap();
        let mut game = recording.restore();
        assert_eq!((recording.check(&game), game.maze()), (Ok(()), saved.maze()));
        while let Some(command) = bot.command(&game) {
            game.tick(command);
        }
        assert_eq!(game.state_hash(), whole.state_hash());
    }
}

#[test]
fn no_play_however_wild_leaves_a_room_without_a_way_on() {
    let mut random = Random::new(15, "wild play");
    for room in &ROOMS {
        let mut game = Game::new(room.maze(), Rules::house());
        for _ in 0..150 {
            let action =
                *random.pick(&[Action::USE, Action::USE, Action::USE, Action::USE, Action::UNDO]).unwrap();
            game.tick(Command::acting(action));
            hold(&mut game, Command { beam: random.chance(0.2), ..flail(&mut random) }, 30);
            let cell = game.cell();
            assert!(
                cell.weights(game.pose().position).iter().all(|&weight| weight > -1e-6),
                "{}",
                room.name()
            );
        }
        let has_way = if game.maze().has_pieces() {
            hint(&mut game).is_ok_and(|step| !matches!(step, Step::Undo { .. }))
        } else {
            game.route().count() > 0
        };
        assert!(game.has_won() || has_way, "{}", room.name());
    }
}
