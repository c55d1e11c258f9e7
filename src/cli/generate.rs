//! `generate`: writes a maze file.

use std::path::PathBuf;

use super::maze_args::MazeArgs;
use super::{Outcome, output};
use crate::files::write_maze;
use crate::maze::format;

/// Write a maze file
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mirror-maze generate --seed 7 --cols 31 --rows 16 --outline hexagon -o maze.json"
)]
pub struct Arguments {
    /// Where to write it [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let maze = arguments.maze.load()?.maze;
    match arguments.output.filter(|path| path.as_os_str() != "-") {
        Some(path) => Ok(write_maze(&path, &maze)?),
        None => output::print(&format::to_text(&maze)),
    }
}
