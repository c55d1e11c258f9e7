//! The solver's three verdicts, held against play, and the hints that come from it.

use base::work::{Job, at_once};
use game::house::*;
use game::{Action, Command, Event, Game, Recording, Rules, format};
use maze::lattice::{Cell, Side};
use maze::random::Random;
use maze::*;

use super::{corridor, flail, hint, hold};

const FAR_CRYSTAL: &str = include_str!("../fixtures/far-crystal.json");
const UNFAIR_SHOT: &str = include_str!("../fixtures/unfair-shot.json");
const DEAD_END: &str = include_str!("../fixtures/dead-end.json");
const MANY_SETTINGS: &str = include_str!("../fixtures/hint-freeze.json");

fn read(text: &str) -> Maze {
    maze::format::parse(text).unwrap()
}

fn bot_wins(maze: &Maze, solution: &Solution) -> bool {
    let mut game = Game::new(maze.clone(), Rules::house());
    let mut bot = HouseBot::new(solution);
    while let Some(command) = bot.command(&game) {
        game.tick(command);
    }
    game.has_won()
}

/// A small maze with a few of every piece, thrown in at random.
fn jumble(random: &mut Random) -> Maze {
    let mut maze = Maze::closed(random.between(4, 7), random.between(2, 3), |_| true);
    let cells: Vec<Cell> = maze.cells().collect();
    let any_cell = |random: &mut Random| *random.pick(&cells).unwrap();
    let any_tint = |random: &mut Random| if random.chance(0.7) { Tint::WHITE } else { Tint::RED };
    let mut crystals: Vec<Cell> = (0..random.between(1, 2)).map(|_| any_cell(random)).collect();
    crystals.dedup();
    for &cell in &crystals {
        let kind = if random.chance(0.8) { CrystalKind::Lasting } else { CrystalKind::Fleeting };
        maze.crystals.push(Crystal { cell, colour: any_tint(random), kind });
    }
    for (cell, side) in maze.sides().collect::<Vec<_>>() {
        match random.below(100) {
            0..38 => _ = maze.set_wall(cell, side, Wall::Open),
            38..50 => _ = maze.set_wall(cell, side, Wall::Glass),
            50..58 => _ = maze.set_wall(cell, side, Wall::Matte),
            58..61 => _ = maze.set_one_way(cell, side),
            61..64 => _ = maze.set_one_way(cell.neighbour(side), side),
            64..70 => maze.set_tinted(cell, side, Tint::RED),
            70..73 => maze.set_looking_glass(cell, side),
            73..93 => {
                _ = maze.add_door(Door {
                    cell,
                    side,
                    crystals: vec![*random.pick(&crystals).unwrap()],
                    has_keyhole: false,
                })
            }
            _ => {}
        }
    }
    for _ in 0..random.below(4) {
        let mut sides = Side::ALL;
        sides.rotate_left(random.below(3) as usize);
        maze.add_hinge(Hinge { cell: any_cell(random), sides: [sides[0], sides[1]], tint: Tint::WHITE });
    }
    for _ in 0..random.below(2) {
        maze.lamps.push(Lamp {
            cell: any_cell(random),
            heading: 60 * random.below(6) as u16,
            colour: any_tint(random),
        });
    }
    maze.start = any_cell(random);
    maze.gate = Some(any_cell(random));
    maze.keys = (0..random.below(2)).map(|_| any_cell(random)).collect();
    for presence in [Presence::MirrorOnly, Presence::Unreflected] {
        maze.set_presence(any_cell(random), presence);
    }
    maze
}

fn random_play_wins(maze: &Maze, random: &mut Random) -> bool {
    let mut game = Game::new(maze.clone(), Rules::house());
    for _ in 0..60 {
        let action = *random.pick(&[Action::USE, Action::USE, Action::NONE, Action::UNDO]).unwrap();
        game.tick(Command { turn: random.next_u32() as i16, ..Command::acting(action) });
        hold(&mut game, Command { beam: true, ..Command::default() }, 38);
        hold(&mut game, flail(random), 40);
    }
    game.has_won()
}

