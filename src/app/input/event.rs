//! The events that a platform sends.

use glam::Vec2;

use settings::Key;
use storage::{Dropped, Reply, RequestId, Response, StoreError};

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

impl From<Response> for Input {
    fn from(response: Response) -> Input {
        match response {
            Response::Reply(id, reply) => Input::Reply(id, reply),
            Response::Problem(problem) => Input::Problem(problem),
        }
    }
}

impl Input {
    pub fn key(key: Key, down: bool) -> Input {
        Input::Key { key, down, repeat: false, text: None }
    }

    pub(crate) fn in_points(self, scale: f32) -> Input {
        match self {
            Input::PointerMove(at) => Input::PointerMove(at / scale),
            Input::Touch { id, phase, at } => Input::Touch { id, phase, at: at / scale },
            other => other,
        }
    }
}
