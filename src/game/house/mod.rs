//! The House of Mirrors: rooms that are won with their pieces, where hints cost nothing.

mod bot;
mod puzzle;
mod rooms;

pub use bot::HouseBot;
pub use puzzle::{GRADES, puzzle, puzzle_of_grade, puzzle_paced};
pub use rooms::{CHAPTERS, ROOMS, ROOMS_PER_CHAPTER};

pub use super::pieces::{
    Doubt, Obstacle, Shots, Solution, Step, Unsolved, dead_end, is_won_by_walking, solve, solve_in_fewest,
    solve_paced, tour,
};
