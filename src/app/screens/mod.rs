//! The screens. A mode's screens lie in its own file or folder, over the shared view in `play`;
//! `play/mode_view.rs` ties each to its mode.

mod escape;
mod explore;
pub(super) mod house;
mod laboratory;
mod menus;
mod play;
pub(super) mod quest;
mod vantage;
mod working;
pub mod workshop;

pub use laboratory::{Laboratory, Topic};
pub use menus::{ControlList, Help, Options, Title};
pub use play::Play;
pub use working::Working;

use game::Recording;
use game::progress::{CAMPAIGN_SEED, Course};
use maze::{MazeOptions, generate};
use storage::Dropped;

use crate::Context;

/// How many levels are searched for the maze of a replay.
const KNOWN_LEVELS: u32 = 100;

/// The level that a replay file was played on, if it is one, so that it is shown in that level's theme.
pub(super) fn course_of(Recording { maze, .. }: &Recording) -> Course {
    let is_level = |&number: &u32| {
        let options = MazeOptions::level(number, CAMPAIGN_SEED);
        (options.cols * options.rows) as usize == maze.grid_len()
            && generate(&options).is_ok_and(|level| level == **maze)
    };
    (1..=KNOWN_LEVELS).find(is_level).map_or(Course::Custom { seed: None }, Course::level)
}

/// What a dropped file does on a screen that has no use of its own for it.
pub(super) fn accept_drop(dropped: Dropped, cx: &mut Context) {
    match dropped {
        Dropped::Maze { name, maze } => {
            cx.notices.tell(format_args!("Opened {name}"));
            cx.screens.push(Play::visit(maze));
        }
        Dropped::Replay(recording) => cx.screens.push(Play::watch(&recording, course_of(&recording))),
        Dropped::Backup(backup) => menus::backup::import(*backup, cx),
        Dropped::Theme(theme) => {
            cx.notices.tell(format_args!("Theme: {}", theme.name));
            cx.graphics.pick_theme(*theme);
        }
    }
}
