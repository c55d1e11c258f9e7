//! The screen for work that takes more than a frame: what is being done, how far it is, and Cancel.

use base::work::Job;
use canvas::Rect;
use ui::{GAP, Ui};

use crate::{Callback, Context, Screen, World};

/// How long the work has before the next frame is drawn.
const SECONDS_A_FRAME: f64 = 0.03;
const BAR_HEIGHT: f32 = 10.0;

/// None once it is done or cancelled.
pub struct Working(Option<Job<Callback>>);

impl Working {
    pub fn on(job: Job<Callback>) -> Working {
        Working(Some(job))
    }
}

impl Screen for Working {
    fn name(&self) -> &'static str {
        "working"
    }

    fn world(&self) -> World {
        World::Blank
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(status) = self.0.as_ref().map(Job::status) else { return };
        let palette = ui.palette;
        let mut room = ui.dialog(status.doing, 360.0, BAR_HEIGHT + 3.0 * GAP + cx.row());
        let bar = room.cut_top(BAR_HEIGHT);
        ui.rounded(bar, BAR_HEIGHT / 2.0, palette.control);
        ui.rounded(
            Rect { w: (bar.w * status.share).max(BAR_HEIGHT), ..bar },
            BAR_HEIGHT / 2.0,
            palette.accent,
        );
        if ui.button(room.cut_bottom(cx.row()).centred(200.0, cx.row()), "Cancel") {
            self.back(cx);
        }
    }

    fn update(&mut self, _: f64, cx: &mut Context) {
        // With no clock, a frame does one slice.
        let deadline = cx.host.clock.map(|clock| (clock, clock() + SECONDS_A_FRAME));
        while let Some(job) = &mut self.0 {
            if let Some(callback) = job.advance() {
                self.back(cx);
                callback(cx);
            } else if deadline.is_none_or(|(clock, deadline)| clock() > deadline) {
                break;
            }
        }
    }

    fn is_animated(&self, _: &Context) -> bool {
        true
    }

    fn back(&mut self, cx: &mut Context) {
        if self.0.take().is_some() {
            cx.screens.pop();
        }
    }

    fn status_text(&self) -> Option<String> {
        self.0
            .as_ref()
            .map(Job::status)
            .map(|status| format!("{}: {:.0}%", status.doing, 100.0 * status.share))
    }
}
