//! `solve`: says whether a maze can be won, and how.

use serde_json::{Value, json};

use game::house::{Abilities, Solution, Step, solve_with};
use maze::Maze;
use maze::lattice::Cell;

use crate::Outcome;
use crate::maze_args::MazeArgs;
use crate::output::print;

/// Print the steps that win a maze, and its par
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze solve --room 9")]
pub struct Arguments {
    /// Allow shots through the narrowest gap, from anywhere in a cell, to find a room's short cuts
    #[arg(long)]
    trick_shots: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let maze = arguments.maze.load()?.maze;
    let solution = solve_with(&maze, Abilities { trick_shots: arguments.trick_shots, ..Abilities::ALL })?;
    let by_walking = solve_with(&maze, Abilities::WALKING).is_ok();
    let Solution { moves, par_seconds, settings_tried, .. } = solution;
    let (steps, lines): (Vec<Value>, Vec<String>) =
        solution.steps.iter().map(|&step| describe(step, &maze)).unzip();
    let actions = solution.actions();
    if arguments.json {
        let report = json!({
            "moves": moves, "actions": actions, "par_seconds": par_seconds, "by_walking": by_walking,
            "settings_tried": settings_tried, "steps": steps,
        });
        return print(&format!("{report}\n"));
    }
    let walking = if by_walking { "wins it" } else { "does not win it" };
    let lines = lines.join("\n");
    print(&format!(
        "{lines}\nmoves {moves}, actions {actions}, par {par_seconds} s; walking alone {walking}\n"
    ))
}

/// As JSON, and in words.
fn describe(step: Step, maze: &Maze) -> (Value, String) {
    let place = |cell: Cell| json!([cell.col, cell.row]);
    let at = place(step.cell());
    match step {
        Step::Take { .. } => (json!({"do": "take", "at": at}), format!("at {at}, take the key")),
        Step::Leave { .. } => (json!({"do": "leave", "at": at}), format!("at {at}, leave by the gate")),
        Step::Swing { hinge, .. } => {
            let hinge = place(maze.hinges()[hinge].cell);
            (
                json!({"do": "swing", "at": at, "hinge": hinge}),
                format!("at {at}, swing the mirror of {hinge}"),
            )
        }
        Step::Shine { heading, crystal, .. } => {
            let heading = heading.round().rem_euclid(360.0) as u32;
            let crystal = place(maze.crystals[crystal].cell);
            let words = format!("at {at}, shine at {heading} degrees to light the crystal of {crystal}");
            (json!({"do": "shine", "at": at, "heading": heading, "crystal": crystal}), words)
        }
        Step::PassThrough { from, side } => {
            let towards = place(from.neighbour(side));
            let words = format!("at {at}, step through the looking-glass towards {towards}");
            (json!({"do": "step-through", "at": at, "towards": towards}), words)
        }
    }
}
