//! Reads and checks single fields of a table, with errors in the words of whoever wrote the file.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec3;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Value;

use base::colour::{LinearRgb, NotAColour};
use base::value;

/// A figure's points lie no higher than this, and no farther than this from its axis.
pub(super) const TALLEST: f32 = 1.8;
const WIDEST: f32 = 0.4;
/// The fields whose text is never a number or a switch, whatever it looks like.
const TEXT_FIELDS: [&str; 9] =
    ["name", "lore", "verb", "finish", "lining", "joint", "colour", "color", "light"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FieldError {
    /// A field is missing, unknown or of the wrong type.
    #[error("{0}")]
    Shape(String),
    #[error("{name} is {value}, but must be from {range}")]
    OutOfRange { name: String, value: String, range: String },
    #[error(transparent)]
    Colour(#[from] NotAColour),
    #[error("{0:?} is not among its \"{1}\"")]
    Unknown(String, &'static str),
    #[error("\"{0}\" is only for {1}")]
    OnlyFor(&'static str, &'static str),
    #[error("a cone or a prism needs a \"to\" apart from its \"at\"")]
    NoLength,
    /// Says where another error lies.
    #[error("{0}: {1}")]
    In(String, Box<FieldError>),
}

impl FieldError {
    pub(super) fn at(self, place: impl Display) -> FieldError {
        FieldError::In(place.to_string(), Box::new(self))
    }
}

/// Reads a value into a type, with an error in the words of whoever wrote the file.
pub fn shaped<T: DeserializeOwned>(mut value: Value) -> Result<T, FieldError> {
    read_spellings(&mut value);
    value.try_into().map_err(|error: toml::de::Error| {
        let message = error.to_string().trim().replace('\n', " ");
        FieldError::Shape(base::wording::in_plain_words(&message))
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

pub(super) fn vector(name: &str, numbers: [f32; 3], range: RangeInclusive<f32>) -> Result<Vec3, FieldError> {
    for number in numbers {
        within(&format!("a number in \"{name}\""), number, range.clone())?;
    }
    Ok(numbers.into())
}

pub(super) fn point(name: &str, [x, y, z]: [f32; 3]) -> Result<Vec3, FieldError> {
    within(&format!("the height of \"{name}\""), z, 0.0..=TALLEST)?;
    within(&format!("the distance of \"{name}\" from the axis"), x.hypot(y), 0.0..=WIDEST)?;
    Ok(Vec3::new(x, y, z))
}

pub(super) fn colour(text: &str) -> Result<Vec3, FieldError> {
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
