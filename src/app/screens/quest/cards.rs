//! What the player weighs before choosing: each monster's stats, and what a bolt would hit.

use std::fmt;

use glam::{Vec2, vec2};

use canvas::{Colour, Rect, TextStyle};
use game::quest::{
    ACTIONS_PER_TURN, Bolt, Fighter, Intent, Monster, PlannedAction, Spell, Status, Turn, Visibility,
    weakened,
};
use settings::Action;
use ui::Ui;

use super::colours::{HEALTH, bolt_colour};
use super::fight;
use super::layout::FightLayout;
use super::panels::{Hud, gauge};
use crate::{Context, Device};

/// A narrower card has the monster's health in place of its stats.
const LEAST_FULL_CARD: f32 = 170.0;
/// A narrower status has no caption for its actions.
const LEAST_FULL_STATUS: f32 = 280.0;

impl Hud<'_> {
    /// The bolt in the air, or else the one that would be cast now.
    pub(super) fn bolt(&self) -> Option<Bolt> {
        let fight = fight(&self.view.game)?;
        let aimed =
            || fight.battlefield(self.view.game.maze()).trace(fight.hero_cell, self.view.pose().heading);
        fight.flight.map(|flight| flight.bolt).or_else(|| (fight.actions_left() > 0).then(aimed))
    }

    /// In the order in which they will act. A click aims.
    pub(super) fn cards(&mut self, ui: &mut Ui, layout: &FightLayout) {
        let Some(quest) = self.view.game.quest() else { return };
        let Some(fight) = quest.fight() else { return };
        let palette = ui.palette;
        let order = fight.order();
        let marked = match fight.turn {
            Turn::Monsters { place, .. } => order.get(place).copied().map(Fighter::Monster),
            Turn::Hero { .. } => self.bolt().and_then(|bolt| bolt.victim),
        };
        let mut clicked = None;
        let living =
            |slot| Some((slot, fight.monsters.get(slot).filter(|monster: &&Monster| monster.is_alive())?));
        for (place, (slot, monster)) in order.into_iter().filter_map(living).enumerate() {
            let rect = layout.card(place);
            clicked = clicked.or(ui.click_area(rect).clicked.then_some(slot));
            ui.plate(rect, 10.0);
            if marked == Some(Fighter::Monster(slot)) {
                ui.outline(
                    rect,
                    10.0,
                    2.0,
                    if fight.actions_left() > 0 { palette.accent } else { palette.bad },
                );
            }
            card(
                ui,
                rect,
                slot,
                monster,
                &quest.cast().kinds()[monster.kind].name,
                self.scenery.intents.map(|all| all[slot]),
            );
        }
        if clicked.is_some() {
            let heading = self.view.pose().heading;
            self.controls.aim(&self.view.game, heading, clicked);
        }
    }

    /// The sights, on the horizon, and in `status` whose turn it is and what they rest on.
    pub(super) fn crosshair(&self, ui: &mut Ui, status: Rect, cx: &Context) {
        let Some(quest) = self.view.game.quest() else { return };
        let Some(fight) = quest.fight() else { return };
        let palette = ui.palette;
        let centre = self.sights(ui, &cx.settings);
        let aimed = self.bolt().filter(|_| fight.flight.is_none() && fight.living().next().is_some());
        let victim = aimed.and_then(|bolt| bolt.victim);
        let colour = match victim {
            Some(Fighter::Monster(_)) => palette.good,
            Some(Fighter::Hero) => palette.bad,
            None => palette.text,
        };
        // A shot at oneself is a cross, so that colour is not the only warning.
        let arm = if victim == Some(Fighter::Hero) { Vec2::ONE.normalize() } else { Vec2::X };
        for (width, ink) in [(7.0, Colour::BLACK.alpha(0.75)), (3.0, colour.mix(Colour::WHITE, 0.25))]
            .into_iter()
            .filter(|_| aimed.is_some())
        {
            for way in [arm, arm.perp(), -arm, -arm.perp()] {
                ui.line(centre + way * 10.0, centre + way * 22.0, width, ink);
            }
        }
        if status.is_empty() {
            return;
        }
        let words = fmt::from_fn(|f| {
            let bounces = aimed.map_or(0, |bolt| bolt.bounces);
            match victim {
                _ if fight.living().next().is_none() => f.write_str("The fight is won"),
                _ if matches!(fight.turn, Turn::Monsters { .. }) => f.write_str("Their turn"),
                _ if aimed.is_none() => f.write_str("Your turn"),
                Some(Fighter::Monster(slot)) => {
                    let name = &quest.cast().kinds()[fight.monsters[slot].kind].name;
                    let is_narrow = status.w < 560.0;
                    let lead = if is_narrow { "" } else { "A bolt hits the " };
                    let power = weakened(100, bounces);
                    match bounces {
                        0 => write!(f, "{lead}{name} directly"),
                        _ if is_narrow => write!(f, "{name} at {power}%"),
                        1 => write!(f, "{lead}{name} off 1 mirror, at {power}%"),
                        _ => write!(f, "{lead}{name} off {bounces} mirrors, at {power}%"),
                    }
                }
                _ => {
                    f.write_str(if victim.is_some() {
                        "A bolt would hit YOU."
                    } else {
                        "A bolt would miss."
                    })?;
                    if cx.controls.device == Device::Keyboard {
                        write!(f, " {} finds a shot.", cx.key_for(Action::Aim))
                    } else {
                        Ok(())
                    }
                }
            }
        });
        let style = palette.note().bold().coloured(colour);
        let label = palette.caption();
        let caption = if status.w < LEAST_FULL_STATUS { "" } else { "ACTIONS" };
        let pips = ui.text_width(label, caption) + 16.0 * ACTIONS_PER_TURN as f32 + 16.0;
        let chip = status.centred(ui.text_width(style, &words) + pips + 26.0, 28.0);
        ui.plate(chip, 14.0);
        let mut inside = chip.inset_by(12.0, 0.0);
        let place = inside.cut_left(pips);
        ui.text_in(place, label, caption);
        for pip in 0..ACTIONS_PER_TURN {
            let at = place.at(1.0, 0.5) - vec2(16.0 * (ACTIONS_PER_TURN - pip) as f32 + 2.0, 0.0);
            ui.ring(at, 5.0, 1.5, palette.accent);
            if pip < fight.actions_left() {
                ui.circle(at, 5.0, palette.accent);
            }
        }
        ui.text_in(inside, style, &words);
    }
}

