//! Turns a file's bytes into text. Parsers get no byte-order mark, and lines that end in `\n`.

/// How the files begin that people mistake for ours, such as an exported map.
const SIGNATURES: [(&[u8], &str); 4] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a ZIP archive"),
];

/// Decodes UTF-8 or UTF-16.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    // The first release read UTF-16 with no mark, by the ASCII that our files begin with; those still open.
    let encoding = match bytes {
        [1..=0x7f, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=0x7f, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    let (text, _, malformed) = encoding.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if (malformed || text.contains('\0'))
        && let Some((_, kind)) = SIGNATURES.into_iter().find(|(start, _)| bytes.starts_with(start))
    {
        return Err(NotText::OtherKind(kind));
    }
    if malformed {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        return Err(NotText::OtherEncoding { line });
    }
    Ok(text)
}

/// Bytes that do not decode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    /// The line is counted from 1.
    #[error("line {line} is not UTF-8 text; save the file as UTF-8")]
    OtherEncoding { line: usize },
    #[error("this is {0}; mazes and replays are JSON files, and themes and casts are TOML")]
    OtherKind(&'static str),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_endings_leave_no_trace() {
        let saved = "\u{feff}café\r\none\rtwo\n";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [saved.as_bytes(), &little, &big, &little[2..], &big[2..]] {
            assert_eq!(decode(bytes).as_deref(), Ok("café\none\ntwo\n"));
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        assert_eq!(decode(b"one\r\ncaf\xe9\r\n"), Err(NotText::OtherEncoding { line: 2 }));
        assert_eq!(decode(b"\x89PNG\r\n"), Err(NotText::OtherKind("a PNG picture")));
    }
}
