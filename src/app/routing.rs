//! Where an input goes: to an open field, to the top screen, to its widgets, then to the bindings.

use glam::Vec2;

use settings::{Action, Key};
use sound::Cue;
use ui::{Edit, Nav, UiEvent};

use crate::input::{PressTarget, nav_of};
use crate::touches::Touches;
use crate::{App, Device, Input, Request, Start, TouchPhase, replies, screens, top};

impl App {
    pub fn input(&mut self, input: Input) {
        let input = input.in_points(self.frames.ui_scale());
        let arrow = self.cx.controls.stick_arrow();
        let shown_device = self.cx.controls.device;
        let Some(input) = self.cx.controls.observe(input, &self.cx.settings.bindings) else { return };
        let used_device = self.cx.controls.device;
        if self.must_keep_layout(&input) {
            self.cx.controls.device = shown_device;
        }
        let ends_press = matches!(
            input,
            Input::PointerButton { down: false } | Input::Touch { phase: TouchPhase::End, .. }
        );
        if arrow.is_none()
            && self.screen().is_navigable()
            && let Some(arrow) = self.cx.controls.stick_arrow()
        {
            self.pass(nav_of(arrow, false).map(UiEvent::Nav));
        }
        let layer = top(&mut self.layers);
        if matches!(input, Input::Focus(false)) {
            layer.screen.suspend(&mut self.cx);
        }
        // A mouse reports a thousand times a second, and moves no widget while it is captured.
        let lays_out = !matches!(input, Input::Look(_));
        if let Input::PointerMove(at) = input {
            self.pointer = at;
        }
        if !self.intercept(&input) && !top(&mut self.layers).screen.input(&input, &mut self.cx) {
            self.route(input);
        }
        if ends_press {
            self.cx.controls.device = used_device;
        }
        if lays_out {
            self.stale = true;
            self.settle();
        }
    }

    /// Whether an input from another device must leave the controls where they are, for now.
    fn must_keep_layout(&self, input: &Input) -> bool {
        let Some(ui) = self.layers.last().map(|layer| &layer.ui) else { return false };
        match *input {
            // A phone's own keyboard sends keys while a field is open, and lets go of Enter after it has closed.
            Input::Key { down, .. } => !down || ui.is_editing() && self.cx.controls.device != Device::Pad,
            Input::PointerButton { down: true } => ui.has_control_at(self.pointer),
            Input::Touch { phase: TouchPhase::Start, at, .. } => ui.has_control_at(at),
            Input::PointerButton { down: false } | Input::Touch { .. } => ui.is_holding_control(),
            _ => false,
        }
    }

    /// Takes what the top screen must not see. Returns whether it did.
    fn intercept(&mut self, input: &Input) -> bool {
        let keyboard = &self.cx.controls.keyboard;
        match *input {
            Input::Key { key: Key::Enter | Key::NumpadEnter, down: true, repeat, .. } if keyboard.alt() => {
                if !repeat {
                    self.cx.host.request(Request::ToggleFullscreen);
                }
                true
            }
            // These are the system's.
            Input::Key { key: Key::Tab | Key::F4, down: true, .. } if keyboard.alt() => true,
            Input::Key { key, down: true, repeat, text } => self.type_in_field(key, repeat, text),
            Input::Paste(ref text) if top(&mut self.layers).ui.focused_field().is_none() => {
                match self.has_unsaved_work() {
                    true => self.cx.notices.tell("Save your edits before you open a link"),
                    false => Start::open_link(text, &mut self.cx),
                }
                true
            }
            Input::Paste(ref text) => {
                top(&mut self.layers).ui.clipboard.clone_from(text);
                self.pass(Some(UiEvent::Edit(Edit::Paste)));
                top(&mut self.layers).ui.clipboard.clear();
                true
            }
            Input::PointerButton { down: true } => self.falls_through(self.pointer),
            Input::Touch { phase: TouchPhase::Start, at, .. } => self.falls_through(at),
            _ => false,
        }
    }

