//! The maze file's text, in both directions. Writing and then reading gives the same maze.

mod fault;
pub mod link;
mod pieces;

use std::fmt::{self, Write};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use base::header::{Header, Kind};
use base::syntax::stray_text;
use base::value::{read_number, read_whole};

use self::fault::Fault;
use crate::lattice::{Cell, Side};
use crate::{MAX_CELLS, MAX_KEYS, Maze, Wall};

pub use self::pieces::check_line;

pub const MAX_FILE_BYTES: u64 = 256 << 20;
const FORMAT: &str = "mirror-maze";
/// Version 2 adds [`pieces::FIELDS`]. A maze that has none of them is written as version 1.
const VERSION: u64 = 2;
const KIND: Kind = Kind { format: FORMAT, version: VERSION, called: "a maze file" };
const OPTIONAL_FIELDS: [&str; 7] = ["matte", "cells", "start", "heading", "keys", "gate", "orb"];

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
    let built = match serde_json::from_str::<Document>(text) {
        Ok(document) => document.build(),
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
    let document = Document::of(maze);
    let Document { version, cols, rows, .. } = document;
    let mut text = format!(r#"{{"format": "{FORMAT}", "version": {version}, "cols": {cols}, "rows": {rows}"#);
    let _ = write!(text, ",\n \"start\": {}, \"heading\": {}", Place::of(maze.start), maze.heading);
    for (name, place) in [("gate", document.gate), ("orb", document.orb)] {
        if let Some(place) = place {
            let _ = write!(text, ", \"{name}\": {place}");
        }
    }
    write_list(&mut text, "keys", &document.keys, 10);
    if let Some(cells) = &document.cells {
        write_list(&mut text, "cells", cells, 10);
    }
    write_list(&mut text, "open", &document.open, 5);
    if !document.matte.is_empty() {
        write_list(&mut text, "matte", &document.matte, 5);
    }
    for name in pieces::FIELDS {
        match document.others.get(name) {
            Some(Value::Array(list)) => {
                write_list(&mut text, name, list, if list[0].is_object() { 1 } else { 5 })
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

/// Inside a save or a replay, a maze is the same object as in a file of its own.
impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Document::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Maze, D::Error> {
        Document::deserialize(deserializer)?.build().map_err(D::Error::custom)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a cell as [col, row]")]
struct Place(#[serde(deserialize_with = "read_whole")] i32, #[serde(deserialize_with = "read_whole")] i32);

impl Place {
    fn of(cell: Cell) -> Place {
        Place(cell.col, cell.row)
    }

    fn cell(self) -> Cell {
        Cell::new(self.0, self.1)
    }

    fn inside(self, maze: &Maze) -> Result<Cell, String> {
        maze.contains(self.cell()).then_some(self.cell()).ok_or_else(|| format!("{self} is outside the maze"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{},{}]", self.0, self.1)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(expecting = "a pair of cells as [[col, row], [col, row]]")]
struct Pair(Place, Place);

impl Pair {
    fn of(cell: Cell, side: Side) -> Pair {
        Pair(Place::of(cell), Place::of(cell.neighbour(side)))
    }

    /// The side that the pair names, from a cell that exists.
    fn side(self, maze: &Maze) -> Result<(Cell, Side), String> {
        let mut inside = self.0.cell();
        let mut other = self.1.cell();
        if !maze.contains(inside) {
            (inside, other) = (other, inside);
        }
        if !maze.contains(inside) {
            return Err(format!("both cells of {self} are outside the maze"));
        }
        let side = inside.side_towards(other).ok_or_else(|| {
            let [a, b, c] = Side::ALL.map(|side| Place::of(inside.neighbour(side)));
            let inside = Place::of(inside);
            format!("the cells of {self} are not neighbours: {inside} touches {a}, {b} and {c}")
        })?;
        Ok((inside, side))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{},{}]", self.0, self.1)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a maze file, which is a JSON object")]
struct Document {
    format: String,
    #[serde(deserialize_with = "read_whole")]
    version: u64,
    #[serde(deserialize_with = "read_whole")]
    cols: i64,
    #[serde(deserialize_with = "read_whole")]
    rows: i64,
    open: Vec<Pair>,
    #[serde(default, deserialize_with = "list_or_null", skip_serializing_if = "Vec::is_empty")]
    matte: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<Place>>,
    start: Option<Place>,
    #[serde(default, deserialize_with = "number_or_null")]
    heading: Option<f64>,
    #[serde(default, deserialize_with = "list_or_null")]
    keys: Vec<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gate: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orb: Option<Place>,
    /// Those of version 2, and any of other tools. In version 1 they are all of other tools.
    #[serde(flatten)]
    others: pieces::Fields,
}

fn list_or_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

fn number_or_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    #[derive(Deserialize)]
    struct Number(#[serde(deserialize_with = "read_number")] f64);
    Ok(Option::deserialize(deserializer)?.map(|Number(number)| number))
}

impl Document {
    fn of(maze: &Maze) -> Document {
        let pairs = |list| {
            let sides = maze.sides().filter(|&(cell, side)| pieces::list_of(maze, cell, side) == Some(list));
            sides.map(|(cell, side)| Pair::of(cell, side)).collect()
        };
        let others = pieces::write(maze);
        let is_full = maze.cells().count() == maze.grid_len();
        Document {
            format: FORMAT.into(),
            version: if others.is_empty() { 1 } else { VERSION },
            cols: maze.cols().into(),
            rows: maze.rows().into(),
            open: pairs("open"),
            matte: pairs("matte"),
            cells: (!is_full).then(|| maze.cells().map(Place::of).collect()),
            start: Some(Place::of(maze.start)),
            heading: Some(maze.heading),
            keys: maze.keys.iter().copied().map(Place::of).collect(),
            gate: maze.gate.map(Place::of),
            orb: maze.orb.map(Place::of),
            others,
        }
    }

    fn build(&self) -> Result<Maze, Fault> {
        check_header(&self.format, self.version)?;
        self.check_spelling()?;
        let mut maze = self.closed_maze()?;
        for (index, &pair) in self.open.iter().enumerate() {
            let fault = |cause| Fault::new("open", Some(index), cause);
            let (cell, side) = pair.side(&maze).map_err(fault)?;
            if !maze.set_wall(cell, side, Wall::Open) {
                let outside = Place::of(cell.neighbour(side));
                return Err(fault(format!("{pair} would lead to {outside}, which is outside the maze")));
            }
        }
        for (index, &pair) in self.matte.iter().enumerate() {
            let fault = |cause| Fault::new("matte", Some(index), cause);
            let (cell, side) = pair.side(&maze).map_err(fault)?;
            if maze.wall(cell, side) == Wall::Open {
                return Err(fault(format!("{pair} is listed in \"open\" too; keep only one")));
            }
            maze.set_wall(cell, side, Wall::Matte);
        }
        if self.version >= 2 {
            pieces::read(&self.others, &mut maze)?;
        }
        self.furnish(maze)
    }

    /// Unknown fields are left for other tools, but a near miss would silently change the maze.
    fn check_spelling(&self) -> Result<(), Fault> {
        let stem = |name: &str| name.trim().to_lowercase().trim_end_matches('s').to_owned();
        let known =
            OPTIONAL_FIELDS.into_iter().chain(pieces::FIELDS.into_iter().filter(|_| self.version >= 2));
        for name in self.others.keys() {
            let typed = stem(name).replace(['-', ' '], "_");
            if let Some(meant) = known.clone().find(|&known| known != name && stem(known) == typed) {
                return Err(Fault::new(name, None, format!("there is no such field; write \"{meant}\"")));
            }
        }
        Ok(())
    }

    fn closed_maze(&self) -> Result<Maze, Fault> {
        let Document { cols, rows, .. } = *self;
        for (field, value) in [("cols", cols), ("rows", rows)] {
            if value < 1 {
                return Err(Fault::new(field, None, format!("{value} is too few: the least is 1")));
            }
        }
        if cols.saturating_mul(rows) as u64 > MAX_CELLS {
            let cause = format!("{cols} cols by {rows} rows is too many cells: the most is 4,000,000");
            return Err(Fault::new("cols", None, cause));
        }
        let full = Maze::closed(cols as i32, rows as i32, |_| true);
        let Some(cells) = &self.cells else { return Ok(full) };
        if cells.is_empty() {
            return Err(Fault::new("cells", None, "the list is empty, and a maze needs a cell".into()));
        }
        let mut listed = vec![false; full.grid_len()];
        for (index, place) in cells.iter().enumerate() {
            let outside =
                || Fault::new("cells", Some(index), format!("{place} is outside {cols} cols by {rows} rows"));
            listed[full.index(place.cell()).ok_or_else(outside)?] = true;
        }
        Ok(Maze::closed(full.cols(), full.rows(), |cell| full.index(cell).is_some_and(|index| listed[index])))
    }

    fn furnish(&self, mut maze: Maze) -> Result<Maze, Fault> {
        let inside =
            |field, index, place: Place| place.inside(&maze).map_err(|it| Fault::new(field, index, it));
        let single = |field, place: Option<Place>| place.map(|place| inside(field, None, place)).transpose();
        let start = single("start", self.start)?;
        let gate = single("gate", self.gate)?;
        let orb = single("orb", self.orb)?;
        let mut keys = Vec::new();
        for (index, &place) in self.keys.iter().enumerate() {
            let key = inside("keys", Some(index), place)?;
            if !keys.contains(&key) {
                keys.push(key);
            }
            if keys.len() > MAX_KEYS as usize {
                return Err(Fault::new(
                    "keys",
                    Some(index),
                    format!("too many keys: the most is {MAX_KEYS}"),
                ));
            }
        }
        maze.heading = self.heading.unwrap_or(0.0);
        if !maze.heading.is_finite() {
            return Err(Fault::new("heading", None, format!("{} is not a finite number", maze.heading)));
        }
        maze.start = start.unwrap_or(maze.start);
        maze.gate = gate;
        maze.orb = orb;
        maze.keys = keys;
        Ok(maze)
    }
}

fn check_header(format: &str, version: u64) -> Result<(), Fault> {
    KIND.check(format, version).map_err(|mismatch| Fault::new(mismatch.field, None, mismatch.cause))
}

fn syntax_error(text: &str, error: &serde_json::Error) -> FormatError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let stray = text.lines().nth(error.line().saturating_sub(1)).and_then(stray_text);
    let cause = stray.unwrap_or_else(|| cause.replace("f64", "a number"));
    let lead = if error.is_data() { "" } else { "not valid JSON: " };
    FormatError { place: Some((error.line(), error.column().max(1))), cause: format!("{lead}{cause}") }
}
