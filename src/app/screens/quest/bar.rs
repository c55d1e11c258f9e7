//! The action bar. Each button shows its key, its dice or its stock, and its cost.

use std::fmt::Display;

use glam::vec2;

use canvas::{Rect, TextStyle};
use game::Game;
use game::quest::{Potion, QuestAction};
use settings::Action;
use ui::Ui;

use super::colours::{HEALTH, MANA, bolt_colour};
use super::controls::{BAR, quest_action};
use crate::{Context, Device};

pub const HEIGHT: f32 = 54.0;
/// Between two buttons, or two cards.
pub const SPACE: f32 = 4.0;

/// Returns the action that was clicked. A tall `rect` is filled with two rows.
pub fn show(ui: &mut Ui, mut rect: Rect, game: &Game, chosen: Option<usize>, cx: &Context) -> Option<Action> {
    let height = cx.target(HEIGHT);
    let per_row = if rect.h > 1.5 * height { BAR.len().div_ceil(2) } else { BAR.len() };
    let mut clicked = None;
    for actions in BAR.chunks(per_row) {
        let mut row = rect.row(height, SPACE);
        let width = (row.w + SPACE) / actions.len() as f32 - SPACE;
        for &action in actions {
            if button(ui, row.cut_left(width), action, game, chosen.is_some_and(|at| BAR[at] == action), cx) {
                clicked = Some(action);
            }
            row.cut_left(SPACE);
        }
    }
    clicked
}

/// A spell or a potion that the hero lacks has none. One that cannot be used just now is dimmed but still
/// answers, so that the log can say why not.
pub fn button(ui: &mut Ui, rect: Rect, action: Action, game: &Game, chosen: bool, cx: &Context) -> bool {
    let Some(quest) = game.quest() else { return false };
    let hero = quest.hero();
    let is_had = match quest_action(action) {
        Some(QuestAction::Cast(spell)) => hero.knows(spell),
        Some(QuestAction::Drink(potion)) => hero.potions[potion as usize] > 0,
        _ => true,
    };
    if !is_had && !chosen {
        return false;
    }
    let palette = ui.palette;
    let pointer = ui.click_area(rect);
    ui.plate(rect, 8.0);
    if pointer.pointer.is_some() {
        ui.rounded(rect, 8.0, palette.control);
    }
    if chosen {
        ui.outline(rect, 8.0, 2.0, palette.accent);
    }
    let in_turn = quest.fight().is_none_or(|fight| fight.actions_left() > 0);
    let mut face = |usable: bool, name: &str, detail: &dyn Display, colour, cost: u32| {
        ui.opacity = if usable && in_turn { 1.0 } else { 0.4 };
        ui.text(rect.at(0.5, 0.47), TextStyle::new(13.0, palette.text).bold().centred(), name);
        ui.text(rect.at(0.5, 0.77), TextStyle::new(12.0, palette.muted).centred(), detail);
        ui.rounded(Rect::around(rect.at(0.5, 1.0) - vec2(0.0, 3.0), rect.w * 0.5, 2.0), 1.0, colour);
        for pip in 0..cost {
            ui.circle(rect.at(1.0, 0.0) + vec2(-8.0 - 6.5 * pip as f32, 10.0), 2.6, MANA);
        }
        if cx.controls.device == Device::Keyboard {
            ui.text(
                rect.at(0.0, 0.0) + vec2(7.0, 10.0),
                TextStyle::new(11.0, palette.accent).bold(),
                cx.key_for(action),
            );
        }
        ui.opacity = 1.0;
    };
    match quest_action(action) {
        Some(QuestAction::Attack) => {
            let within_reach = quest.fight().and_then(|fight| fight.melee_target(game.maze(), 0.0)).is_some();
            face(within_reach, "Attack", &hero.melee_dice(), palette.text, 0);
        }
        Some(QuestAction::Cast(spell)) if hero.knows(spell) => {
            face(
                hero.can_cast(spell),
                spell.name(),
                &hero.spell_dice(spell),
                bolt_colour(Some(spell)),
                spell.cost(),
            );
        }
        Some(QuestAction::Cast(spell)) => face(false, spell.name(), &"not found", palette.edge, 0),
        Some(QuestAction::Drink(potion)) => {
            let (name, colour) = if potion == Potion::Health { ("Health", HEALTH) } else { ("Mana", MANA) };
            let count = hero.potions[potion as usize];
            let detail = format_args!("{count} {}", if count == 1 { "potion" } else { "potions" });
            face(count > 0 && (hero.can_drink(potion) || quest.fight().is_none()), name, &detail, colour, 0);
        }
        Some(_) => {
            let unused = quest.fight().map_or(0, |fight| fight.actions_left());
            face(true, "End turn", &format_args!("+{unused} mana"), palette.edge, 0);
        }
        None => face(true, "Aim", &"next shot", palette.edge, 0),
    }
    pointer.clicked
}
