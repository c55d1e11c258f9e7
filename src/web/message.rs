//! What the page says to the game, as JSON.

use glam::Vec2;
use serde::Deserialize;

use app::{Input, TouchPhase};
use settings::Key;

use crate::questions::Question;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Start(PageFacts),
    Resize {
        width: usize,
        height: usize,
        density: f64,
    },
    Speaker {
        rate: u32,
    },
    /// So many are ready for orders, in place of any before them.
    Workers {
        count: usize,
    },
    /// The browser's own Back.
    Back,
    Suspend,
    /// A dropped file, whose bytes follow the message.
    File {
        name: String,
    },
    Ask {
        question: Question,
    },
    #[serde(untagged)]
    Event(PageEvent),
}

/// What only the page can know at the start.
#[derive(Deserialize)]
pub struct PageFacts {
    /// The names and values in the address's query.
    pub link: Vec<(String, String)>,
    /// The address from its `#` on.
    pub fragment: String,
    pub seed: u64,
    pub touch: bool,
    pub light: bool,
    pub reduced_motion: bool,
    /// An iPhone's browser has no full screen.
    pub can_fill_screen: bool,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PageEvent {
    Key {
        code: String,
        down: bool,
        repeat: bool,
        text: Option<char>,
    },
    Label {
        code: String,
        text: String,
    },
    Pointer {
        at: [f32; 2],
    },
    Button {
        down: bool,
    },
    Leave,
    Wheel {
        notches: f32,
    },
    Look {
        by: [f32; 2],
    },
    Captured {
        captured: bool,
    },
    CaptureLost,
    Fullscreen {
        fullscreen: bool,
    },
    Paste {
        text: String,
    },
    Touch {
        id: u64,
        #[serde(with = "PagePhase")]
        phase: TouchPhase,
        at: [f32; 2],
    },
    Sticks {
        left: [f32; 2],
        right: [f32; 2],
    },
    Focus {
        focused: bool,
    },
    Notice {
        text: String,
    },
    Problem {
        text: String,
    },
}

#[derive(Deserialize)]
#[serde(remote = "TouchPhase", rename_all = "snake_case")]
enum PagePhase {
    Start,
    Move,
    End,
    Cancel,
}

impl PageEvent {
    /// None for a key that the game has no name for.
    pub fn into_input(self) -> Option<Input> {
        Some(match self {
            PageEvent::Key { code, down, repeat, text } => {
                Input::Key { key: Key::named(&code)?, down, repeat, text }
            }
            PageEvent::Label { code, text } => Input::KeyLabel(Key::named(&code)?, text.chars().next()?),
            PageEvent::Pointer { at } => Input::PointerMove(Vec2::from(at)),
            PageEvent::Button { down } => Input::PointerButton { down },
            PageEvent::Leave => Input::PointerLeave,
            PageEvent::Wheel { notches } => Input::Wheel(notches),
            PageEvent::Look { by } => Input::Look(Vec2::from(by)),
            PageEvent::Captured { captured } => Input::Captured(captured),
            PageEvent::Fullscreen { fullscreen } => Input::Fullscreen(fullscreen),
            PageEvent::Paste { text } => Input::Paste(text),
            PageEvent::CaptureLost => Input::CaptureLost,
            PageEvent::Touch { id, phase, at } => Input::Touch { id, phase, at: Vec2::from(at) },
            PageEvent::Sticks { left, right } => Input::Sticks { left: left.into(), right: right.into() },
            PageEvent::Focus { focused } => Input::Focus(focused),
            PageEvent::Notice { text } => Input::Notice(text),
            PageEvent::Problem { text } => Input::Problem(text),
        })
    }
}
