//! The rules of every mode, played through commands as a person's input would be.

mod bolts;
mod cast;
mod escape;
mod fights;
mod ghosts;
mod house;
mod loose_panes;
mod movement;
mod pieces;
mod quests;
mod replays;
mod solver;

use game::house::{Step, Unsolved};
use game::quest::{Dice, Gauge, Monster, QuestBot, QuestEvent, QuestRules, Traits};
use game::{Bot, Command, Event, Game, Rules};
use maze::lattice::Cell;
use maze::random::Random;
use maze::{Maze, MazeOptions, Wall, generate};

fn level(level: u32, seed: u64) -> Game {
    Game::new(generate(&MazeOptions::level(level, seed)).unwrap(), Rules::escape(3))
}

/// One row of cells, open from end to end, with the start at the west end facing east.
fn corridor(length: i32) -> Maze {
    let mut maze = Maze::closed(length, 1, |_| true);
    for col in 1..length {
        let (from, to) = (Cell::new(col - 1, 0), Cell::new(col, 0));
        maze.set_wall(from, from.side_towards(to).unwrap(), Wall::Open);
    }
    maze
}

/// Lets a bot play until it stops, and returns all that happened.
fn play_out(game: &mut Game, mut bot: Bot) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(command) = bot.command(game) {
        game.tick(command);
        events.extend(game.events());
        assert!(game.ticks() < 1_000_000, "the bot is stuck at {:?}", game.pose());
    }
    events
}

/// As [`play_out`], with what happened to the quest.
fn play_quest(game: &mut Game, mut bot: QuestBot) -> Vec<QuestEvent> {
    let mut events = Vec::new();
    while let Some(command) = bot.command(game) {
        game.tick(command);
        events.extend(game.quest().unwrap().events());
        assert!(game.ticks() < 1_000_000, "the bot is stuck at {:?}", game.pose());
    }
    events
}

fn hold(game: &mut Game, command: Command, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        game.tick(command);
        events.extend(game.events());
    }
    events
}

/// Seeks the next step and takes it as the game's advice.
fn hint(game: &mut Game) -> Result<Step, Unsolved> {
    let mut search = game.seek_hint().expect("the maze has pieces, and no advice yet");
    let found = std::iter::repeat_with(|| search.advance()).flatten().next().unwrap();
    game.take_hint(found).expect("nothing has changed meanwhile")
}

/// Any movement that a command can hold.
fn flail(random: &mut Random) -> Command {
    Command {
        forward: random.between(-128, 127) as i8,
        strafe: random.between(-128, 127) as i8,
        turn: if random.chance(0.1) { random.next_u32() as i16 } else { random.between(-150, 150) as i16 },
        run: random.chance(0.7),
        ..Command::default()
    }
}

/// A monster with no dice to roll, in a cell of the first row.
fn dummy(col: i32, health: u32, damage: u32, speed: u32) -> Monster {
    Monster {
        kind: 0,
        cell: Cell::new(col, 0),
        health: Gauge::full(health),
        damage: Dice::new(0, 0, damage),
        speed,
        experience: 0,
        traits: Traits::default(),
        statuses: [0; 3],
        wary: false,
    }
}

fn quest(seed: u64) -> Game {
    Game::new(
        generate(&MazeOptions { seed, ..MazeOptions::default() }).unwrap(),
        Rules::quest(QuestRules::new(seed)),
    )
}
