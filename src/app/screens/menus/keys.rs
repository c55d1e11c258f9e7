//! The settings' page of keys: pick a slot, then press the key, mouse button or gamepad button for it.
//! Clashes are named.

use glam::Vec2;

use canvas::{Icon, Rect};
use settings::{Action, Key};
use ui::{GAP, Ui};

use crate::{Context, Input, TouchPhase};

const LINE: f32 = 38.0;
const LINE_GAP: f32 = 4.0;
const PROMPT_WIDTH: f32 = 320.0;
const ADVICE_HEIGHT: f32 = 50.0;
/// The slot after the two keys.
const BUTTON: usize = 2;

#[derive(Default)]
pub struct KeyList {
    /// The action and slot that the next key goes to.
    waiting: Option<(Action, usize)>,
    /// Where a click binds the main button. Anywhere else it cancels.
    click_area: Option<Rect>,
    pointer: Vec2,
}

impl KeyList {
    pub fn show(&mut self, ui: &mut Ui, mut window: Rect, cx: &Context) {
        let palette = ui.palette;
        let bindings = &cx.settings.bindings;
        for (head, rect) in ["KEY", "OR KEY", "PAD"].into_iter().zip(cut_slots(&mut window.cut_top(18.0))) {
            ui.text_in(rect, palette.caption().centred(), head);
        }
        let height = Action::ALL.len() as f32 * (cx.target(LINE) + LINE_GAP) - LINE_GAP;
        ui.scrolling(window, height, |ui, mut list| {
            for action in Action::ALL {
                let mut line = list.row(cx.target(LINE), LINE_GAP);
                let slots = cut_slots(&mut line);
                let keys = bindings.keys(action).into_iter().chain([bindings.button(action)]);
                let mut clash = None;
                for (slot, (key, rect)) in keys.zip(slots).enumerate() {
                    if ui.button(rect, cx.controls.keyboard.label(key)) {
                        self.waiting = Some((action, slot));
                    }
                    if let Some(other) = key.and_then(|key| bindings.conflict(action, key)) {
                        ui.outline(rect, 10.0, 2.0, palette.bad);
                        clash = Some(other);
                    }
                }
                line.cut_left(4.0);
                if let Some(other) = clash {
                    ui.icon(Icon::Warning, line.cut_right(30.0).centre(), 18.0, palette.bad);
                    let style = palette.caption().tracked(0.0).coloured(palette.bad);
                    ui.text_in(line.cut_bottom(15.0), style, format_args!("Same key as {}", other.title()));
                }
                let small = palette.caption().tracked(0.0).coloured(palette.text);
                if ui.text_width(palette.note(), action.title()) > line.w && clash.is_none() {
                    let height = ui.paragraph_height(line.w, small, action.title());
                    ui.paragraph(line.centred(line.w, height), small, action.title());
                } else {
                    ui.text_in(line, palette.body(), action.title());
                }
            }
        });
    }

    /// Asks for the key, over the whole screen.
    pub fn prompt(&mut self, ui: &mut Ui) {
        let Some((action, slot)) = self.waiting else { return };
        let palette = ui.palette;
        if slot == BUTTON {
            let inside = ui.dialog(action.title(), PROMPT_WIDTH, ADVICE_HEIGHT);
            ui.paragraph(
                inside,
                palette.body(),
                "Press the gamepad's button for it.\nIts own clears it, and B or Esc cancels.",
            );
            self.click_area = None;
            return;
        }
        let mut inside = ui.dialog(action.title(), PROMPT_WIDTH, ADVICE_HEIGHT + GAP + LINE);
        let click_area = inside.cut_bottom(LINE);
        ui.paragraph(
            inside,
            palette.body(),
            "Press the key or mouse button.\nDelete clears it, and Esc cancels.",
        );
        ui.rounded(click_area, 10.0, palette.control);
        ui.text_in(click_area, palette.note().centred(), "For the left button, click here");
        self.click_area = Some(click_area);
    }

    /// While it waits for a key, it takes every press.
    pub fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        if let Input::PointerMove(at) = *input {
            self.pointer = at;
        }
        let Some((action, slot)) = self.waiting else { return false };
        match *input {
            Input::Key { key, down: true, repeat: false, .. }
                if !key.is_back() && (key.is_on_pad() == (slot == BUTTON) || key == Key::Delete) =>
            {
                bind(action, slot, key, cx)
            }
            Input::PointerButton { down: true }
                if self.click_area.is_some_and(|area| area.contains(self.pointer)) =>
            {
                bind(action, slot, Key::MouseLeft, cx)
            }
            Input::Key { down: true, repeat: false, .. }
            | Input::PointerButton { down: true }
            | Input::Touch { phase: TouchPhase::Start, .. } => {}
            Input::Key { .. } | Input::PointerMove(_) => return true,
            _ => return false,
        }
        self.waiting = None;
        true
    }
}

/// Delete clears a slot, and so does the gamepad's button that is in it.
fn bind(action: Action, slot: usize, key: Key, cx: &mut Context) {
    let bindings = &mut cx.settings.bindings;
    let chosen = Some(key).filter(|&key| key != Key::Delete && bindings.button(action) != Some(key));
    if slot == BUTTON {
        bindings.set_button(action, chosen);
    } else {
        let mut keys = bindings.keys(action);
        keys[slot] = chosen;
        bindings.set_keys(action, keys);
    }
    if let Some(other) = chosen.and_then(|key| bindings.conflict(action, key)) {
        let label = cx.controls.keyboard.label(Some(key));
        cx.notices.tell(format_args!("{label} is also the key for {}", other.title()));
    }
}

fn cut_slots(line: &mut Rect) -> [Rect; 3] {
    let button = line.cut_right((line.w * 0.17).clamp(48.0, 72.0));
    line.cut_right(3.0 * LINE_GAP);
    let [first, second] = line.cut_right((line.w * 0.62).min(230.0)).columns(LINE_GAP);
    [first, second, button]
}
