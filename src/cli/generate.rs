//! `generate`: writes a maze file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use base::json::{RawValue, with_other_fields};
use files::{FileError, read_text, write_atomic, write_maze};
use maze::Maze;
use maze::format::{self, link};

use crate::Outcome;
use crate::maze_args::MazeArgs;
use crate::output::print;
use crate::paths::is_same_file;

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
    match arguments.maze.maze.as_deref().filter(|read| is_same_file(read, &arguments.output)) {
        Some(path) => tidy_in_place(path, &maze),
        None => Ok(write_maze(&arguments.output, &maze)?),
    }
}

/// Rewrites a maze's own file. That may be the only copy of another tool's fields, so they are kept.
fn tidy_in_place(path: &Path, maze: &Maze) -> Outcome {
    let tidy = format::to_text(maze);
    let mut written = BTreeSet::new();
    for_each_field(&tidy, |name, _| _ = written.insert(name))?;
    let mut text = tidy.strip_suffix("}\n").unwrap_or(&tidy).to_owned();
    for_each_field(&read_text(path, format::MAX_FILE_BYTES)?, |name, value| {
        if !written.contains(&name) {
            text += &format!(",\n {}: {value}", Value::String(name));
        }
    })?;
    text += "}\n";
    if format::parse(&text).as_ref() != Ok(maze) {
        let cause = "another tool's fields in it would clash with the maze's; write to another file";
        return Err(FileError::content(path, cause).into());
    }
    Ok(write_atomic(path, text.as_bytes())?)
}

fn for_each_field(object: &str, visit: impl FnMut(String, Box<RawValue>)) -> serde_json::Result<()> {
    #[derive(Deserialize)]
    struct NoFields {}
    with_other_fields(&mut serde_json::Deserializer::from_str(object), visit).map(|NoFields {}| ())
}
