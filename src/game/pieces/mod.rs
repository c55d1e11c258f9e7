//! The rules of hinges, lamps, crystals, doors and the looking-glass, which hold in every mode.
//!
//! A swing and a step through the looking-glass can each be taken back on the spot, and a key or a
//! lasting crystal only ever opens ways. So a maze that can be won at its start can always be won.

mod play;
mod shots;
mod solver;

pub(super) use play::Pieces;
pub use solver::{Abilities, Solution, Step, Unsolved, solve, solve_paced, solve_with, tour};
