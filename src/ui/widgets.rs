//! Panels, buttons, switches and sliders. Each works by pointer, finger and focus alike.
//!
//! A widget returns `true` in the one pass in which the user activates or changes it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::{Vec2, vec2};

use canvas::{Icon, Rect, TextStyle};

use crate::pass::{Interaction, RADIUS};
use crate::{Nav, Palette, Survey, Ui, UiEvent};

/// A comfortable height for a row, large enough for a finger.
pub const ROW: f32 = 44.0;
pub const GAP: f32 = 8.0;
pub(super) const PADDING: f32 = 14.0;

impl Ui<'_> {
    /// A card that the pointer does not pass through. Returns the room inside its margin.
    pub fn panel(&mut self, rect: Rect) -> Rect {
        self.block(rect);
        self.plate(rect, 16.0);
        rect.inset(20.0)
    }

    /// A panel's look alone, for what is only read.
    pub fn plate(&mut self, rect: Rect, radius: f32) {
        let palette = self.palette;
        let shown = rect.intersect(self.clip());
        self.note(|survey| survey.plates.push(shown));
        self.rounded(rect, radius, palette.panel);
        self.outline(rect, radius, 1.0, palette.edge);
    }

    /// Dims the picture and centres a titled panel with room for contents of about this size.
    pub fn dialog(&mut self, title: impl Display, width: f32, height: f32) -> Rect {
        let bounds = self.bounds();
        let palette = self.palette;
        self.rect(bounds, Palette::DARK.backdrop.alpha(0.45));
        // It is meant to cover all that came before.
        self.note(|survey| *survey = Survey::default());
        let mut inside = self.panel(bounds.inset(10.0).centred(width + 40.0, height + 86.0));
        self.text_in(inside.row(32.0, 14.0), palette.heading(), title);
        inside
    }

    pub fn button(&mut self, rect: Rect, label: impl Display) -> bool {
        self.button_with_note(rect, label, "")
    }

    /// A button with a quieter note at its right. Without a note the label is centred.
    pub fn button_with_note(&mut self, rect: Rect, label: impl Display, note: impl Display) -> bool {
        let interaction = self.interact(rect, true);
        let palette = self.palette;
        let mut body = palette.body().bold();
        let mut quiet = palette.note().right();
        if interaction.focused {
            self.rounded(rect, RADIUS, palette.accent.alpha(if interaction.held { 0.8 } else { 1.0 }));
            body.colour = palette.on_accent;
            quiet.colour = palette.on_accent.alpha(0.8);
        } else {
            self.control(rect, interaction);
        }
        let mut inside = rect.inset_by(PADDING.min(rect.w / 12.0), 0.0);
        let note_width = self.text_width(quiet, &note);
        if note_width > 0.0 {
            let room = (inside.w - self.text_width(body, &label) - GAP).max(inside.w / 12.0);
            self.text_in(inside.cut_right(note_width.min(room)), quiet, note);
        }
        self.text_in(inside, if note_width > 0.0 { body } else { body.centred() }, label);
        interaction.activated
    }

    /// A button that the caller draws. Returns whether it has the focus, and whether it was activated.
    pub fn hotspot(&mut self, rect: Rect) -> (bool, bool) {
        let interaction = self.interact(rect, true);
        (interaction.focused, interaction.activated)
    }

    /// A button that cannot be used just now. It keeps its place in the order of widgets.
    pub fn disabled_button(&mut self, rect: Rect, label: impl Display) {
        self.block(rect);
        let palette = self.palette;
        self.outline(rect, RADIUS, 1.0, palette.control);
        self.text_in(rect, palette.body().bold().centred().coloured(palette.muted.alpha(0.6)), label);
    }

    /// One of a row of pages or tools, underlined while `selected`.
    pub fn tab(&mut self, rect: Rect, label: impl Display, selected: bool) -> bool {
        let interaction = self.interact(rect, true);
        let palette = self.palette;
        self.control(rect, interaction);
        let colour = if selected { palette.accent } else { palette.muted };
        self.text_in(rect, palette.note().bold().centred().coloured(colour), label);
        if selected {
            self.rounded(Rect::around(rect.at(0.5, 1.0) - vec2(0.0, 6.0), 24.0, 3.0), 1.5, colour);
        }
        interaction.activated
    }

    /// One of many small choices, ringed while `selected`. A long label shrinks to fit.
    pub fn chip(&mut self, rect: Rect, label: &str, selected: bool) -> bool {
        let interaction = self.interact(rect, true);
        let palette = self.palette;
        self.control(rect, interaction);
        if selected {
            self.rounded(rect, 8.0, palette.accent.alpha(0.22));
        }
        let mut style =
            palette.note().bold().centred().coloured(if selected { palette.accent } else { palette.text });
        style.size =
            (style.size * ((rect.w - 6.0) / self.text_width(style, label)).min(1.0)).floor().max(8.0);
        self.text_in(rect, style, label);
        interaction.activated
    }

    /// A button that brings its own backing, to lie on the picture. `on` lights it.
    pub fn icon_button(&mut self, rect: Rect, icon: Icon, on: bool) -> bool {
        self.captioned_button(rect, icon, on, "")
    }

    /// As [`Ui::icon_button`], with a word under the icon.
    pub fn captioned_button(&mut self, rect: Rect, icon: Icon, on: bool, caption: impl Display) -> bool {
        let interaction = self.interact(rect, true);
        let palette = self.palette;
        self.plate(rect, RADIUS);
        if on {
            self.rounded(rect, RADIUS, palette.accent);
        }
        if interaction.hovered || interaction.held {
            self.rounded(rect, RADIUS, palette.edge);
        }
        if interaction.focused {
            self.outline(rect.inset(-3.0), RADIUS + 3.0, 2.0, palette.accent);
        }
        let colour = if on { palette.on_accent } else { palette.text };
        let mut face = rect;
        let style = palette.caption().tracked(0.0).centred().coloured(colour.alpha(0.8));
        if self.text_width(style, &caption) > 0.0 {
            face.cut_bottom(4.0);
            self.text_in(face.cut_bottom(16.0), style, caption);
            face.cut_top(8.0);
        }
        self.icon(icon, face.centre(), (rect.h.min(rect.w) / 2.0).min(24.0), colour);
        interaction.activated
    }

    pub fn toggle(&mut self, rect: Rect, label: impl Display, value: &mut bool) -> bool {
        let (interaction, mut field) = self.labelled(rect, label, 84.0);
        // A key that is held throws the switch once.
        let changed = (interaction.activated || self.nudge(interaction) != 0) && !self.state.is_key_repeating;
        *value ^= changed;
        let palette = self.palette;
        let track = field.cut_right(42.0).centred(42.0, 22.0);
        self.rounded(track, 11.0, if *value { palette.accent } else { palette.edge });
        let knob = track.inset_by(11.0, 0.0).at(f32::from(*value), 0.5);
        self.circle(knob, 8.0, if *value { palette.on_accent } else { palette.muted });
        self.text_in(field, palette.note(), if *value { "On" } else { "Off" });
        changed
    }

    /// Steps through options with the arrows. Returns -1, 0 or 1.
    pub fn stepper(&mut self, rect: Rect, label: impl Display, shown: impl Display) -> i32 {
        let (interaction, mut field) = self.labelled(rect, label, (rect.w * 0.52).min(240.0));
        let palette = self.palette;
        let clicked = matches!(self.event, Some(UiEvent::Release(at))
            if (field.x - PADDING..field.at(0.35, 0.0).x).contains(&at.x));
        let colour = if interaction.focused { palette.accent } else { palette.muted };
        self.icon(Icon::Left, field.cut_left(16.0).centre(), 16.0, colour);
        self.icon(Icon::Right, field.cut_right(16.0).centre(), 16.0, colour);
        self.text_in(field, palette.body().centred(), shown);
        match interaction.activated {
            true if clicked => -1,
            true => 1,
            false => self.nudge(interaction),
        }
    }

    /// Picks one of several named values. A press goes round from the last to the first, and a held key stops there.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        rect: Rect,
        label: impl Display,
        value: &mut T,
        options: &[(T, &str)],
    ) -> bool {
        let at = options.iter().position(|(option, _)| option == value);
        let step = self.stepper(rect, label, at.map_or("Other", |at| options[at].1));
        let wanted = at.map_or(0, |at| at as i32 + step);
        let count = options.len() as i32;
        let is_stopped = self.state.is_key_repeating && !(0..count).contains(&wanted);
        if step == 0 || count == 0 || is_stopped {
            return false;
        }
        *value = options[wanted.rem_euclid(count) as usize].0;
        true
    }

    /// Sets a number in whole steps. `shown` is how its present value reads.
    pub fn slider(
        &mut self,
        rect: Rect,
        label: impl Display,
        value: &mut f64,
        range: RangeInclusive<f64>,
        step: f64,
        shown: impl Display,
    ) -> bool {
        let palette = self.palette;
        let is_bare = self.text_width(palette.body(), &label) == 0.0;
        let width = if is_bare { rect.w - 2.0 * PADDING } else { (rect.w * 0.52).min(240.0) };
        let (interaction, mut field) = self.labelled(rect, label, width);
        self.text_in(field.cut_right(52.0), palette.note().right().coloured(palette.text), shown);
        let track = field.inset_by(8.0, 0.0).centred(f32::INFINITY, 4.0);
        let (low, high) = range.into_inner();
        let grabbed = interaction.held && self.state.held.is_some_and(|held| field.contains(held.from));
        let dragged = self.state.held.is_some_and(|held| held.dragged);
        // A press alone does not move it, for it may yet turn out to scroll the list.
        let wanted = match (self.event, self.nudge(interaction)) {
            (Some(UiEvent::Move(_)), _) if !dragged => None,
            (Some(UiEvent::Move(at) | UiEvent::Release(at)), _) if grabbed => {
                Some(low + (high - low) * f64::from((at.x - track.x) / track.w.max(1.0)))
            }
            (_, 0) => None,
            (_, nudge) => Some(*value + f64::from(nudge) * step),
        };
        let before = *value;
        if let Some(wanted) = wanted {
            // The second rounding keeps 0.1 + 0.2 from reaching a file as 0.30000000000000004.
            *value = (((wanted / step).round() * step * 1e6).round() / 1e6).clamp(low, high);
        }
        let share = ((*value - low) / (high - low).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32;
        self.rounded(track, 2.0, palette.edge);
        self.rounded(Rect { w: track.w * share, ..track }, 2.0, palette.accent);
        self.circle(
            track.at(share, 0.5),
            8.0,
            if interaction.focused { palette.accent } else { palette.text },
        );
        *value != before
    }

    /// A key's name on a little cap, starting at `left`. Returns its width.
    pub fn keycap(&mut self, left: Vec2, name: impl Display) -> f32 {
        let palette = self.palette;
        let width = self.keycap_width(&name);
        let cap = Rect::new(left.x, left.y - 11.0, width, 22.0);
        self.rounded(cap, 5.0, palette.control);
        self.outline(cap, 5.0, 1.0, palette.muted.alpha(0.55));
        let style = self.keycap_style();
        self.text(cap.centre(), style, name);
        width
    }

    pub fn keycap_width(&mut self, name: impl Display) -> f32 {
        let style = self.keycap_style();
        (self.text_width(style, name) + 12.0).max(22.0)
    }

    /// A caption over a large figure.
    pub fn figure(&mut self, rect: Rect, caption: &str, value: impl Display) {
        let palette = self.palette;
        self.text(rect.centre() - vec2(0.0, 12.0), palette.caption().centred(), caption);
        self.text(rect.centre() + vec2(0.0, 8.0), TextStyle::new(19.0, palette.text).bold().centred(), value);
    }

    fn keycap_style(&self) -> TextStyle {
        TextStyle::new(12.0, self.palette.text).bold().centred()
    }

    pub(super) fn control(&mut self, rect: Rect, interaction: Interaction) {
        let palette = self.palette;
        self.rounded(rect, RADIUS, if interaction.hovered { palette.edge } else { palette.control });
        if interaction.focused {
            self.outline(rect, RADIUS, 2.0, palette.accent);
        }
    }

    /// A row with its label drawn. Returns the room for the value, at its right.
    pub(super) fn labelled(
        &mut self,
        rect: Rect,
        label: impl Display,
        value_width: f32,
    ) -> (Interaction, Rect) {
        let interaction = self.interact(rect, true);
        self.control(rect, Interaction { hovered: false, ..interaction });
        let mut inside = rect.inset_by(PADDING, 0.0);
        let field = inside.cut_right(value_width);
        let style = self.palette.body();
        let cramped = self.text_width(style, &label) > inside.w;
        self.text_in(inside, if cramped { TextStyle { size: 14.0, ..style } } else { style }, label);
        (interaction, field)
    }

    pub(super) fn nudge(&mut self, interaction: Interaction) -> i32 {
        if !interaction.focused {
            return 0;
        }
        i32::from(self.take(UiEvent::Nav(Nav::Right))) - i32::from(self.take(UiEvent::Nav(Nav::Left)))
    }
}
