//! The `mirror-maze` command.

fn main() -> std::process::ExitCode {
    mirror_maze::run_command_line()
}
