//! A whole maze as the part of a link from its `#` on, which a browser sends to no server.
//!
//! After `#maze1=` comes URL-safe Base64 of zlib of JSON: the maze file's object, with its long lists
//! written as a letter a cell and a letter a side. So one reader checks both, and zlib's checksum
//! tells a damaged link.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, URL_SAFE_NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use super::pieces::list_of;
use super::{Document, Pair, Place};
use crate::Maze;

pub const MARK: &str = "#maze";
const VERSION: u32 = 1;
/// Few messengers pass on a longer one.
const MOST_CHARACTERS: usize = 16_000;
const MOST_CELLS: usize = 20_000;
/// The most that a link may unpack to.
const MOST_BYTES: usize = 1 << 20;

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub maze: Maze,
    /// The time to beat, in hundredths of a second.
    pub hundredths: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("it holds no maze, which would follow \"{MARK}{VERSION}=\"")]
    NoMaze,
    #[error("it is of version {0}, and this program reads version {VERSION}")]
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

#[derive(Serialize, Deserialize)]
struct Contents {
    maze: Document,
    /// For each place of the grid, `c` if it is a cell.
    cells: String,
    /// For each side, `o` if it is in "open" and `w` if it is in "matte".
    sides: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hundredths: Option<u32>,
}

/// Whether a text that could be a file's name is meant as a link.
pub fn is_link(text: &str) -> bool {
    text.contains(MARK) || ["#", "http://", "https://"].iter().any(|start| text.starts_with(start))
}

pub fn write(maze: &Maze, hundredths: Option<u32>) -> Result<String, LinkError> {
    if maze.grid_len() > MOST_CELLS {
        return Err(LinkError::TooLarge);
    }
    let letter = |(cell, side)| match list_of(maze, cell, side) {
        Some("open") => 'o',
        Some("matte") => 'w',
        _ => 'c',
    };
    let contents = Contents {
        maze: Document { open: Vec::new(), matte: Vec::new(), cells: None, ..Document::of(maze) },
        cells: (0..maze.grid_len())
            .map(|index| if maze.contains(maze.cell_at(index)) { 'c' } else { 'o' })
            .collect(),
        sides: maze.sides().map(letter).collect(),
        hundredths,
    };
    let json = serde_json::to_vec(&contents).expect("a maze holds only lists, numbers and strings");
    let link = format!("{MARK}{VERSION}={}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9)));
    (link.len() <= MOST_CHARACTERS && json.len() <= MOST_BYTES).then_some(link).ok_or(LinkError::TooLarge)
}

/// Reads a link, whole or from its `#` on. Mail wraps links, and sentences go on after them, so line
/// breaks in it and words after it do no harm.
pub fn read(text: &str) -> Result<Challenge, LinkError> {
    let text: String = text.split_whitespace().collect();
    let (_, rest) = text.split_once(MARK).ok_or(LinkError::NoMaze)?;
    let (version, rest) = rest.split_once('=').ok_or(LinkError::Cut)?;
    match version.parse().map_err(|_| LinkError::NoMaze)? {
        VERSION => {}
        other => return Err(LinkError::OtherVersion(other)),
    }
    let is_base64 = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let letters = rest.split(|letter| !is_base64(letter)).next().unwrap_or_default();
    if letters.len() > MOST_CHARACTERS {
        return Err(LinkError::TooLarge);
    }
    // The stream marks its own end, so it does not matter where the letters stop.
    let lenient = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
    let whole = &letters[..letters.len() - usize::from(letters.len() % 4 == 1)];
    let packed = lenient.decode(whole).map_err(|_| LinkError::Cut)?;
    let json =
        decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).map_err(|error| match error.status {
            TINFLStatus::FailedCannotMakeProgress => LinkError::Cut,
            TINFLStatus::HasMoreOutput => LinkError::TooLarge,
            _ => LinkError::Damaged,
        })?;
    unpack(serde_json::from_slice(&json).map_err(|error| LinkError::Faulty(error.to_string()))?)
}

fn unpack(
    Contents { maze: mut document, cells, sides, hundredths }: Contents,
) -> Result<Challenge, LinkError> {
    let faulty = |fault: super::Fault| LinkError::Faulty(fault.to_string());
    if document.cols.saturating_mul(document.rows) > MOST_CELLS as i64 {
        return Err(LinkError::TooLarge);
    }
    let grid = document.closed_maze().map_err(faulty)?;
    let existing = grid.cells().zip(cells.chars()).filter(|&(_, letter)| letter == 'c');
    document.cells = Some(existing.map(|(cell, _)| Place::of(cell)).collect());
    let closed = document.closed_maze().map_err(faulty)?;
    if (cells.len(), sides.len()) != (grid.grid_len(), closed.sides().count()) {
        return Err(LinkError::Faulty("its letters do not match its size".to_owned()));
    }
    let pairs = |wanted| {
        let listed = closed.sides().zip(sides.chars()).filter(|&(_, letter)| letter == wanted);
        listed.map(|((cell, side), _)| Pair::of(cell, side)).collect()
    };
    document.open = pairs('o');
    document.matte = pairs('w');
    Ok(Challenge { maze: document.build().map_err(faulty)?, hundredths })
}
