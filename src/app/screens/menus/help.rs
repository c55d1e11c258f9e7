//! The list of controls, as they are bound now.

use glam::vec2;

use canvas::Rect;
use settings::Action;
use ui::Ui;

use crate::input::nav_of;
use crate::{Context, Device, Input, Screen};

const LINE: f32 = 29.0;
const COLUMN: f32 = 276.0;

pub struct Help;

impl Help {
    pub const NAME: &str = "help";
}

impl Screen for Help {
    fn name(&self) -> &'static str {
        Help::NAME
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let palette = ui.palette;
        let bindings = &cx.settings.bindings;
        let on_pad = cx.controls.device == Device::Pad;
        let advice = match cx.controls.device {
            Device::Keyboard => {
                "The mouse looks around, its button shines the beam, and its wheel zooms the map."
            }
            Device::Pad => "The left stick walks and the right stick looks around.",
            Device::Touch => {
                "Your left thumb walks; push past the rim to run. Drag anywhere else to look around. \
                 Hold Beam, and drag from it to aim. \
                 Hint lights the way, Torch puts out the lamps, and Turbo lets you see far deeper."
            }
        };
        let listed = || {
            let usable = |&action: &Action| !on_pad || bindings.button(action).is_some();
            Action::ALL.into_iter().filter(usable).filter(|_| cx.controls.device != Device::Touch)
        };
        let columns = (((ui.bounds().w - 60.0) / COLUMN) as usize).clamp(1, if on_pad { 2 } else { 3 });
        let lines = listed().count().div_ceil(columns);
        let width = (columns as f32 * COLUMN).min(ui.bounds().w - 60.0);
        let tells = "A mirror has a bevel at its edge, a smudge close up, and you in it.";
        let advice_height =
            ui.paragraph_height(width, palette.note(), format_args!("{advice} {tells}")) + 10.0;
        let height = advice_height + lines as f32 * LINE;
        let mut window = ui.dialog("Controls", width, height + cx.row() + 12.0);
        let close = window.cut_bottom(cx.row()).centred(200.0, cx.row());
        window.cut_bottom(12.0);
        ui.scrolling(window, height, |ui, mut list| {
            ui.paragraph(list.cut_top(advice_height), palette.note(), format_args!("{advice} {tells}"));
            let column = list.w / columns as f32;
            for (index, action) in listed().enumerate() {
                let corner =
                    list.at(0.0, 0.0) + vec2((index / lines) as f32 * column, (index % lines) as f32 * LINE);
                let mut line =
                    Rect::new(corner.x, corner.y, column - if columns > 1 { 22.0 } else { 0.0 }, LINE);
                let keys = if on_pad { [bindings.button(action), None] } else { bindings.keys(action) };
                for key in keys.into_iter().flatten().rev() {
                    let label = cx.controls.keyboard.label(Some(key));
                    let width = ui.keycap_width(label);
                    ui.keycap(line.cut_right(width).at(0.0, 0.5), label);
                    line.cut_right(4.0);
                }
                ui.text_in(line, palette.note().coloured(palette.text), action.title());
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
