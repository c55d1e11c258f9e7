//! Says what a parser has found wrong in words that need no programmer.

use crate::text::printable;

/// A message that begins so is replaced whole.
const OPENINGS: [(&str, &str); 11] = [
    ("EOF while parsing", "the text is cut short"),
    ("expected value", "a value is missing or misspelt here"),
    ("expected ident", "a value is missing or misspelt here"),
    ("expected `,` or `]`", "a comma or a closing ] is missing here"),
    ("expected `,` or `}`", "a comma or a closing } is missing here"),
    ("expected `:`", "a colon is missing here"),
    ("key must be a string", "a name in double quotes is missing here"),
    ("trailing characters", "there is more text after the end"),
    ("trailing comma", "a comma is followed by nothing"),
    ("recursion limit exceeded", "its brackets are nested too deep"),
    ("control character", "a text in quotes is not closed on its line"),
];

/// These are replaced wherever they stand, in this order.
const PHRASES: [(&str, &str); 22] = [
    ("missing field", "it lacks the field"),
    ("duplicate field", "it repeats the field"),
    ("unknown field", "there is no field"),
    ("unknown variant", "there is no choice"),
    ("invalid type: ", "it has "),
    ("invalid value: ", "it has "),
    ("invalid length ", "it has a list of "),
    ("has map", "has a table"),
    ("has sequence", "has a list"),
    ("has string", "has the text"),
    ("has integer", "has the number"),
    ("has floating point", "has the number"),
    ("has boolean", "has"),
    (", expected one of", "; write one of"),
    (", expected", " in place of"),
    ("of a sequence", "of a list"),
    ("of a map", "of a table"),
    ("of a string", "of a text in quotes"),
    ("of a boolean", "of true or false"),
    ("of f32", "of a number"),
    ("of f64", "of a number"),
    ("`", "\""),
];

/// The message of a JSON or TOML reader, fit to be shown.
pub fn in_plain_words(message: &str) -> String {
    if let Some((_, plain)) = OPENINGS.iter().find(|(opening, _)| message.starts_with(opening)) {
        return (*plain).to_owned();
    }
    let text = PHRASES.iter().fold(printable(message), |text, (from, to)| text.replace(from, to));
    let Some((found, wanted)) = text.rsplit_once(" in place of ") else { return text };
    let mut words = wanted.splitn(2, ' ');
    let plain = match words.next() {
        Some("u8" | "u16" | "u32" | "u64" | "usize") => "a whole number, 0 or more",
        Some("i8" | "i16" | "i32" | "i64") => "a whole number that fits",
        Some("struct") => return format!("{found} in place of a table"),
        _ => return text,
    };
    format!("{found} in place of {plain}{}", words.next().map_or(String::new(), |rest| format!(", {rest}")))
}

#[cfg(test)]
mod tests {
    use crate::header::Header;
    use crate::json::explain;

    #[test]
    fn no_message_has_the_parser_s_words() {
        let said = |text| explain(&serde_json::from_str::<Header>(text).err().unwrap());
        assert_eq!(said("{}"), "it lacks the field \"format\" (line 1, column 2)");
        assert_eq!(said("{\"format\": \"a"), "the text is cut short (line 1, column 13)");
        assert_eq!(
            said("{\"format\": 3}"),
            "it has the number \"3\" in place of a text in quotes (line 1, column 12)"
        );
        assert_eq!(said("true"), "it has \"true\" in place of a JSON object (line 1, column 4)");
    }
}
