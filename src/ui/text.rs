//! Text that shrinks a little to fit its place, and tells a survey where it went.

use std::fmt::Display;

use glam::Vec2;

use canvas::{Rect, TextStyle};

use crate::Ui;

/// Text may shrink to this share of its size, and to so many points.
const LEAST_SHRINKING: f32 = 0.62;
const SMALLEST_TEXT: f32 = 10.0;
/// The share of its size that a line's letters fill, from top to bottom.
const INK: f32 = 0.9;

impl Ui<'_> {
    /// One line, with the middle of its capitals at the height of `at`. Returns its width.
    pub fn text(&mut self, at: Vec2, style: TextStyle, text: impl Display) -> f32 {
        let width = self.painter.text(at, style, &text);
        self.note_text(Rect::around(at, 0.0, style.size * INK), style, text, width);
        width
    }

    /// One line in the middle of a rectangle's height. If it is too wide it shrinks, and then is cut.
    pub fn text_in(&mut self, rect: Rect, style: TextStyle, text: impl Display) -> f32 {
        let style = self.shrink(style, &text, |ui, style| ui.text_width(style, &text) <= rect.w + 0.5);
        let width = self.painter.text_in(rect, style, &text);
        self.note_text(Rect::around(rect.centre(), rect.w, style.size * INK), style, text, width);
        width
    }

    /// Text from the top of `rect`, wrapped to its width. Returns the height used.
    pub fn paragraph(&mut self, rect: Rect, style: TextStyle, text: impl Display) -> f32 {
        let height = self.painter.paragraph(rect, style, &text);
        if self.state.survey.is_some() {
            let width = self.text_width(style, &text).min(rect.w);
            let leading = (style.line_height() - style.size) / 2.0;
            self.note_text(Rect { h: height, ..rect }.inset_by(0.0, leading), style, text, width);
        }
        height
    }

    /// A paragraph that shrinks if it is too tall for `rect`.
    pub fn paragraph_in(&mut self, rect: Rect, style: TextStyle, text: impl Display) -> f32 {
        let style =
            self.shrink(style, &text, |ui, style| ui.paragraph_height(rect.w, style, &text) <= rect.h + 2.0);
        self.paragraph(rect, style, text)
    }

    /// Whether anything draws or surveys what is laid out now.
    pub fn is_observed(&self) -> bool {
        !self.is_blind() || self.state.survey.is_some()
    }

    fn shrink(
        &mut self,
        mut style: TextStyle,
        text: impl Display,
        fits: impl Fn(&mut Self, TextStyle) -> bool,
    ) -> TextStyle {
        let least = (style.size * LEAST_SHRINKING).max(SMALLEST_TEXT);
        while !fits(self, style) {
            if style.size - 1.0 < least {
                self.note(|survey| survey.cut_texts.push(text.to_string()));
                break;
            }
            style.size -= 1.0;
        }
        style
    }

    fn note_text(&mut self, within: Rect, style: TextStyle, text: impl Display, width: f32) {
        let x = within.x + (within.w - width) * style.anchor();
        let placed = self.placed(Rect { x, w: width, ..within });
        if width > 0.0 {
            self.note(|survey| survey.texts.push((placed, text.to_string())));
        }
    }
}
