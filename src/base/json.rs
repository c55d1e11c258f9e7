//! Reads JSON without building what is not needed. A tree of values takes a hundred times the memory
//! of its text, and `#[serde(flatten)]` builds one of every field that the struct does not name.

use std::fmt;

use serde::de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
pub use serde_json::value::RawValue;

use crate::wording::in_plain_words;

/// Reads a struct, and hands each field that it does not name to `other`, as text.
pub fn with_other_fields<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    other: impl FnMut(String, Box<RawValue>),
) -> Result<T, D::Error> {
    T::deserialize(Sieve { inner: deserializer, named: &[], other })
}

/// Hands over the entries of a list one at a time, until `read` refuses one. `None` if it is no list.
pub fn for_each_entry<E>(
    list: &RawValue,
    read: impl FnMut(&RawValue) -> Result<(), E>,
) -> Option<Result<(), E>> {
    list.deserialize_seq(Entries(read)).ok()
}

/// What a parser found wrong, without its line and column.
pub fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    in_plain_words(message.strip_suffix(&place).unwrap_or(&message))
}

/// [`cause_of`], and where in the text it lies.
pub fn explain(error: &serde_json::Error) -> String {
    format!("{} (line {}, column {})", cause_of(error), error.line(), error.column().max(1))
}

/// Stands between a struct and the parser: first as the deserializer, then around the struct's
/// visitor, and last around the object's fields.
struct Sieve<I, F> {
    inner: I,
    named: &'static [&'static str],
    other: F,
}

impl<'de, D: Deserializer<'de>, F: FnMut(String, Box<RawValue>)> Deserializer<'de> for Sieve<D, F> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        named: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_map(Sieve { inner: visitor, named, other: self.other })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, D::Error> {
        Err(D::Error::custom("only a struct has other fields"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>, F: FnMut(String, Box<RawValue>)> Visitor<'de> for Sieve<V, F> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Sieve { inner: fields, named: self.named, other: self.other })
    }
}

impl<'de, A: MapAccess<'de>, F: FnMut(String, Box<RawValue>)> MapAccess<'de> for Sieve<A, F> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(name) = self.inner.next_key::<String>()? {
            if self.named.contains(&name.as_str()) {
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
            (self.other)(name, self.inner.next_value()?);
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

struct Entries<F>(F);

impl<'de, E, F: FnMut(&RawValue) -> Result<(), E>> Visitor<'de> for Entries<F> {
    type Value = Result<(), E>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Result<(), E>, A::Error> {
        let mut outcome = Ok(());
        // The parser insists on reaching the end of the list, even after a refusal.
        while let Some(entry) = entries.next_element()? {
            outcome = outcome.and_then(|()| self.0(entry));
        }
        Ok(outcome)
    }
}
