//! `replay`: plays a recording back.

use std::path::PathBuf;

use app::Start;
use files::read_replay;

use crate::play::WindowArgs;
use crate::run_report::RunReport;
use crate::{Outcome, output};

/// Play a recording back, in the window or headless
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze replay run.json --json")]
pub struct Arguments {
    /// A recording, as `autoplay --record` writes it
    file: PathBuf,
    /// Open no window, and print how the run ends as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let recording = read_replay(&arguments.file)?;
    if arguments.json {
        let game = recording.restore();
        if let Err(altered) = recording.check(&game) {
            output::say(format_args!("warning: {}: {altered}", arguments.file.display()));
        }
        output::print(&RunReport::of(&game).json()?)
    } else {
        arguments.window.open(Start::Watch(recording), false)
    }
}
