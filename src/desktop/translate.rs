//! Turns winit's events and the gamepads' state into the app's input.

use glam::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase as Phase, WindowEvent};
use winit::keyboard::{Key as Meaning, KeyCode, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use app::{Input, TouchPhase};
use settings::{Key, with_common_keys};

use crate::gamepad::{Pad, PadButton};

/// A touchpad's pixels to one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;
/// The notches for a pinch that doubles the size.
const NOTCHES_PER_PINCH: f32 = 5.0;

pub fn window_event(event: &WindowEvent, mut send: impl FnMut(Input)) {
    let input = match *event {
        // Keys that were already down when the window got the focus were meant for another.
        WindowEvent::KeyboardInput { ref event, is_synthetic, .. }
            if !(is_synthetic && event.state.is_pressed()) =>
        {
            return key_event(event, send);
        }
        WindowEvent::CursorMoved { position, .. } => Input::PointerMove(point(position)),
        WindowEvent::CursorLeft { .. } => Input::PointerLeave,
        WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
            Input::PointerButton { down: state.is_pressed() }
        }
        WindowEvent::MouseInput { state, button, .. } => {
            let Some(key) = mouse_key(button) else { return };
            Input::key(key, state.is_pressed())
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
            Input::Wheel(notches)
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
            Input::Wheel(point(by).y / PIXELS_PER_NOTCH)
        }
        WindowEvent::PinchGesture { delta, .. } => Input::Wheel(delta as f32 * NOTCHES_PER_PINCH),
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                Phase::Started => TouchPhase::Start,
                Phase::Moved => TouchPhase::Move,
                Phase::Ended => TouchPhase::End,
                Phase::Cancelled => TouchPhase::Cancel,
            };
            Input::Touch { id: touch.id, phase, at: point(touch.location) }
        }
        _ => return,
    };
    send(input);
}

/// Sends what has changed between two polls.
pub fn pad(before: Pad, now: Pad, mut send: impl FnMut(Input)) {
    if (before.left, before.right) != (now.left, now.right) {
        send(Input::Sticks { left: now.left, right: now.right });
    }
    for button in PadButton::ALL.into_iter().filter(|&button| before.is_down(button) != now.is_down(button)) {
        send(Input::key(pad_key(button), now.is_down(button)));
    }
}

fn mouse_key(button: MouseButton) -> Option<Key> {
    Some(match button {
        MouseButton::Left => Key::MouseLeft,
        MouseButton::Middle => Key::MouseMiddle,
        MouseButton::Right => Key::MouseRight,
        MouseButton::Back => Key::MouseBack,
        MouseButton::Forward => Key::MouseForward,
        MouseButton::Other(_) => return None,
    })
}

fn pad_key(button: PadButton) -> Key {
    match button {
        PadButton::South => Key::PadSouth,
        PadButton::East => Key::PadEast,
        PadButton::West => Key::PadWest,
        PadButton::North => Key::PadNorth,
        PadButton::LeftBumper => Key::PadLeftBumper,
        PadButton::RightBumper => Key::PadRightBumper,
        PadButton::LeftTrigger => Key::PadLeftTrigger,
        PadButton::RightTrigger => Key::PadRightTrigger,
        PadButton::Select => Key::PadSelect,
        PadButton::Start => Key::PadStart,
        PadButton::LeftStick => Key::PadLeftStick,
        PadButton::RightStick => Key::PadRightStick,
        PadButton::Up => Key::PadUp,
        PadButton::Down => Key::PadDown,
        PadButton::Left => Key::PadLeft,
        PadButton::Right => Key::PadRight,
    }
}

pub fn key(physical: PhysicalKey) -> Option<Key> {
    macro_rules! by_name {
        ($($key:ident)*) => {
            match physical {
                $(PhysicalKey::Code(KeyCode::$key) => Some(Key::$key),)*
                PhysicalKey::Code(KeyCode::SuperLeft) => Some(Key::MetaLeft),
                PhysicalKey::Code(KeyCode::SuperRight) => Some(Key::MetaRight),
                _ => None,
            }
        };
    }
    with_common_keys!(by_name)
}

/// Keys go by place, except those that people move, as with Escape or Control on Caps Lock.
fn by_meaning(place: Option<Key>, meaning: &Meaning) -> Option<Key> {
    Some(match meaning {
        Meaning::Named(NamedKey::Escape) => Key::Escape,
        Meaning::Named(NamedKey::CapsLock) => Key::CapsLock,
        Meaning::Named(NamedKey::Backspace) => Key::Backspace,
        Meaning::Named(NamedKey::Control) if place != Some(Key::ControlRight) => Key::ControlLeft,
        Meaning::Named(NamedKey::Alt) if place != Some(Key::AltRight) => Key::AltLeft,
        _ => place?,
    })
}

fn key_event(event: &KeyEvent, mut send: impl FnMut(Input)) {
    let Some(key) = by_meaning(key(event.physical_key), &event.key_without_modifiers()) else { return };
    let down = event.state.is_pressed();
    if down && !event.repeat {
        let printed = match event.key_without_modifiers() {
            Meaning::Character(text) => text.chars().next(),
            Meaning::Dead(accent) => accent,
            _ => None,
        };
        if let Some(letter) = printed {
            send(Input::KeyLabel(key, letter));
        }
    }
    let text = event.text.as_ref().and_then(|text| text.chars().next()).filter(|letter| !letter.is_control());
    send(Input::Key { key, down, repeat: event.repeat, text });
}

pub fn point(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}
