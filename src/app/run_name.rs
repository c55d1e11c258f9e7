//! What a person would call a run.

use std::fmt;

use game::progress::{CAMPAIGN_SEED, Course};
use maze::Maze;
use storage::SavedRun;

#[derive(Clone, Copy)]
pub struct RunName<'a> {
    pub course: Course,
    pub maze: &'a Maze,
    pub is_from_link: bool,
}

impl RunName<'_> {
    pub fn of(run: &SavedRun) -> RunName<'_> {
        RunName { course: run.course, maze: &run.recording.maze, is_from_link: run.is_from_link }
    }
}

impl fmt::Display for RunName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let title = &self.maze.decor.name;
        match self.course {
            Course::Level { number, .. } if self.is_from_link => write!(f, "A friend's level {number}"),
            Course::Level { number, seed } if seed != CAMPAIGN_SEED => {
                write!(f, "Level {number} of seed {seed}")
            }
            Course::Custom { .. } | Course::Puzzle { .. } | Course::Challenge { .. } if !title.is_empty() => {
                f.write_str(title)
            }
            Course::Challenge { .. } => f.write_str("A friend's maze"),
            Course::Custom { seed: Some(seed) } if self.is_from_link => write!(f, "A friend's maze {seed}"),
            Course::Custom { seed: Some(seed) } => write!(f, "Maze {seed}"),
            course => write!(f, "{course}"),
        }
    }
}
