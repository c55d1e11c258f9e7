//! Sorts the fields that version 1 does not name: those of later versions, slips, and those of other tools.
//! Another tool's field is skipped. Whatever was meant as part of the maze is read, or else refused.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use base::json::{RawValue, cause_of, for_each_entry};

use super::fault::Fault;
use super::place::Place;

/// The fields of version 1 that a file can do without, so that a slip in one would go unnoticed.
const OPTIONAL: [&str; 7] = ["matte", "cells", "start", "heading", "keys", "gate", "orb"];
/// The fields of version 2 that no rule looks at, in the order in which they are written.
pub const DECOR: [&str; 4] = ["name", "about", "theme", "dark"];
/// The lists of pieces, which are written next.
pub const PIECES: [&str; 14] = [
    "glass",
    "one_way",
    "tinted",
    "looking_glass",
    "half_silvered",
    "loose_panes",
    "hinges",
    "lamps",
    "candles",
    "crystals",
    "doors",
    "mirror_only",
    "unreflected",
    "set_pieces",
];
/// Words that a writer may add to a field's name, as in `one_way_mirrors`.
const NEEDLESS_ENDINGS: [&str; 4] = ["mirror", "wall", "pane", "e"];

/// The fields of later versions, still as text.
#[derive(Default)]
pub struct Fields {
    texts: BTreeMap<&'static str, Box<RawValue>>,
    /// The first slip that is one in a file of any version.
    slip: Option<Fault>,
    /// The first slip that in version 1 could as well be another tool's field.
    slip_in_version_2: Option<Fault>,
}

impl Fields {
    pub fn add(&mut self, name: String, value: Box<RawValue>) {
        let names_places = names_places(&value);
        if let Some(known) = DECOR.into_iter().chain(PIECES).find(|&known| known == name) {
            if self.texts.insert(known, value).is_some() {
                self.note(&name, "it is given twice; keep only one".to_owned(), names_places);
            }
        } else if let Some(meant) = meant_by(&name, names_places) {
            let cause = format!("there is no such field; write \"{meant}\"");
            self.note(&name, cause, names_places || OPTIONAL.contains(&meant));
        }
    }

    fn note(&mut self, name: &str, cause: String, in_any_version: bool) {
        let first = if in_any_version { &mut self.slip } else { &mut self.slip_in_version_2 };
        first.get_or_insert_with(|| Fault::new(name, None, cause));
    }

    /// Refuses a slip. In version 1 it also leaves out the lists that plainly hold no pieces.
    pub fn check(&mut self, version: u64) -> Result<(), Fault> {
        if version == 1 {
            self.slip_in_version_2 = None;
            self.texts.retain(|name, value| DECOR.contains(name) || names_places(value));
        }
        self.slip.take().or(self.slip_in_version_2.take()).map_or(Ok(()), Err)
    }

    /// A field's value, or the default if it is missing or `null`.
    pub fn single<T: DeserializeOwned + Default>(&self, field: &str) -> Result<T, Fault> {
        let Some(text) = self.texts.get(field) else { return Ok(T::default()) };
        let value =
            Option::deserialize(&**text).map_err(|error| Fault::new(field, None, cause_of(&error)))?;
        Ok(value.unwrap_or_default())
    }

    pub fn each<T: DeserializeOwned>(
        &self,
        field: &str,
        mut read: impl FnMut(T) -> Result<(), String>,
    ) -> Result<(), Fault> {
        let Some(list) = self.texts.get(field).filter(|list| list.get() != "null") else { return Ok(()) };
        let mut indices = 0..;
        let outcome = for_each_entry(list, |text| {
            let index = indices.next();
            let entry = T::deserialize(text).map_err(|error| cause_of(&error));
            entry.and_then(&mut read).map_err(|cause| Fault::new(field, index, cause))
        });
        outcome.unwrap_or_else(|| Err(Fault::new(field, None, "it must be a list".to_owned())))
    }
}

/// Whether a value has the shape of a cell, of one piece, or of a list of cells, sides or pieces.
fn names_places(value: &RawValue) -> bool {
    #[derive(Deserialize)]
    struct OnePiece {
        #[serde(rename = "cell", alias = "between")]
        _place: serde::de::IgnoredAny,
    }
    match value.get().strip_prefix('[') {
        Some(entries) => entries.trim_start().starts_with(['[', '{']) || Place::deserialize(value).is_ok(),
        None => OnePiece::deserialize(value).is_ok(),
    }
}

/// The field of which this name is another spelling. A wrong letter counts only if the value names
/// places too, as another tool's `date` is one letter from `gate`.
fn meant_by(name: &str, names_places: bool) -> Option<&'static str> {
    let typed = stem(name);
    let known = || OPTIONAL.into_iter().chain(DECOR).chain(PIECES);
    let is_near = |known: &&str| {
        let known = stem(known);
        let has_ending = typed.strip_prefix(&known).is_some_and(|ending| NEEDLESS_ENDINGS.contains(&ending));
        has_ending || typed.len().abs_diff(known.len()) <= 1 && strsim::osa_distance(&typed, &known) == 1
    };
    let near = || known().filter(|known| names_places && !DECOR.contains(known)).find(is_near);
    known().find(|known| stem(known) == typed).or_else(near)
}

/// A name in small letters, with nothing between its words, and in the singular.
fn stem(name: &str) -> String {
    let mut letters: String = name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
    if letters.ends_with('s') && !letters.ends_with("ss") {
        letters.pop();
    }
    letters
}
