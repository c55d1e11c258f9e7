//! Gamepads on Windows and macOS, through gilrs.

use gilrs::{Axis, Button, Gilrs};
use glam::Vec2;

use super::error::GamepadError;
use super::pad::{Pad, PadButton};

const BUTTONS: [(Button, PadButton); 16] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
];

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Gamepads {
        Gamepads(Gilrs::new().ok())
    }

    pub fn is_connected(&self) -> bool {
        self.0.as_ref().is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    pub fn poll(&mut self) -> Pad {
        let mut all = Pad::default();
        let Some(gilrs) = &mut self.0 else { return all };
        while gilrs.next_event().is_some() {}
        for (_, gamepad) in gilrs.gamepads() {
            let stick = |x, y| Vec2::new(gamepad.value(x), gamepad.value(y));
            let mut raw = Pad {
                left: stick(Axis::LeftStickX, Axis::LeftStickY),
                right: stick(Axis::RightStickX, Axis::RightStickY),
                ..Pad::default()
            };
            for (theirs, ours) in BUTTONS {
                raw.set(ours, gamepad.is_pressed(theirs));
            }
            all.add_raw(raw);
        }
        all
    }
}

/// The gamepads that are connected, or why none is.
pub fn status() -> Result<String, GamepadError> {
    let mut gilrs = Gilrs::new().map_err(|error| GamepadError::System(Box::new(error)))?;
    // On macOS pads are listed by another thread, and arrive as events.
    std::thread::sleep(std::time::Duration::from_millis(300));
    while gilrs.next_event().is_some() {}
    let names: Vec<String> = gilrs.gamepads().map(|(_, gamepad)| gamepad.name().to_owned()).collect();
    if names.is_empty() { Err(GamepadError::NoneConnected) } else { Ok(names.join(", ")) }
}
