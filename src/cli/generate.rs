//! `generate`: writes a maze file.

use std::path::PathBuf;

use super::Outcome;
use super::maze_args::MazeArgs;
use crate::files::write_maze;

/// Write a maze file
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mirror-maze generate --seed 7 --cols 31 --rows 16 --outline hexagon -o maze.json"
)]
pub struct Arguments {
    /// Where to write it; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let maze = arguments.maze.load()?.maze;
    Ok(write_maze(&arguments.output, &maze)?)
}
