//! What lies around the middle of the view: the beam's sight, the prompts, and the mark of a hint.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, vec2};

use canvas::{Colour, Icon, Rect};
use game::{Game, Step, Use, lantern_reach};
use maze::lattice::{Cell, Side, direction};
use maze::{Beam, Source};
use settings::Action;
use ui::{Palette, Ui, draw_tint_signs, tint_colour};

use super::FirstPerson;
use crate::{Context, Device, horizon_drop};

const HINT_COLOUR: Colour = Colour::hex(0x7cffd9);
const GAZE_COLOUR: Colour = Colour::hex(0x9fe0ff);
/// All in points.
const GAZE_RADIUS: f32 = 32.0;
const SIGHT_RADIUS: f32 = 22.0;
const PROMPT_ICON_SIZE: f32 = 22.0;
const ARC_STEPS: u32 = 32;
const MOST_DOTS: u32 = 12;
/// In sides: about where two things meet.
const LOOK_MARK_DISTANCE: f64 = 2.0;

impl FirstPerson {
    /// Returns whether the player has asked, by its button, to use what is within reach.
    pub(super) fn aiming(&mut self, ui: &mut Ui, cx: &Context) -> bool {
        self.steering.fingers.controls.beam = Rect::default();
        self.steering.fingers.controls.prompt = Rect::default();
        if self.map.is_large {
            return false;
        }
        self.sight(ui, cx);
        self.gaze_ring(ui, cx);
        if self.is_watching() {
            return false;
        }
        if cx.controls.device == Device::Touch {
            self.beam_button(ui);
        }
        let (icon, word) = match self.game.usable() {
            Some(Use::Swing { .. }) => (Icon::Swing, "Swing"),
            Some(Use::Lift { .. }) => (Icon::Lift, "Lift"),
            Some(Use::Hang { .. }) => (Icon::Hang, "Hang"),
            None => return false,
        };
        let button = self.prompt(ui, Action::Use, icon, word, cx);
        self.steering.fingers.controls.prompt = button;
        ui.click_area(button).clicked
    }

    pub(super) fn offers_use(&self) -> bool {
        self.game.usable().is_some() && !self.is_watching() && !self.map.is_large
    }

    pub fn is_shining(&self) -> bool {
        self.game.beams().next().is_some_and(|leg| leg.source == Source::Lantern)
    }

    /// Teaches what the beam is for in an escape, at the moments when it would work, until it has been used.
    pub(super) fn teach_charting(&mut self, ui: &mut Ui, cx: &Context) {
        let game = &self.game;
        let has_pinned =
            game.initial_maze().keys.iter().chain(&game.maze().gate).any(|&cell| game.is_pinned(cell));
        ui.prepare_icon(Icon::Beam, PROMPT_ICON_SIZE);
        if !has_pinned && game.could_pin() {
            self.prompt_for_beam(ui, "Hold to map it", cx);
        }
    }

    /// Shows how to shine the beam, unless something more pressing is in that place.
    pub fn prompt_for_beam(&mut self, ui: &mut Ui, words: &str, cx: &Context) {
        if self.is_shining() || self.is_watching() || self.map.is_large || self.game.usable().is_some() {
            return;
        }
        if cx.controls.device == Device::Touch {
            let beat = if cx.settings.reduced_motion { 0.3 } else { self.age.fract() as f32 };
            let button = self.layout.beam_button;
            let colour = ui.palette.accent;
            ui.ring(button.centre(), button.w / 2.0 + 18.0 * beat, 3.0, colour.alpha(1.0 - beat));
        } else if self.layout.free.is_free(self.layout.prompt) {
            self.layout.free.reserve(self.layout.prompt);
            self.prompt(ui, Action::Beam, Icon::Beam, words, cx);
        }
    }

