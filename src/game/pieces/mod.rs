//! The rules of hinges, lamps, crystals, doors and the looking-glass, which hold in every mode, and
//! their solver.

mod play;
mod solver;

pub(super) use play::Pieces;
pub use solver::{
    Doubt, Obstacle, Shots, Solution, Step, Unsolved, dead_end, is_won_by_walking, solve, solve_in_fewest,
    solve_paced, tour,
};
pub(super) use solver::{has_fair_way, next_step};
