//! A whole maze as the part of a link from its `#` on, which a browser sends to no server.
//!
//! The link holds zlib of JSON: the maze file's object, with its long lists written as a letter a cell
//! and a letter a side. So one reader checks both, and zlib's checksum tells a damaged link.
//!
//! Version 1 spells the bytes in URL-safe Base64, after `#maze1=`. Chat programs change `=`, `-` and
//! `_`, so version 2 has only letters and digits after its `#`.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, URL_SAFE_NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use base::json::cause_of;

use super::document::{Parsed, Written};
use super::fault::Fault;
use super::pieces::list_of;
use super::place::{Pair, Place};
use crate::Maze;

pub const MARK: &str = "#maze";
const VERSION: u32 = 2;
/// What version 2 writes for the two signs of Base64, and for the letter that it gives up to do so.
const ESCAPES: [(&str, &str); 3] = [("Z", "Z0"), ("-", "Z1"), ("_", "Z2")];
/// Few messengers pass on a longer one.
const MOST_CHARACTERS: usize = 16_000;
const MOST_CELLS: usize = 20_000;
/// The most that a link may unpack to.
const MOST_BYTES: usize = 1 << 20;
/// A mail scanner may percent-encode a link that a redirect has already encoded.
const MOST_ENCODINGS: usize = 3;
/// Markdown takes underscores at the end of a link for emphasis, and leaves them out of it.
const DROPPED_ENDING: &str = "____";

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub maze: Maze,
    /// The time to beat, in hundredths of a second.
    pub hundredths: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("it holds no maze, which would follow \"{MARK}{VERSION}\"")]
    NoMaze,
    #[error("it is of version {0}, and this program reads versions 1 to {VERSION}")]
    OtherVersion(u32),
    #[error("its end is missing; copy the whole of it")]
    Cut,
    #[error("it was changed on its way; ask for it again")]
    Damaged,
    #[error("the maze is too large for a link, which holds 20,000 cells in 16,000 characters; send its file")]
    TooLarge,
    #[error("its maze is faulty: {0}")]
    Faulty(String),
}

impl From<Fault> for LinkError {
    fn from(fault: Fault) -> LinkError {
        LinkError::Faulty(fault.to_string())
    }
}

#[derive(Serialize, Deserialize)]
struct Payload<M> {
    maze: M,
    /// For each place of the grid, `c` if it is a cell.
    cells: String,
    /// For each side, `o` if it is in "open" and `w` if it is in "matte".
    sides: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hundredths: Option<u32>,
}

/// Whether a text that could be a file's name is meant as a link.
pub fn is_link(text: &str) -> bool {
    as_sent(text).contains(MARK) || ["#", "http://", "https://"].iter().any(|start| text.starts_with(start))
}

pub fn write(maze: &Maze, hundredths: Option<u32>) -> Result<String, LinkError> {
    if maze.grid_len() > MOST_CELLS {
        return Err(LinkError::TooLarge);
    }
    let cell_letter = |index| if maze.contains(maze.cell_at(index)) { 'c' } else { 'o' };
    let side_letter = |(cell, side)| match list_of(maze, cell, side) {
        Some("open") => 'o',
        Some("matte") => 'w',
        _ => 'c',
    };
    let mut written = Written::of(maze);
    written.plain.open.clear();
    written.plain.matte.clear();
    written.plain.cells = None;
    let payload = Payload {
        maze: written,
        cells: (0..maze.grid_len()).map(cell_letter).collect(),
        sides: maze.sides().map(side_letter).collect(),
        hundredths,
    };
    let json = serde_json::to_vec(&payload).expect("a maze holds only lists, numbers and strings");
    let base64 = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9));
    let letters = ESCAPES.iter().fold(base64, |text, (sign, escape)| text.replace(sign, escape));
    // zlib's first byte always comes out as a letter, which ends the version's digits.
    let link = format!("{MARK}{VERSION}{letters}");
    (link.len() <= MOST_CHARACTERS && json.len() <= MOST_BYTES).then_some(link).ok_or(LinkError::TooLarge)
}

