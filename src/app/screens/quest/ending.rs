//! After a quest: the closing story and the totals.

use std::fmt;

use game::Game;
use game::progress::Course;
use game::quest::{Quest, QuestEvent, WEAPONS};
use ui::{Clock, GAP, Ui};

use crate::screens::Play;
use crate::{Context, Input, Screen};

const FIGURE_HEIGHT: f32 = 56.0;

pub struct QuestEnding {
    pub game: Game,
}

impl QuestEnding {
    fn tell(&self, quest: &Quest, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |kind: usize| &quest.cast().kinds()[kind].name;
        let weapon = WEAPONS[quest.hero().weapon].name;
        if self.game.has_won() {
            let guardian = name(quest.cast().guardian());
            return write!(
                f,
                "The {guardian} lies in bright pieces behind you. Outside, the rain has stopped, and the {weapon} \
                 runs through your fingers like water. In the first puddle your reflection lingers a moment, and \
                 then hurries to catch up."
            );
        }
        match quest.log().iter().rev().nth(1).map(|entry| entry.event) {
            Some(QuestEvent::Hurt { kind, .. }) => {
                write!(f, "The {} is the last thing you see, a thousand times over. ", name(kind))?
            }
            _ => f.write_str("You face your enemy at last, and it wears your coat. You both aim true. ")?,
        }
        write!(
            f,
            "The {weapon} rings on the floor. The next to come in from the rain will notice one more shape in the glass, holding a lantern."
        )
    }
}

impl Screen for QuestEnding {
    fn name(&self) -> &'static str {
        "quest ending"
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.game)
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let game = &self.game;
        let palette = ui.palette;
        let Some(quest) = game.quest() else { return cx.screens.home() };
        let hero = quest.hero();
        let story = fmt::from_fn(|f| self.tell(quest, f));
        let keys = format_args!("{} of {}", game.keys_held(), game.key_count());
        let time = Clock::whole(game.ticks());
        let figures: [(&str, &dyn fmt::Display); 8] = [
            ("MOVES", &game.moves()),
            ("MELEE ATTACKS", &hero.totals.melee_attacks),
            ("SPELLS", &hero.totals.spells),
            ("POTIONS", &hero.totals.potions),
            ("MONSTERS KILLED", &hero.totals.kills),
            ("LEVEL", &hero.level),
            ("KEYS", &keys),
            ("TIME", &time),
        ];
        let width = 580_f32.min(ui.bounds().w - 60.0);
        let per_row = if width < 500.0 { 2 } else { 4 };
        let telling = ui.paragraph_height(width, palette.body(), &story) + 16.0;
        let height = telling + (figures.len() / per_row) as f32 * FIGURE_HEIGHT;
        let title = if game.has_won() { "You escaped" } else { "The glass keeps you" };
        let mut window = ui.dialog(title, width, height + cx.row() + 16.0);
        let [again, watch, leave] = window.cut_bottom(cx.row()).columns(GAP);
        window.cut_bottom(16.0);
        ui.scrolling(window, height, |ui, mut page| {
            ui.paragraph(page.cut_top(telling), palette.body(), &story);
            ui.rounded(page, 12.0, palette.control);
            for figures in figures.chunks(per_row) {
                let mut row = page.cut_top(FIGURE_HEIGHT);
                for (caption, value) in figures {
                    ui.figure(row.cut_left(page.w / per_row as f32), caption, value);
                }
            }
        });
        if ui.button(again, "New quest") {
            super::follow(game, cx);
        }
        if ui.button(watch, "Watch") {
            cx.screens.push(Play::watch(&game.recording(), Course::Quest));
        }
        if ui.button(leave, "Title") {
            cx.screens.home();
        }
    }

    /// Keys still held from the run must not wander through the buttons.
    fn input(&mut self, input: &Input, _: &mut Context) -> bool {
        matches!(input, Input::Key { repeat: true, .. })
    }

    fn back(&mut self, cx: &mut Context) {
        cx.screens.home();
    }
}
