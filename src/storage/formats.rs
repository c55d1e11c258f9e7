//! The text of the progress file, of a saved run and of a draft.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use base::header::{Header, Kind, Mismatch};
use game::progress::{Course, Medals, Progress};
use game::{MAX_HINTS, Recording};
use maze::Maze;

use crate::{Revision, SaveId, SavedDraft, SavedRun};

/// Version 2 adds the House and the medals.
const PROGRESS: Kind = Kind { format: "mirror-maze-progress", version: 2, called: "a progress file" };
/// Version 2 adds `order`, `assisted`, `used_map` and the House's courses, and holds a replay of version 2.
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
    /// In ticks.
    best_levels: BTreeMap<u32, u32>,
    best_days: BTreeMap<u64, u32>,
    #[serde(default)]
    best_rooms: BTreeMap<u32, u32>,
    #[serde(default)]
    best_puzzle_days: BTreeMap<u64, u32>,
    #[serde(default)]
    medals: ByCourse<Medals>,
    #[serde(default)]
    skipped_rooms: BTreeSet<u32>,
    #[serde(default)]
    endless: u32,
}

/// Something for each course that has records, by its number or its date.
#[derive(Default, Serialize, Deserialize)]
struct ByCourse<T> {
    levels: BTreeMap<u32, T>,
    days: BTreeMap<u64, T>,
    rooms: BTreeMap<u32, T>,
    puzzle_days: BTreeMap<u64, T>,
}

impl<T: Copy + Default> ByCourse<T> {
    fn split(all: &BTreeMap<Course, T>) -> ByCourse<T> {
        let mut kinds = ByCourse::default();
        for (&course, &value) in all {
            match course {
                Course::Level { number, .. } => kinds.levels.insert(number, value),
                Course::Daily { seed } => kinds.days.insert(seed, value),
                Course::Room { number } => kinds.rooms.insert(number, value),
                Course::DailyPuzzle { seed } => kinds.puzzle_days.insert(seed, value),
                _ => None,
            };
        }
        kinds
    }

    fn join(self) -> BTreeMap<Course, T> {
        let levels = self.levels.into_iter().map(|(number, value)| (Course::level(number), value));
        let days = self.days.into_iter().map(|(seed, value)| (Course::Daily { seed }, value));
        let rooms = self.rooms.into_iter().map(|(number, value)| (Course::Room { number }, value));
        let puzzles = self.puzzle_days.into_iter().map(|(seed, value)| (Course::DailyPuzzle { seed }, value));
        levels.chain(days).chain(rooms).chain(puzzles).collect()
    }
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    used_map: bool,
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
#[serde(remote = "Course", rename_all = "snake_case")]
pub(super) enum CourseFile {
    Level { number: u32, seed: u64 },
    Daily { seed: u64 },
    Custom { seed: Option<u64> },
    Explore { seed: Option<u64> },
    Quest,
    Room { number: u32 },
    Endless { number: u32 },
    DailyPuzzle { seed: u64 },
    Puzzle { seed: Option<u64> },
    Challenge { to_beat: Option<u32> },
}

pub fn progress_to_text(progress: &Progress) -> String {
    let best = ByCourse::split(&progress.best);
    let file = ProgressFile {
        format: PROGRESS.format.to_owned(),
        version: PROGRESS.version,
        level: progress.level,
        hints: progress.hints,
        best_levels: best.levels,
        best_days: best.days,
        best_rooms: best.rooms,
        best_puzzle_days: best.puzzle_days,
        medals: ByCourse::split(&progress.medals),
        skipped_rooms: progress.skipped_rooms.clone(),
        endless: progress.endless,
    };
    serde_json::to_string_pretty(&file).expect("progress is only numbers and names") + "\n"
}

pub fn parse_progress(text: &str) -> Result<Progress, SaveError> {
    let file: ProgressFile = parse(text, &PROGRESS)?;
    if file.level == 0 || file.best_levels.contains_key(&0) {
        return Err(SaveError::LevelZero);
    }
    if file.hints > MAX_HINTS {
        return Err(SaveError::TooManyHints(file.hints));
    }
    let best = ByCourse {
        levels: file.best_levels,
        days: file.best_days,
        rooms: file.best_rooms,
        puzzle_days: file.best_puzzle_days,
    };
    let ProgressFile { level, hints, medals, skipped_rooms, endless, .. } = file;
    Ok(Progress { level, hints, best: best.join(), medals: medals.join(), skipped_rooms, endless })
}

pub fn run_to_text(run: &SavedRun) -> String {
    let file = RunFile {
        format: RUN.format.to_owned(),
        version: RUN.version,
        course: run.course,
        order: run.order,
        assisted: run.is_assisted,
        used_map: run.has_used_map,
        run: run.recording.clone(),
    };
    serde_json::to_string(&file).expect("a run holds only lists, numbers and strings") + "\n"
}

/// The storage gives the run its id.
pub fn parse_run(text: &str) -> Result<SavedRun, SaveError> {
    let RunFile { course, order, assisted, used_map, run, .. } = parse(text, &RUN)?;
    Ok(SavedRun {
        id: SaveId::default(),
        order,
        course,
        is_assisted: assisted,
        has_used_map: used_map,
        recording: run,
    })
}

pub fn draft_to_text(SavedDraft { order, name, revision, maze, .. }: SavedDraft) -> String {
    let format = DRAFT.format.to_owned();
    let revision = revision.map(|revision| revision.0);
    let file = DraftFile { format, version: DRAFT.version, order, name, revision, maze };
    serde_json::to_string(&file).expect("a draft holds only lists, numbers and strings") + "\n"
}

/// The storage gives the draft its id.
pub fn parse_draft(text: &str) -> Result<SavedDraft, SaveError> {
    let DraftFile { order, name, revision, maze, .. } = parse(text, &DRAFT)?;
    Ok(SavedDraft { id: SaveId::default(), order, name, revision: revision.map(Revision), maze })
}

pub(super) fn parse<T: DeserializeOwned>(text: &str, kind: &Kind) -> Result<T, SaveError> {
    let header: Header = serde_json::from_str(text)?;
    kind.check(&header.format, header.version).map_err(SaveError::Header)?;
    serde_json::from_str(text).map_err(SaveError::Damaged)
}
