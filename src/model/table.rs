//! Reads a figure from its table of parts, as the cast file and the files of `assets/figures` give it.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Value;

use super::{Material, Model, Part, Rig};
use crate::colour::{LinearRgb, NotAColour};
use crate::value;

const USUAL_TEMPO: f32 = 0.5;
/// The fields whose text is never a number or a switch, whatever it looks like.
const TEXT_FIELDS: [&str; 7] = ["name", "lore", "verb", "finish", "colour", "color", "light"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FieldError {
    /// A field is missing, unknown or of the wrong type.
    #[error("{0}")]
    Shape(String),
    #[error("{name} is {value}, but must be from {range}")]
    OutOfRange { name: String, value: String, range: String },
    #[error(transparent)]
    Colour(#[from] NotAColour),
    #[error("{0:?} is not among its `finishes`")]
    UnknownFinish(String),
    /// Says where another error lies.
    #[error("{0}: {1}")]
    In(String, Box<FieldError>),
}

impl FieldError {
    fn at(self, place: impl Display) -> FieldError {
        FieldError::In(place.to_string(), Box::new(self))
    }
}

/// Reads a value into a type, with an error in the words of whoever wrote the file.
pub fn shaped<T: DeserializeOwned>(mut value: Value) -> Result<T, FieldError> {
    read_spellings(&mut value);
    value.try_into().map_err(|error: toml::de::Error| {
        let message = error.to_string().trim().replace('\n', " ");
        FieldError::Shape(message.replace("u32", "a whole number, 0 or more,").replace("f32", "a number"))
    })
}

/// Lets `3.0` stand for a whole number, and a number or a switch stand in quotes.
fn read_spellings(value: &mut Value) {
    if let Value::String(text) = value {
        if let Ok(number) = value::number(text, f64::MIN..=f64::MAX) {
            *value = Value::Float(number);
        } else if let Ok(switch) = value::switch(text) {
            *value = Value::Boolean(switch);
        }
    }
    match value {
        Value::Float(number) if *number == f64::from(*number as u32) && number.is_sign_positive() => {
            *value = Value::Integer(*number as i64);
        }
        Value::Array(items) => items.iter_mut().for_each(read_spellings),
        Value::Table(fields) => {
            let is_text = |name: &str, field: &Value| field.is_str() && TEXT_FIELDS.contains(&name);
            fields
                .iter_mut()
                .filter(|(name, field)| !is_text(name, field))
                .for_each(|field| read_spellings(field.1));
        }
        _ => {}
    }
}

pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, FieldError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let range = format!("{} to {}", range.start(), range.end());
    Err(FieldError::OutOfRange { name: name.to_owned(), value: value.to_string(), range })
}

fn vector(name: &str, numbers: [f32; 3], range: RangeInclusive<f32>) -> Result<Vec3, FieldError> {
    for number in numbers {
        within(&format!("a number in `{name}`"), number, range.clone())?;
    }
    Ok(numbers.into())
}

fn point(name: &str, [x, y, z]: [f32; 3]) -> Result<Vec3, FieldError> {
    within(&format!("the height of `{name}`"), z, 0.0..=1.8)?;
    within(&format!("the distance of `{name}` from the axis"), x.hypot(y), 0.0..=0.4)?;
    Ok(Vec3::new(x, y, z))
}

fn colour(text: &str) -> Result<Vec3, FieldError> {
    Ok(text.parse::<LinearRgb>()?.0)
}

/// One number, or a first and a last.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number, or two in brackets,")]
pub enum OneOrTwo<T> {
    One(T),
    Two([T; 2]),
}

impl<T: Copy + PartialOrd + Display> OneOrTwo<T> {
    pub fn within(self, name: &str, range: RangeInclusive<T>) -> Result<[T; 2], FieldError> {
        let [first, last] = match self {
            OneOrTwo::One(value) => [value; 2],
            OneOrTwo::Two(pair) => pair,
        };
        Ok([within(name, first, range.clone())?, within(name, last, range)?])
    }
}

/// A figure as written. The parts are read one by one, so that an error can give its number.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartTable {
    pub parts: Vec<Value>,
    pub finishes: BTreeMap<String, Finish>,
    pub light: Option<String>,
    #[serde(default)]
    pub hover: f32,
    pub tempo: Option<f32>,
}

