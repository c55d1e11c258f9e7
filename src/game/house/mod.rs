//! The House of Mirrors: rooms that are won with their pieces, where hints cost nothing.

mod bot;
mod puzzle;
mod rooms;

pub use bot::HouseBot;
pub use puzzle::{GRADES, puzzle, puzzle_of_grade};
pub use rooms::{CHAPTERS, ROOMS, ROOMS_PER_CHAPTER};

pub use super::pieces::{Abilities, Solution, Step, Unsolved, solve, solve_paced, solve_with, tour};
