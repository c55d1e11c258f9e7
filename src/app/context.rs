//! The services that screens share. Each has one job and knows none of the others, so a function
//! that needs only one or two is handed only those.

use settings::{Action, Settings};
use storage::Saves;
use ui::{Notices, ROW};

use crate::{Audio, Controls, Device, Graphics, Host, KeyLabel, Navigator};

pub struct Context {
    pub settings: Settings,
    pub controls: Controls,
    pub graphics: Graphics,
    pub audio: Audio,
    pub saves: Saves,
    pub screens: Navigator,
    pub notices: Notices,
    pub host: Host,
}

impl Context {
    /// What to press for an action, on the device in hand.
    pub fn key_for(&self, action: Action) -> KeyLabel {
        self.controls.key_for(action, &self.settings.bindings)
    }

    /// The side of a control: this, or more if a finger needs more.
    pub fn target(&self, for_a_pointer: f32) -> f32 {
        for_a_pointer.max(if self.controls.device == Device::Touch { self.graphics.finger } else { 0.0 })
    }

    /// The height of a row of a menu.
    pub fn row(&self) -> f32 {
        self.target(ROW)
    }

    /// Changes the depth in the settings, and in every open run.
    pub fn set_depth(&mut self, depth: u32) {
        self.settings.depth = depth;
        self.graphics.all_views().for_each(|view| view.normal_depth = depth);
    }

    /// Likewise turbo's depth.
    pub fn set_turbo_depth(&mut self, depth: u32) {
        self.settings.turbo_depth = depth;
        self.graphics.all_views().for_each(|view| view.turbo_depth = depth);
    }

    /// Moves on to the next theme, and names it.
    pub fn next_theme(&mut self) {
        self.notices.tell(format_args!("Theme: {}", self.graphics.next_theme().name));
    }
}
