//! `autoplay`: a bot plays to the end through the player's own commands.

use std::path::PathBuf;

use super::maze_args::{MazeArgs, random_seed};
use super::output::{Progress, print, say};
use super::quest::QuestBotArgs;
use super::run_report::RunReport;
use super::{Outcome, values};
use crate::files::write_replay;
use crate::game::format::{MAX_HOURS, MAX_TICKS};
use crate::game::{Bot, Command, FIRST_HINTS, Game, Rules};

/// Let a bot play to the end, with no window
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mirror-maze autoplay --level 5 --seed 7 --record run.json\n  \
                        mirror-maze autoplay --mode quest --seed 0 --runs 200")]
pub struct Arguments {
    /// What to play
    #[arg(long, value_enum, default_value = "escape", ignore_case = true)]
    mode: BotMode,
    /// Write the run, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play this many seeds, counting up from --seed, and print how many were won
    #[arg(long, value_name = "N", conflicts_with_all = ["record", "maze"], value_parser = |text: &str| values::whole(text, 1..=1_000_000u32))]
    runs: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    quest: QuestBotArgs,
    #[command(flatten)]
    maze: MazeArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BotMode {
    Escape,
    Quest,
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
    let mut progress = Progress::new("playing");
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
    let mut bot = Bot::racing();
    match arguments.mode {
        BotMode::Escape => {
            arguments.quest.refuse()?;
            Ok(play_out(Game::new(chosen.maze, Rules::escape(FIRST_HINTS)), |game| bot.command(game)))
        }
        BotMode::Quest => arguments.quest.play(chosen),
    }
}

pub fn play_out(mut game: Game, mut bot: impl FnMut(&Game) -> Option<Command>) -> Game {
    while let Some(command) = bot(&game).filter(|_| game.ticks() < MAX_TICKS) {
        game.tick(command);
    }
    game
}

fn why_stopped(game: &Game) -> String {
    match (game.keys_left().next(), game.maze().gate) {
        _ if game.ticks() == MAX_TICKS => format!("the bot gave up after {MAX_HOURS} hours of game time"),
        (Some((_, key)), _) => format!("the key at [{},{}] cannot be reached", key.col, key.row),
        (None, Some(gate)) => format!("the gate at [{},{}] cannot be reached", gate.col, gate.row),
        (None, None) => "the maze has no gate, so it cannot be won".to_owned(),
    }
}
