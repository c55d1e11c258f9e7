//! Before a quest: the player picks its size and chances.

use game::quest::QuestRules;
use maze::{MazeOptions, generate};
use ui::{GAP, Percent, Ui};

use super::introduction::QuestIntroduction;
use crate::{Context, Screen};

#[derive(Clone, Copy, PartialEq)]
struct QuestSize {
    cols: u32,
    rows: u32,
    keys: u32,
}

const SMALL: QuestSize = QuestSize { cols: 15, rows: 9, keys: 2 };
const MEDIUM: QuestSize = QuestSize { cols: 22, rows: 13, keys: 3 };
const LARGE: QuestSize = QuestSize { cols: 31, rows: 17, keys: 4 };
const SIZES: [(QuestSize, &str); 3] =
    [(SMALL, "Small, 135 cells"), (MEDIUM, "Medium, 286 cells"), (LARGE, "Large, 527 cells")];

pub struct QuestSetup {
    size: QuestSize,
    rules: QuestRules,
}

impl QuestSetup {
    pub fn new(rules: QuestRules) -> QuestSetup {
        QuestSetup { size: MEDIUM, rules }
    }

    fn begin(&self, cx: &mut Context) {
        let QuestSize { cols, rows, keys } = self.size;
        let options = MazeOptions { keys, ..MazeOptions::sized(cols, rows, self.rules.seed) };
        match generate(&options) {
            Ok(maze) => cx.screens.replace(QuestIntroduction { maze, rules: self.rules.clone() }),
            Err(error) => cx.notices.warn(error),
        }
    }
}

impl Screen for QuestSetup {
    fn name(&self) -> &'static str {
        "quest setup"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let height = 6.0 * (cx.row() + GAP) - GAP;
        let window = ui.dialog("New quest", 480.0, height);
        ui.scrolling(window, height, |ui, mut list| {
            if ui.button(list.row(cx.row(), GAP), "Begin") {
                self.begin(cx);
            }
            ui.choice(list.row(cx.row(), GAP), "Size", &mut self.size, &SIZES);
            let QuestRules { seed, encounter_chance, loot_chance, .. } = &mut self.rules;
            for (label, chance) in [("Encounters", encounter_chance), ("Loot, not a fight", loot_chance)] {
                let shown = Percent(*chance);
                ui.slider(list.row(cx.row(), GAP), label, chance, 0.0..=1.0, 0.05, shown);
            }
            ui.number(list.row(cx.row(), GAP), "Seed", seed, u64::MAX);
            if ui.button(list.row(cx.row(), GAP), "Back") {
                cx.screens.pop();
            }
        });
    }
}
