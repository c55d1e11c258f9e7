//! The controls of what the player is doing, as they are bound now.

use glam::vec2;

use canvas::Rect;
use settings::Action;
use ui::Ui;

use super::ControlList;
use crate::input::nav_of;
use crate::{Context, Device, Input, Screen};

const LINE: f32 = 29.0;
const COLUMN: f32 = 276.0;

pub struct Help(pub ControlList);

impl Help {
    pub const NAME: &str = "help";

    fn advice(&self, device: Device) -> &'static str {
        match device {
            _ if !self.0.is_first_person => "In a maze, this list has the controls of the game.",
            Device::Keyboard => {
                "The mouse looks around, its button shines the beam, and its wheel zooms the map."
            }
            Device::Pad => "The left stick walks and the right stick looks around.",
            Device::Touch => {
                "Your left thumb walks; push past the rim to run. Drag anywhere else to look around. \
                 Hold Beam, and drag from it to aim. \
                 Hint lights the way, and Turbo shows far more reflections. \
                 A button to lift, hang or swing a mirror appears when you face one."
            }
        }
    }
}

impl Screen for Help {
    fn name(&self) -> &'static str {
        Help::NAME
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let palette = ui.palette;
        let bindings = &cx.settings.bindings;
        let device = cx.controls.device;
        let advice = self.advice(device);
        let keys_of = |action| match device {
            Device::Keyboard => bindings.keys(action),
            Device::Pad => [bindings.button(action), None],
            Device::Touch => [None; 2],
        };
        let actions = || self.0.actions.iter().copied().filter(|&action| keys_of(action)[0].is_some());
        let fixed = if device == Device::Keyboard { self.0.fixed } else { &[] };
        let count = fixed.len() + actions().count();
        let most_columns = if count > 24 { 3 } else { 2 };
        let columns = (((ui.bounds().w - 60.0) / COLUMN) as usize).clamp(1, most_columns);
        let lines = count.div_ceil(columns);
        let width = (columns as f32 * COLUMN).min(ui.bounds().w - 60.0);
        let advice_height = ui.paragraph_height(width, palette.note(), advice) + 10.0;
        let height = advice_height + lines as f32 * LINE;
        let mut window = ui.dialog(self.0.title, width, height + cx.row() + 12.0);
        let close = window.cut_bottom(cx.row()).centred(200.0, cx.row());
        window.cut_bottom(12.0);
        ui.scrolling(window, height, |ui, mut list| {
            ui.paragraph(list.cut_top(advice_height), palette.note(), advice);
            let column = list.w / columns as f32;
            let style = palette.note().coloured(palette.text);
            let mut places = (0..count).map(|index| {
                let corner =
                    list.at(0.0, 0.0) + vec2((index / lines) as f32 * column, (index % lines) as f32 * LINE);
                Rect::new(corner.x, corner.y, column - if columns > 1 { 22.0 } else { 0.0 }, LINE)
            });
            for (&(key, title), mut line) in fixed.iter().zip(&mut places) {
                cut_keycap(ui, &mut line, key);
                ui.text_in(line, style, title);
            }
            for (action, mut line) in actions().zip(places) {
                for key in keys_of(action).into_iter().flatten().rev() {
                    cut_keycap(ui, &mut line, cx.controls.keyboard.label(Some(key)));
                }
                ui.text_in(line, style, action.title());
            }
        });
        if ui.button(close, "Close") {
            cx.screens.pop();
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        // Whoever reads "W" and presses it wants to walk.
        let Input::Key { key, down: true, repeat: false, .. } = *input else { return false };
        let leaves = matches!(cx.settings.bindings.action(key), Some(Action::Help))
            || nav_of(key, false).is_none() && cx.settings.bindings.action(key) == Some(Action::Forward);
        if leaves {
            cx.screens.pop();
        }
        leaves
    }
}

/// Draws a key at the right end of a line, and takes its room.
fn cut_keycap(ui: &mut Ui, line: &mut Rect, label: impl std::fmt::Display + Copy) {
    let width = ui.keycap_width(label);
    ui.keycap(line.cut_right(width).at(0.0, 0.5), label);
    line.cut_right(4.0);
}
