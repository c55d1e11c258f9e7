//! The text of a backup.

use serde::{Deserialize, Serialize};

use base::header::Kind;
use game::Recording;
use game::format::MAX_FILE_BYTES;
use game::progress::Course;

use super::contents::Backup;
use crate::formats::{self, CourseFile, DraftFile, ProgressFile, RunFile, SaveError};
use crate::items::MazeFile;

/// Version 2 adds `drafts` and `mazes`. A backup with neither is written as version 1.
pub const BACKUP: Kind = Kind { format: "mirror-maze-backup", version: 2, called: "a backup" };

/// The progress, the runs and the drafts are as in their own files, with their own versions.
#[derive(Serialize, Deserialize)]
struct BackupFile {
    format: String,
    version: u64,
    progress: ProgressFile,
    best: Vec<RecordRun>,
    unfinished: Vec<RunFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    drafts: Vec<DraftFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mazes: Vec<MazeFile>,
}

#[derive(Serialize, Deserialize)]
struct RecordRun {
    #[serde(with = "CourseFile")]
    course: Course,
    run: Recording,
}

impl Backup {
    /// None if it is more than could be read back.
    pub fn to_text(self) -> Option<String> {
        let Backup { progress, best, unfinished, drafts, mazes } = self;
        let file = BackupFile {
            format: BACKUP.format.to_owned(),
            version: if drafts.is_empty() && mazes.is_empty() { 1 } else { BACKUP.version },
            progress: ProgressFile::of(&progress),
            best: best.into_iter().map(|(course, run)| RecordRun { course, run }).collect(),
            unfinished: unfinished.iter().map(RunFile::of).collect(),
            drafts: drafts.into_iter().map(DraftFile::of).collect(),
            mazes,
        };
        let text =
            serde_json::to_string(&file).expect("a backup holds only lists, numbers and strings") + "\n";
        (text.len() as u64 <= MAX_FILE_BYTES).then_some(text)
    }
}

pub fn parse_backup(text: &str) -> Result<Backup, SaveError> {
    let file: BackupFile = formats::parse(text, &BACKUP)?;
    let mut backup = Backup {
        progress: file.progress.read()?,
        best: file.best.into_iter().map(|best| (best.course, best.run)).collect(),
        unfinished: file.unfinished.into_iter().map(RunFile::read).collect::<Result<_, _>>()?,
        drafts: file.drafts.into_iter().map(DraftFile::read).collect::<Result<_, _>>()?,
        mazes: file.mazes,
    };
    backup.sort();
    Ok(backup)
}
