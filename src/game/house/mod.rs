//! The House of Mirrors: rooms that are won with their pieces, where hints cost nothing.

mod bot;
mod puzzle;
mod rooms;

use std::sync::Arc;

use maze::Maze;

use crate::mode::{Mode, ModeReader, ModeRules, Rules};

pub use bot::HouseBot;
pub use puzzle::{GRADES, puzzle, puzzle_of_grade};
pub use rooms::{CHAPTERS, ROOMS, ROOMS_PER_CHAPTER};

pub use super::pieces::{Abilities, Solution, Step, Unsolved, solve, solve_paced, solve_with, tour};

pub const NAME: &str = "house";
pub(super) const READER: ModeReader = ModeReader::Plain(NAME, || Arc::new(House));

#[derive(Clone, Copy, Debug)]
pub struct House;

impl ModeRules for House {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&self, _: &Maze) -> Box<dyn Mode> {
        Box::new(House)
    }
}

impl Mode for House {
    fn has_wide_gate(&self) -> bool {
        true
    }

    fn has_free_hints(&self) -> bool {
        true
    }
}

impl Rules {
    pub fn house() -> Rules {
        Rules { hints: 0, mode: Arc::new(House) }
    }
}
