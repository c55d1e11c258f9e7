//! The screens. A mode's screens lie in its own file or folder, over the shared view in `play`;
//! this file ties each to its rules.

mod demo;
mod escape;
mod explore;
mod menus;
mod play;
pub(super) mod quest;
pub mod workshop;

pub use demo::DemoScreen;
pub use menus::{Help, Options, Title};
pub use play::Play;

use play::PlayMode;

use super::{Context, Dropped, Navigator};
use crate::game::{self, Rules};
use crate::maze::Maze;

/// What a run under these rules adds to the first-person view.
fn play_mode(rules: &Rules) -> Box<dyn PlayMode> {
    match rules.mode.name() {
        game::explore::NAME => Box::<explore::ExploreView>::default(),
        game::quest::NAME => Box::<quest::QuestView>::default(),
        _ => Box::new(escape::EscapeView),
    }
}

/// Opens the screens that come before a run, in a mode that has any.
pub(super) fn introduce(maze: Option<Maze>, rules: Rules, screens: &mut Navigator) {
    quest::introduce(maze, &rules, screens);
}

/// What a dropped file does on a screen that has no use of its own for it.
pub(super) fn accept_drop(dropped: Dropped, cx: &mut Context) {
    match dropped {
        Dropped::Maze { name, maze } => {
            cx.notices.tell(format_args!("Opened {name}"));
            cx.screens.push(Play::visit(maze));
        }
        Dropped::Replay(recording) => cx.screens.push(Play::watch(&recording)),
        Dropped::Theme(theme) => {
            cx.notices.tell(format_args!("Theme: {}", theme.name));
            cx.graphics.pick_theme(*theme);
        }
    }
}
