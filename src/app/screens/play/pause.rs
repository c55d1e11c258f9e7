//! The pause menu. The HUD's buttons stay in reach, since pausing is how the pointer is freed.

use canvas::Rect;
use game::progress::Course;
use settings::Action;
use ui::{GAP, ROW, Ui};

use super::Play;
use super::layout::{HudLayout, MapSize};
use crate::screens::house::challenge;
use crate::screens::menus::fullscreen_button;
use crate::screens::{Help, Options, Topic, house};
use crate::{Context, Device, Screen};

const WIDTH: f32 = 330.0;
const NAME_HEIGHT: f32 = 28.0;

impl Play {
    pub(super) fn pause_menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let bounds = ui.bounds();
        let beside = ui.drag_area(bounds).clicked;
        let skip = self.mode.skippable_room(&self.view);
        // A room's one line can be read again here.
        let about = &self.view.game.maze().decor.about;
        let style = ui.palette.note();
        let note = if about.is_empty() {
            0.0
        } else {
            ui.paragraph_height(WIDTH.min(bounds.w - 60.0), style, about) + GAP
        };
        let rows = 5.0 + f32::from(skip.is_some()) - f32::from(self.view.is_watching());
        let height = NAME_HEIGHT + note + rows * (cx.row() + GAP) - GAP;
        let mut window = ui.dialog("Paused", WIDTH, height + cx.row() - ROW);
        let corner = Rect::new(window.right() - cx.row(), window.y - ROW - GAP, cx.row(), cx.row());
        window.cut_top(cx.row() - ROW);
        ui.pointer_only(|ui| fullscreen_button(ui, corner, cx));
        ui.scrolling(window, height, |ui, mut list| {
            let accented = ui.palette.body().bold().coloured(ui.palette.accent);
            ui.text_in(list.row(NAME_HEIGHT - GAP / 2.0, GAP / 2.0), accented, self.view.name());
            ui.paragraph(list.cut_top(note), style, &self.view.game.maze().decor.about);
            if ui.button(list.row(cx.row(), GAP), "Resume") || beside {
                self.view.unpause(&mut cx.controls);
            }
            if !self.view.is_watching()
                && ui.button(list.row(cx.row(), GAP), self.mode.features().restart_label)
            {
                self.mode.restart(&self.view, cx);
            }
            if let Some(number) = skip
                && ui.button(list.row(cx.row(), GAP), "Skip this room")
            {
                house::skip_room(number, cx);
            }
            let [share, settings, controls] = list.row(cx.row(), GAP).columns(GAP);
            if ui.button(share, "Share") {
                challenge::share(self.view.game.initial_maze(), None, cx);
            }
            if ui.button(settings, "Settings") {
                cx.screens.push(Options::default());
            }
            if ui.button(controls, "Controls") {
                cx.screens.push(Help(self.controls()));
            }
            if ui.button_with_note(list.row(cx.row(), GAP), "Laboratory", "what depth costs") {
                self.open_laboratory(Topic::Sweep, cx);
            }
            let leave = match self.view.attempt.course {
                _ if self.view.is_visit => "Leave",
                Course::Explore { .. } => "Back to the title",
                _ => "Save and leave",
            };
            if ui.button(list.row(cx.row(), GAP), leave) {
                cx.screens.pop();
            }
        });
        self.view.layout = HudLayout::of(bounds, MapSize::Hidden, 0.0, cx);
        // The panel has a margin round the window, and its title above.
        let is_clear = |button: &Rect| button.x > window.right() + 20.0 || button.bottom() < window.y - 66.0;
        if cx.controls.device != Device::Touch
            && self.view.layout.tools.iter().all(is_clear)
            && let Some(action) = ui.pointer_only(|ui| self.view.buttons(ui, cx))
        {
            self.view.unpause(&mut cx.controls);
            if action != Action::Pause {
                self.view.wants_pointer = false;
                self.action(action, cx);
            }
        }
    }
}
