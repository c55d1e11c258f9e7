//! The progress and the best runs in the store. Another window may have bettered either.

use game::Recording;
use game::progress::{Course, Progress};

use crate::error::StoreError;
use crate::formats;
use crate::recovery::Recovery;

const PROGRESS: &str = "progress.json";

pub fn read_progress(items: &mut Recovery) -> Option<Progress> {
    items.recover(PROGRESS, formats::parse_progress)
}

/// Keeps the better of each record.
pub fn save_progress(items: &mut Recovery, mut progress: Progress) -> Result<(), StoreError> {
    if let Some(stored) = read_progress(items) {
        progress.merge(stored);
    }
    let text = formats::progress_to_text(&progress);
    items.write(PROGRESS, &text)?;
    items.write_spare(PROGRESS, &text)
}

pub fn read_best(items: &mut Recovery, course: Course) -> Option<Recording> {
    items.read(&best_name(course)?, game::format::parse)
}

/// Keeps the faster run.
pub fn save_best(items: &mut Recovery, course: Course, run: &Recording) -> Result<(), StoreError> {
    let is_as_fast =
        |best: Recording| best.maze.plays_like(&run.maze) && best.commands.ticks() <= run.commands.ticks();
    match best_name(course) {
        Some(name) if !read_best(items, course).is_some_and(is_as_fast) => {
            items.write(&name, &game::format::to_text(run))
        }
        _ => Ok(()),
    }
}

/// None for a course that has no records.
fn best_name(course: Course) -> Option<String> {
    let stem = match course {
        _ if !course.has_record() => return None,
        Course::Level { number, .. } => format!("level-{number}"),
        Course::Daily { seed } => format!("daily-{seed}"),
        Course::Room { number } => format!("room-{number}"),
        Course::DailyPuzzle { seed } => format!("puzzle-{seed}"),
        _ => return None,
    };
    Some(format!("best/{stem}.json"))
}
