//! Exploring: hints are free, and the walk goes on after the gate.

use std::sync::Arc;

use maze::Maze;

use crate::mode::{Mode, ModeReader, ModeRules, Rules};

pub const NAME: &str = "explore";
pub(super) const READER: ModeReader = ModeReader::Plain(NAME, || Arc::new(Explore));

#[derive(Clone, Copy, Debug)]
pub struct Explore;

impl ModeRules for Explore {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&self, _: &Maze) -> Box<dyn Mode> {
        Box::new(Explore)
    }
}

impl Mode for Explore {
    fn ends_at_the_gate(&self) -> bool {
        false
    }

    fn has_free_hints(&self) -> bool {
        true
    }
}

impl Rules {
    pub fn explore() -> Rules {
        Rules { hints: 0, mode: Arc::new(Explore) }
    }
}
