//! Where letters come from. The embedded font has Latin, Greek and Cyrillic. Any other word is set
//! whole by the platform, from its own fonts, since in many scripts a letter's shape depends on its
//! neighbours.

use std::sync::{LazyLock, OnceLock};

use ab_glyph::{Font, FontRef};

static TYPESETTER: OnceLock<Typesetter> = OnceLock::new();

/// Sets a word, or gives `None` if no font has its letters.
pub type Typesetter = fn(word: &str, face: Face) -> Option<Lettering>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// The em, in pixels.
    pub size: u16,
    pub bold: bool,
}

/// The picture of a word. Lengths are in pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lettering {
    pub advance: f32,
    /// From the left end of the baseline to the picture's top left corner, with y running down.
    pub left: i16,
    pub top: i16,
    pub width: u16,
    /// Rows of sRGB with straight alpha. White stands for the text's colour; an emoji keeps any other.
    pub pixels: Vec<[u8; 4]>,
}

/// Names the platform's typesetter, before any text is drawn. Only the first call counts.
pub fn use_typesetter(typesetter: Typesetter) {
    TYPESETTER.get_or_init(|| typesetter);
}

pub(super) fn typeset(word: &str, face: Face) -> Option<Lettering> {
    TYPESETTER.get()?(word, face)
}

pub(super) fn embedded_font(bold: bool) -> FontRef<'static> {
    let bytes = if bold { notosans::BOLD_TTF } else { notosans::REGULAR_TTF };
    FontRef::try_from_slice(bytes).expect("the embedded font is valid")
}

pub(super) fn is_embedded(letter: char) -> bool {
    static FONT: LazyLock<FontRef> = LazyLock::new(|| embedded_font(false));
    letter.is_ascii() || FONT.glyph_id(letter).0 != 0
}

/// Whether any font here has a letter. One that none has is drawn as a box.
pub fn can_draw(letter: char) -> bool {
    is_embedded(letter) || typeset(letter.encode_utf8(&mut [0; 4]), Face { size: 8, bold: false }).is_some()
}
