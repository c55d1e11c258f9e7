//! Says what is wrong with a line of a hand-edited file in its writer's terms, not the parser's.

use std::ops::Range;

use crate::text::printable;
use crate::wording::in_plain_words;

/// A TOML parser's error: its line, counted from 1, and its cause.
pub fn explain_toml(text: &str, error: &toml::de::Error) -> (usize, String) {
    let number = line_of(text, error.span().unwrap_or_default().start);
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let advice = stray_text(line).or_else(|| missing_quotes(line));
    (number, advice.map_or_else(|| in_plain_words(error.message()), |advice| printable(&advice)))
}

/// The line of a byte, counted from 1.
pub fn line_of(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}

/// Names what was pasted in from a page or from another language, if anything was.
pub fn stray_text(line: &str) -> Option<String> {
    match line.trim_start() {
        line if line.starts_with("```") => Some("``` is no part of the file; delete the line".to_owned()),
        line if line.starts_with("//") => {
            Some("// does not begin a comment here; delete the line".to_owned())
        }
        _ => stray_character(line),
    }
}

/// Names the first character outside quotes that looks like another, or like none at all.
fn stray_character(line: &str) -> Option<String> {
    let outside_quotes = line.split('"').step_by(2).flat_map(str::chars);
    outside_quotes.take_while(|&letter| letter != '#').find_map(|letter| {
        let (name, remedy) = match letter {
            '“' | '”' | '„' | '‘' | '’' => ("a curly quote", "type \" in its place"),
            '−' | '–' | '—' => ("a dash", "type - in its place"),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {
                ("an invisible character", "delete it")
            }
            ' ' | '\t' | '\r' => return None,
            _ if letter.is_whitespace() => ("a special space", "type a plain one in its place"),
            _ if letter.is_control() => ("a control character", "delete it"),
            _ => return None,
        };
        Some(format!("there is {name} (U+{:04X}) in the line; {remedy}", u32::from(letter)))
    })
}

/// Where the value lies in a line such as `theme = neon`, if TOML would read it only in quotes.
pub fn bare_value(line: &str) -> Option<Range<usize>> {
    let (name, rest) = line.split_once('=')?;
    let start = line.len() - rest.trim_start().len();
    let value = line[start..].split('#').next()?.trim_end();
    let is_name = name.trim().chars().all(|letter| letter.is_ascii_alphanumeric() || "_-.".contains(letter));
    let is_bare = !value.is_empty() && !value.contains(['"', '\'', '[', ']', '{', '}', '\\', '=']);
    (is_name && is_bare && value.parse::<toml::Value>().is_err()).then_some(start..start + value.len())
}

fn missing_quotes(line: &str) -> Option<String> {
    let (name, rest) = line.split_once('=').filter(|(name, _)| !name.contains('#'))?;
    let name = name.trim();
    if let Some(colour) =
        rest.split_whitespace().next().filter(|word| word.starts_with('#') && word.len() > 1)
    {
        return Some(format!("a # outside quotes begins a comment; write {name} = \"{colour}\""));
    }
    let value = &line[bare_value(line)?];
    let with_point = value.replacen(',', ".", 1);
    Some(match with_point.parse::<f64>() {
        Ok(number) if number.is_finite() => format!("{value} is no number here; write {name} = {number}"),
        _ if ["true", "false"].contains(&&*value.to_lowercase()) => {
            format!("{value} must be in small letters; write {name} = {}", value.to_lowercase())
        }
        _ => format!("{value} needs quotes; write {name} = \"{value}\""),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_named_with_its_remedy() {
        for (line, words) in [
            ("pattern = neon # mine", "write pattern = \"neon\""),
            ("haze = #102030", "write haze = \"#102030\""),
            ("glow = 1,5", "write glow = 1.5"),
            ("```toml", "delete the line"),
            ("glow = .5", "write glow = 0.5"),
            ("pair = True", "write pair = true"),
            ("name = “Mine”", "curly quote (U+201C)"),
            ("glow\u{a0}= 1", "special space (U+00A0)"),
            ("\u{200b}glow = 1", "invisible character (U+200B)"),
        ] {
            let text = format!("# “Mine”\n{line}\n");
            let (number, cause) = explain_toml(&text, &text.parse::<toml::Table>().unwrap_err());
            assert!(number == 2 && cause.contains(words), "{line}: {cause}");
        }
    }
}