    /// A key, a picture of what it does and a word, low in the middle of the view. Returns where it lies.
    fn prompt(&self, ui: &mut Ui, action: Action, icon: Icon, word: &str, cx: &Context) -> Rect {
        let palette = ui.palette;
        let key = Some(cx.key_for(action)).filter(|_| cx.controls.device != Device::Touch);
        // The face of the notices and the size of the toolbar's icons, which are made already.
        let style = palette.body();
        let word_width = ui.text_width(style, word);
        let key_width = key.map_or(0.0, |key| ui.keycap_width(key) + 10.0);
        let place = self.layout.prompt;
        let pill = Rect::around(place.centre(), 66.0 + word_width + key_width, place.h);
        ui.plate(pill, place.h / 2.0);
        let left = pill.at(0.0, 0.5);
        ui.icon(icon, left + Vec2::X * 28.0, PROMPT_ICON_SIZE, palette.accent);
        ui.text(left + Vec2::X * 48.0, style, word);
        if let Some(key) = key {
            ui.keycap(left + Vec2::X * (58.0 + word_width), key);
        }
        pill
    }

    /// Where the level line of sight meets the picture.
    fn vanishing_point(&self, ui: &Ui, cx: &Context) -> Vec2 {
        let bounds = ui.bounds();
        let drop =
            horizon_drop(bounds.w, cx.settings.fov_in(bounds.w, bounds.h), self.steering.pitch(&cx.settings));
        bounds.centre() + Vec2::Y * drop
    }

    /// Where something on the horizon shows, if it lies ahead, and which way it is from the middle of the view.
    fn bearing_of(&self, way: DVec2, ui: &Ui, cx: &Context) -> (Option<Vec2>, Vec2) {
        let bounds = ui.bounds();
        let ahead = direction(self.pose().heading);
        let towards =
            vec2((-way.dot(ahead.perp()) * self.steering.handedness()) as f32, -way.dot(ahead) as f32);
        let focal = bounds.w / 2.0 / (cx.settings.fov_in(bounds.w, bounds.h) / 2.0).to_radians().tan() as f32;
        let across = focal * towards.x / -towards.y;
        let is_in_view = towards.y < 0.0 && across.abs() < bounds.w / 2.0 - SIGHT_RADIUS;
        (is_in_view.then(|| self.vanishing_point(ui, cx) + Vec2::X * across), towards)
    }

    /// A ring that fills while the beam rests on something, under the signs of the beam's last colour and
    /// over a dot for each mirror on its way.
    fn sight(&self, ui: &mut Ui, cx: &Context) {
        let Some(last) = self.game.beams().take_while(|leg| leg.source == Source::Lantern).last() else {
            return;
        };
        // The beam bends towards what it rests on, and takes the ring with it.
        let bent = self.game.lantern_rest().and(self.game.beams().find(|leg| leg.from != leg.to));
        let at = bent.and_then(|leg| self.bearing_of((leg.to - leg.from).normalize(), ui, cx).0);
        let at = at.unwrap_or(self.vanishing_point(ui, cx));
        let colour = tint_colour(last.colour);
        draw_tint_signs(ui, last.colour, at - Vec2::Y * (SIGHT_RADIUS + 16.0), 6.0);
        let dots = last.bounces.min(MOST_DOTS);
        for dot in 0..dots {
            let at = at + vec2((dot as f32 - (dots - 1) as f32 / 2.0) * 11.0, SIGHT_RADIUS + 14.0);
            ui.circle(at, 5.0, Palette::DARK.backdrop);
            ui.circle(at, 3.0, Palette::DARK.mirror);
        }
        let Some((_, share)) = self.game.lantern_rest() else {
            return ui.ring(at, SIGHT_RADIUS * 0.4, 1.5, Colour::WHITE.alpha(0.7));
        };
        filling_ring(ui, at, SIGHT_RADIUS, share, colour);
    }

    /// Two rings that close in on two things which are seen in one place, and meet as they touch.
    fn gaze_ring(&self, ui: &mut Ui, cx: &Context) {
        let Some((apparent, share)) = self.game.gaze_rest() else { return };
        let way = (apparent.centre() - self.pose().position).normalize_or_zero();
        let Some(at) = self.bearing_of(way, ui, cx).0 else { return };
        for side in [-1.0, 1.0] {
            filling_ring(
                ui,
                at + Vec2::X * side * GAZE_RADIUS * (1.0 - share),
                GAZE_RADIUS,
                share,
                GAZE_COLOUR,
            );
        }
    }

