//! The card at the start of a run: the goal, and the few controls that matter.

use std::fmt::Display;

use glam::vec2;

use game::{Game, Mode};
use settings::Action;
use ui::Ui;

use super::FirstPerson;
use super::mode_view::Features;
use crate::{Context, Device};

/// In the run's own time, so that a run which is carried on does not show it again.
pub const OPENING_CARD_SECONDS: f64 = 9.0;
const MOST_TIPS: usize = 6;
/// All in points.
const PADDING: f32 = 14.0;
const TIP_SPACING: f32 = 22.0;
/// The row of tips, with the margins above and below the card's words.
const TIPS_HEIGHT: f32 = 52.0;

impl FirstPerson {
    pub(super) fn opening_card(&mut self, ui: &mut Ui, features: Features, cx: &Context) {
        let seconds_left = OPENING_CARD_SECONDS - self.game.seconds();
        // It would hide the nearest arrow of a hint.
        if seconds_left <= 0.0 || self.game.hint_glow() > 0.0 {
            return;
        }
        let goal = FirstPerson::goal(&self.game, self.is_watching(), features);
        let key = |action| cx.key_for(action);
        let [w, a, s, d] = [Action::Forward, Action::StepLeft, Action::Back, Action::StepRight].map(key);
        let walk = format_args!("{w} {a} {s} {d}");
        let look = if self.wants_pointer { "Mouse" } else { "Click" };
        let [map, hint, help] = [Action::Map, Action::Hint, Action::Help].map(key);
        let (action, what) = if features.has_beam && !features.reveals_map {
            (Action::Beam, "beam")
        } else {
            (Action::Turbo, "turbo")
        };
        let tool = (&key(action) as &dyn Display, what);
        let tips: &[(&dyn Display, &str)] = match cx.controls.device {
            Device::Touch if self.is_watching() => &[(&"Pause", "to leave")],
            Device::Pad if self.is_watching() => &[(&"B", "leave"), (&map, "map")],
            Device::Keyboard if self.is_watching() => &[(&"Esc", "leave"), (&map, "map")],
            Device::Touch => &[(&"Left thumb", "walk"), (&"Drag", "look")],
            Device::Pad => &[(&"Sticks", "walk and look"), (&map, "map"), (&hint, "hint"), tool],
            Device::Keyboard => {
                &[(&walk, "walk"), (&look, "look"), tool, (&map, "map"), (&hint, "hint"), (&help, "all keys")]
            }
        };

        let title = ui.palette.body().bold().centred();
        let note = ui.palette.note();
        let mut widths = [0.0; MOST_TIPS];
        for (width, (name, what)) in widths.iter_mut().zip(tips) {
            *width = ui.keycap_width(name) + ui.text_width(note, what) + TIP_SPACING;
        }
        let row_width = |count: usize| widths[..count].iter().sum::<f32>();
        // The last tip needs no spacing after it, so the row may reach into the padding.
        let tips_in = |card: f32| (0..=tips.len()).rfind(|&count| row_width(count) <= card).unwrap_or(0);
        let card = self.layout.card(|room| {
            let wanted = row_width(tips_in(room)).max(ui.text_width(title, goal) + 1.0);
            let width = wanted.min(room - 2.0 * PADDING);
            vec2(width + 2.0 * PADDING, ui.paragraph_height(width, title, goal) + TIPS_HEIGHT)
        });
        let Some(card) = card else { return };

        ui.opacity = seconds_left.min(1.0) as f32;
        ui.plate(card, 14.0);
        ui.paragraph(card.inset_by(PADDING, 11.0), title, goal);
        let shown = tips_in(card.w);
        let mut at = card.at(0.5, 1.0) + vec2(8.0 - row_width(shown) / 2.0, -23.0);
        for ((name, what), width) in tips.iter().zip(widths).take(shown) {
            let cap = ui.keycap(at, name);
            ui.text(at + vec2(cap + 6.0, 0.0), note, what);
            at.x += width;
        }
        ui.opacity = 1.0;
    }

    fn goal(game: &Game, is_watching: bool, features: Features) -> &str {
        let about = &game.maze().decor.about;
        match features.goal {
            _ if is_watching => "Watching a recorded run",
            None if game.mode() == Mode::House && !about.is_empty() => about,
            Some(goal) => goal,
            None if game.is_gate_open() => "Find the way out",
            None if features.has_beam && game.key_count() == 1 => {
                "Find the key, then the gate. Shine the beam at either, even in a mirror, to map it."
            }
            None => "Find every key, then the gate. Mirrors lie.",
        }
    }
}
