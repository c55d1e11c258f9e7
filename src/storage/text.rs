//! Decodes text as editors really save it: UTF-8 or UTF-16, any line ending, a byte-order mark or none.

/// The text, with no byte-order mark and with every line ending in `\n`.
pub fn decode_text(bytes: Vec<u8>) -> Result<String, String> {
    let mut text = match bytes[..] {
        // Our formats all begin with an ASCII character, which gives unmarked UTF-16 away.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => decode_utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok();
    text.filter(|text| odd_byte.is_empty() && !text.contains('\0'))
        .ok_or_else(|| "this is neither UTF-8 nor UTF-16 text; save the file as UTF-8".into())
}
