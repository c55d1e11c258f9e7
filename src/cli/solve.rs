//! `solve`: says whether a maze can be won, and how.

use serde_json::{Value, json};

use base::work::at_once;
use game::Touch;
use game::house::{Shots, Solution, Step, Unsolved, dead_end, is_won_by_walking, solve_paced};
use maze::Maze;
use maze::lattice::Cell;

use crate::Outcome;
use crate::maze_args::MazeArgs;
use crate::output::print;

/// Print the steps that win a maze, and its par
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mirror-maze solve --room 9")]
pub struct Arguments {
    /// Look first for shots through the narrowest gap, from anywhere in a cell, to find a room's short cuts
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
    let shots = if arguments.trick_shots { Shots::Trick } else { Shots::Fair };
    match at_once(async |pace| solve_paced(&maze, shots, pace).await) {
        Ok(solution) => report(&solution, &maze, &arguments),
        Err(why) => {
            let verdict = match why {
                Unsolved::Impossible(_) => "impossible",
                Unsolved::NotFound(_) => "not-found",
            };
            if arguments.json {
                print(&format!("{}\n", json!({"verdict": verdict, "reason": why.to_string()})))?;
            }
            Err(why.into())
        }
    }
}

fn report(solution: &Solution, maze: &Maze, arguments: &Arguments) -> Outcome {
    let Solution { moves, par_seconds, settings_tried, has_fewest_actions, .. } = *solution;
    let actions = solution.actions();
    let by_walking = at_once(async |pace| is_won_by_walking(maze, pace).await);
    let dead_end = at_once(async |pace| dead_end(maze, pace).await);
    let described = solution.steps.iter().map(|&step| describe(step, maze));
    if arguments.json {
        let report = json!({
            "verdict": "won", "moves": moves, "actions": actions, "par_seconds": par_seconds,
            "by_walking": by_walking, "fewest_actions": has_fewest_actions, "dead_end": dead_end.map(place),
            "settings_tried": settings_tried, "steps": Value::from_iter(described.map(|(step, _)| step)),
        });
        return print(&format!("{report}\n"));
    }
    let mut lines: Vec<String> = described.map(|(_, words)| words).collect();
    let walking = if by_walking { "wins it" } else { "does not win it" };
    lines.push(format!("moves {moves}, actions {actions}, par {par_seconds} s; walking alone {walking}"));
    if !has_fewest_actions {
        lines.push("there may be a way with fewer actions".to_owned());
    }
    if solution.has_trick_shot() && !arguments.trick_shots {
        lines.push("no way was found without a trick shot".to_owned());
    }
    lines.extend(dead_end.map(|hinge| format!("swinging the mirror of {hinge} can shut the way back to it")));
    print(&(lines.join("\n") + "\n"))
}

fn place(cell: Cell) -> Value {
    json!([cell.col, cell.row])
}

/// To four places, which is finer than a trick shot needs.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

/// As JSON, and in words.
fn describe(step: Step, maze: &Maze) -> (Value, String) {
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
        Step::Shine { spot, heading, crystal, .. } => {
            let whole = heading.round().rem_euclid(360.0) as u32;
            let crystal = place(maze.crystals[crystal].cell);
            let mut fields = json!({"do": "shine", "at": at, "heading": whole, "crystal": crystal});
            let Some(spot) = spot else {
                return (
                    fields,
                    format!("at {at}, shine at {whole} degrees to light the crystal of {crystal}"),
                );
            };
            let [x, y, heading] = [spot.x, spot.y, heading.rem_euclid(360.0)].map(rounded);
            fields["trick"] = json!({"x": x, "y": y, "heading": heading});
            let shot = format!("a trick shot from {x},{y} at {heading} degrees");
            (fields, format!("at {at}, light the crystal of {crystal} by {shot}"))
        }
        Step::Lift { from, side, .. } => {
            let towards = place(from.neighbour(side));
            (
                json!({"do": "lift", "at": at, "towards": towards}),
                format!("at {at}, lift the pane towards {towards}"),
            )
        }
        Step::Hang { from, side, .. } => {
            let towards = place(from.neighbour(side));
            (
                json!({"do": "hang", "at": at, "towards": towards}),
                format!("at {at}, hang the pane towards {towards}"),
            )
        }
        Step::Look { heading, touch, .. } => {
            let whole = heading.round().rem_euclid(360.0) as u32;
            let (mut fields, words) = describe_touch(touch, maze);
            fields["at"] = at.clone();
            fields["heading"] = whole.into();
            (fields, format!("at {at}, look at {whole} degrees to see {words}"))
        }
        Step::Unlock { door, .. } => {
            let door = door_place(door, maze);
            (json!({"do": "unlock", "at": at, "door": door}), format!("at {at}, unlock the door of {door}"))
        }
        Step::Undo { .. } => (json!({"do": "undo", "at": at}), format!("at {at}, undo")),
        Step::PassThrough { from, side } => {
            let towards = place(from.neighbour(side));
            let words = format!("at {at}, step through the looking-glass towards {towards}");
            (json!({"do": "step-through", "at": at, "towards": towards}), words)
        }
    }
}

fn describe_touch(touch: Touch, maze: &Maze) -> (Value, String) {
    match touch {
        Touch::Kindle { crystal } => {
            let crystal = place(maze.crystals[crystal].cell);
            (json!({"do": "lay-flame", "crystal": crystal}), format!("a flame on the crystal of {crystal}"))
        }
        Touch::Fetch { key } => {
            let key = place(key);
            (json!({"do": "ghost-take", "key": key}), format!("your ghost take the key of {key}"))
        }
        Touch::Unlock { door } => {
            let door = door_place(door, maze);
            (json!({"do": "lay-key", "door": door}), format!("a key on the door of {door}"))
        }
        Touch::Leave => (json!({"do": "ghost-leave"}), "your ghost leave by the gate".to_owned()),
    }
}

fn door_place(door: usize, maze: &Maze) -> Value {
    let door = &maze.doors()[door];
    json!([door.cell, door.cell.neighbour(door.side)].map(place))
}
