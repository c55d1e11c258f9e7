//! Reads the cast file's TOML. Every message names the monster, and the part, that it is about.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use base::syntax::explain_toml;
use base::value::read_variant;
use model::Model;
use model::table::{FieldError, Finish, JointTable, OneOrTwo, PartTable, shaped, within};

use super::dice::{Dice, NotDice};
use super::species::Species;
use super::stats::{MAX_RANK, Status, Traits, Visibility};

const FORMAT: &str = "mirror-maze-cast";
/// Version 2 adds shapes, substances and joints to the figures.
const VERSION: i64 = 2;
const MAX_SPECIES: usize = 64;

/// Monsters are numbered from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CastError {
    /// `entry` names the monster that the line is in, if any.
    #[error("{entry}line {line}: {message}")]
    Syntax { entry: String, line: usize, message: String },
    #[error("not a cast file, which starts with format = {FORMAT:?}")]
    OtherFormat,
    #[error("this program reads versions 1 to {VERSION} of the cast file, not {0}")]
    OtherVersion(i64),
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("monster {number} ({name:?}): {cause}")]
    Monster { number: usize, name: String, cause: MonsterError },
    #[error("no monster has \"guardian = true\"; one must")]
    NoGuardian,
    #[error("monster {number} ({name:?}): {first:?} is the guardian already")]
    SecondGuardian { number: usize, name: String, first: String },
    #[error("no monster but the guardian has \"rank = 0\"; the first fight needs one")]
    NoFirstFight,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MonsterError {
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("\"{0}\": {1}")]
    Dice(&'static str, NotDice),
    #[error("\"speed\" is {0:?}, but the least must come first")]
    SpeedsReversed([u32; 2]),
    #[error("monster {0} has that name too")]
    NameTaken(usize),
}

pub fn read_species(text: &str) -> Result<Vec<Species>, CastError> {
    let table: Table = text.parse().map_err(|error| syntax_error(text, &error))?;
    if table.get("format").and_then(Value::as_str) != Some(FORMAT) {
        return Err(CastError::OtherFormat);
    }
    if let Some(version) =
        table.get("version").and_then(|it| shaped(it.clone()).ok()).filter(|it| !(1..=VERSION).contains(it))
    {
        return Err(CastError::OtherVersion(version));
    }
    let Document { monster: entries, .. } = shaped(Value::Table(table))?;
    within("the number of monsters", entries.len(), 2..=MAX_SPECIES)?;
    let mut all: Vec<Species> = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let name = entry.get("name").and_then(Value::as_str).unwrap_or("no name").to_owned();
        let fault = |cause| CastError::Monster { number, name: name.clone(), cause };
        let species = shaped(entry).map_err(MonsterError::from).and_then(Entry::build).map_err(fault)?;
        if let Some(twin) = all.iter().position(|other| other.name == species.name) {
            return Err(fault(MonsterError::NameTaken(twin + 1)));
        }
        all.push(species);
    }
    Ok(all)
}

fn syntax_error(text: &str, error: &toml::de::Error) -> CastError {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
    let (line, message) = explain_toml(text, error);
    let entry = match before.lines().filter(|line| line.trim_start().starts_with("[[monster]]")).count() {
        0 => String::new(),
        number => {
            let name =
                before.rsplit("[[monster]]").next().into_iter().flat_map(str::lines).find_map(|line| {
                    line.parse::<Table>().ok()?.get("name")?.as_str().map(|name| format!(" ({name:?})"))
                });
            format!("monster {number}{}, ", name.unwrap_or_default())
        }
    };
    CastError::Syntax { entry, line, message }
}

fn words(name: &str, text: &str, longest: usize) -> Result<String, FieldError> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    within(&format!("the length of \"{name}\""), text.chars().count(), 1..=longest)?;
    Ok(text)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u32,
    monster: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected dice such as \"2d6+1\"")]
enum DiceText {
    Text(String),
    Number(i64),
}

impl DiceText {
    fn read(&self, name: &'static str) -> Result<Dice, MonsterError> {
        let dice = match self {
            DiceText::Text(text) => text.parse(),
            DiceText::Number(number) => number.to_string().parse(),
        };
        dice.map_err(|cause| MonsterError::Dice(name, cause))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    lore: String,
    verb: Option<String>,
    #[serde(default)]
    rank: u32,
    health: DiceText,
    damage: DiceText,
    speed: OneOrTwo<u32>,
    experience: u32,
    #[serde(default, alias = "armor")]
    armour: u32,
    #[serde(default, deserialize_with = "read_variant")]
    seen: Visibility,
    #[serde(default)]
    ranged: bool,
    #[serde(default)]
    drains: bool,
    #[serde(default, deserialize_with = "read_status")]
    immune: Option<Status>,
    #[serde(default)]
    guardian: bool,
    light: Option<String>,
    #[serde(default)]
    hover: f32,
    tempo: Option<f32>,
    parts: Vec<Value>,
    finishes: BTreeMap<String, Finish>,
    #[serde(default)]
    joints: BTreeMap<String, JointTable>,
}

fn read_status<'de, D: Deserializer<'de>>(file: D) -> Result<Option<Status>, D::Error> {
    read_variant(file).map(Some)
}

impl Entry {
    fn build(self) -> Result<Species, MonsterError> {
        let speed = self.speed.within("\"speed\"", 1..=6)?;
        if speed[0] > speed[1] {
            return Err(MonsterError::SpeedsReversed(speed));
        }
        let Entry { seen, ranged, drains, immune, hover, tempo, parts, finishes, joints, light, .. } = self;
        let mut figure = PartTable { parts, finishes, joints, light, hover, tempo }.read()?;
        figure.rest.thin_to(Model::MOST_AREA);
        Ok(Species {
            name: words("name", &self.name, 24)?,
            lore: words("lore", &self.lore, 160)?,
            verb: words("verb", self.verb.as_deref().unwrap_or("hits"), 24)?,
            rank: within("\"rank\"", self.rank, 0..=MAX_RANK)?,
            health: self.health.read("health")?,
            damage: self.damage.read("damage")?,
            speed,
            experience: within("\"experience\"", self.experience, 0..=999)?,
            traits: Traits {
                armour: within("\"armour\"", self.armour, 0..=99)?,
                seen,
                ranged,
                drains,
                immune,
            },
            guardian: self.guardian,
            figure,
        })
    }
}
