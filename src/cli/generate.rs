//! `generate`: writes a maze file.

use std::path::PathBuf;

use files::write_maze;
use maze::format::link;

use crate::Outcome;
use crate::maze_args::MazeArgs;
use crate::output::print;

/// Write a maze file
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mirror-maze generate --seed 7 --cols 31 --rows 16 --outline hexagon -o maze.json"
)]
pub struct Arguments {
    /// Where to write it; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Print a link that holds the whole maze, from its # on, in place of the file
    #[arg(long, conflicts_with = "output")]
    link: bool,
    /// A time to beat, for the link to carry
    #[arg(long, value_name = "SECONDS", requires = "link", value_parser = |text: &str| base::value::number(text, 0.01..=360_000.0))]
    time_to_beat: Option<f64>,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let maze = arguments.maze.load()?.maze;
    if arguments.link {
        let carried = arguments.maze.challenge()?.and_then(|challenge| challenge.hundredths);
        let hundredths = arguments.time_to_beat.map(|seconds| (seconds * 100.0).round() as u32);
        return print(&(link::write(&maze, hundredths.or(carried))? + "\n"));
    }
    Ok(write_maze(&arguments.output, &maze)?)
}
