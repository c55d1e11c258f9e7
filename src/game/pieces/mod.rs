//! The rules of the House's pieces, which hold in every mode, and their solver.

mod play;
mod reach;
mod solver;
mod touch;

pub(super) use play::Pieces;
pub use reach::Use;
pub use solver::{
    Doubt, Obstacle, Shots, Solution, Step, Unsolved, dead_end, is_won_by_walking, solve, solve_in_fewest,
    solve_paced, tour,
};
pub(super) use solver::{has_fair_way, next_step};
pub use touch::Touch;
pub(super) use touch::{Meeting, Onlooker};