    fn beam_button(&mut self, ui: &mut Ui) {
        let button = self.layout.beam_button;
        let palette = ui.palette;
        let at = button.centre();
        let radius = button.w / 2.0;
        self.steering.fingers.controls.beam = button.inset(-8.0);
        let (face, ink) = if self.is_shining() {
            (palette.accent, palette.on_accent)
        } else {
            (palette.panel, palette.text)
        };
        ui.circle(at, radius, face);
        ui.ring(at, radius - 1.0, 2.0, palette.accent);
        ui.icon(Icon::Beam, at - Vec2::Y * 8.0, 32.0, ink);
        ui.text(at + Vec2::Y * 21.0, palette.caption().tracked(0.0).centred().coloured(ink), "Beam");
    }

    /// Leads through a hint: which way to turn for its trail, and at its end what to face.
    pub(super) fn hint_pointer(&mut self, ui: &mut Ui, cx: &Context) {
        let game = &self.game;
        let pose = self.pose();
        let bounds = ui.bounds();
        let mark =
            game.advice().filter(|step| step.cell() == game.cell()).and_then(|step| mark_of(step, game));
        let Some(target) = mark.or(game.route().nth(1).map(Cell::centre)) else { return };
        let (place, towards) = self.bearing_of((target - pose.position).normalize_or_zero(), ui, cx);
        if let Some(at) = place.filter(|_| mark.is_some()) {
            for (width, colour) in [(7.0, Palette::DARK.backdrop), (3.0, HINT_COLOUR)] {
                for corner in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    ui.line(at + corner * 32.0, at + corner.perp() * 32.0, width, colour);
                }
            }
            if matches!(game.advice(), Some(Step::Shine { .. })) {
                self.prompt_for_beam(ui, "Hold", cx);
            }
            return;
        }
        ui.opacity =
            if mark.is_some() { 1.0 } else { game.hint_glow() * ((0.8 + towards.y) * 6.0).clamp(0.0, 1.0) };
        let at = bounds.at(0.5, 0.62) + towards * 54.0;
        ui.circle(at, 22.0, Palette::DARK.panel);
        for tail in [towards.perp() * 9.0, towards.perp() * -9.0, towards * -11.0] {
            ui.line(at + towards * 11.0, at + tail, 3.5, HINT_COLOUR);
        }
        ui.opacity = 1.0;
    }
}

fn filling_ring(ui: &mut Ui, at: Vec2, radius: f32, share: f32, colour: Colour) {
    ui.ring(at, radius, 6.0, Colour::BLACK.alpha(0.5));
    ui.ring(at, radius, 1.5, Colour::WHITE.alpha(0.8));
    let on_ring = |step: u32| at + Vec2::from_angle((step as f32 / ARC_STEPS as f32 - 0.25) * TAU) * radius;
    for step in 0..(share * ARC_STEPS as f32) as u32 {
        ui.line(on_ring(step), on_ring(step + 1), 4.5, colour);
    }
}

/// Where the thing that a step works on seems to be.
fn mark_of(step: Step, game: &Game) -> Option<DVec2> {
    let maze = game.maze();
    let middle = |cell: Cell, side: Side| cell.centre().midpoint(cell.neighbour(side).centre());
    match step {
        Step::Shine { heading, .. } => {
            let from = step.spot();
            let towards = direction(heading);
            let legs = Beam::lantern(maze, from, towards, game.mirrored(), lantern_reach(maze));
            Some(from + towards * legs.map(|leg| leg.from.distance(leg.to)).sum::<f64>())
        }
        Step::Swing { hinge, .. } => Some(middle(maze.hinges()[hinge].cell, maze.hinges()[hinge].sides[0])),
        Step::PassThrough { from, side } => Some(from.neighbour(side).centre()),
        Step::Lift { from, side, .. } | Step::Hang { from, side, .. } => Some(middle(from, side)),
        Step::Look { from, heading, .. } => Some(from.centre() + direction(heading) * LOOK_MARK_DISTANCE),
        Step::Take { .. } | Step::Unlock { .. } | Step::Undo { .. } | Step::Leave { .. } => None,
    }
}
