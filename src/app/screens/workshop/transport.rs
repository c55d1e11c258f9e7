//! The buttons around the board: those that play, step and pace the show, and those that zoom.

use std::fmt;

use canvas::{Icon, Rect};
use ui::Ui;

use super::Workshop;
use super::layout::GAP;
use super::show::TEMPOS;
use crate::Device;

/// Whether a bar has room for the speed. If not, the Make page has it.
pub fn has_speed(bar: Rect) -> bool {
    bar.w >= 4.0 * (bar.h + GAP) + 110.0
}

impl Workshop {
    pub(super) fn transport(&mut self, ui: &mut Ui, bar: Rect, device: Device) {
        let mut room = bar;
        let mut button = |ui: &mut Ui, icon, tip| {
            if room.w < room.h {
                return false;
            }
            let rect = room.cut_left(room.h);
            room.cut_left(GAP);
            if device == Device::Keyboard {
                show_tip(ui, rect, tip);
            }
            ui.icon_button(rect, icon, false)
        };
        if button(ui, if self.show.is_running() { Icon::Pause } else { Icon::Play }, "Play or pause (Space)")
        {
            self.play_or_pause();
        }
        if button(ui, Icon::Step, "One step (.)") {
            self.step();
        }
        if button(ui, Icon::Skip, "Skip to the end (F)") {
            self.show.rush();
        }
        if button(ui, Icon::Replay, "Run the solver again (R)") {
            self.show.solve_again();
        }
        if has_speed(bar) {
            self.speed(ui, room);
        }
    }

    pub(super) fn speed(&mut self, ui: &mut Ui, room: Rect) {
        let mut tempo = self.tempo();
        let factor = (tempo - 8.0).exp2();
        let shown = fmt::from_fn(move |f| match factor {
            ..0.95 => write!(f, "{factor:.2}×"),
            ..9.5 => write!(f, "{factor:.1}×"),
            _ => write!(f, "{factor:.0}×"),
        });
        if ui.slider(room, if room.w > 220.0 { "Speed" } else { "" }, &mut tempo, TEMPOS, 0.5, shown) {
            self.chosen_tempo = Some(tempo);
        }
    }

    /// Zoom buttons in the board's corner.
    pub(super) fn zoom_buttons(&mut self, ui: &mut Ui, mut room: Rect) {
        for (icon, factor) in [(Icon::Expand, None), (Icon::Plus, Some(1.5)), (Icon::Minus, Some(1.0 / 1.5))]
        {
            let rect = room.cut_right(room.h);
            room.cut_right(GAP);
            match factor {
                _ if !ui.icon_button(rect, icon, false) => {}
                Some(factor) => self.board.zoom(self.show.maze(), factor),
                None => self.board.fit(),
            }
        }
    }
}

/// Says what an icon button does, above it, while the pointer is over it.
fn show_tip(ui: &mut Ui, button: Rect, tip: &str) {
    if ui.pointer().is_some_and(|pointer| button.contains(pointer)) {
        let style = ui.palette.note().centred().coloured(ui.palette.text);
        let plate = Rect::new(button.x, button.y - 34.0, ui.text_width(style, tip) + 20.0, 28.0);
        ui.plate(plate, 8.0);
        ui.text_in(plate, style, tip);
    }
}
