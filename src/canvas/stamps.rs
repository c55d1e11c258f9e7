//! Glyphs and icons, rasterised once for each size and then kept as coverage masks.

use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScale, point};

use crate::display_list::{Area, DisplayList};
use crate::shape::Shape;
use crate::{Colour, Icon, Painter};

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
    icons: HashMap<(Icon, u16), Stamp>,
    pub(super) coverage: Vec<u8>,
    pub(super) list: DisplayList,
    /// Where text is formatted before it is drawn.
    pub(super) scratch: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Face {
    /// The em, in pixels.
    pub size: u16,
    pub bold: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub advance: f32,
    pub phases: [Stamp; PHASES],
}

/// A mask in `Stamps::coverage`, and its offset from the point where it is stamped.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    start: u32,
    left: i16,
    top: i16,
    width: u16,
    height: u16,
}

/// Whether the embedded font has a letter. One that it lacks is drawn as a box.
pub fn can_draw(letter: char) -> bool {
    static FONT: LazyLock<FontRef> = LazyLock::new(|| load_font(notosans::REGULAR_TTF));
    FONT.glyph_id(letter).0 != 0
}

fn load_font(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the embedded font is valid")
}

impl Default for Stamps {
    fn default() -> Stamps {
        let fonts = [notosans::REGULAR_TTF, notosans::BOLD_TTF].map(load_font);
        Stamps {
            fonts,
            glyphs: HashMap::with_capacity(MOST_STAMPS),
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

    pub(super) fn icon(&mut self, icon: Icon, size: u16) -> Stamp {
        if let Some(&stamp) = self.icons.get(&(icon, size)) {
            return stamp;
        }
        let offset = -((size / 2) as i16);
        let start = self.coverage.len() as u32;
        let stamp = Stamp { start, left: offset, top: offset, width: size, height: size };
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
            phases[phase..].fill(Stamp { start: start as u32, left, top, width, height });
        }
        let glyph = Glyph { advance: font.h_advance_unscaled(id) * per_unit, phases };
        self.glyphs.insert((face, letter), glyph);
        glyph
    }
}

impl Painter<'_> {
    /// Draws a mask at a pixel.
    pub(super) fn stamp(&mut self, stamp: Stamp, x: i32, y: i32, colour: Colour) {
        let left = x.saturating_add(stamp.left.into());
        let top = y.saturating_add(stamp.top.into());
        let area = Area {
            columns: left..left.saturating_add(stamp.width.into()),
            rows: top..top.saturating_add(stamp.height.into()),
        };
        let start = stamp.start as usize;
        let width = stamp.width.into();
        self.record(area, colour, Shape::Mask { start, width, left, top });
    }

    /// Empties a cache that has grown too large, once the commands that use its masks are painted.
    pub(super) fn trim_stamps(&mut self) {
        let Stamps { glyphs, icons, coverage, .. } = &*self.stamps;
        if coverage.len() > MOST_BYTES || glyphs.len() + icons.len() > MOST_STAMPS {
            self.flush();
            self.stamps.glyphs.clear();
            self.stamps.icons.clear();
            self.stamps.coverage.clear();
        }
    }
}
