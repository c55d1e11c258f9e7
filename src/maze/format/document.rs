//! The maze file's object: the fields of version 1, and how a maze is built from the whole.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use base::header::Kind;
use base::json::with_other_fields;
use base::value::{read_number, read_whole};

use super::fault::Fault;
use super::fields::Fields;
use super::pieces;
use super::place::{Pair, Place};
use crate::{MAX_CELLS, MAX_KEYS, Maze, Wall};

/// Version 2 adds the pieces, and version 3 more of them. A maze is written in the oldest that can hold it.
const KIND: Kind = Kind { format: "mirror-maze", version: 3, called: "a maze file" };

/// The fields of version 1.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a maze file, which is a JSON object")]
pub struct Plain {
    pub format: String,
    #[serde(deserialize_with = "read_whole")]
    pub version: u64,
    #[serde(deserialize_with = "read_whole")]
    pub cols: i64,
    #[serde(deserialize_with = "read_whole")]
    pub rows: i64,
    pub open: Vec<Pair>,
    #[serde(default, deserialize_with = "list_or_null", skip_serializing_if = "Vec::is_empty")]
    pub matte: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Place>>,
    pub start: Option<Place>,
    #[serde(default, deserialize_with = "number_or_null")]
    pub heading: Option<f64>,
    #[serde(default, deserialize_with = "list_or_null")]
    pub keys: Vec<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orb: Option<Place>,
}

fn list_or_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

fn number_or_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    #[derive(Deserialize)]
    struct Number(#[serde(deserialize_with = "read_number")] f64);
    Ok(Option::deserialize(deserializer)?.map(|Number(number)| number))
}

/// A maze on its way into a file.
#[derive(Serialize)]
pub struct Written {
    #[serde(flatten)]
    pub plain: Plain,
    #[serde(flatten)]
    pub pieces: pieces::Values,
}

impl Written {
    pub fn of(maze: &Maze) -> Written {
        let pairs = |list| {
            let sides = maze.sides().filter(|&(cell, side)| pieces::list_of(maze, cell, side) == Some(list));
            sides.map(|(cell, side)| Pair::of(cell, side)).collect()
        };
        let pieces = pieces::write(maze);
        let is_full = maze.cells().count() == maze.grid_len();
        let plain = Plain {
            format: KIND.format.into(),
            version: pieces::version_for(maze, &pieces),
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
        };
        Written { plain, pieces }
    }
}

/// A file that is well formed, and has yet to be checked for sense.
pub struct Parsed {
    pub plain: Plain,
    fields: Fields,
}

impl<'de> Deserialize<'de> for Parsed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Parsed, D::Error> {
        let mut fields = Fields::default();
        let plain = with_other_fields(deserializer, |name, value| fields.add(name, value))?;
        Ok(Parsed { plain, fields })
    }
}

impl Parsed {
    pub fn build(self) -> Result<Maze, Fault> {
        let Parsed { plain, mut fields } = self;
        check_header(&plain.format, plain.version)?;
        fields.check(plain.version)?;
        let mut maze = plain.closed_maze()?;
        plain.set_walls(&mut maze)?;
        pieces::read(&fields, plain.version, &mut maze)?;
        plain.furnish(maze)
    }
}

/// Inside a save or a replay, a maze is the same object as in a file of its own.
impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Maze, D::Error> {
        Parsed::deserialize(deserializer)?.build().map_err(D::Error::custom)
    }
}

impl Plain {
    fn set_walls(&self, maze: &mut Maze) -> Result<(), Fault> {
        for (index, &pair) in self.open.iter().enumerate() {
            let (cell, side) =
                pair.inner_side(maze).map_err(|cause| Fault::new("open", Some(index), cause))?;
            maze.set_wall(cell, side, Wall::Open);
        }
        for (index, &pair) in self.matte.iter().enumerate() {
            let fault = |cause| Fault::new("matte", Some(index), cause);
            let (cell, side) = pair.side(maze).map_err(fault)?;
            if maze.wall(cell, side) == Wall::Open {
                return Err(fault(format!("{pair} is listed in \"open\" too; keep only one")));
            }
            maze.set_wall(cell, side, Wall::Matte);
        }
        Ok(())
    }

    /// Its cells, each closed in by mirrors.
    pub fn closed_maze(&self) -> Result<Maze, Fault> {
        let Plain { cols, rows, .. } = *self;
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

pub fn check_header(format: &str, version: u64) -> Result<(), Fault> {
    KIND.check(format, version).map_err(|mismatch| Fault::new(mismatch.field, None, mismatch.cause))
}
