//! The title, and the menus that belong to no mode.

pub mod backup;
mod confirm;
mod control_list;
mod custom;
mod entries;
mod gallery;
mod help;
mod keys;
mod options;
mod records;
mod title;
mod unfinished;

pub use confirm::Confirm;
pub use control_list::ControlList;
pub use help::Help;
pub use options::Options;
pub use title::Title;

use canvas::{Icon, Rect};
use ui::Ui;

use crate::{Context, Request};

/// Where the platform has no other way to fill the screen.
pub fn fullscreen_button(ui: &mut Ui, rect: Rect, cx: &mut Context) {
    if cx.host.offers_fullscreen && ui.icon_button(rect, Icon::Expand, cx.controls.is_fullscreen) {
        cx.host.request(Request::ToggleFullscreen);
    }
}
