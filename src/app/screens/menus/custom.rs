//! An escape from a maze of the player's own choosing.

use game::progress::Course;
use game::{FIRST_HINTS, Rules};
use maze::{MazeOptions, generate};
use ui::{GAP, Percent, Ui};

use crate::screens::Play;
use crate::{Context, Screen};

/// Cells are narrower than they are tall, so a square maze has more columns than rows.
const COLUMNS_A_ROW: f64 = 1.7;

pub struct Custom {
    /// The rows; the columns follow, so that the maze is about square.
    size: f64,
    keys: f64,
    mirrors: f64,
    seed: u64,
}

impl Custom {
    pub fn new(seed: u64) -> Custom {
        let usual = MazeOptions::default();
        Custom { size: usual.rows.into(), keys: usual.keys.into(), mirrors: usual.mirrors, seed }
    }

    fn options(&self) -> MazeOptions {
        let Custom { size, keys, mirrors, seed } = *self;
        let rows = size as u32;
        let cols = (size * COLUMNS_A_ROW) as u32;
        MazeOptions { keys: keys as u32, mirrors, ..MazeOptions::sized(cols, rows, seed) }
    }
}

impl Screen for Custom {
    fn name(&self) -> &'static str {
        "custom"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let height = 5.0 * (cx.row() + GAP) - GAP;
        let mut window = ui.dialog("Custom maze", 480.0, height + cx.row() + 16.0);
        let [start, back] = window.cut_bottom(cx.row()).columns(GAP);
        window.cut_bottom(16.0);
        let options = self.options();
        ui.scrolling(window, height, |ui, mut list| {
            ui.slider(
                list.row(cx.row(), GAP),
                "Cells",
                &mut self.size,
                3.0..=60.0,
                1.0,
                options.cols * options.rows,
            );
            ui.slider(list.row(cx.row(), GAP), "Keys", &mut self.keys, 0.0..=8.0, 1.0, options.keys);
            ui.slider(
                list.row(cx.row(), GAP),
                "Mirrors",
                &mut self.mirrors,
                0.0..=1.0,
                0.05,
                Percent(options.mirrors),
            );
            ui.number(list.row(cx.row(), GAP), "Seed", &mut self.seed, u64::MAX);
            if ui.button(list.row(cx.row(), GAP), "Draw another seed") {
                self.seed = cx.host.fresh_seed();
            }
        });
        if ui.button(start, "Start") {
            match generate(&options) {
                Ok(maze) => {
                    let course = Course::Custom { seed: Some(options.seed) };
                    cx.screens.replace(Play::start(course, maze, Rules::escape(FIRST_HINTS)));
                }
                Err(error) => cx.notices.warn(error),
            }
        }
        if ui.button(back, "Back") {
            cx.screens.pop();
        }
    }
}
