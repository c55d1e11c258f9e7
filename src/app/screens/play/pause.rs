//! The pause menu. The HUD's buttons stay in reach, since pausing is how the pointer is freed.

use super::super::{Help, Options, QuestSetup};
use super::Play;
use crate::app::{Action, Context, Course, Device, Screen};
use crate::game::Mode;
use crate::ui::{GAP, ROW, Ui};

impl Play {
    pub(super) fn pause_menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let bounds = ui.bounds();
        let beside = ui.drag_area(bounds).clicked;
        let height = 5.0 * (ROW + GAP) - GAP;
        let window = ui.dialog("Paused", 300.0, height);
        ui.scrolling(window, height, |ui, mut list| {
            if ui.button(list.row(ROW, GAP), "Resume") || beside {
                self.carry_on_playing(cx);
            }
            let row = list.row(ROW, GAP);
            match self.game.mode() {
                _ if self.is_watching() => ui.disabled_button(row, "Restart"),
                Mode::Explore if ui.button(row, "New maze") => self.new_maze(cx),
                Mode::Explore => {}
                Mode::Quest if ui.button(row, "New quest") => QuestSetup::follow(&self.game, cx),
                Mode::Quest => {}
                _ if ui.button(row, "Restart") => self.restart(cx),
                _ => {}
            }
            if ui.button(list.row(ROW, GAP), "Settings") {
                cx.push(Options::default());
            }
            if ui.button(list.row(ROW, GAP), "Controls") {
                cx.push(Help);
            }
            let leave = match self.course {
                _ if self.is_visit => "Leave",
                Course::Explore { .. } => "Back to the title",
                _ => "Save and leave",
            };
            if ui.button(list.row(ROW, GAP), leave) {
                cx.pop();
            }
        });
        if cx.device != Device::Touch
            && let Some(action) = ui.pointer_only(|ui| self.buttons(ui, cx))
        {
            self.carry_on_playing(cx);
            if action != Action::Pause {
                self.wants_pointer = false;
                self.action(action, cx);
            }
        }
    }

    fn restart(&mut self, cx: &mut Context) {
        cx.slot_for(self.course).into_iter().for_each(|slot| cx.forget_run(slot));
        cx.replace(Play::of(self.game.recording().start(), self.course));
    }
}
