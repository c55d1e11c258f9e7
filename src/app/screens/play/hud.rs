//! What lies over the view in play: the tallies, the buttons and the depth.

use std::fmt::Display;

use glam::vec2;

use canvas::{Colour, Icon, Rect};
use game::progress::Course;
use settings::{Action, Settings};
use ui::{Clock, GAP, KEY_COLOURS, Ui};

use super::layout::{HudLayout, TALLIES_WIDTH};
use super::{FirstPerson, Play};
use crate::{Context, Device, Profiler, Screen};

const LONGEST_SEED_SHOWN: u64 = crate::SEED_LIMIT as u64;

impl Play {
    pub(super) fn hud(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Play { view, mode, .. } = self;
        // The pause menu will open on its first button.
        ui.reset_focus();
        if view.ended_at.is_some() && !view.is_watching() {
            return view.flash(ui, &cx.settings);
        }
        let features = mode.features();
        let bounds = ui.bounds();
        if ui.drag_area(bounds).pressed && !view.is_watching() {
            view.wants_pointer = true;
        }
        view.flash(ui, &cx.settings);
        if view.game.mirrored() {
            looking_glass_rim(ui);
        }
        view.layout = HudLayout::of(bounds, view.map.size(cx), features.side_height, cx);
        if let Some(quest) = mode.fighting(view) {
            if let Some(action) = quest.hud(view).in_a_fight(ui, cx) {
                self.action(action, cx);
            }
            return;
        }
        view.steering.fingers.bounds = bounds;
        view.depth_chip(ui, cx);
        if features.has_beam && view.offers_use() {
            view.layout.free.reserve(view.layout.prompt);
        }
        view.layout.place_notices(ui, &cx.notices);
        if !view.map.is_large {
            if mode.has_opening_card(view) {
                view.opening_card(ui, features, cx);
            }
            if cx.settings.centre_dot {
                ui.circle(bounds.centre(), 3.5, Colour::BLACK.alpha(0.55));
                ui.circle(bounds.centre(), 2.0, Colour::WHITE);
            }
            if cx.controls.device == Device::Touch && !view.is_watching() {
                view.steering.fingers.draw(ui);
            }
        }
        let pose = view.pose();
        view.map.show(
            ui,
            view.layout.map,
            &view.game,
            pose,
            (!features.reveals_map).then_some(&view.glimpses),
            cx,
        );
        let clicked = mode.hud(view, ui, cx);
        let clicked = clicked.or((features.has_beam && view.aiming(ui, cx)).then_some(Action::Use));
        if !view.map.is_large {
            view.hint_pointer(ui, cx);
        }
        let (profiler_bar, profiling) = Profiler::show(ui, view.layout.profiler, cx);
        view.steering.fingers.controls.profiler = profiler_bar;
        view.steering.fingers.controls.map = view.layout.map;
        if let Some(action) = view.buttons(ui, cx).or(clicked).or(profiling) {
            self.action(action, cx);
        }
    }
}

