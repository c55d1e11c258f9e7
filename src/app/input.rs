//! What a platform tells the app, in terms that fit a desktop and a browser alike.

use glam::Vec2;

use super::workshop::LibraryReply;
use crate::game::Recording;
use crate::maze::Maze;
use crate::theme::Theme;
use crate::ui::Nav;

/// A platform gives positions in pixels from the top left; screens receive them in points.
#[derive(Clone, Debug)]
pub enum Input {
    /// `text` is what the press would type.
    Key {
        key: Key,
        down: bool,
        repeat: bool,
        text: Option<char>,
    },
    /// What the keyboard's layout prints on a key.
    KeyLabel(Key, char),
    PointerMove(Vec2),
    /// The main button.
    PointerButton {
        down: bool,
    },
    PointerLeave,
    /// Notches away from the user.
    Wheel(f32),
    /// The captured mouse moved, in its own counts.
    Look(Vec2),
    /// The system took the pointer back, as a browser does on Escape.
    CaptureLost,
    Touch {
        id: u64,
        phase: TouchPhase,
        at: Vec2,
    },
    /// A gamepad's sticks: x right and y up, to a length of 1. Its buttons come as keys.
    Sticks {
        left: Vec2,
        right: Vec2,
    },
    Focus(bool),
    Dropped(Dropped),
    /// The answer to [`super::Errand::LoadBest`].
    Replay(Recording),
    /// An answer to [`super::Request::Library`].
    Library(LibraryReply),
    /// Something to tell the user.
    Notice(String),
    /// Something that went wrong, to tell the user.
    Problem(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    Start,
    Move,
    End,
    Cancel,
}

/// A file that was dropped on the window, already read.
#[derive(Clone, Debug)]
pub enum Dropped {
    Maze { name: String, maze: Maze },
    Theme(Box<Theme>),
}

impl Input {
    pub fn key(key: Key, down: bool) -> Input {
        Input::Key { key, down, repeat: false, text: None }
    }

    pub(super) fn in_points(self, scale: f32) -> Input {
        match self {
            Input::PointerMove(at) => Input::PointerMove(at / scale),
            Input::Touch { id, phase, at } => Input::Touch { id, phase, at: at / scale },
            other => other,
        }
    }
}

/// A key by its place on the keyboard, whatever the layout, or a gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(&'static str);

/// The `code` names of the W3C's keyboard events, then the gamepad's buttons.
const CODES: &str = "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR \
    KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 \
    Digit9 Backquote Backslash BracketLeft BracketRight Comma Equal IntlBackslash IntlRo IntlYen Minus Period \
    Quote Semicolon Slash AltLeft AltRight Backspace CapsLock ContextMenu ControlLeft ControlRight Enter \
    MetaLeft MetaRight ShiftLeft ShiftRight Space Tab Delete End Home Insert PageDown PageUp ArrowDown \
    ArrowLeft ArrowRight ArrowUp NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 \
    Numpad8 Numpad9 NumpadAdd NumpadDecimal NumpadDivide NumpadEnter NumpadMultiply NumpadSubtract Escape \
    PrintScreen ScrollLock Pause F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
    PadSouth PadEast PadWest PadNorth PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger PadSelect \
    PadStart PadLeftStick PadRightStick PadUp PadDown PadLeft PadRight";

impl Key {
    /// The key with a name such as "KeyW", "Space" or "PadSouth", in any case.
    pub fn named(code: &str) -> Option<Key> {
        Key::all().find(|key| key.0.eq_ignore_ascii_case(code))
    }

    pub fn all() -> impl Iterator<Item = Key> {
        CODES.split(' ').map(Key)
    }

    pub fn code(self) -> &'static str {
        self.0
    }

    pub fn is_on_pad(self) -> bool {
        self.0.starts_with("Pad")
    }

    pub(super) fn is_back(self) -> bool {
        matches!(self.0, "Escape" | "PadEast")
    }

    /// The digit of a key in the number row, which some layouts type only with Shift.
    pub(super) fn digit(self) -> Option<char> {
        self.0.strip_prefix("Digit")?.chars().next()
    }

    pub(super) fn nav(self, shift: bool) -> Option<Nav> {
        Some(match self.0 {
            "ArrowUp" | "PadUp" => Nav::Up,
            "ArrowDown" | "PadDown" => Nav::Down,
            "ArrowLeft" | "PadLeft" => Nav::Left,
            "ArrowRight" | "PadRight" => Nav::Right,
            "Tab" if shift => Nav::Previous,
            "Tab" => Nav::Next,
            "Enter" | "NumpadEnter" | "Space" | "PadSouth" => Nav::Accept,
            _ => return None,
        })
    }
}
