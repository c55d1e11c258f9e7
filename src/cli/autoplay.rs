//! `autoplay`: a bot plays to the end through the player's own commands.

use std::path::PathBuf;

use files::write_replay;
use game::format::{MAX_HOURS, MAX_TICKS};
use game::house::{HouseBot, Obstacle, Unsolved, solve};
use game::quest::Tactics;
use game::{Bot, FIRST_HINTS, Game, Rules};

use crate::maze_args::{MazeArgs, random_seed};
use crate::output::{ProgressBar, print, say};
use crate::playing::play_out;
use crate::quest::QuestArgs;
use crate::run_report::RunReport;
use crate::{Outcome, values};

/// Let a bot play to the end, with no window
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mirror-maze autoplay --level 5 --seed 7 --record run.json\n  \
                        mirror-maze autoplay --room 9\n  \
                        mirror-maze autoplay --mode quest --seed 0 --runs 200")]
pub struct Arguments {
    /// What to play [default: house in a maze that has pieces or is a room; otherwise escape]
    #[arg(long, value_enum, ignore_case = true)]
    mode: Option<BotMode>,
    /// Write the run, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play this many seeds, counting up from --seed, and print how many were won
    #[arg(long, value_name = "N", conflicts_with_all = ["record", "maze", "room"], value_parser = |text: &str| values::whole(text, 1..=1_000_000u32))]
    runs: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// How the bot plays [default: to win]
    #[arg(long, value_enum, ignore_case = true)]
    bot: Option<BotStyle>,
    #[command(flatten)]
    quest: QuestArgs,
    #[command(flatten)]
    maze: MazeArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BotMode {
    Escape,
    House,
    Quest,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BotStyle {
    /// In a quest: weighs blows against bolts, and drinks in time
    Sensible,
    /// In a quest: never casts or drinks
    AttackOnly,
    /// Walks and picks up, and uses no beam, hinge or looking-glass
    WalkOnly,
}

pub fn run(arguments: Arguments) -> Outcome {
    if let Some(runs) = arguments.runs {
        return run_many(&arguments, runs);
    }
    let game = play(&arguments, &arguments.maze)?;
    if !game.is_over() {
        say(why_stopped(&game));
    }
    if let Some(path) = &arguments.record {
        write_replay(path, &game.recording())?;
    }
    let report = RunReport::of(&game);
    print(&if arguments.json { report.json()? } else { report.words() })
}

fn run_many(arguments: &Arguments, runs: u32) -> Outcome {
    let first_seed = arguments.maze.seed.unwrap_or_else(random_seed);
    let mut maze = arguments.maze.clone();
    let mut progress = ProgressBar::new("playing");
    let mut wins = 0;
    for run in 0..runs {
        maze.seed = Some(first_seed.wrapping_add(run.into()));
        wins += u32::from(play(arguments, &maze)?.has_won());
        progress.set(run as usize + 1, runs as usize);
    }
    drop(progress);
    let rate = f64::from(wins) / f64::from(runs);
    print(&match arguments.json {
        true => format!(
            "{}\n",
            serde_json::json!({"first_seed": first_seed, "runs": runs, "wins": wins, "win_rate": rate})
        ),
        false => format!("won {wins} of {runs} ({:.1}%), from seed {first_seed}\n", rate * 100.0),
    })
}

fn play(arguments: &Arguments, maze: &MazeArgs) -> Outcome<Game> {
    let chosen = maze.load()?;
    let is_house = maze.room.is_some() || chosen.maze.has_pieces();
    let mode = arguments.mode.unwrap_or(if is_house { BotMode::House } else { BotMode::Escape });
    let rules = match (mode, arguments.bot) {
        (BotMode::Quest, None | Some(BotStyle::Sensible)) => {
            return arguments.quest.play(chosen, Tactics::Sensible);
        }
        (BotMode::Quest, Some(BotStyle::AttackOnly)) => {
            return arguments.quest.play(chosen, Tactics::AttackOnly);
        }
        (BotMode::Quest, Some(BotStyle::WalkOnly)) => {
            return Err("--bot walk-only cannot fight in a quest".into());
        }
        (_, Some(BotStyle::Sensible | BotStyle::AttackOnly)) => {
            return Err("this --bot needs --mode quest".into());
        }
        (BotMode::Escape, _) => Rules::escape(FIRST_HINTS),
        (BotMode::House, _) => Rules::house(),
    };
    arguments.quest.refuse()?;
    let uses_pieces = chosen.maze.has_pieces() && arguments.bot.is_none();
    let solution = uses_pieces.then(|| solve(&chosen.maze).inspect_err(|why| say(why)).ok()).flatten();
    let game = Game::new(chosen.maze, rules);
    let mut walker = Bot::racing();
    Ok(match solution.as_ref().map(HouseBot::new) {
        Some(mut bot) => play_out(game, |game| bot.command(game)),
        None => play_out(game, |game| walker.command(game)),
    })
}

/// A bot's failure proves nothing of a maze with pieces, so only the solver says that one cannot be won.
fn why_stopped(game: &Game) -> String {
    let obstacle = match (game.keys_left().next(), game.maze().gate) {
        (Some((_, key)), _) => Obstacle::Key(key),
        (None, Some(gate)) => Obstacle::Gate(gate),
        (None, None) => Obstacle::NoGate,
    };
    match obstacle {
        _ if game.ticks() == MAX_TICKS => format!("the bot gave up after {MAX_HOURS} hours of game time"),
        Obstacle::Key(key) if game.maze().has_pieces() => format!("the bot did not reach the key at {key}"),
        Obstacle::Gate(gate) if game.maze().has_pieces() => {
            format!("the bot did not reach the gate at {gate}")
        }
        _ => Unsolved::Impossible(obstacle).to_string(),
    }
}
