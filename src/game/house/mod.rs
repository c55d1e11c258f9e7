//! The House of Mirrors: rooms that are won with their pieces, where hints cost nothing.

mod bot;
pub mod campaign;
mod puzzle;
mod rooms;

pub use bot::HouseBot;
pub use puzzle::{GRADES, daily_grade, puzzle, puzzle_of_grade, puzzle_paced};
pub use rooms::{ROOMS, room};

pub use super::pieces::{
    Doubt, Obstacle, Shots, Solution, Step, Unsolved, dead_end, is_won_by_walking, solve, solve_in_fewest,
    solve_paced, tour,
};
