//! A record in a backup counts only if its run, played again, wins its course in that time.

use base::work::Pace;
use game::progress::Course;

use super::contents::Backup;

/// Making a daily puzzle takes a slice or more, and a backup may have hundreds.
const PUZZLE_EFFORT: usize = usize::MAX;

/// A backup on its way in, which holds no record without its proof.
#[derive(Clone, Debug)]
pub struct Import {
    pub(crate) backup: Backup,
    /// The courses whose records were left out.
    pub(crate) unproven: Vec<Course>,
    pub(crate) new_mazes: usize,
}

impl Import {
    pub async fn of(mut backup: Backup, pace: &Pace) -> Import {
        let mut unproven = Vec::new();
        for &course in backup.progress.best.keys() {
            if !backup.proves_record(course, pace).await {
                unproven.push(course);
            }
        }
        backup.progress.best.retain(|course, _| !unproven.contains(course));
        backup.best.retain(|course, _| backup.progress.best.contains_key(course));
        Import { backup, unproven, new_mazes: 0 }
    }
}

impl Backup {
    /// Takes on all that another holds. Where both have a record, a proven one beats any that is not.
    pub async fn merge(&mut self, mut other: Backup, pace: &Pace) {
        let in_both = |course: &&Course| other.progress.best.contains_key(course);
        let contested: Vec<_> = self.progress.best.keys().filter(in_both).copied().collect();
        for course in contested {
            if self.record_on(course) == other.record_on(course) {
                continue;
            }
            let loser =
                match (self.proves_record(course, pace).await, other.proves_record(course, pace).await) {
                    (true, false) => &mut other,
                    (false, true) => &mut *self,
                    _ => continue,
                };
            loser.progress.best.remove(&course);
            loser.best.remove(&course);
        }
        self.add(other);
    }

    fn record_on(&self, course: Course) -> (Option<&u32>, Option<&game::Recording>) {
        (self.progress.best.get(&course), self.best.get(&course))
    }

    async fn proves_record(&self, course: Course, pace: &Pace) -> bool {
        let (Some(&ticks), Some(run)) = self.record_on(course) else { return false };
        if matches!(course, Course::DailyPuzzle { .. }) {
            pace.spend(PUZZLE_EFFORT).await;
        }
        if run.commands.ticks() != ticks || !course.is_played_in(&run.maze) {
            return false;
        }
        let ended = run.restore_paced(pace).await;
        ended.has_won() && ended.ticks() == ticks && run.check(&ended).is_ok()
    }
}
