//! The state of a gamepad's sticks and buttons.

use glam::Vec2;

/// A worn stick rests this far from its centre.
const DEAD_ZONE: f32 = 0.18;

/// The face buttons are named by where they lie, whatever is printed on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

impl PadButton {
    pub const ALL: [PadButton; 16] = {
        use PadButton::*;
        [
            South,
            East,
            West,
            North,
            LeftBumper,
            RightBumper,
            LeftTrigger,
            RightTrigger,
            Select,
            Start,
            LeftStick,
            RightStick,
            Up,
            Down,
            Left,
            Right,
        ]
    };
}

/// All the gamepads together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// x runs right and y up, to a length of 1. Zero within the dead zone.
    pub left: Vec2,
    pub right: Vec2,
    /// One bit for each.
    pub(super) buttons: u16,
}

impl Pad {
    pub fn is_down(&self, button: PadButton) -> bool {
        self.buttons & (1 << button as u16) != 0
    }

    pub(super) fn set(&mut self, button: PadButton, down: bool) {
        self.buttons = self.buttons & !(1 << button as u16) | u16::from(down) << button as u16;
    }

    /// Adds a pad whose sticks are as the device reports them.
    pub(super) fn add_raw(&mut self, raw: Pad) {
        let live = |stick: Vec2| {
            stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
        };
        self.left = (self.left + live(raw.left)).clamp_length_max(1.0);
        self.right = (self.right + live(raw.right)).clamp_length_max(1.0);
        self.buttons |= raw.buttons;
    }
}
