//! Reads the cast file's TOML. Every message names the monster, and the part, that it is about.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::cast::{Cast, Kind, Limb, Look};
use super::dice::Dice;
use super::encounter::MAX_RANK;
use super::monster::{Status, Traits, Visibility};

const FORMAT: &str = "mirror-maze-cast";
const VERSION: i64 = 1;
const MAX_KINDS: usize = 64;

pub fn read_kinds(text: &str) -> Result<Vec<Kind>, String> {
    let table: Table = text.parse().map_err(|error| syntax_error(text, &error))?;
    if table.get("format").and_then(Value::as_str) != Some(FORMAT) {
        return Err(format!("not a cast file, which starts with format = {FORMAT:?}"));
    }
    if let Some(version) = table.get("version").and_then(Value::as_integer).filter(|&it| it != VERSION) {
        return Err(format!("this program reads version {VERSION} of the cast file, not {version}"));
    }
    let Document { monster: entries, .. } = shaped(Value::Table(table))?;
    within("the number of monsters", entries.len(), 2..=MAX_KINDS)?;
    let mut kinds: Vec<Kind> = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let name = entry.get("name").and_then(Value::as_str).unwrap_or("no name").to_owned();
        let fault = |cause| format!("monster {} ({name:?}): {cause}", index + 1);
        let kind = shaped(entry).and_then(Entry::build).map_err(fault)?;
        if let Some(twin) = kinds.iter().position(|other| other.name == kind.name) {
            return Err(fault(format!("monster {} has that name too", twin + 1)));
        }
        kinds.push(kind);
    }
    Ok(kinds)
}

fn syntax_error(text: &str, error: &toml::de::Error) -> String {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
    let line = before.matches('\n').count() + 1;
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
    format!("{entry}line {line}: {}", error.message())
}

fn shaped<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    value.try_into().map_err(|error: toml::de::Error| {
        let message = error.to_string().trim().replace('\n', " ");
        message.replace("u32", "a whole number, 0 or more,").replace("f32", "a number")
    })
}

fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T, String> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(format!("{name} is {value}, but must be from {} to {}", range.start(), range.end())),
    }
}

fn words(name: &str, text: &str, longest: usize) -> Result<String, String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    within(&format!("the length of `{name}`"), text.chars().count(), 1..=longest)?;
    Ok(text)
}

fn vector(name: &str, parts: [f32; 3], range: RangeInclusive<f32>) -> Result<Vec3, String> {
    parts
        .iter()
        .try_for_each(|&part| within(&format!("a number in `{name}`"), part, range.clone()).map(drop))?;
    Ok(parts.into())
}

/// From `#rrggbb` in sRGB to linear light.
fn colour(text: &str) -> Result<Vec3, String> {
    let digits = text.trim().strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
    let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, rgb @ ..] =
        value.ok_or_else(|| format!("{text:?} is not a colour such as \"#ffaa00\""))?.to_be_bytes();
    Ok(rgb.map(|channel| libm::powf(f32::from(channel) / 255.0, 2.2)).into())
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

/// One number, or a first and a last.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number, or two in brackets,")]
enum Span<T> {
    One(T),
    Two([T; 2]),
}

impl<T: Copy + PartialOrd + Display> Span<T> {
    fn within(self, name: &str, range: RangeInclusive<T>) -> Result<[T; 2], String> {
        let [first, last] = match self {
            Span::One(value) => [value; 2],
            Span::Two(pair) => pair,
        };
        Ok([within(name, first, range.clone())?, within(name, last, range)?])
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected dice such as \"2d6+1\"")]
enum DiceText {
    Text(String),
    Number(i64),
}

