//! The House's rooms and generated puzzles, proved by the solver and played through commands.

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
    for grade in 1..=GRADES {
        for seed in 0..4 {
            let maze = puzzle_of_grade(seed, grade);
            assert_won_within_par(&maze);
            assert!(!is_won_by_walking(&maze));
            actions.push((grade, solve(&maze).unwrap().actions()));
        }
    }
    assert!(actions.iter().all(|easy| actions.iter().all(|hard| easy.0 >= hard.0 || easy.1 < hard.1)));
}

/// If this fails, the daily puzzles and the endless run have changed under everyone's records.
#[test]
fn a_seed_keeps_its_puzzle() {
    let recorded = maze::format::parse(include_str!("../fixtures/puzzle-seed-1-grade-5.json"));
    assert_eq!(Ok(puzzle_of_grade(1, 5)), recorded);
}

#[test]
fn a_run_saved_in_mid_room_goes_on_to_the_same_end() {
    let maze = ROOMS[ROOMS.len() - 1].maze();
    let (whole, _) = play(&maze, u32::MAX);
    for eighths in 1..8 {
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
