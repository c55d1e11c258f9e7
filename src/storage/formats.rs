//! The text of the progress file, of a saved run and of a draft.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use base::header::{Header, Kind, Mismatch};
use base::json::explain;
use game::progress::{Course, Medals, Progress};
use game::{MAX_HINTS, Recording};
use maze::Maze;

use crate::items::{Revision, SaveId, SavedDraft, SavedRun};

/// Version 2 adds the House and the medals, and version 3 the medals of puzzles and `opened_rooms`.
const PROGRESS: Kind = Kind { format: "mirror-maze-progress", version: 3, called: "a progress file" };
/// Version 2 adds `order`, `assisted`, `used_map` and the House's courses, and holds a replay of version 2.
/// Version 3 adds `from_link`.
const RUN: Kind = Kind { format: "mirror-maze-save", version: 3, called: "a saved run" };
const DRAFT: Kind = Kind { format: "mirror-maze-draft", version: 1, called: "a draft" };

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it is damaged: {}", explain(.0))]
    Damaged(#[from] serde_json::Error),
    #[error("{0}")]
    Header(#[from] Mismatch),
    #[error("there is no level 0")]
    LevelZero,
    #[error("\"hints\": {0} is more than {MAX_HINTS}")]
    TooManyHints(u32),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ProgressFile {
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
    opened_rooms: BTreeSet<u32>,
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
pub(crate) struct RunFile {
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    from_link: bool,
    run: Recording,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct DraftFile {
    format: String,
    version: u64,
    order: u64,
    name: String,
    revision: Option<u64>,
    maze: Maze,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Course", rename_all = "snake_case")]
pub(crate) enum CourseFile {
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

impl ProgressFile {
    pub(crate) fn of(progress: &Progress) -> ProgressFile {
        let best = ByCourse::split(&progress.best);
        ProgressFile {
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
            opened_rooms: progress.opened_rooms.clone(),
            endless: progress.endless,
        }
    }

    pub(crate) fn read(self) -> Result<Progress, SaveError> {
        PROGRESS.check(&self.format, self.version)?;
        if self.level == 0 || self.best_levels.contains_key(&0) {
            return Err(SaveError::LevelZero);
        }
        if self.hints > MAX_HINTS {
            return Err(SaveError::TooManyHints(self.hints));
        }
        let best = ByCourse {
            levels: self.best_levels,
            days: self.best_days,
            rooms: self.best_rooms,
            puzzle_days: self.best_puzzle_days,
        };
        let ProgressFile { level, hints, medals, skipped_rooms, opened_rooms, endless, .. } = self;
        let mut progress = Progress {
            level,
            hints,
            best: best.join(),
            medals: medals.join(),
            skipped_rooms,
            opened_rooms,
            endless,
        };
        if self.version < 3 {
            progress.open_rooms_by_number();
        }
        Ok(progress)
    }
}

impl RunFile {
    pub(crate) fn of(run: &SavedRun) -> RunFile {
        RunFile {
            format: RUN.format.to_owned(),
            version: RUN.version,
            course: run.course,
            order: run.order,
            assisted: run.is_assisted,
            used_map: run.has_used_map,
            from_link: run.is_from_link,
            run: run.recording.clone(),
        }
    }

    /// The storage gives the run its id.
    pub(crate) fn read(self) -> Result<SavedRun, SaveError> {
        RUN.check(&self.format, self.version)?;
        Ok(SavedRun {
            id: SaveId::default(),
            order: self.order,
            course: self.course,
            is_assisted: self.assisted,
            has_used_map: self.used_map,
            is_from_link: self.from_link
                || self.version < 3 && matches!(self.course, Course::Challenge { .. }),
            recording: self.run,
        })
    }
}

impl DraftFile {
    pub(crate) fn of(SavedDraft { order, name, revision, maze, .. }: SavedDraft) -> DraftFile {
        let revision = revision.map(|revision| revision.0);
        DraftFile { format: DRAFT.format.to_owned(), version: DRAFT.version, order, name, revision, maze }
    }

    /// The storage gives the draft its id.
    pub(crate) fn read(self) -> Result<SavedDraft, SaveError> {
        DRAFT.check(&self.format, self.version)?;
        let DraftFile { order, name, revision, maze, .. } = self;
        Ok(SavedDraft { id: SaveId::default(), order, name, revision: revision.map(Revision), maze })
    }
}

pub fn progress_to_text(progress: &Progress) -> String {
    serde_json::to_string_pretty(&ProgressFile::of(progress)).expect("progress is only numbers and names")
        + "\n"
}

pub fn parse_progress(text: &str) -> Result<Progress, SaveError> {
    parse::<ProgressFile>(text, &PROGRESS)?.read()
}

pub fn run_to_text(run: &SavedRun) -> String {
    serde_json::to_string(&RunFile::of(run)).expect("a run holds only lists, numbers and strings") + "\n"
}

pub fn parse_run(text: &str) -> Result<SavedRun, SaveError> {
    parse::<RunFile>(text, &RUN)?.read()
}

pub fn draft_to_text(draft: SavedDraft) -> String {
    serde_json::to_string(&DraftFile::of(draft)).expect("a draft holds only lists, numbers and strings")
        + "\n"
}

pub fn parse_draft(text: &str) -> Result<SavedDraft, SaveError> {
    parse::<DraftFile>(text, &DRAFT)?.read()
}

/// The header is checked first, since another format or version may have another shape.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, kind: &Kind) -> Result<T, SaveError> {
    let header: Header = serde_json::from_str(text)?;
    kind.check(&header.format, header.version)?;
    Ok(serde_json::from_str(text)?)
}
