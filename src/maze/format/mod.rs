//! The maze file's text, in both directions. Writing and then reading gives the same maze.

mod document;
mod fault;
mod fields;
pub mod link;
mod pieces;
mod place;

use std::fmt::{self, Write};

use serde_json::Value;

use base::header::Header;
use base::json::cause_of;
use base::syntax::stray_text;

use self::document::{Parsed, Plain, Written, check_header};
use self::place::Place;
use crate::Maze;

pub use self::pieces::check_line;

pub const MAX_FILE_BYTES: u64 = 256 << 20;
const CELLS_A_LINE: usize = 10;
const PAIRS_A_LINE: usize = 5;

/// What is wrong with a maze file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    /// The line and column, each counted from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FormatError {}

pub fn parse(text: &str) -> Result<Maze, FormatError> {
    if text.trim().is_empty() {
        return Err(FormatError { place: None, cause: "the file is empty".into() });
    }
    if text.trim_start().starts_with('<') {
        let cause = "this is a picture or a web page; a maze file is JSON, as `generate` writes it".into();
        return Err(FormatError { place: None, cause });
    }
    let built = match serde_json::from_str::<Parsed>(text) {
        Ok(parsed) => parsed.build(),
        Err(error) => {
            match serde_json::from_str::<Header>(text).map(|it| check_header(&it.format, it.version)) {
                Ok(Err(fault)) => Err(fault),
                _ => return Err(syntax_error(text, &error)),
            }
        }
    };
    built.map_err(|fault| FormatError { place: fault.locate(text), cause: fault.to_string() })
}

/// The file's text, with a few pairs to a line so that it can be edited by hand.
pub fn to_text(maze: &Maze) -> String {
    let Written { plain, pieces } = Written::of(maze);
    let Plain { format, version, cols, rows, .. } = &plain;
    let mut text = format!(r#"{{"format": "{format}", "version": {version}, "cols": {cols}, "rows": {rows}"#);
    let _ = write!(text, ",\n \"start\": {}, \"heading\": {}", Place::of(maze.start), maze.heading);
    for (name, place) in [("gate", plain.gate), ("orb", plain.orb)] {
        if let Some(place) = place {
            let _ = write!(text, ", \"{name}\": {place}");
        }
    }
    write_list(&mut text, "keys", &plain.keys, CELLS_A_LINE);
    if let Some(cells) = &plain.cells {
        write_list(&mut text, "cells", cells, CELLS_A_LINE);
    }
    write_list(&mut text, "open", &plain.open, PAIRS_A_LINE);
    if !plain.matte.is_empty() {
        write_list(&mut text, "matte", &plain.matte, PAIRS_A_LINE);
    }
    for name in fields::DECOR.into_iter().chain(fields::PIECES) {
        match pieces.get(name) {
            Some(Value::Array(list)) => {
                write_list(&mut text, name, list, if list[0].is_object() { 1 } else { PAIRS_A_LINE })
            }
            Some(value) => _ = write!(text, ",\n \"{name}\": {value}"),
            None => {}
        }
    }
    text + "}\n"
}

fn write_list(text: &mut String, name: &str, items: &[impl fmt::Display], per_line: usize) {
    let _ = write!(text, ",\n \"{name}\": [");
    for (index, item) in items.iter().enumerate() {
        let gap = match index {
            0 if items.len() <= per_line => "",
            0 => "\n  ",
            _ if index % per_line == 0 => ",\n  ",
            _ => ", ",
        };
        let _ = write!(text, "{gap}{item}");
    }
    text.push(']');
}

fn syntax_error(text: &str, error: &serde_json::Error) -> FormatError {
    let stray = text.lines().nth(error.line().saturating_sub(1)).and_then(stray_text);
    let cause = stray.unwrap_or_else(|| cause_of(error));
    let lead = if error.is_data() { "" } else { "not valid JSON: " };
    FormatError { place: Some((error.line(), error.column().max(1))), cause: format!("{lead}{cause}") }
}
