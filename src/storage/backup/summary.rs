//! What an import has added, in words for the user.

use std::fmt;

use game::progress::Course;

/// The counts are of what was not here before.
#[derive(Clone, Debug)]
pub struct ImportSummary {
    pub(crate) level: u32,
    pub(crate) has_progress: bool,
    pub(crate) records: usize,
    pub(crate) runs: usize,
    pub(crate) drafts: usize,
    pub(crate) mazes: usize,
    pub(crate) unproven: Vec<Course>,
}

impl ImportSummary {
    /// Names the records that were left out, if any were.
    pub fn warning(&self) -> Option<String> {
        let (first, others) = self.unproven.split_first()?;
        let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        Some(format!(
            "The record for {first}{more} is not imported: the backup has no run that wins in that time"
        ))
    }
}

impl fmt::Display for ImportSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ImportSummary { level, has_progress, records, runs, drafts, mazes, .. } = *self;
        if has_progress || runs + drafts + mazes > 0 {
            write!(f, "Imported. Level: {level}, new records: {records}, unfinished runs: {runs}")?;
            write!(f, ", mazes: {mazes}, drafts: {drafts}")
        } else if self.unproven.is_empty() {
            f.write_str("All in that backup is here already")
        } else {
            f.write_str("All else in that backup is here already")
        }
    }
}