#[test]
fn what_random_play_wins_is_not_called_impossible_and_what_is_called_won_the_bot_wins() {
    let mut random = Random::new(1, "jumbles");
    let mut impossible = 0;
    let mut won_with_pieces = 0;
    for _ in 0..600 {
        let maze = jumble(&mut random);
        let text = maze::format::to_text(&maze);
        match solve(&maze) {
            Ok(solution) => {
                assert!(bot_wins(&maze, &solution), "{text}{:?}", solution.steps);
                assert!(
                    solution.route.array_windows().all(|&[from, to]| from.side_towards(to).is_some()),
                    "{text}"
                );
                won_with_pieces += usize::from(
                    solution.actions() > 0 && won_with_pieces < 10 && random_play_wins(&maze, &mut random),
                );
            }
            Err(Unsolved::Impossible(_)) => {
                assert!(!random_play_wins(&maze, &mut random), "{text}");
                impossible += 1;
            }
            Err(Unsolved::NotFound(_)) => {}
        }
    }
    assert!(impossible > 100 && won_with_pieces == 10, "{impossible}, {won_with_pieces}");
}

#[test]
fn a_far_or_narrow_shot_is_found_and_called_a_trick() {
    for maze in [FAR_CRYSTAL, UNFAIR_SHOT].map(read) {
        let solution = solve(&maze).unwrap();
        assert!(solution.has_trick_shot() && bot_wins(&maze, &solution));
    }
}

#[test]
fn a_crystal_that_no_light_reaches_is_proof_and_one_that_is_too_far_is_not() {
    let mut walled = read(FAR_CRYSTAL);
    let cell = Cell::new(9, 1);
    walled.set_wall(cell, cell.side_towards(Cell::new(10, 1)).unwrap(), Wall::Matte);
    assert_eq!(solve(&walled), Err(Unsolved::Impossible(Obstacle::Gate(Cell::new(0, 1)))));
    // No beam crosses this many cells, which the proof does not count.
    let mut long = corridor(MAX_LEGS as i32 + 9);
    let [gate, start, beyond] = [0, 1, 2].map(|col| Cell::new(col, 0));
    let crystal = Cell::new(long.cols() - 1, 0);
    long.crystals.push(Crystal { cell: crystal, colour: Tint::WHITE, kind: CrystalKind::Lasting });
    long.add_door(Door {
        cell: start,
        side: start.side_towards(gate).unwrap(),
        crystals: vec![crystal],
        has_keyhole: false,
    });
    long.set_wall(start, start.side_towards(beyond).unwrap(), Wall::Glass);
    long.start = start;
    long.gate = Some(gate);
    assert_eq!(solve(&long), Err(Unsolved::NotFound(Doubt::Shot)));
}

#[test]
fn a_large_maze_is_solved_with_a_tinted_mirror_or_with_no_piece() {
    let mut maze = generate(&MazeOptions { keys: 6, ..MazeOptions::sized(400, 400, 1) }).unwrap();
    let plain = solve(&maze).unwrap();
    assert_eq!((plain.steps.len(), plain.route.last().copied()), (7, maze.gate));
    let corner = Cell::new(0, 0);
    maze.set_tinted(corner, corner.side_towards(Cell::new(-1, 0)).unwrap(), Tint::RED);
    let tinted = solve(&maze).unwrap();
    assert!(tinted.moves >= plain.moves && maze.keys.iter().all(|key| tinted.route.contains(key)));
}

#[test]
fn after_a_swing_that_shuts_the_way_to_its_hinge_the_hint_is_to_undo() {
    let maze = read(DEAD_END);
    assert_eq!(at_once(async |pace| dead_end(&maze, pace).await), Some(Cell::new(3, 0)));
    let mut game = Game::new(maze, Rules::house());
    assert!(hold(&mut game, Command::acting(Action::USE), 1).contains(&Event::DoorShut { door: 0 }));
    assert_eq!(hint(&mut game), Ok(Step::Undo { from: game.cell() }));
    game.tick(Command::acting(Action::UNDO));
    assert_eq!(hint(&mut game), Ok(Step::Leave { cell: Cell::new(3, 1) }));
}

