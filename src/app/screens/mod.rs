//! The screens, one to a file or folder.

mod custom;
mod demo;
mod gallery;
mod help;
mod keys;
mod levels;
mod options;
mod play;
mod quest_ending;
mod quest_setup;
mod title;
mod win;

pub use demo::DemoScreen;
pub use help::Help;
pub use options::Options;
pub use play::Play;
pub use quest_setup::{QuestIntroduction, QuestSetup};
pub use title::Title;

use super::{Context, Dropped};

/// What a dropped file does on a screen that has no use of its own for it.
pub(super) fn accept_drop(dropped: Dropped, cx: &mut Context) {
    match dropped {
        Dropped::Maze { name, maze } => {
            cx.notify(format_args!("Opened {name}"));
            cx.push(Play::visit(maze));
        }
        Dropped::Theme(theme) => {
            cx.notify(format_args!("Theme: {}", theme.name));
            cx.pick_theme(*theme);
        }
    }
}
