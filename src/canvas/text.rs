//! Lines and paragraphs of text. Pass `format_args!` and nothing is allocated.

use std::fmt::{Display, Write};

use glam::{Vec2, vec2};

use crate::clusters::{clusters, from_left_to_right};
use crate::fonts::{Face, is_embedded};
use crate::stamps::{Glyph, PHASES};
use crate::{Colour, Painter, Rect};

/// Both in ems.
const CAP_HEIGHT: f32 = 0.714;
const LINE_HEIGHT: f32 = 1.4;
const SHADOW_OPACITY: f32 = 0.6;
/// In points. A line fits the width that it was measured at, though sums round.
const ROUNDING_SLACK: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// How text looks. All digits have one width, so that numbers do not jitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The em, in points.
    pub size: f32,
    pub colour: Colour,
    pub bold: bool,
    pub align: Align,
    /// Extra space between letters, in ems.
    pub tracking: f32,
    /// A dark copy behind, for text that lies straight on the picture.
    pub shadow: bool,
}

impl TextStyle {
    pub const fn new(size: f32, colour: Colour) -> TextStyle {
        TextStyle { size, colour, bold: false, align: Align::Left, tracking: 0.0, shadow: false }
    }

    pub const fn bold(self) -> TextStyle {
        TextStyle { bold: true, ..self }
    }

    pub const fn centred(self) -> TextStyle {
        TextStyle { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> TextStyle {
        TextStyle { align: Align::Right, ..self }
    }

    pub const fn tracked(self, tracking: f32) -> TextStyle {
        TextStyle { tracking, ..self }
    }

    pub const fn shadowed(self) -> TextStyle {
        TextStyle { shadow: true, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> TextStyle {
        TextStyle { colour, ..self }
    }

    /// The distance from one line of a paragraph to the next.
    pub fn line_height(self) -> f32 {
        self.size * LINE_HEIGHT
    }

    /// The share of a line's width that lies before the point at which it is set.
    pub fn anchor(self) -> f32 {
        match self.align {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        }
    }
}

impl Painter<'_> {
    /// Draws one line with the middle of its capitals at the height of `at`. Returns its width.
    pub fn text(&mut self, at: Vec2, style: TextStyle, text: impl Display) -> f32 {
        self.formatted(text, |painter, text| painter.line_of_text(at, style, text))
    }

    /// Draws one line in the middle of a rectangle's height, cut short with "…" if it is too wide.
    pub fn text_in(&mut self, rect: Rect, style: TextStyle, text: impl Display) -> f32 {
        self.formatted(text, |painter, text| {
            if painter.measure(style, text) > rect.w + 0.5 {
                let room = rect.w - painter.measure(style, "…");
                text.truncate(painter.fitting(style, text, room));
                text.push('…');
            }
            painter.line_of_text(rect.at(style.anchor(), 0.5), style, text)
        })
    }

    pub fn text_width(&mut self, style: TextStyle, text: impl Display) -> f32 {
        self.formatted(text, |painter, text| painter.measure(style, text))
    }

    /// Draws text from the top of `rect`, wrapped to its width. Returns the height used.
    pub fn paragraph(&mut self, rect: Rect, style: TextStyle, text: impl Display) -> f32 {
        self.formatted(text, |painter, text| {
            let mut height = 0.0;
            for mut rest in text.lines() {
                loop {
                    let (line, after) = rest.split_at(painter.line_break(style, rest, rect.w));
                    let at = rect.at(style.anchor(), 0.0) + vec2(0.0, height + style.line_height() / 2.0);
                    painter.line_of_text(at, style, line.trim_end());
                    height += style.line_height();
                    rest = after.trim_start();
                    if rest.is_empty() {
                        break;
                    }
                }
            }
            height
        })
    }

    /// The height that [`Painter::paragraph`] would use.
    pub fn paragraph_height(&mut self, width: f32, style: TextStyle, text: impl Display) -> f32 {
        let clip = self.set_clip(Rect::default());
        let height = self.paragraph(Rect::new(0.0, 0.0, width, 0.0), style, text);
        self.set_clip(clip);
        height
    }

    fn formatted(&mut self, text: impl Display, then: impl FnOnce(&mut Self, &mut String) -> f32) -> f32 {
        self.trim_stamps();
        let mut scratch = std::mem::take(&mut self.stamps.scratch);
        scratch.clear();
        // Writing to a string fails only if `text` does, and then what it wrote is the best there is.
        let _ = write!(scratch, "{text}");
        let result = then(self, &mut scratch);
        self.stamps.scratch = scratch;
        result
    }

    fn face(&self, style: TextStyle) -> Face {
        Face { size: self.stamp_size(style.size), bold: style.bold }
    }

    /// The glyphs of a cluster: one for all of it, or else one for each letter, which may be a box.
    fn for_each_glyph(&mut self, face: Face, cluster: &str, mut visit: impl FnMut(&mut Self, Glyph)) {
        if !cluster.chars().all(is_embedded)
            && let Some(word) = self.stamps.word(face, cluster)
        {
            return visit(self, word);
        }
        for letter in cluster.chars() {
            let glyph = self.stamps.glyph(face, letter);
            visit(self, glyph);
        }
    }

    fn advance(&mut self, style: TextStyle, cluster: &str) -> f32 {
        let mut width = 0.0;
        self.for_each_glyph(self.face(style), cluster, |painter, glyph| {
            width += glyph.advance / painter.scale() + style.tracking * style.size;
        });
        width
    }

    fn measure(&mut self, style: TextStyle, text: &str) -> f32 {
        let width: f32 = clusters(text).map(|cluster| self.advance(style, cluster)).sum();
        (width - style.tracking * style.size).max(0.0)
    }

    /// How many bytes of `text` fit in a width.
    fn fitting(&mut self, style: TextStyle, text: &str, mut room: f32) -> usize {
        let fits = |cluster: &&str| {
            room -= self.advance(style, cluster);
            room >= -ROUNDING_SLACK
        };
        clusters(text).take_while(fits).map(str::len).sum()
    }

    /// Where to end a line: at a space if there is one, and never before the first cluster.
    fn line_break(&mut self, style: TextStyle, text: &str, room: f32) -> usize {
        let fitting = self.fitting(style, text, room);
        if fitting == text.len() || text[fitting..].starts_with(' ') && fitting > 0 {
            return fitting;
        }
        let first = clusters(text).next().map_or(0, str::len);
        text[..fitting].rfind(' ').unwrap_or(fitting).max(first)
    }

    fn line_of_text(&mut self, at: Vec2, style: TextStyle, text: &str) -> f32 {
        let width = self.measure(style, text);
        if self.is_blind() {
            return width;
        }
        let face = self.face(style);
        let scale = self.scale();
        let baseline = (at.y * scale + CAP_HEIGHT / 2.0 * f32::from(face.size)).round() as i32;
        let shadow = Colour([0, 0, 0, style.colour.0[3]]).alpha(SHADOW_OPACITY);
        let passes = [(scale.ceil() as i32, shadow), (0, style.colour)];
        for (drop, colour) in passes.into_iter().skip(usize::from(!style.shadow)) {
            let mut x = ((at.x - width * style.anchor()) * scale).round();
            from_left_to_right(text, |cluster| {
                self.for_each_glyph(face, cluster, |painter, glyph| {
                    let phase = ((x - x.floor()) * PHASES as f32) as usize;
                    let stamp = glyph.phases[phase.min(PHASES - 1)];
                    painter.stamp(stamp, x.floor() as i32, baseline.saturating_add(drop), colour);
                    x += glyph.advance + style.tracking * style.size * scale;
                });
            });
        }
        width
    }
}
