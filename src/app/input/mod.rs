//! What a platform tells the app, in terms that fit a desktop and a browser alike.

mod controls;
mod double_click;
mod editing;
mod event;
mod keyboard;
mod menu_keys;

pub use controls::{Controls, Device};
pub(super) use double_click::{DoubleClickGuard, PressTarget};
pub use event::{Input, TouchPhase};
pub use keyboard::{KeyLabel, Keyboard};
pub use menu_keys::nav_of;
