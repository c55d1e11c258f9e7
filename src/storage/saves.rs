//! The text of the progress file, of a saved run and of a draft.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app::{Course, Progress, Revision, SaveId, SavedDraft, SavedRun};
use crate::game::{MAX_HINTS, Recording};
use crate::header::{Header, Kind, Mismatch};
use crate::maze::Maze;

const PROGRESS: Kind = Kind { format: "mirror-maze-progress", version: 1, called: "a progress file" };
/// Version 2 adds `order` and `assisted`, and holds a replay of version 2.
const RUN: Kind = Kind { format: "mirror-maze-save", version: 2, called: "a saved run" };
const DRAFT: Kind = Kind { format: "mirror-maze-draft", version: 1, called: "a draft" };

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("{0}")]
    Header(Mismatch),
    #[error("there is no level 0")]
    LevelZero,
    #[error("\"hints\": {0} is more than {MAX_HINTS}")]
    TooManyHints(u32),
}

#[derive(Serialize, Deserialize)]
struct ProgressFile {
    format: String,
    version: u64,
    level: u32,
    hints: u32,
    /// Ticks, by level and by date.
    best_levels: BTreeMap<u32, u32>,
    best_days: BTreeMap<u64, u32>,
}

#[derive(Serialize, Deserialize)]
struct RunFile {
    format: String,
    version: u64,
    #[serde(with = "CourseFile")]
    course: Course,
    #[serde(default)]
    order: u64,
    #[serde(default)]
    assisted: bool,
    run: Recording,
}

#[derive(Serialize, Deserialize)]
struct DraftFile {
    format: String,
    version: u64,
    order: u64,
    name: String,
    revision: Option<u64>,
    maze: Maze,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Course", rename_all = "lowercase")]
enum CourseFile {
    Level { number: u32, seed: u64 },
    Daily { seed: u64 },
    Custom { seed: Option<u64> },
    Explore { seed: Option<u64> },
    Quest,
}

pub fn progress_to_text(progress: &Progress) -> String {
    let mut file = ProgressFile {
        format: PROGRESS.format.to_owned(),
        version: PROGRESS.version,
        level: progress.level,
        hints: progress.hints,
        best_levels: BTreeMap::new(),
        best_days: BTreeMap::new(),
    };
    for (&course, &ticks) in &progress.best {
        match course {
            Course::Level { number, .. } => file.best_levels.insert(number, ticks),
            Course::Daily { seed } => file.best_days.insert(seed, ticks),
            _ => None,
        };
    }
    serde_json::to_string_pretty(&file).expect("progress is only numbers") + "\n"
}

pub fn parse_progress(text: &str) -> Result<Progress, SaveError> {
    let file: ProgressFile = parse(text, &PROGRESS)?;
    if file.level == 0 || file.best_levels.contains_key(&0) {
        return Err(SaveError::LevelZero);
    }
    if file.hints > MAX_HINTS {
        return Err(SaveError::TooManyHints(file.hints));
    }
    let levels = file.best_levels.into_iter().map(|(number, ticks)| (Course::level(number), ticks));
    let days = file.best_days.into_iter().map(|(seed, ticks)| (Course::Daily { seed }, ticks));
    Ok(Progress { level: file.level, hints: file.hints, best: levels.chain(days).collect() })
}

pub fn run_to_text(run: &SavedRun) -> String {
    let file = RunFile {
        format: RUN.format.to_owned(),
        version: RUN.version,
        course: run.course,
        order: run.order,
        assisted: run.is_assisted,
        run: run.recording.clone(),
    };
    serde_json::to_string(&file).expect("a run holds only lists, numbers and strings") + "\n"
}

/// The storage gives the run its id.
pub fn parse_run(text: &str) -> Result<SavedRun, SaveError> {
    let RunFile { course, order, assisted, run, .. } = parse(text, &RUN)?;
    Ok(SavedRun { id: SaveId::default(), order, course, is_assisted: assisted, recording: run })
}

pub fn draft_to_text(SavedDraft { order, name, revision, maze, .. }: SavedDraft) -> String {
    let (format, revision) = (DRAFT.format.to_owned(), revision.map(|revision| revision.0));
    let file = DraftFile { format, version: DRAFT.version, order, name, revision, maze };
    serde_json::to_string(&file).expect("a draft holds only lists, numbers and strings") + "\n"
}

/// The storage gives the draft its id.
pub fn parse_draft(text: &str) -> Result<SavedDraft, SaveError> {
    let DraftFile { order, name, revision, maze, .. } = parse(text, &DRAFT)?;
    Ok(SavedDraft { id: SaveId::default(), order, name, revision: revision.map(Revision), maze })
}

fn parse<T: DeserializeOwned>(text: &str, kind: &Kind) -> Result<T, SaveError> {
    let header: Header = serde_json::from_str(text)?;
    kind.check(&header.format, header.version).map_err(SaveError::Header)?;
    serde_json::from_str(text).map_err(SaveError::Damaged)
}
