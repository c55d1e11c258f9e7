//! Everything that touches the desktop: the window, presenting, sound and gamepads.

pub mod gamepad;
pub mod speaker;
