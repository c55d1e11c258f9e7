//! What the user is holding just now, and on which device.

use glam::Vec2;

use settings::{Action, Bindings, Key};

use super::event::Input;
use super::keyboard::{KeyLabel, Keyboard};

/// How far the left stick must be pushed to move in a menu.
const MENU_PUSH: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Touch,
    Pad,
}

#[derive(Clone, Debug)]
pub struct Controls {
    pub keyboard: Keyboard,
    /// The gamepad's left and right sticks.
    pub sticks: [Vec2; 2],
    /// What the user last touched, which decides the controls and the labels shown.
    pub device: Device,
    pub focused: bool,
    /// These two are the platform's word: it may refuse either, or the user may end it.
    pub is_captured: bool,
    pub is_fullscreen: bool,
}

impl Controls {
    pub fn new(device: Device) -> Controls {
        Controls {
            keyboard: Keyboard::default(),
            sticks: [Vec2::ZERO; 2],
            device,
            focused: true,
            is_captured: false,
            is_fullscreen: false,
        }
    }

    pub fn is_held(&self, action: Action, bindings: &Bindings) -> bool {
        bindings.triggers(action).any(|key| self.keyboard.is_down_or_tapped(key))
    }

    /// 1, -1 or 0, as one of two opposite actions is held.
    pub fn axis(&self, [plus, minus]: [Action; 2], bindings: &Bindings) -> f64 {
        f64::from(self.is_held(plus, bindings)) - f64::from(self.is_held(minus, bindings))
    }

    /// What to press for an action, on the device in hand.
    pub fn key_for(&self, action: Action, bindings: &Bindings) -> KeyLabel {
        let button = bindings.button(action).filter(|_| self.device == Device::Pad);
        self.keyboard.label(button.or(bindings.keys(action)[0]))
    }

    /// Keeps track of what is held. Returns the input as screens should see it, if they should.
    pub fn observe(&mut self, input: Input, bindings: &Bindings) -> Option<Input> {
        let mut input = match input {
            Input::PointerButton { down } if self.is_click_a_key(down, bindings) => {
                Input::key(Key::MouseLeft, down)
            }
            other => other,
        };
        match input {
            Input::Key { key, down, ref mut repeat, .. } => {
                *repeat |= down && self.keyboard.is_down(key);
                self.keyboard.set(key, down);
                self.device = if key.is_on_pad() { Device::Pad } else { Device::Keyboard };
            }
            Input::KeyLabel(key, letter) => self.keyboard.learn(key, letter),
            Input::PointerButton { .. } => self.device = Device::Keyboard,
            Input::Touch { at, .. } | Input::PointerMove(at) | Input::Look(at) if !at.is_finite() => {
                return None;
            }
            Input::Wheel(notches) if !notches.is_finite() => return None,
            Input::Touch { .. } => self.device = Device::Touch,
            Input::Sticks { left, right } => {
                self.sticks = [left, right].map(|stick| if stick.is_finite() { stick } else { Vec2::ZERO });
                if self.sticks != [Vec2::ZERO; 2] {
                    self.device = Device::Pad;
                }
            }
            Input::Captured(is_captured) => self.is_captured = is_captured,
            Input::CaptureLost => self.is_captured = false,
            Input::Fullscreen(is_fullscreen) => self.is_fullscreen = is_fullscreen,
            Input::Focus(focused) => {
                self.focused = focused;
                if !focused {
                    self.keyboard.release_all();
                    self.sticks = [Vec2::ZERO; 2];
                }
            }
            _ => {}
        }
        Some(input)
    }

    /// The main button presses widgets while the pointer is free, whatever it is bound to.
    fn is_click_a_key(&self, down: bool, bindings: &Bindings) -> bool {
        match down {
            true => self.is_captured && bindings.action(Key::MouseLeft).is_some(),
            false => self.keyboard.is_down(Key::MouseLeft),
        }
    }

    /// The arrow that the left stick is pushed towards, for menus.
    pub fn stick_arrow(&self) -> Option<Key> {
        let stick = self.sticks[0];
        let arrows = if stick.x.abs() > stick.y.abs() {
            [Key::PadLeft, Key::PadRight]
        } else {
            [Key::PadDown, Key::PadUp]
        };
        (stick.length() > MENU_PUSH).then_some(arrows[usize::from(stick.x + stick.y > 0.0)])
    }
}
