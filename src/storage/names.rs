//! The names of the user's mazes. Each is a file's name too, which must open on every system.

/// In letters, for a name that is typed or made up in the game.
pub const LONGEST_NAME: usize = 40;
/// File systems take 255 bytes, and a number and the extension are still to come.
const MOST_BYTES: usize = 230;
const FORBIDDEN: &str = r#"/\:*?"<>|"#;
const UNNAMED: &str = "Maze";

pub fn is_allowed(letter: char) -> bool {
    !letter.is_control() && !FORBIDDEN.contains(letter)
}

/// Whether Windows keeps a name for a device.
pub fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    matches!(
        stem.trim_end().as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    )
}

/// As much of a text as can name a file in the folder of mazes.
pub fn portable(text: &str) -> String {
    let letters: String = text.chars().filter(|&letter| is_allowed(letter)).collect();
    match letters[..letters.floor_char_boundary(MOST_BYTES)].trim_matches([' ', '.']) {
        "" => UNNAMED.to_owned(),
        name if is_reserved(name) => format!("{UNNAMED} {name}"),
        name => name.to_owned(),
    }
}

/// The first of "Name 2", "Name 3" and so on that is not among `taken`. A long name makes room for its number.
pub fn numbered(name: &str, taken: &[String]) -> String {
    let with_number = |number: u64| {
        let suffix = format!(" {number}");
        name.chars().take(LONGEST_NAME - suffix.len()).chain(suffix.chars()).collect::<String>()
    };
    (2..).map(with_number).find(|name| !is_among(name, taken)).expect("the numbers do not run out")
}

/// Case does not count, as it does not on Windows and macOS.
pub fn is_among(name: &str, names: &[String]) -> bool {
    let name = name.to_lowercase();
    names.iter().any(|other| other.to_lowercase() == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder_or_to_a_device() {
        let names = ["../../progress", "C:\\a\u{1b}", "..", "nul.old", "迷宮 #1"].map(portable);
        assert_eq!(names, ["progress", "Ca", "Maze", "Maze nul.old", "迷宮 #1"]);
        assert_eq!(portable(&"迷".repeat(200)).len(), 228);
    }

    #[test]
    fn a_numbered_name_is_free_in_any_case_and_can_be_typed() {
        assert_eq!(numbered("Hall", &["hall 2".to_owned()]), "Hall 3");
        assert_eq!(numbered(&"é".repeat(LONGEST_NAME), &[]).chars().count(), LONGEST_NAME);
    }
}
