//! Gamepads, as one state that is polled each frame. With none, everything reads as at rest.

#[cfg(not(any(windows, target_os = "macos")))]
mod joystick;
#[cfg(any(windows, target_os = "macos"))]
mod system;

use glam::Vec2;
#[cfg(not(any(windows, target_os = "macos")))]
pub use joystick::{Gamepads, status};
#[cfg(any(windows, target_os = "macos"))]
pub use system::{Gamepads, status};

/// A worn stick rests this far from its centre.
const DEAD_ZONE: f32 = 0.18;

/// Why no gamepad can be used.
#[derive(Debug, thiserror::Error)]
pub enum GamepadError {
    #[error("none is connected{}", if cfg!(target_os = "linux") { " (if one is, load the kernel module `joydev`)" } else { "" })]
    NoneConnected,
    #[cfg(not(any(windows, target_os = "macos")))]
    #[error("{0} cannot be read ({1}); join the group `input`")]
    Unreadable(std::path::PathBuf, std::io::Error),
    #[cfg(any(windows, target_os = "macos"))]
    #[error(transparent)]
    System(Box<gilrs::Error>),
}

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
    buttons: u16,
}

impl Pad {
    pub fn is_down(&self, button: PadButton) -> bool {
        self.buttons & (1 << button as u16) != 0
    }

    fn set(&mut self, button: PadButton, down: bool) {
        self.buttons = self.buttons & !(1 << button as u16) | u16::from(down) << button as u16;
    }

    /// Adds a pad whose sticks are as the device reports them.
    fn add_raw(&mut self, raw: Pad) {
        let live = |stick: Vec2| {
            stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
        };
        self.left = (self.left + live(raw.left)).clamp_length_max(1.0);
        self.right = (self.right + live(raw.right)).clamp_length_max(1.0);
        self.buttons |= raw.buttons;
    }
}
