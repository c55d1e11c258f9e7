//! Everything that touches the desktop: the window, presenting, sound and gamepads.

mod clipboard;
#[cfg(windows)]
pub mod console;
pub mod display;
mod exits;
pub mod gamepad;
mod icon;
mod layout;
mod pacing;
mod picker;
mod placement;
mod pointer;
pub mod present;
pub mod speaker;
mod translate;
pub mod window;
mod worker;
