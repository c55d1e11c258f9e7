//! The page that tells a quest's story and how it is played.

use canvas::Rect;
use game::Rules;
use game::progress::Course;
use game::quest::QuestRules;
use maze::Maze;
use settings::Action;
use ui::{GAP, Ui};

use crate::screens::Play;
use crate::{Context, Device, Screen};

const STORY: &str = "The fair has packed up and gone, all but the hall of mirrors, and you only stepped in to \
    get out of the rain. Things live in the glass here. They have hidden the keys, and their keeper sleeps by the gate.";

pub struct QuestIntroduction {
    pub maze: Maze,
    pub rules: QuestRules,
}

impl Screen for QuestIntroduction {
    fn name(&self) -> &'static str {
        "quest introduction"
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let key = |action| cx.key_for(action);
        let [aim, attack, spark, end] =
            [Action::Aim, Action::Attack, Action::Spark, Action::EndTurn].map(key);
        let by_key = format_args!(
            "{aim} aims, {spark} casts, {attack} attacks, {end} ends the turn, and the walking keys step."
        );
        let controls = match cx.controls.device {
            Device::Keyboard => by_key,
            Device::Touch => format_args!("Drag to aim, tap an action, and tap the small map to step."),
            Device::Pad => format_args!(
                "Left and right on the D-pad pick an action and A takes it. Up aims; the stick steps."
            ),
        };
        let advice = [
            (
                "THE WAY OUT",
                format_args!("Find every key, then the gate. Caskets hold potions, spells and weapons."),
            ),
            (
                "THE MIRRORS",
                format_args!(
                    "A bolt goes where you look. Aim at a reflection and you hit the real thing, a fifth weaker for each bounce. Aim at your own, and you hit yourself."
                ),
            ),
            ("A FIGHT", format_args!("You have two actions a turn. {controls}")),
        ];
        let palette = ui.palette;
        let width = 560_f32.min(ui.bounds().w - 60.0);
        let story = palette.body();
        let plain = palette.note().coloured(palette.text);
        let lengths = advice.each_ref().map(|(_, words)| ui.paragraph_height(width, plain, words) + 30.0);
        let opening = ui.paragraph_height(width, story, STORY) + 14.0;
        let height = opening + lengths.iter().sum::<f32>();
        let mut window = ui.dialog("The hall of mirrors", width, height + cx.row() + GAP);
        let go = window.cut_bottom(cx.row());
        window.cut_bottom(GAP);
        ui.scrolling(window, height, |ui, mut page: Rect| {
            ui.paragraph(page.cut_top(opening), story, STORY);
            for ((caption, words), length) in advice.iter().zip(lengths) {
                ui.text_in(page.cut_top(20.0), palette.caption().coloured(palette.accent), caption);
                ui.paragraph(page.cut_top(length - 20.0), plain, words);
            }
        });
        if ui.button(go, "Light the lantern") {
            cx.screens.replace(Play::start(
                Course::Quest,
                self.maze.clone(),
                Rules::quest(self.rules.clone()),
            ));
        }
    }
}
