//! Escaping: the core rules as they are, and what carries over from level to level.

use std::sync::Arc;

use super::mode::{MAX_HINTS, Mode, ModeReader, ModeRules, Rules};
use crate::maze::Maze;

pub const NAME: &str = "escape";
pub(super) const READER: ModeReader = ModeReader::Plain(NAME, || Arc::new(Escape));

#[derive(Clone, Copy, Debug)]
pub struct Escape;

impl ModeRules for Escape {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&self, _: &Maze) -> Box<dyn Mode> {
        Box::new(Escape)
    }
}

impl Mode for Escape {}

impl Rules {
    pub fn escape(hints: u32) -> Rules {
        Rules { hints: hints.min(MAX_HINTS), mode: Arc::new(Escape) }
    }
}

/// The hints that the next level starts with.
pub fn hints_after_win(left: u32) -> u32 {
    left.saturating_add(1).min(MAX_HINTS)
}

/// The seed of a day's maze. It reads as the date: 20261225.
pub fn daily_seed(year: u32, month: u32, day: u32) -> u64 {
    u64::from(year) * 10_000 + u64::from(month) * 100 + u64::from(day)
}
