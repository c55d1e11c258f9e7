//! The portal renderer. It reads a scene, fills a frame and returns statistics.

mod model;
mod scene;

pub use model::{Finish, Model, Part};
pub use scene::*;

use crate::canvas::Frame;

/// The names of the themes that are built in.
pub const THEME_NAMES: [&str; 3] = ["palace", "neon", "crystal"];

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub name: String,
}

impl Theme {
    pub fn built_in(name: &str) -> Option<Theme> {
        THEME_NAMES.contains(&name).then(|| Theme { name: name.to_owned() })
    }

    pub fn parse(text: &str) -> Result<Theme, String> {
        Ok(Theme { name: text.to_owned() })
    }
}

impl Default for Theme {
    fn default() -> Theme {
        Theme { name: THEME_NAMES[0].to_owned() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub cells_visited: u64,
    pub deepest_bounce: u32,
}

pub struct Renderer {
    theme: Theme,
}

impl Renderer {
    pub fn new(theme: Theme) -> Renderer {
        Renderer { theme }
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
    }

    pub fn render(&mut self, _scene: &Scene, frame: &mut Frame) -> Stats {
        frame.pixels_mut().fill(0xff40_3020);
        Stats::default()
    }
}
