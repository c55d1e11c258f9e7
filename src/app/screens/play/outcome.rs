//! The end of a run: records are written the moment it is won, and the win screen follows.

use super::super::quest_ending::QuestEnding;
use super::super::win::Win;
use super::Play;
use crate::app::{CAMPAIGN_SEED, Context, Course, Errand};
use crate::game::{Game, hints_after_win};

/// How long the view stays after the last tick.
pub const LINGER_SECONDS: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The best time before this run, in ticks.
    pub best_before: Option<u32>,
}

/// The order matters: whenever the program is killed, the win is either kept or can be replayed.
pub fn record(course: Course, game: &Game, cx: &mut Context) -> Outcome {
    let slot = cx.slot_for(course);
    let best_before = cx.progress.best.get(&course).copied();
    if game.has_won() && course.has_record() {
        if best_before.is_none_or(|best| game.ticks() < best) {
            cx.progress.best.insert(course, game.ticks());
            cx.errand(Errand::SaveBest(course, game.recording()));
        }
        if let Course::Level { number, seed: CAMPAIGN_SEED } = course
            && number == cx.progress.level
        {
            cx.progress.level = number.saturating_add(1);
            cx.progress.hints = hints_after_win(game.hints().unwrap_or(0));
        }
        cx.errand(Errand::SaveProgress(cx.progress.clone()));
    }
    slot.into_iter().for_each(|slot| cx.forget_run(slot));
    Outcome { best_before }
}

impl Play {
    pub(super) fn leave_ended(&mut self, cx: &mut Context) {
        match self.result.take() {
            Some(_) if self.game.quest().is_some() => cx.push(QuestEnding { game: self.game.clone() }),
            Some(outcome) => cx.push(Win::new(self.course, self.game.clone(), outcome.best_before)),
            None => cx.pop(),
        }
    }
}
