//! Gamepads, as one state that is polled each frame. With none, everything reads as at rest.

mod error;
#[cfg(not(any(windows, target_os = "macos")))]
mod joystick;
mod pad;
#[cfg(any(windows, target_os = "macos"))]
mod system;

pub use error::GamepadError;
#[cfg(not(any(windows, target_os = "macos")))]
pub use joystick::{Gamepads, status};
pub use pad::{Pad, PadButton};
#[cfg(any(windows, target_os = "macos"))]
pub use system::{Gamepads, status};