#[test]
fn a_key_in_a_dead_end_is_fetched_by_undoing() {
    // The swing that opens the key's door shuts the way to the hinge and the gate.
    let mut maze = read(DEAD_END);
    let key = Cell::new(1, 0);
    let side = maze.start.side_towards(key).unwrap();
    let crystal = Cell::new(3, 0);
    maze.crystals.push(Crystal { cell: crystal, colour: Tint::WHITE, kind: CrystalKind::Fleeting });
    maze.add_door(Door { cell: maze.start, side, crystals: vec![crystal], has_keyhole: false });
    maze.keys = vec![key];
    let solution = solve(&maze).unwrap();
    assert!(solution.has_undo() && bot_wins(&maze, &solution), "{:?}", solution.steps);
}

#[test]
fn no_room_or_puzzle_has_a_dead_end() {
    for maze in
        ROOMS.iter().map(|room| room.maze()).chain((1..=GRADES).map(|grade| puzzle_of_grade(1, grade)))
    {
        assert_eq!(at_once(async |pace| dead_end(&maze, pace).await), None, "{}", maze.decor.name);
    }
}

#[test]
fn a_hint_that_is_out_of_date_is_not_taken() {
    let mut game = Game::new(read(DEAD_END), Rules::house());
    let found = game.seek_hint().unwrap().advance().unwrap();
    game.tick(Command::acting(Action::USE));
    assert_eq!((game.take_hint(found), game.advice()), (None, None));
}

fn recording(maze: &str, commands: &str) -> Recording {
    let header = r#""format": "mirror-maze-replay", "version": 2, "mode": "escape", "hints": 3"#;
    format::parse(&format!(r#"{{{header}, "maze": {maze}, "commands": {commands}}}"#)).unwrap()
}

/// The hashes are those that the program gave while a hint was sought inside its tick.
#[test]
fn recorded_hints_end_as_they_did() {
    for (maze, commands, hash) in [
        (MANY_SETTINGS, "[[1,0,0,0,0,1], [30,127,0,100,0,0]]", 0xe1fe_98e2_5769_997a),
        (DEAD_END, "[[1,0,0,0,0,1], [300,0,0,0,0,0], [1,0,0,0,0,13], [1,0,0,0,0,1]]", 0x412d_d7a0_41b4_7bca),
        (FAR_CRYSTAL, "[[1,0,0,0,0,1], [9,0,0,0,0,0]]", 0x6bda_f9cb_bfbf_6568_u64),
    ] {
        let recording = recording(maze, commands);
        let mut restoring = Job::new(async move |pace| recording.restore_paced(pace).await);
        let game = std::iter::repeat_with(|| restoring.advance()).flatten().next().unwrap();
        assert_eq!(game.state_hash(), hash, "{commands}");
    }
}

#[test]
fn a_hint_found_between_ticks_is_recorded_as_version_3_and_replays_with_no_search() {
    let mut game = Game::new(read(FAR_CRYSTAL), Rules::escape(3));
    assert!(hint(&mut game).unwrap().is_trick_shot());
    assert_eq!(hold(&mut game, Command::acting(Action::SHOW_HINT), 1), [Event::HintShown]);
    hold(&mut game, Command::default(), 9);
    let text = format::to_text(&game.recording());
    assert_eq!(text, include_str!("../fixtures/replay-v3.json"));
    let recording = format::parse(&text).unwrap();
    assert!(recording.start().search_before(Command::acting(Action::SHOW_HINT)).is_none());
    let restored = recording.restore();
    assert_eq!((recording.check(&restored), restored.hints()), (Ok(()), Some(2)));
}
