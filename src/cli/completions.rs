//! `completions`: prints a script that teaches a shell our commands and flags.

use clap_complete::Shell;

use crate::{Outcome, grammar, output};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze completions bash > mirror-maze.bash")]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut grammar(), "mirror-maze", &mut script);
    // For bash, clap_complete spells the hyphen in our name two ways, and no subcommand would match.
    output::print(&String::from_utf8(script)?.replace("mirror__subcmd__maze", "mirror__maze"))
}
