//! The quest's HUD, with its health, mana and log.

use glam::{Vec2, vec2};

use canvas::{Colour, Icon, Rect, TextStyle};
use game::quest::{Gauge, LogEntry, Quest, QuestEvent};
use game::{Game, TICK_SECONDS};
use settings::{Action, Settings};
use ui::{GAP, Ui};

use super::bar;
use super::colours::{HEALTH, MANA};
use super::controls::FightControls;
use super::layout::FightLayout;
use super::scenery::{Blow, Scenery};
use crate::screens::play::{ControlAreas, FirstPerson};
use crate::{Context, Device, Profiler, horizon_drop};

const VITALS_WIDTH: f32 = 330.0;
const LOG_LINES: usize = 3;
const LOG_WIDTH: f32 = 240.0;
const NARROWEST_LOG: f32 = 180.0;
/// Between fights the log takes the first of these for which there is room.
const LOG_HEIGHTS: [f32; 4] = [130.0, 84.0, 44.0, 24.0];
const LOG_SECONDS: f64 = 6.0;
const BLOW_SECONDS: f64 = 0.9;

/// All that the panels show and act on.
pub struct Hud<'a> {
    pub view: &'a mut FirstPerson,
    pub controls: &'a mut FightControls,
    pub scenery: &'a Scenery,
}

impl Hud<'_> {
    /// Where a level sight line, and so a bolt, meets the screen.
    pub fn sights(&self, ui: &Ui, settings: &Settings) -> Vec2 {
        let bounds = ui.bounds();
        bounds.centre()
            + Vec2::Y
                * horizon_drop(
                    bounds.w,
                    settings.fov_in(bounds.w, bounds.h),
                    self.view.steering.pitch(settings),
                )
    }

    /// What is shown between fights, over the usual HUD.
    pub fn between_fights(&mut self, ui: &mut Ui, cx: &Context) -> Option<Action> {
        let quest = self.view.game.quest()?;
        vitals(ui, self.view.layout.tallies, &self.view.game, quest);
        if self.view.map.is_large {
            return None;
        }
        let tray = self.view.layout.side;
        let mut clicked = None;
        for (rect, action) in tray
            .columns::<2>(4.0)
            .into_iter()
            .filter(|rect| !rect.is_empty())
            .zip([Action::HealthPotion, Action::ManaPotion])
        {
            clicked = clicked.or(bar::button(ui, rect, action, &self.view.game, false, cx).then_some(action));
        }
        self.view.steering.fingers.controls.side = tray;
        let bounds = ui.bounds();
        let width = (bounds.w * 0.3).max(LOG_WIDTH);
        let free = &self.view.layout.free;
        let place =
            |height| free.find(bounds.at(0.0, 1.0), |room| vec2(width.min(room).max(NARROWEST_LOG), height));
        if let Some(lines) = LOG_HEIGHTS.into_iter().find_map(place) {
            log(ui, lines, &self.view.game, quest);
        }
        clicked
    }

    /// Takes the place of the usual HUD.
    pub fn in_a_fight(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Action> {
        let quest = self.view.game.quest()?;
        let bounds = ui.bounds();
        self.blow(ui, &cx.settings);
        let pause = self.view.layout.pause;
        let monsters = quest.fight().map_or(0, |fight| fight.living().count());
        let layout = FightLayout::of(bounds, &self.view.layout, monsters, cx);
        let FightLayout { bar, map, cards, .. } = layout;
        self.view.layout.free = layout.free;
        self.view.layout.place_notices(ui, &cx.notices);
        vitals(ui, self.view.layout.tallies, &self.view.game, quest);
        log(ui, layout.log, &self.view.game, quest);
        self.crosshair(ui, layout.status, cx);
        if !cards.is_empty() {
            self.cards(ui, &layout);
        }
        if !map.is_empty() {
            self.tactical_map(ui, map);
        }
        let fingers = &mut self.view.steering.fingers;
        let (profiler, profiling) = Profiler::show(ui, layout.profiler, cx);
        // With no bounds there is no movement pad: a finger steps by the map.
        fingers.bounds = Rect::default();
        let pause_area = pause.inset(-GAP);
        fingers.controls = ControlAreas {
            tools: bar,
            pause: pause_area,
            map,
            profiler,
            side: cards,
            ..ControlAreas::default()
        };
        let chosen = (self.view.captures_pointer() && cx.controls.device != Device::Touch
            || cx.controls.device == Device::Pad)
            .then_some(self.controls.chosen);
        let clicked = bar::show(ui, bar, &self.view.game, chosen, cx);
        let paused = ui.icon_button(pause, Icon::Pause, false).then_some(Action::Pause);
        clicked.or(paused).or(profiling)
    }

    /// The damage just done: a number that floats up, and red edges if the player took it.
    fn blow(&self, ui: &mut Ui, settings: &Settings) {
        let Some(Blow { damage, is_taken: taken, age }) =
            self.scenery.blow.filter(|blow| blow.age < BLOW_SECONDS)
        else {
            return;
        };
        let bounds = ui.bounds();
        let left = 1.0 - (age / BLOW_SECONDS) as f32;
        let calm = settings.reduced_motion;
        if taken && !calm {
            let red = HEALTH.alpha(0.55 * left * left);
            let edge = bounds.h * 0.3;
            ui.gradient_down({ bounds }.cut_top(edge), red, red.alpha(0.0));
            ui.gradient_down({ bounds }.cut_bottom(edge), red.alpha(0.0), red);
        }
        let (colour, from) =
            if taken { (Colour::hex(0xff7068), 110.0) } else { (Colour::hex(0xffe8a0), -70.0) };
        let rise = if calm { 0.0 } else { 40.0 * (1.0 - left * left) };
        ui.opacity = (3.0 * left).min(1.0);
        let style = TextStyle::new(38.0, colour).bold().centred().shadowed();
        // A monster's number stays with the monster.
        let origin = if taken { bounds.centre() } else { self.sights(ui, settings) };
        let at = origin + vec2(0.0, from - rise);
        ui.circle(at, 36.0, Colour::BLACK.alpha(0.6));
        ui.text(at, style, format_args!("{}{damage}", if taken { "–" } else { "" }));
        ui.opacity = 1.0;
    }
}

