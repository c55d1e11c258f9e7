//! What a platform tells the app, in terms that fit a desktop and a browser alike.

mod bindings;
mod controls;
mod double_click;
mod editing;
mod key;
mod keyboard;

pub use bindings::{Action, Bindings};
pub use controls::{Controls, Device};
pub(super) use double_click::{DoubleClickGuard, Target};
pub use key::Key;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use key::with_common_keys;
pub use keyboard::{KeyLabel, Keyboard};

use glam::Vec2;

use super::{Backup, Reply, RequestId, StoreError};
use crate::game::Recording;
use crate::maze::Maze;
use crate::theme::Theme;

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
    /// The clipboard's text, which the user has asked to paste.
    Paste(String),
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
    /// Whether the platform now holds the pointer.
    Captured(bool),
    /// The system took the pointer back, as a browser does on Escape.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser needs it"))]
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
    /// The system wants the process to end, and will not wait for a question.
    #[cfg(not(target_arch = "wasm32"))]
    Terminate,
    Fullscreen(bool),
    Dropped(Dropped),
    /// How a request that has an id turned out.
    Reply(RequestId, Result<Reply, StoreError>),
    /// Something to tell the user.
    Notice(String),
    /// Something that went wrong, to tell the user. No screen acts on it.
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
    Replay(Recording),
    Backup(Box<Backup>),
}

impl Input {
    #[cfg(not(target_arch = "wasm32"))]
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
