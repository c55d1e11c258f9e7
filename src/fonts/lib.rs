//! Sets the words that the embedded font cannot, from the fonts that are installed. They are looked
//! for only when the first such word is drawn.

mod raster;

use std::sync::{LazyLock, Mutex};

use fontdb::{Database, FaceInfo, ID, Stretch, Style, Weight};
use rustybuzz::ttf_parser::{self, GlyphId};
use rustybuzz::{UnicodeBuffer, shape};

use canvas::{Face, Lettering};

use crate::raster::Line;

/// Has the canvas draw other scripts from the system's fonts.
pub fn use_system_fonts() {
    static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        Mutex::new(Fonts::new(database))
    });
    canvas::use_typesetter(|word, face| FONTS.lock().ok()?.typeset(word, face));
}

pub struct Fonts {
    database: Database,
    /// For regular and for bold text. A font that has served comes first, so that a text keeps to one
    /// font and the others are not opened again.
    preferred: [Vec<ID>; 2],
}

impl Fonts {
    /// The fonts of one file.
    pub fn of_file(bytes: Vec<u8>) -> Fonts {
        let mut database = Database::new();
        database.load_font_data(bytes);
        Fonts::new(database)
    }

    fn new(database: Database) -> Fonts {
        let preferred = [Weight::NORMAL, Weight::BOLD].map(|weight| {
            // The last-resort font of macOS has every letter, as a box.
            let mut fonts: Vec<&FaceInfo> =
                database.faces().filter(|font| !font.post_script_name.contains("LastResort")).collect();
            fonts.sort_by_key(|font| {
                let is_unusual = font.style != Style::Normal || font.stretch != Stretch::Normal;
                let name = &font.post_script_name;
                (is_unusual, font.monospaced, font.weight.0.abs_diff(weight.0), !name.contains("Sans"), name)
            });
            fonts.into_iter().map(|font| font.id).collect()
        });
        Fonts { database, preferred }
    }

    /// A word in the first font that has all of it, or else letter by letter from several.
    pub fn typeset(&mut self, word: &str, face: Face) -> Option<Lettering> {
        let mut line = Line::new(face.size);
        if self.add(word, face, &mut line).is_none() {
            let mut letters = word.split_inclusive(|_| true);
            letters.try_for_each(|letter| self.add(letter, face, &mut line))?;
        }
        Some(line.finish())
    }

    fn add(&mut self, text: &str, face: Face, line: &mut Line) -> Option<()> {
        let preferred = &mut self.preferred[usize::from(face.bold)];
        let found = preferred.iter().position(|&id| {
            self.database
                .with_face_data(id, |bytes, index| add_in_font(text, bytes, index, line))
                .flatten()
                .is_some()
        })?;
        preferred[..=found].rotate_right(1);
        Some(())
    }
}

/// Adds nothing unless the font has the whole text.
fn add_in_font(text: &str, bytes: &[u8], index: u32, line: &mut Line) -> Option<()> {
    let font = ttf_parser::Face::parse(bytes, index).ok()?;
    // Joiners and variation selectors need no glyph.
    let is_unseen =
        |letter| matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..);
    text.chars().all(|letter| is_unseen(letter) || font.glyph_index(letter).is_some()).then_some(())?;
    let font = rustybuzz::Face::from_face(font);
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    let shaped = shape(&font, &[], buffer);
    let glyphs = shaped.glyph_infos().iter().map(|glyph| GlyphId(glyph.glyph_id as u16));
    let mut added = line.clone();
    let mut has_ink = text.chars().all(|letter| is_unseen(letter) || letter.is_whitespace());
    for (glyph, position) in glyphs.zip(shaped.glyph_positions()) {
        has_ink |= added.add(&font, glyph, position);
    }
    // A font may keep its glyphs in a form that is not read here.
    has_ink.then(|| *line = added)
}