/// Reads the first link in a message that works, whole or from its `#` on. If none does, the error is
/// that of the longest, as the others are likely a hashtag or a shortened label.
pub fn read(text: &str) -> Result<Challenge, LinkError> {
    let is_base64 = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let mut failures = Vec::new();
    for rest in as_sent(text).split(MARK).skip(1) {
        let letters = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let version = &rest[..rest.len() - letters.len()];
        let letters = letters.strip_prefix('=').unwrap_or(letters);
        let letters = letters.split(|letter| !is_base64(letter)).next().unwrap_or_default();
        let inflated = match version.parse() {
            Err(_) if rest.is_empty() => Err(LinkError::Cut),
            Err(_) => continue,
            Ok(1 | 2) if letters.len() > MOST_CHARACTERS => Err(LinkError::TooLarge),
            Ok(1) => inflate(letters)
                .or_else(|error| inflate(&format!("{letters}{DROPPED_ENDING}")).map_err(|_| error)),
            Ok(2) => inflate(&unescape(letters)),
            Ok(other) => Err(LinkError::OtherVersion(other)),
        };
        match inflated {
            Ok(json) => return unpack(&json),
            Err(error) => failures.push((letters.len(), error)),
        }
    }
    Err(failures.into_iter().max_by_key(|&(length, _)| length).map_or(LinkError::NoMaze, |(_, error)| error))
}

/// Takes out what programs add on the way: percent-encoding, line breaks and the invisible places for
/// them, mail's `>` and `|` before a quoted line, and Markdown's `\` before a sign.
fn as_sent(text: &str) -> String {
    let is_added =
        |letter: char| letter.is_whitespace() || matches!(letter, '>' | '|' | '\\' | '\u{ad}' | '\u{200b}');
    // A line may break inside an encoded sign, and a line break may itself be encoded.
    let mut text = text.replace(is_added, "");
    for _ in 0..MOST_ENCODINGS {
        text = percent_decode_str(&text).decode_utf8_lossy().replace(is_added, "");
    }
    text
}

fn unescape(letters: &str) -> String {
    // A link that was cut inside an escape has lost that sign.
    let letters = letters.strip_suffix(ESCAPES[0].0).unwrap_or(letters).to_owned();
    ESCAPES.iter().rfold(letters, |text, (sign, escape)| text.replace(escape, sign))
}

/// The stream marks its own end, so words that follow it do no harm.
fn inflate(base64: &str) -> Result<Vec<u8>, LinkError> {
    let lenient = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
    // One letter more than a multiple of four holds no whole byte.
    let whole = &base64[..base64.len() - usize::from(base64.len() % 4 == 1)];
    let packed = lenient.decode(whole).map_err(|_| LinkError::Cut)?;
    decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress => LinkError::Cut,
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })
}

fn unpack(json: &[u8]) -> Result<Challenge, LinkError> {
    let payload: Payload<Parsed> =
        serde_json::from_slice(json).map_err(|error| LinkError::Faulty(cause_of(&error)))?;
    let Payload { maze: mut parsed, cells, sides, hundredths } = payload;
    let plain = &mut parsed.plain;
    if plain.cols.saturating_mul(plain.rows) > MOST_CELLS as i64 {
        return Err(LinkError::TooLarge);
    }
    let grid = plain.closed_maze()?;
    let existing = grid.cells().zip(cells.chars()).filter(|&(_, letter)| letter == 'c');
    plain.cells = Some(existing.map(|(cell, _)| Place::of(cell)).collect());
    let closed = plain.closed_maze()?;
    if cells.len() != grid.grid_len() || sides.len() != closed.sides().count() {
        return Err(LinkError::Faulty("its letters do not match its size".to_owned()));
    }
    let pairs = |wanted| {
        let listed = closed.sides().zip(sides.chars()).filter(|&(_, letter)| letter == wanted);
        listed.map(|((cell, side), _)| Pair::of(cell, side)).collect()
    };
    plain.open = pairs('o');
    plain.matte = pairs('w');
    Ok(Challenge { maze: parsed.build()?, hundredths })
}