impl FirstPerson {
    /// Lays out the buttons, and returns the action of one that was clicked.
    pub(super) fn buttons(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Action> {
        let HudLayout { pause, tools: places, .. } = self.layout;
        let touch = cx.controls.device == Device::Touch;
        let tools = [
            // Undo comes and goes, so it is at the end of the row.
            match self.game.maze().has_pieces() {
                true => (Action::Undo, Icon::Undo, false),
                false => (Action::Torch, Icon::Torch, cx.graphics.view.torch),
            },
            (Action::Hint, Icon::Hint, self.game.hint_glow() > 0.0),
            // Where the beam matters, turbo's bolt would be taken for it.
            match self.game.maze().has_pieces() && !touch {
                true => (Action::Beam, Icon::Beam, self.is_shining()),
                false => (Action::Turbo, Icon::Turbo, cx.graphics.view.turbo),
            },
            (Action::Map, Icon::Map, cx.graphics.view.map || self.map.is_large),
        ];
        let tray = Rect::new(
            places[0].x,
            places[0].y,
            places[3].right() - places[0].x,
            places[3].bottom() - places[0].y,
        );
        self.steering.fingers.controls.tools = tray.inset(-GAP);
        self.steering.fingers.controls.pause = pause.inset(-GAP);
        let pause = ((Action::Pause, if self.paused { Icon::Play } else { Icon::Pause }, false), pause);
        let mut clicked = None;
        for ((action, icon, on), rect) in
            tools.into_iter().zip(places).chain([pause]).filter(|(_, rect)| rect.w > 0.0)
        {
            // The key is the thing to learn, but whoever points at a button wants its name.
            let pointed =
                ui.pointer().is_some_and(|pointer| rect.contains(pointer)) && !self.captures_pointer();
            let caption: &dyn Display = if touch || pointed { &action.title() } else { &cx.key_for(action) };
            let is_had = match action {
                Action::Undo => self.game.can_undo(),
                Action::Hint => on || self.game.hints() != Some(0),
                _ => true,
            };
            if is_had && ui.captioned_button(rect, icon, on, caption) {
                clicked = Some(action);
            }
        }
        if clicked == Some(Action::Beam) {
            let key = cx.key_for(Action::Beam);
            cx.notices.tell(format_args!("Hold {key}, or the mouse's button, to shine the beam"));
        }
        clicked
    }

    pub fn key_tally(&self, ui: &mut Ui, rect: Rect) {
        let held = self.game.keys_held();
        let count = self.game.key_count();
        let palette = ui.palette;
        ui.figure(rect, "KEYS", format_args!("{held} of {count}"));
        let share = held as f32 / count.max(1) as f32;
        let track = Rect::around(rect.at(0.5, 1.0) - vec2(0.0, 6.0), 44.0, 3.0);
        let colour = if self.game.is_gate_open() { palette.good } else { KEY_COLOURS[0] };
        ui.rounded(track, 1.5, palette.edge);
        ui.rounded(Rect { w: track.w * share, ..track }, 1.5, colour);
    }

    /// The course, the time, the moves, the keys and the hints.
    pub fn run_tallies(&self, ui: &mut Ui) {
        let game = &self.game;
        let mut bar = self.layout.tallies;
        if bar.is_empty() {
            return;
        }
        let plate = bar.cut_left(bar.w.min(TALLIES_WIDTH));
        ui.plate(plate, 12.0);
        let [name, time, moves, key_place, hints] = plate.inset_by(6.0, 0.0).columns(0.0);
        match self.attempt.course {
            _ if self.is_watching() => ui.figure(name, "RUN", "Replay"),
            Course::Level { number, .. } => ui.figure(name, "LEVEL", number),
            Course::Daily { .. } => ui.figure(name, "MAZE", "Daily"),
            Course::Custom { seed: Some(seed @ ..LONGEST_SEED_SHOWN) } => ui.figure(name, "SEED", seed),
            _ => ui.figure(name, "CELLS", game.maze().grid_len()),
        }
        ui.figure(time, "TIME", Clock::whole(game.ticks()));
        ui.figure(moves, "MOVES", game.moves());
        self.key_tally(ui, key_place);
        ui.figure(hints, "HINTS", game.hints().unwrap_or(0));
    }

    fn depth_chip(&mut self, ui: &mut Ui, cx: &Context) {
        let palette = ui.palette;
        let room = self.layout.depth;
        let view = cx.graphics.view;
        let reached = cx.graphics.depth_reached();
        // The usual depth is not worth a word, and the profiler lies here and tells of it anyway.
        if !view.turbo && view.depth() == cx.settings.depth || room.is_empty() {
            return;
        }
        let label = std::fmt::from_fn(|to| match view.depth() {
            limit if view.turbo && room.w < 220.0 => write!(to, "{} deep", reached.min(limit)),
            limit if view.turbo => write!(to, "Turbo: {} reflections", reached.min(limit)),
            limit => write!(to, "Depth {limit}"),
        });
        let style =
            palette.note().bold().centred().coloured(if view.turbo { palette.accent } else { palette.text });
        let width = ui.text_width(style, format_args!("{label}")) + 26.0;
        let chip = Rect { w: width, ..room };
        self.layout.free.reserve(chip);
        ui.plate(chip, chip.h / 2.0);
        ui.text(chip.centre(), style, format_args!("{label}"));
    }

    fn flash(&self, ui: &mut Ui, settings: &Settings) {
        if self.scene.flash() > 0.0 && !settings.reduced_motion {
            let bounds = ui.bounds();
            ui.rect(bounds, Colour::hex(0xfff0c8).alpha(0.3 * self.scene.flash().powi(2)));
        }
    }
}

/// The mirrored house is seen from inside the looking-glass, whose violet glow and gilt frame edge the view.
fn looking_glass_rim(ui: &mut Ui) {
    const VIOLET: Colour = Colour::hex(0x8a3cff);
    const GILT: Colour = Colour::hex(0xd9a441);
    const GLOW_RINGS: u8 = 10;
    /// The glow's width, as a share of the window's shorter side.
    const GLOW: f32 = 0.075;
    let bounds = ui.bounds();
    let width = bounds.w.min(bounds.h) * GLOW / f32::from(GLOW_RINGS);
    for ring in (0..GLOW_RINGS).map(f32::from) {
        let strength = 1.0 - ring / f32::from(GLOW_RINGS);
        ui.outline(bounds.inset(ring * width), 0.0, width, VIOLET.alpha(0.7 * strength * strength));
    }
    ui.outline(bounds.inset(4.0), 10.0, 2.5, GILT);
}
