//! The records: each best time, with the level to play again and the run to watch.

use game::FIRST_HINTS;
use game::progress::Course;
use storage::{Reply, RequestId, StoreError};
use ui::{Clock, GAP, Ui};

use crate::screens::Play;
use crate::screens::escape::BestRun;
use crate::screens::play::draw_medal;
use crate::{Context, Screen};

/// The list shows this many levels and daily mazes, the latest first.
const MOST_LEVELS: usize = 200;
const MOST_DAYS: usize = 7;

#[derive(Default)]
pub struct Records {
    best_run: BestRun,
}

/// The latest few of each kind, from a list that has each kind together.
fn latest_days<'a>(
    days: impl Iterator<Item = (&'a Course, &'a u32)> + Clone,
) -> impl Iterator<Item = (&'a Course, &'a u32)> {
    let of_kind = move |puzzle| {
        days.clone().filter(move |(day, _)| matches!(day, Course::DailyPuzzle { .. }) == puzzle)
    };
    of_kind(true).take(MOST_DAYS).chain(of_kind(false).take(MOST_DAYS))
}

impl Screen for Records {
    fn name(&self) -> &'static str {
        "records"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let palette = ui.palette;
        let of_kind = |daily: bool| {
            cx.saves.progress.best.iter().rev().filter(move |(course, _)| {
                matches!(course, Course::Daily { .. } | Course::DailyPuzzle { .. }) == daily
            })
        };
        let records = || of_kind(false).take(MOST_LEVELS).chain(latest_days(of_kind(true)));
        let height = records().count().max(1) as f32 * (cx.row() + GAP) - GAP;
        let mut window = ui.dialog("Records", 520.0, height.min(360.0) + cx.row() + 16.0);
        let back = window.cut_bottom(cx.row()).centred(200.0, cx.row());
        window.cut_bottom(16.0);
        let mut play = None;
        let mut watch = None;
        ui.scrolling(window, height, |ui, mut list| {
            for (&course, &ticks) in records() {
                let mut row = list.row(cx.row(), GAP);
                let [again, replay] = row.cut_right((row.w * 0.45).min(200.0)).columns(GAP);
                if matches!(course, Course::Level { .. }) && ui.button(again, "Play") {
                    play = Some(course);
                }
                if ui.button(replay, "Watch") {
                    watch = Some(course);
                }
                ui.text_in(row.cut_top(24.0), palette.body().bold(), course);
                ui.text_in(row.cut_left(96.0), palette.note(), format_args!("Best {}", Clock::exact(ticks)));
                let medals = cx.saves.progress.medals_on(course);
                for medal in medals.shown_on(course) {
                    draw_medal(ui, medal, row.cut_left(21.0).centre(), 9.0, medals.has(medal));
                }
            }
        });
        if let Some(Course::Level { number, seed }) = play {
            let play = Play::level(number, seed, FIRST_HINTS, &cx.saves);
            cx.screens.run(play, |play, cx| cx.screens.replace(play));
        }
        if let Some(course) = watch {
            self.best_run.ask(course, &mut cx.host);
        }
        if ui.button(back, "Back") {
            cx.screens.pop();
        }
    }

    fn on_reply(&mut self, id: RequestId, reply: Result<&Reply, &StoreError>, cx: &mut Context) {
        self.best_run.watch_if_due(id, reply, &mut cx.screens);
    }
}
