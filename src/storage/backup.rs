//! The backup file, which carries progress, best runs and unfinished runs from one place to another.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use base::header::Kind;
use game::Recording;
use game::progress::{Course, Progress};

use crate::formats::{self, CourseFile, SaveError};
use crate::{Backup, PROGRESS, SavedRun, Storage, Store, best_name};

pub const BACKUP: Kind = Kind { format: "mirror-maze-backup", version: 1, called: "a backup" };

/// The progress and each run are as in their own files, with their own versions.
#[derive(Serialize, Deserialize)]
struct BackupFile {
    format: String,
    version: u64,
    progress: Value,
    best: Vec<BestRun>,
    unfinished: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
struct BestRun {
    #[serde(with = "CourseFile")]
    course: Course,
    run: Recording,
}

impl<S: Store> Storage<S> {
    /// The text of a backup, with what other windows have recorded too.
    pub fn backup(&mut self, mut progress: Progress, unfinished: &[SavedRun]) -> String {
        if let Some(kept) = self.recover(PROGRESS, formats::parse_progress) {
            progress.merge(kept);
        }
        let best_run =
            |&course| Some(BestRun { course, run: self.read(&best_name(course), game::format::parse)? });
        let value = |text: String| serde_json::from_str(&text).expect("it was just written");
        let file = BackupFile {
            format: BACKUP.format.to_owned(),
            version: BACKUP.version,
            progress: value(formats::progress_to_text(&progress)),
            best: progress.best.keys().filter_map(best_run).collect(),
            unfinished: unfinished.iter().map(formats::run_to_text).map(value).collect(),
        };
        serde_json::to_string(&file).expect("a backup holds only lists, numbers and strings") + "\n"
    }
}

pub fn parse_backup(text: &str) -> Result<Backup, SaveError> {
    let BackupFile { progress, best, unfinished, .. } = formats::parse(text, &BACKUP)?;
    Ok(Backup {
        progress: formats::parse_progress(&progress.to_string())?,
        best: best.into_iter().map(|best| (best.course, best.run)).collect(),
        unfinished: unfinished
            .iter()
            .map(|run| formats::parse_run(&run.to_string()))
            .collect::<Result<_, _>>()?,
    })
}