/// The letter that ties a card to its marker on the map.
pub fn badge(ui: &mut canvas::Painter, at: Vec2, radius: f32, slot: usize) {
    ui.circle(at, radius, HEALTH.mix(Colour::BLACK, 0.15));
    ui.text(at, TextStyle::new(11.0, Colour::WHITE).bold().centred(), ["A", "B", "C"][slot]);
}

fn card(ui: &mut Ui, rect: Rect, slot: usize, monster: &Monster, name: &str, intent: Option<Intent>) {
    let palette = ui.palette;
    let mut inside = rect.centred(rect.w - 16.0, (rect.h - 6.0).min(52.0));
    let is_full = rect.w >= LEAST_FULL_CARD;
    let mut top = inside.row(18.0, 2.0);
    badge(ui, top.cut_left(22.0).at(0.4, 0.5), 8.5, slot);
    let health = if is_full { top.cut_right((top.w * 0.4).max(56.0)) } else { inside.cut_top(16.0) };
    gauge(ui, health, monster.health, HEALTH, "");
    ui.text_in(top, TextStyle::new(if top.w < 100.0 { 12.0 } else { 14.0 }, palette.text).bold(), name);
    let small = TextStyle::new(12.0, palette.text);
    let traits = monster.traits;
    let mut row = inside.cut_top(inside.h.min(32.0) / if is_full { 2.0 } else { 1.0 });
    if let Some(intent) = intent {
        let (words, colour) = match intent.action {
            PlannedAction::Blow => ("will strike", palette.bad),
            PlannedAction::Bolt => ("will shoot", palette.bad),
            PlannedAction::Reel => ("will reel", palette.good),
            PlannedAction::BurnOut => ("will burn out", palette.good),
            PlannedAction::Nothing if intent.steps > 0 => ("will close in", palette.accent),
            PlannedAction::Nothing => ("will wait", palette.muted),
        };
        let width = ui.text_in(row, small.bold().right().coloured(colour), words);
        row.cut_right(width + 6.0);
    }
    if !is_full {
        return;
    }
    ui.text_in(row, small, format_args!("Hits {} · Speed {}", monster.damage, monster.speed));
    // The most pressing come first, and one that would be cut is left out.
    let mut tag = |colour: Colour, words: fmt::Arguments| {
        if ui.text_width(small, words) <= inside.w * 1.15 {
            let width = ui.text_in(inside, small.coloured(colour), words);
            inside.cut_left(width + 8.0);
        }
    };
    for (status, spell) in Status::ALL.into_iter().zip([Spell::Fire, Spell::Frost, Spell::Thunder]) {
        if monster.is(status) {
            let colour = bolt_colour(Some(spell)).mix(palette.text, 0.3);
            tag(colour, format_args!("{} {}", status.name(), monster.statuses[status as usize]));
        }
    }
    if traits.armour > 0 {
        tag(palette.muted, format_args!("armour {}", traits.armour));
    }
    let ways = [
        (traits.seen == Visibility::InMirrors, "only in mirrors"),
        (traits.seen == Visibility::Directly, "no reflection"),
        (traits.ranged, "shoots"),
        (traits.drains, "drains"),
    ];
    for (_, words) in ways.into_iter().filter(|way| way.0) {
        tag(palette.muted, format_args!("{words}"));
    }
    for status in Status::ALL.into_iter().filter(|&status| monster.resists(status) && !monster.is(status)) {
        tag(palette.muted, format_args!("{}", ["fireproof", "frostproof", "wary of stuns"][status as usize]));
    }
}