impl DiceText {
    fn read(&self, name: &str) -> Result<Dice, String> {
        let dice = match self {
            DiceText::Text(text) => text.parse(),
            DiceText::Number(number) => number.to_string().parse(),
        };
        dice.map_err(|cause| format!("`{name}`: {cause}"))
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
    speed: Span<u32>,
    experience: u32,
    #[serde(default)]
    armour: u32,
    #[serde(default)]
    seen: Visibility,
    #[serde(default)]
    ranged: bool,
    #[serde(default)]
    drains: bool,
    immune: Option<Status>,
    #[serde(default)]
    guardian: bool,
    light: Option<String>,
    #[serde(default)]
    hover: f32,
    tempo: Option<f32>,
    parts: Vec<Value>,
    finishes: BTreeMap<String, Finish>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Finish {
    colour: String,
    #[serde(default)]
    shine: f32,
    #[serde(default)]
    glow: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    at: [f32; 3],
    to: Option<[f32; 3]>,
    size: Span<f32>,
    squash: Option<[f32; 3]>,
    finish: String,
    /// Moves `to`, or all of a ball.
    #[serde(default)]
    sway: [f32; 3],
    /// Adds its mirror image, left for right.
    #[serde(default)]
    pair: bool,
    /// Repeats it round the figure's axis.
    ring: Option<u32>,
}

impl Entry {
    fn build(self) -> Result<Kind, String> {
        let speed = self.speed.within("`speed`", 1..=6)?;
        if speed[0] > speed[1] {
            return Err(format!("`speed` is {speed:?}, but the least must come first"));
        }
        let Entry { seen, ranged, drains, immune, .. } = self;
        Ok(Kind {
            name: words("name", &self.name, 24)?,
            lore: words("lore", &self.lore, 160)?,
            verb: words("verb", self.verb.as_deref().unwrap_or("hits"), 24)?,
            rank: within("`rank`", self.rank, 0..=MAX_RANK)?,
            health: self.health.read("health")?,
            damage: self.damage.read("damage")?,
            speed,
            experience: within("`experience`", self.experience, 0..=999)?,
            traits: Traits { armour: within("`armour`", self.armour, 0..=99)?, seen, ranged, drains, immune },
            guardian: self.guardian,
            look: self.look()?,
        })
    }

    fn look(&self) -> Result<Look, String> {
        let mut limbs = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let added = shaped(part.clone()).and_then(|part: Part| part.add_to(&mut limbs, &self.finishes));
            added.map_err(|cause| format!("part {}: {cause}", index + 1))?;
        }
        within("the number of parts, with pairs and rings counted out,", limbs.len(), 1..=Cast::MAX_LIMBS)?;
        let light = self.light.as_deref().map_or(Ok(Vec3::ZERO), colour);
        Ok(Look {
            limbs,
            light: light.map_err(|cause| format!("`light`: {cause}"))?,
            hover: within("`hover`", self.hover, 0.0..=0.2)?,
            tempo: within("`tempo`", self.tempo.unwrap_or(0.5), 0.0..=8.0)?,
        })
    }
}

impl Part {
    fn add_to(self, limbs: &mut Vec<Limb>, finishes: &BTreeMap<String, Finish>) -> Result<(), String> {
        let name = &self.finish;
        let finish = finishes.get(name).ok_or_else(|| format!("{name:?} is not among its `finishes`"))?;
        let in_finish = |cause| format!("finish {name:?}: {cause}");
        let place = |name: &str, point: [f32; 3]| {
            within(&format!("the height of `{name}`"), point[2], 0.0..=1.8)?;
            within(&format!("the distance of `{name}` from the axis"), point[0].hypot(point[1]), 0.0..=0.4)?;
            Ok::<_, String>(Vec3::from(point))
        };
        let sway = vector("sway", self.sway, -0.2..=0.2)?;
        let limb = Limb {
            ends: [place("at", self.at)?, place("to", self.to.unwrap_or(self.at))?],
            sway: [if self.to.is_some() { Vec3::ZERO } else { sway }, sway],
            radii: self.size.within("`size`", 0.001..=0.3)?,
            squash: vector("squash", self.squash.unwrap_or([1.0; 3]), 0.05..=2.0)?,
            colour: colour(&finish.colour).map_err(in_finish)?,
            shine: within("`shine`", finish.shine, 0.0..=1.0).map_err(in_finish)?,
            glow: within("`glow`", finish.glow, 0.0..=16.0).map_err(in_finish)?,
        };
        let copies = within("`ring`", self.ring.unwrap_or(1), 1..=24)?;
        for copy in 0..copies {
            let turn = Vec2::from_angle(TAU * copy as f32 / copies as f32);
            for side in [1.0, -1.0].into_iter().take(1 + usize::from(self.pair)) {
                let moved =
                    |point: Vec3| (turn.rotate(point.truncate()) * Vec2::new(1.0, side)).extend(point.z);
                limbs.push(Limb { ends: limb.ends.map(moved), sway: limb.sway.map(moved), ..limb });
            }
        }
        Ok(())
    }
}
