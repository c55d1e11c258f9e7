//! Words that the embedded font lacks, from the browser's fonts. `assets/web/lettering.js` is the other side.

use canvas::{Face, Lettering};

use crate::page::Bytes;

/// Before the pixels come four floats: the advance, and the picture's left, top and width.
const HEADER_WORDS: usize = 4;

// SAFETY: the page defines each with this signature. Only `take_word` writes to our memory.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Returns how many words of 32 bits the page now holds for `take_word`: 0 if it has no font for this.
    safe fn set_word(word: Bytes, size: u32, bold: bool) -> usize;
    unsafe fn take_word(room: Bytes);
}

pub fn typeset(word: &str, face: Face) -> Option<Lettering> {
    let mut held = vec![0; set_word(Bytes::of(word), face.size.into(), face.bold)];
    // SAFETY: the room is as large as what the page holds, and any bits are a `u32`.
    unsafe { take_word(Bytes::to_fill(&mut held)) };
    let (header, pixels) = held.split_first_chunk::<HEADER_WORDS>()?;
    let [advance, left, top, width] = header.map(f32::from_bits);
    let pixels = pixels.iter().map(|pixel| pixel.to_ne_bytes()).collect();
    Some(Lettering { advance, left: left as i16, top: top as i16, width: width as u16, pixels })
}
