//! Turns a file's bytes into text. Parsers get no byte-order mark, and lines that end in `\n`.

/// Decodes UTF-8, or whatever a byte-order mark says.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // No text of ours holds a zero byte, and UTF-16 that has lost its mark is full of them.
    let is_wrong = |letter| letter == '\0' || malformed && letter == char::REPLACEMENT_CHARACTER;
    match text.lines().position(|line| line.contains(is_wrong)) {
        Some(index) => Err(NotText { line: index + 1 }),
        None => Ok(text),
    }
}

/// Bytes that do not decode, and the line, from 1, on which they stop doing so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not UTF-8 text; a picture will not do here, and a text must be saved as UTF-8")]
pub struct NotText {
    line: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_endings_leave_no_trace() {
        let saved = "\u{feff}café\r\none\rtwo\n";
        let twice = format!("\u{feff}{saved}");
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [saved.as_bytes(), twice.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes).as_deref(), Ok("café\none\ntwo\n"));
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        assert_eq!(decode(b"one\r\ncaf\xe9\r\n"), Err(NotText { line: 2 }));
        assert_eq!(decode(b"o\0n\0e\0"), Err(NotText { line: 1 }));
    }
}