pub fn gauge(ui: &mut Ui, rect: Rect, gauge: Gauge, colour: Colour, name: &str) {
    let palette = ui.palette;
    ui.rounded(rect, 4.0, palette.edge);
    ui.rounded(Rect { w: rect.w * gauge.share(), ..rect }, 4.0, colour.mix(palette.backdrop, 0.25));
    let inside = rect.inset_by(6.0, 0.0);
    let style = TextStyle::new(12.0, palette.text).bold();
    let width = ui.text_in(inside, style.right(), format_args!("{} / {}", gauge.now, gauge.most));
    if ui.text_width(style, name) + width < inside.w {
        ui.text_in(inside, style, name);
    }
}

fn vitals(ui: &mut Ui, bar: Rect, game: &Game, quest: &Quest) {
    if bar.is_empty() {
        return;
    }
    let hero = quest.hero();
    let palette = ui.palette;
    let plate = Rect { w: VITALS_WIDTH.min(bar.w), ..bar };
    ui.plate(plate, 12.0);
    let mut inside = plate.inset_by(4.0, 0.0);
    let level = inside.cut_left(56.0);
    ui.figure(level, "LEVEL", hero.level);
    let track = Rect::around(level.at(0.5, 1.0) - vec2(0.0, 6.0), 36.0, 3.0);
    ui.rounded(track, 1.5, palette.edge);
    ui.rounded(
        Rect { w: track.w * hero.experience as f32 / hero.experience_needed() as f32, ..track },
        1.5,
        palette.accent,
    );
    if plate.w >= VITALS_WIDTH {
        ui.figure(inside.cut_right(52.0), "HINTS", game.hints().unwrap_or(0));
    }
    ui.figure(inside.cut_right(70.0), "KEYS", format_args!("{} of {}", game.keys_held(), game.key_count()));
    let mut bars = inside.centred(inside.w - 4.0, 40.0);
    gauge(ui, bars.row(18.0, 4.0), hero.health, HEALTH, "Health");
    gauge(ui, bars, hero.mana, MANA, "Mana");
}

/// The newest lines that fit, from the bottom up. They fade with age, but for the newest in a fight.
fn log(ui: &mut Ui, mut room: Rect, game: &Game, quest: &Quest) {
    let palette = ui.palette;
    for (count, &LogEntry { tick, event }) in quest.log().iter().rev().take(LOG_LINES).enumerate() {
        let age = f64::from(game.ticks() - tick) * TICK_SECONDS;
        let left = if quest.fight().is_some() && count == 0 { 1.0 } else { (LOG_SECONDS - age).min(1.0) };
        let colour = match event {
            QuestEvent::Hurt { .. } | QuestEvent::Backfired { .. } | QuestEvent::Died => palette.bad,
            QuestEvent::Found(_) | QuestEvent::LevelledUp { .. } | QuestEvent::Introduced { .. } => {
                palette.accent
            }
            QuestEvent::Victory { .. } | QuestEvent::Healed { .. } | QuestEvent::Drank { .. } => palette.good,
            _ => palette.text,
        };
        let style = TextStyle::new(13.0, colour);
        let line = event.told(quest.cast());
        let width = (ui.text_width(style, &line) + 1.0).min(room.w - 16.0);
        let height = ui.paragraph_height(width, style, &line) + 6.0;
        if left <= 0.0 || height > room.h + 2.0 || width < 40.0 {
            break;
        }
        let row = Rect { w: width + 16.0, ..room.cut_bottom(height) };
        room.cut_bottom(2.0);
        ui.opacity = left as f32;
        ui.rounded(row, 6.0, palette.panel.alpha(0.8));
        ui.paragraph(row.inset_by(8.0, 3.0), style, &line);
        ui.opacity = 1.0;
    }
}
