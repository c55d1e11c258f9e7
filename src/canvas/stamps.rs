//! Glyphs and icons, rasterised once for each size and then kept as coverage masks.

use std::collections::HashMap;

use ab_glyph::{Font, FontRef, PxScale, point};

use crate::Icon;
use crate::display_list::DisplayList;
use crate::fonts::{Face, embedded_font, typeset};

/// Small glyphs are kept at this many offsets within a pixel, which evens their spacing.
pub(super) const PHASES: usize = 3;
/// Beyond this the cache starts afresh, so that resizing for ever cannot fill the memory.
const MOST_BYTES: usize = 4 << 20;
const MOST_STAMPS: usize = 6000;
/// Up to this size in pixels, a face's first use prepares all of ASCII; beyond it, the digits.
const SMALL: u16 = 44;

/// What painters keep from frame to frame: the fonts, the masks made so far, and their memory.
pub struct Stamps {
    fonts: [FontRef<'static>; 2],
    glyphs: HashMap<(Face, char), Glyph>,
    /// Words that the embedded font lacks a letter of. `None` if no other font has it either.
    words: HashMap<Face, HashMap<String, Option<Glyph>>>,
    icons: HashMap<(Icon, u16), Stamp>,
    pub(super) coverage: Vec<u8>,
    pub(super) list: DisplayList,
    /// Where text is formatted before it is drawn.
    pub(super) scratch: String,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub advance: f32,
    pub phases: [Stamp; PHASES],
}

/// A mask in `Stamps::coverage`, and its offset from the point where it is stamped.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    pub start: u32,
    pub left: i16,
    pub top: i16,
    pub width: u16,
    pub height: u16,
    /// It has four bytes a pixel, and not only coverage.
    pub has_colour: bool,
}

impl Default for Stamps {
    fn default() -> Stamps {
        let fonts = [false, true].map(embedded_font);
        Stamps {
            fonts,
            glyphs: HashMap::with_capacity(MOST_STAMPS),
            words: HashMap::new(),
            icons: HashMap::with_capacity(64),
            coverage: Vec::with_capacity(MOST_BYTES),
            list: DisplayList::default(),
            scratch: String::with_capacity(2048),
        }
    }
}

impl Stamps {
    pub(super) fn glyph(&mut self, face: Face, letter: char) -> Glyph {
        if let Some(&glyph) = self.glyphs.get(&(face, letter)) {
            return glyph;
        }
        // A clock that first reaches a 7 must not cost an allocation in mid-play.
        if !self.glyphs.contains_key(&(face, '0')) {
            for common in if face.size <= SMALL { ' '..='~' } else { '0'..='9' } {
                self.add_glyph(face, common);
            }
        }
        self.add_glyph(face, letter)
    }

    /// A word as the platform sets it.
    pub(super) fn word(&mut self, face: Face, word: &str) -> Option<Glyph> {
        let words = self.words.entry(face).or_default();
        if let Some(&known) = words.get(word) {
            return known;
        }
        let glyph = typeset(word, face).map(|lettering| {
            let stamp = Stamp {
                start: self.coverage.len() as u32,
                left: lettering.left,
                top: lettering.top,
                width: lettering.width,
                height: lettering.pixels.len().checked_div(lettering.width.into()).unwrap_or(0) as u16,
                has_colour: true,
            };
            self.coverage.extend(lettering.pixels.as_flattened());
            Glyph { advance: lettering.advance, phases: [stamp; PHASES] }
        });
        words.insert(word.to_owned(), glyph);
        glyph
    }

    pub(super) fn is_full(&self) -> bool {
        let words: usize = self.words.values().map(HashMap::len).sum();
        self.coverage.len() > MOST_BYTES || self.glyphs.len() + self.icons.len() + words > MOST_STAMPS
    }

    pub(super) fn clear(&mut self) {
        self.glyphs.clear();
        self.words.clear();
        self.icons.clear();
        self.coverage.clear();
    }

    pub(super) fn icon(&mut self, icon: Icon, size: u16) -> Stamp {
        if let Some(&stamp) = self.icons.get(&(icon, size)) {
            return stamp;
        }
        let offset = -((size / 2) as i16);
        let start = self.coverage.len() as u32;
        let stamp = Stamp { start, left: offset, top: offset, width: size, height: size, has_colour: false };
        self.coverage.extend_from_slice(icon.mask(u32::from(size)).data());
        self.icons.insert((icon, size), stamp);
        stamp
    }

    fn add_glyph(&mut self, face: Face, letter: char) -> Glyph {
        let font = &self.fonts[usize::from(face.bold)];
        let per_unit = f32::from(face.size) / font.units_per_em().unwrap_or(2048.0);
        let scale = PxScale::from(per_unit * font.height_unscaled());
        let id = font.glyph_id(letter);
        let mut phases = [Stamp::default(); PHASES];
        for phase in 0..if face.size <= SMALL { PHASES } else { 1 } {
            let placed = id.with_scale_and_position(scale, point(phase as f32 / PHASES as f32, 0.0));
            let Some(outline) = font.outline_glyph(placed) else { break };
            let bounds = outline.px_bounds();
            let (width, height) = (bounds.width() as u16, bounds.height() as u16);
            let start = self.coverage.len();
            self.coverage.resize(start + usize::from(width) * usize::from(height), 0);
            let mask = &mut self.coverage[start..];
            // Blending in sRGB thins strokes; the curve gives their weight back.
            outline.draw(|x, y, share| {
                let share = share.clamp(0.0, 1.0);
                mask[(y * u32::from(width) + x) as usize] = (share * (1.25 - 0.25 * share) * 255.0) as u8;
            });
            let left = bounds.min.x as i16;
            let top = bounds.min.y as i16;
            phases[phase..].fill(Stamp { start: start as u32, left, top, width, height, has_colour: false });
        }
        let glyph = Glyph { advance: font.h_advance_unscaled(id) * per_unit, phases };
        self.glyphs.insert((face, letter), glyph);
        glyph
    }
}
