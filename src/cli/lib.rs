//! The command line: one file a subcommand. Data goes to stdout and messages to stderr.

mod autoplay;
mod completions;
mod doctor;
mod export;
mod generate;
mod maze_args;
mod output;
mod paths;
mod play;
mod playing;
mod profile;
mod progress;
mod quest;
mod render;
mod replay;
mod run_report;
mod solve;
mod values;

use std::error::Error;
use std::process::ExitCode;
use std::{io, thread};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// The result of a command. The error's message is all that the user sees.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A first-person mirror maze. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "mirror-maze", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Threads that draw the picture [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = values::threads, display_order = 100)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Generate(generate::Arguments),
    Export(export::Arguments),
    Render(render::Arguments),
    Solve(solve::Arguments),
    Autoplay(autoplay::Arguments),
    Replay(replay::Arguments),
    Profile(profile::Arguments),
    Progress(progress::Arguments),
    Doctor(doctor::Arguments),
    Completions(completions::Arguments),
}

/// Runs the `mirror-maze` command with the process's arguments.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let matches = grammar().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match paths::check(&matches).map_err(Into::into).and_then(|()| run(arguments)) {
        Err(error) if !is_closed_pipe(&*error) => {
            output::say(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(arguments: Arguments) -> Outcome {
    // The calling thread joins the pool, so N threads means N, and a frame needs no hand-over.
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.map_or(0, useful_threads))
        .use_current_thread()
        .build_global()?;
    fonts::use_system_fonts();
    match arguments.command {
        Some(Command::Generate(arguments)) => generate::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Profile(arguments)) => profile::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Solve(arguments)) => solve::run(arguments),
        Some(Command::Autoplay(arguments)) => autoplay::run(arguments),
        Some(Command::Replay(arguments)) => replay::run(arguments),
        Some(Command::Progress(arguments)) => progress::run(arguments),
        Some(Command::Doctor(arguments)) => doctor::run(arguments),
        Some(Command::Completions(arguments)) => completions::run(arguments),
        Some(Command::Play(arguments)) => open_game(arguments),
        None => open_game(play::Arguments::default()),
    }
}

fn open_game(arguments: play::Arguments) -> Outcome {
    let outcome = play::run(arguments);
    #[cfg(windows)]
    if let Err(error) = &outcome {
        desktop::console::alert_if_unread(error);
    }
    outcome
}

/// Idle threads spin while they look for work, so far more than the cores would starve the busy ones.
fn useful_threads(asked: usize) -> usize {
    let most = thread::available_parallelism().map_or(1, usize::from).max(4) * 2;
    if asked > most {
        output::say(format_args!(
            "warning: using {most} threads, as {asked} would only slow this machine down"
        ));
    }
    asked.min(most)
}

/// Lets `--depth -1` reach its parser, which names the limits, instead of passing for a flag. Names
/// may be in any case.
fn grammar() -> clap::Command {
    let allow_negatives = |command: clap::Command| {
        command.mut_args(|argument| {
            let takes_values = argument.get_action().takes_values();
            argument.allow_negative_numbers(takes_values).ignore_case(takes_values)
        })
    };
    allow_negatives(Arguments::command()).mut_subcommands(allow_negatives)
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    std::iter::successors(Some(error), |&error| error.source())
        .filter_map(|error| error.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