    fn falls_through(&mut self, at: Vec2) -> bool {
        let layer = top(&mut self.layers);
        let target_at = |at| PressTarget { screen: layer.screen.name(), widget: layer.ui.rect_at(at) };
        let falls_through = self.double_click.falls_through(at, target_at);
        // A captured pointer presses no widget, and may click as fast as it likes.
        if !falls_through && !self.cx.controls.is_captured {
            self.double_click.remember(at, target_at(at));
        }
        falls_through
    }

    /// Offers a key to the focused field. An open field keeps every key from the screen's shortcuts.
    fn type_in_field(&mut self, key: Key, repeat: bool, text: Option<char>) -> bool {
        let ui = &mut top(&mut self.layers).ui;
        let Some(field) = ui.focused_field() else { return false };
        let is_editing = ui.is_editing();
        match self.cx.controls.keyboard.edit(key, text, field) {
            Some(Edit::Paste) => self.cx.host.request(Request::Paste),
            Some(edit) => {
                let is_used = self.pass(Some(UiEvent::Edit(edit))).is_none();
                let copied = std::mem::take(&mut top(&mut self.layers).ui.clipboard);
                if !copied.is_empty() {
                    self.cx.host.request(Request::Copy(copied));
                }
                return is_used;
            }
            None if key.is_back() && ui.cancel_number() => {}
            None if is_editing => self.press(key, repeat),
            None => return false,
        }
        true
    }

    /// Offers an input that the screen passed over to the widgets, then to the bindings.
    fn route(&mut self, input: Input) {
        let event = match input {
            Input::Key { key, down: true, repeat, .. } => return self.press(key, repeat),
            Input::PointerMove(at) => UiEvent::Move(at),
            Input::PointerButton { down: true } => UiEvent::Press(self.pointer),
            Input::PointerButton { down: false } => UiEvent::Release(self.pointer),
            Input::PointerLeave | Input::Focus(false) => {
                self.touches = Touches::default();
                UiEvent::Leave
            }
            Input::Wheel(notches) => UiEvent::Wheel(notches),
            Input::Touch { id, phase, at } => return self.touch(id, phase, at),
            Input::Dropped(dropped) => return screens::accept_drop(dropped, &mut self.cx),
            Input::Reply(id, reply) => {
                replies::act_on(reply.as_ref(), &mut self.cx);
                for layer in &mut self.layers {
                    layer.screen.on_reply(id, reply.as_ref(), &mut self.cx);
                }
                return;
            }
            Input::Terminate => {
                self.suspend();
                return self.cx.host.request(Request::Quit);
            }
            Input::Notice(text) => return self.cx.notices.tell(text),
            Input::Problem(text) => return self.cx.notices.warn(text),
            _ => return,
        };
        self.pass(Some(event));
    }

    fn press(&mut self, key: Key, repeat: bool) {
        if self.screen().is_navigable() {
            let event = match nav_of(key, self.cx.controls.keyboard.shift()) {
                Some(Nav::Accept) if repeat => return,
                nav => nav.map(UiEvent::Nav),
            };
            top(&mut self.layers).ui.is_key_repeating = repeat;
            let is_used = event.is_some() && self.pass(event).is_none();
            top(&mut self.layers).ui.is_key_repeating = false;
            if is_used {
                return self.cx.audio.play(Cue::Click);
            }
        }
        if key.is_back() {
            if !repeat {
                top(&mut self.layers).screen.back(&mut self.cx);
            }
            return;
        }
        let Some(action) = self.cx.settings.bindings.action(key) else { return };
        match action {
            _ if repeat && !action.repeats() => {}
            Action::Fullscreen => self.cx.host.request(Request::ToggleFullscreen),
            Action::Screenshot => {
                let frame = self.screenshot();
                self.cx.host.request(Request::Screenshot(frame));
            }
            Action::Help if self.screen().name() != screens::Help::NAME => {
                self.cx.screens.push(screens::Help(self.screen().controls()))
            }
            action => {
                for action in [action].into_iter().chain(self.cx.settings.bindings.other_action(key)) {
                    top(&mut self.layers).screen.action(action, &mut self.cx);
                }
            }
        }
    }
}
