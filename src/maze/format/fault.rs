//! A value of a maze file that makes no sense, and where in the text it stands.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};

use base::text::quoted;

/// A value that is well formed but makes no sense.
pub struct Fault {
    field: String,
    entry: Option<usize>,
    cause: String,
}

impl Fault {
    pub fn new(field: &str, entry: Option<usize>, cause: String) -> Fault {
        Fault { field: field.into(), entry, cause }
    }

    /// Reads the text again and stops at the value, which makes the JSON reader say where it is.
    pub fn locate(&self, text: &str) -> Option<(usize, usize)> {
        let stop = serde_json::Deserializer::from_str(text).deserialize_map(self).err()?;
        Some((stop.line(), stop.column().max(1)))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.entry {
            Some(index) => write!(f, "{}, entry {}: {}", quoted(&self.field), index + 1, self.cause),
            None => write!(f, "{}: {}", quoted(&self.field), self.cause),
        }
    }
}

impl<'de> Visitor<'de> for &Fault {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the faulty value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(field) = fields.next_key::<String>()? {
            match self.entry {
                _ if field != self.field => drop(fields.next_value::<IgnoredAny>()?),
                Some(_) => fields.next_value_seed(self)?,
                None => return Err(A::Error::custom("found")),
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        for _ in 0..=self.entry.unwrap_or(0) {
            entries.next_element::<IgnoredAny>()?;
        }
        Err(A::Error::custom("found"))
    }
}

impl<'de> DeserializeSeed<'de> for &Fault {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}
