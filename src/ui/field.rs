//! The text field and the number field. What is typed counts once it is confirmed; if it cannot,
//! the field stays open and says why.

use std::fmt::Display;

use base::value;
use canvas::{Icon, Rect};

use crate::editor::{Edit, Motion};
use crate::field_draft::{FieldDraft, FieldKind};
use crate::pass::Interaction;
use crate::widgets::{GAP, PADDING};
use crate::{Nav, Ui, UiEvent};

/// The width at each end of a number field that steps it when clicked.
const ARROW: f32 = 22.0;

/// How a [`Ui::text_dialog`] was left.
pub enum Answer {
    /// Trimmed, and checked.
    Text(String),
    Cancel,
}

impl Ui<'_> {
    /// Asks for a line of text, over a button that takes it and one that cancels. Each is `row` high.
    pub fn text_dialog<E: Display>(
        &mut self,
        title: impl Display,
        verb: &str,
        row: f32,
        text: &mut String,
        check: impl Fn(&str) -> Result<(), E>,
    ) -> Option<Answer> {
        // The gap leaves room for the field's complaint.
        let mut room = self.dialog(title, 400.0, 2.0 * row + 4.0 * GAP);
        let [take, cancel] = room.cut_bottom(row).columns(GAP);
        let is_confirmed = self.text_field(room.cut_top(row), text, &check);
        let is_taken = self.button(take, verb) || is_confirmed;
        if self.button(cancel, "Cancel") {
            return Some(Answer::Cancel);
        }
        if is_taken {
            match check(text.trim()) {
                Ok(()) => return Some(Answer::Text(text.trim().to_owned())),
                // Back to the field, which says what is wrong.
                Err(_) => self.reset_focus(),
            }
        }
        None
    }

    /// A line of text, edited whenever it has the focus. Returns whether Enter confirmed it.
    fn text_field<E: Display>(
        &mut self,
        rect: Rect,
        text: &mut String,
        check: impl Fn(&str) -> Result<(), E>,
    ) -> bool {
        let is_enter = self.event == Some(UiEvent::Nav(Nav::Accept));
        let interaction = self.interact(rect, true);
        self.control(rect, Interaction { hovered: false, ..interaction });
        let inside = rect.inset_by(PADDING, 0.0);
        if !interaction.focused {
            let style = self.palette.body();
            self.text_in(inside, style, &text);
            return false;
        }
        self.state.field = Some(FieldKind::Text);
        let mut draft = self.state.draft.take().unwrap_or_else(|| FieldDraft::of(&text));
        self.edit(&mut draft, interaction, rect, inside);
        draft.editor.text().clone_into(text);
        let fault = check(text).err();
        // A field that has only just been emptied is not yet a mistake.
        match &fault {
            Some(fault) if is_enter || !text.is_empty() => draft.complaint = fault.to_string(),
            _ => {}
        }
        self.state.draft = Some(draft);
        is_enter && fault.is_none()
    }

    /// A whole number up to `most`: stepped by its arrows, or typed and then confirmed by Enter or
    /// by leaving the field. Returns whether it changed.
    pub fn number(&mut self, rect: Rect, label: impl Display, value: &mut u64, most: u64) -> bool {
        let before = *value;
        let is_enter = self.event == Some(UiEvent::Nav(Nav::Accept));
        let (interaction, mut room) = self.labelled(rect, &label, (rect.w * 0.52).min(240.0));
        let left = room.cut_left(ARROW);
        let right = room.cut_right(ARROW);
        let mut step = match self.event {
            Some(UiEvent::Release(at)) if interaction.activated && self.state.draft.is_none() => {
                i32::from(at.x >= right.x) - i32::from((left.x - PADDING..left.right()).contains(&at.x))
            }
            _ => 0,
        };
        let mut draft = None;
        if interaction.focused {
            self.state.field = Some(FieldKind::Number);
            draft = self.state.draft.take();
            let is_leaving = match self.event {
                Some(UiEvent::Press(_)) => !interaction.hovered,
                Some(UiEvent::Nav(_)) => true,
                _ => is_enter,
            };
            match &mut draft {
                Some(open) if is_leaving => match value::whole(open.editor.text(), 0..=most) {
                    Ok(typed) => {
                        *value = typed;
                        draft = None;
                    }
                    Err(fault) => {
                        open.complaint = format!("{label} {fault}");
                        self.event = None;
                        self.state.held = None;
                    }
                },
                Some(_) => {}
                None => draft = self.begin_number(*value, interaction.activated && step == 0),
            }
            step += self.nudge(interaction);
        }
        if let Some(mut draft) = draft {
            self.edit(&mut draft, interaction, rect, Rect { x: left.x, w: right.right() - left.x, ..room });
            self.state.draft = Some(draft);
            return false;
        }
        *value = value.saturating_add_signed(step.into()).min(most);
        let palette = self.palette;
        let colour = if interaction.focused { palette.accent } else { palette.muted };
        self.icon(Icon::Left, Rect { w: 16.0, ..left }.centre(), 16.0, colour);
        self.icon(Icon::Right, Rect { x: right.right() - 16.0, w: 16.0, ..right }.centre(), 16.0, colour);
        self.text_in(room, palette.body().centred(), *value);
        *value != before
    }

    /// Opens a number for editing if the event is for that. Letters are left to the screen.
    fn begin_number(&self, value: u64, is_activated: bool) -> Option<FieldDraft> {
        let mut draft = match self.event {
            Some(UiEvent::Edit(Edit::Insert('0'..='9') | Edit::Erase(Motion::Left)))
            | Some(UiEvent::Edit(Edit::SelectAll | Edit::Copy | Edit::Paste)) => FieldDraft::of(value),
            _ => is_activated.then(|| FieldDraft::of(value))?,
        };
        if self.event == Some(UiEvent::Edit(Edit::Erase(Motion::Left))) {
            draft.editor.place_caret(draft.editor.text().len(), false);
        }
        Some(draft)
    }

    /// Applies the pass's event to the draft, and draws it in `room`.
    fn edit(&mut self, draft: &mut FieldDraft, interaction: Interaction, rect: Rect, room: Rect) {
        let palette = self.palette;
        let style = self.palette.body();
        let FieldDraft { editor, complaint, slide, .. } = draft;
        match self.event {
            Some(UiEvent::Edit(edit)) => {
                editor.apply(edit, &mut self.state.clipboard);
                complaint.clear();
                self.event = None;
            }
            Some(event @ (UiEvent::Press(at) | UiEvent::Move(at))) if interaction.held => {
                let text = editor.text();
                let gaps = text.char_indices().map(|(gap, _)| gap).chain([text.len()]);
                let miss = |gap: &usize| {
                    (room.x - *slide + self.text_width(style, &text[..*gap]) - at.x).abs() as u32
                };
                let nearest = gaps.min_by_key(miss).unwrap_or(0);
                editor.place_caret(nearest, matches!(event, UiEvent::Move(_)));
            }
            _ => {}
        }
        let text = editor.text();
        let selection = editor.selection();
        let [start, end, caret, width] = [selection.start, selection.end, editor.caret(), text.len()]
            .map(|gap| self.text_width(style, &text[..gap]));
        *slide = slide.min(width - room.w).min(caret).max(caret - room.w).max(0.0);
        let line = Rect { x: room.x - *slide, ..room.centred(room.w, 22.0) };
        let clip = self.narrow_clip(room.inset_by(-2.0, 0.0));
        self.rect(Rect { x: line.x + start, w: end - start, ..line }, palette.accent.alpha(0.35));
        self.text(line.at(0.0, 0.5), style, text);
        self.rect(Rect { x: line.x + caret - 0.5, w: 1.5, ..line }, palette.accent);
        self.set_clip(clip);
        draft.rect = rect;
    }
}
