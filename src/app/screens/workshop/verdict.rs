//! What the solver makes of a maze with pieces, in the words of the status line.

use std::fmt;

use base::work::Pace;
use game::house::{Doubt, Obstacle, Shots, Solution, Unsolved, dead_end, solve_in_fewest, solve_paced};
use maze::Maze;
use maze::lattice::Cell;

#[derive(Clone, Debug)]
pub struct Verdict {
    pub solution: Result<Solution, Unsolved>,
    /// The fewest actions that win it with trick shots, if that is fewer.
    short_cut: Option<usize>,
    /// A hinge whose swing can shut the way back to it.
    pub dead_end: Option<Cell>,
}

impl Verdict {
    pub async fn on(maze: &Maze, pace: &Pace) -> Verdict {
        let solution = solve_paced(maze, Shots::Fair, pace).await;
        let mut verdict = Verdict { solution, short_cut: None, dead_end: None };
        let Ok(solution) = &verdict.solution else { return verdict };
        if solution.has_fewest_actions && !solution.has_trick_shot() && solution.actions() > 0 {
            let tricky = solve_in_fewest(maze, Shots::Trick, pace).await;
            verdict.short_cut = tricky.map(|it| it.actions()).filter(|&actions| actions < solution.actions());
        }
        verdict.dead_end = dead_end(maze, pace).await;
        verdict
    }

    pub fn is_impossible(&self) -> bool {
        matches!(self.solution, Err(Unsolved::Impossible(obstacle)) if obstacle != Obstacle::NoGate)
    }

    fn describe_win(&self, f: &mut fmt::Formatter, solution: &Solution) -> fmt::Result {
        let moves = solution.moves;
        let actions = solution.actions();
        let plural = if actions == 1 { "" } else { "s" };
        if actions == 0 {
            return write!(f, "Walking alone wins it, in {moves} moves.");
        }
        write!(f, "Solved in {actions} action{plural}")?;
        match self.short_cut {
            Some(fewer) => write!(f, ", or {fewer} with a trick shot."),
            None if solution.has_trick_shot() => f.write_str(", but only with a trick shot."),
            None if solution.has_undo() => f.write_str(", but only by undoing."),
            None if !solution.has_fewest_actions => f.write_str("; fewer may do."),
            None => write!(f, " and {moves} moves, and not by walking."),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.solution {
            Ok(solution) => self.describe_win(f, solution),
            Err(Unsolved::Impossible(Obstacle::NoGate)) => f.write_str("No gate yet."),
            Err(Unsolved::Impossible(obstacle)) => write!(f, "It can't be won: {obstacle}."),
            Err(Unsolved::NotFound(Doubt::TooManySettings)) => {
                f.write_str("No way found, but it has too many settings to be sure.")
            }
            Err(Unsolved::NotFound(Doubt::Shot)) => {
                f.write_str("No way found, but a narrow shot or a far view may win it.")
            }
        }?;
        match self.dead_end {
            Some(hinge) => write!(f, " Swinging the mirror of {hinge} can shut the way back to it."),
            None => Ok(()),
        }
    }
}
