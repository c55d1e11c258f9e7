//! The command line: one file a subcommand. Data goes to stdout and messages to stderr.

mod autoplay;
mod completions;
mod doctor;
mod export;
mod generate;
mod maze_args;
mod output;
mod play;
mod profile;
mod quest;
mod render;
mod replay;
mod run_report;
mod values;

use std::error::Error;
use std::io;
use std::process::ExitCode;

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
    Autoplay(autoplay::Arguments),
    Replay(replay::Arguments),
    Profile(profile::Arguments),
    Doctor(doctor::Arguments),
    Completions(completions::Arguments),
}

/// Runs the `mirror-maze` command with the process's arguments.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let arguments =
        Arguments::from_arg_matches(&grammar().get_matches()).unwrap_or_else(|error| error.exit());
    match run(arguments) {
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
        .num_threads(arguments.threads.unwrap_or(0))
        .use_current_thread()
        .build_global()?;
    match arguments.command {
        Some(Command::Generate(arguments)) => generate::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Profile(arguments)) => profile::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Autoplay(arguments)) => autoplay::run(arguments),
        Some(Command::Replay(arguments)) => replay::run(arguments),
        Some(Command::Doctor(arguments)) => doctor::run(arguments),
        Some(Command::Completions(arguments)) => completions::run(arguments),
        Some(Command::Play(arguments)) => play::run(arguments),
        None => play::run(play::Arguments::default()),
    }
}

/// Lets `--depth -1` reach its parser, which names the limits, instead of passing for a flag.
fn grammar() -> clap::Command {
    let allow_negatives = |command: clap::Command| {
        command.mut_args(|argument| {
            let takes_values = argument.get_action().takes_values();
            argument.allow_negative_numbers(takes_values)
        })
    };
    allow_negatives(Arguments::command()).mut_subcommands(allow_negatives)
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    std::iter::successors(Some(error), |&error| error.source())
        .filter_map(|error| error.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
