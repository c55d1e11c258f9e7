//! Makes text that came from a file or a link safe to put in a message.

use std::fmt::Display;

/// In characters. The ends of a message name the place and the cause, so its middle is what goes.
const LONGEST_MESSAGE: usize = 600;
const LONGEST_QUOTATION: usize = 40;

/// One line of bounded length, in which nothing is a command to a terminal.
pub fn printable(message: impl Display) -> String {
    let mut line = String::new();
    for letter in without_middle(&message.to_string(), LONGEST_MESSAGE).chars() {
        if is_command(letter) {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line
}

/// A value in quotes, cut short if it is long.
pub fn quoted(value: &str) -> String {
    format!("{:?}", without_middle(value, LONGEST_QUOTATION))
}

/// Control characters, line separators, and the marks that reorder the text around them.
fn is_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn without_middle(text: &str, longest: usize) -> String {
    let starts = || text.char_indices().map(|(start, _)| start);
    let head_end = starts().nth(longest / 2);
    let tail_start = starts().nth_back(longest / 2 - 1);
    match head_end.zip(tail_start) {
        Some((end, start)) if end < start => format!("{}…{}", &text[..end], &text[start..]),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_spelt_out_and_other_scripts_are_kept() {
        assert_eq!(printable("a\u{1b}[2J\n\u{9b}\u{202e}鏡 \"é\""), r#"a\u{1b}[2J\n\u{9b}\u{202e}鏡 "é""#);
    }

    #[test]
    fn a_long_text_keeps_its_ends() {
        let line = printable(format_args!("unknown field `{}`, expected `cell`", "鏡".repeat(9000)));
        assert!(line.starts_with("unknown field") && line.ends_with("expected `cell`"));
        assert_eq!(line.chars().count(), LONGEST_MESSAGE + 1);
        assert_eq!(quoted(&"a".repeat(40)), format!("\"{}\"", "a".repeat(40)));
        assert_eq!(quoted(&"a".repeat(99)), format!("\"{0}…{0}\"", "a".repeat(20)));
    }
}
