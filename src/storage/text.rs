//! Turns a file's bytes into text. Parsers get no byte-order mark, and lines that end in `\n`.

/// Decodes UTF-8 or UTF-16.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    // The first release read UTF-16 with no mark, by the ASCII that our files begin with; those still open.
    let encoding = match bytes {
        [1..=0x7f, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=0x7f, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    let (text, _, malformed) = encoding.decode(bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if malformed {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        return Err(NotText { line });
    }
    Ok(text)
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
        for bytes in [saved.as_bytes(), twice.as_bytes(), &little, &big, &little[2..], &big[2..]] {
            assert_eq!(decode(bytes).as_deref(), Ok("café\none\ntwo\n"));
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        assert_eq!(decode(b"one\r\ncaf\xe9\r\n"), Err(NotText { line: 2 }));
    }
}