/// A [`Material`] as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    #[serde(alias = "color")]
    colour: String,
    #[serde(default)]
    shine: f32,
    #[serde(default)]
    glow: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    at: [f32; 3],
    to: Option<[f32; 3]>,
    size: OneOrTwo<f32>,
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

impl PartTable {
    pub fn read(self) -> Result<Rig, FieldError> {
        let mut rig = Rig::default();
        for (number, row) in (1..).zip(self.parts) {
            let added = shaped(row).and_then(|row: Row| row.add_to(&mut rig, &self.finishes));
            added.map_err(|error| error.at(format_args!("part {number}")))?;
        }
        let count = rig.rest.parts.len();
        within("the number of parts, with pairs and rings counted out,", count, 1..=Model::MAX_PARTS)?;
        let light = self.light.as_deref().map_or(Ok(Vec3::ZERO), colour);
        rig.rest.light = light.map_err(|error| error.at("`light`"))?;
        rig.rest.thin_to(Model::MOST_AREA);
        rig.hover = within("`hover`", self.hover, 0.0..=0.2)?;
        rig.tempo = within("`tempo`", self.tempo.unwrap_or(USUAL_TEMPO), 0.0..=8.0)?;
        Ok(rig)
    }
}

impl Finish {
    fn read(&self) -> Result<Material, FieldError> {
        Ok(Material {
            colour: colour(&self.colour)?,
            shine: within("`shine`", self.shine, 0.0..=1.0)?,
            glow: within("`glow`", self.glow, 0.0..=16.0)?,
            plasma: false,
        })
    }
}

impl Row {
    fn add_to(self, rig: &mut Rig, finishes: &BTreeMap<String, Finish>) -> Result<(), FieldError> {
        let name = &self.finish;
        let finish = finishes.get(name).ok_or_else(|| FieldError::UnknownFinish(name.clone()))?;
        let sway = vector("sway", self.sway, -0.2..=0.2)?;
        let sways = [if self.to.is_some() { Vec3::ZERO } else { sway }, sway];
        let part = Part {
            from: point("at", self.at)?,
            to: point("to", self.to.unwrap_or(self.at))?,
            radii: self.size.within("`size`", 0.001..=0.3)?,
            squash: vector("squash", self.squash.unwrap_or([1.0; 3]), 0.05..=2.0)?,
            material: finish.read().map_err(|error| error.at(format_args!("finish {name:?}")))?,
        };
        let copies = within("`ring`", self.ring.unwrap_or(1), 1..=24)?;
        for copy in 0..copies {
            let turn = Vec2::from_angle(TAU * copy as f32 / copies as f32);
            for side in [1.0, -1.0].into_iter().take(1 + usize::from(self.pair)) {
                let moved =
                    |point: Vec3| (turn.rotate(point.truncate()) * Vec2::new(1.0, side)).extend(point.z);
                rig.rest.parts.push(Part { from: moved(part.from), to: moved(part.to), ..part });
                rig.sways.push(sways.map(moved));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_pair_sways_as_mirror_images_and_only_at_its_free_end() {
        let text = r##"parts = [{ at = [0, 0.1, 1], to = [0, 0.25, 1], size = 0.02, finish = "red", sway = [0, 0.125, 0], pair = true }]
            finishes.red = { colour = "#ff0000" }"##;
        let mut model = Model::default();
        toml::from_str::<PartTable>(text).unwrap().read().unwrap().pose(1.0, &mut model);
        let ends: Vec<_> = model.parts.iter().map(|part| [part.from.y, part.to.y]).collect();
        assert_eq!(ends, [[0.1, 0.375], [-0.1, -0.375]]);
        assert_eq!(model.parts[1].material.colour, vec3(1.0, 0.0, 0.0));
    }
}
