//! One parser for each kind of value. Flags, files, links and fields all read through these, so a
//! spelling that works in one works in all.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer};

/// Sizes known by name, in pixels.
const SIZES: [(&str, [usize; 2]); 9] = [
    ("360p", [640, 360]),
    ("480p", [854, 480]),
    ("540p", [960, 540]),
    ("720p", [1280, 720]),
    ("1080p", [1920, 1080]),
    ("1440p", [2560, 1440]),
    ("2160p", [3840, 2160]),
    ("4k", [3840, 2160]),
    ("8k", [7680, 4320]),
];

/// What the value should have been. The caller names the value and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("must be {kind} from {range}")]
    OutOfRange { kind: &'static str, range: String },
    #[error("could be thousands or decimals; write {thousands} or {decimals}")]
    Ambiguous { thousands: String, decimals: String },
    #[error("must be {0}")]
    NotAmong(String),
    #[error("must be WIDTHxHEIGHT, such as 1920x1080, or a name such as 720p")]
    NotASize,
    #[error("each side must be a whole number from 1 to {0}")]
    SideOutOfRange(usize),
}

/// Reads `1200`, `1,200`, `1 200`, `1_200` or `1200.0`.
pub fn whole<T>(text: &str, range: RangeInclusive<T>) -> Result<T, ValueError>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let text = plain(text);
    // "12.000" is twelve thousand in much of the world, so it is no spelling of twelve.
    let digits = match text.split_once('.') {
        Some((digits, "0" | "00")) => digits,
        _ => &text,
    };
    let mut groups = digits.split([',', '_', ' ', '\u{a0}', '\u{202f}']);
    let first = groups.next().filter(|first| !first.is_empty()).map(str::to_owned);
    let joined =
        first.and_then(|first| groups.try_fold(first, |all, next| (next.len() == 3).then(|| all + next)));
    let value = joined.and_then(|digits| T::try_from(digits.parse().ok()?).ok());
    within(value, range, "a whole number")
}

/// Reads `1.5`, `1,5`, `150%` or `90°`.
pub fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, ValueError> {
    let text = plain(text);
    // An exponent, not a division, so that 33.3% is the very number that 0.333 is.
    let (digits, exponent) = match text.strip_suffix('%') {
        Some(digits) => (digits.trim_end(), "e-2"),
        None => (text.trim_end_matches('°'), ""),
    };
    if let Some((units, rest)) = digits.split_once(',')
        && rest.len() == 3
        && rest.bytes().all(|digit| digit.is_ascii_digit())
        && units.parse().is_ok_and(|units: i32| units != 0)
    {
        return Err(ValueError::Ambiguous {
            thousands: format!("{units}{rest}"),
            decimals: format!("{units}.{rest}"),
        });
    }
    within((digits.replacen(',', ".", 1) + exponent).parse().ok(), range, "a number")
}

/// A share from 0 to 1, or from 0% to 100%.
pub fn fraction(text: &str) -> Result<f64, ValueError> {
    number(text, 0.0..=1.0).map_err(|_| ValueError::OutOfRange {
        kind: "a number",
        range: "0 to 1, or from 0% to 100%".to_owned(),
    })
}

/// A width and a height, as `1280x720` or `720p`.
pub fn size(text: &str, longest_side: usize) -> Result<[usize; 2], ValueError> {
    if let Ok(size) = choice(text, SIZES) {
        return Ok(size);
    }
    let (width, height) = text.split_once(['x', 'X', '×', '*']).ok_or(ValueError::NotASize)?;
    let side = |text| whole(text, 1..=longest_side).map_err(|_| ValueError::SideOutOfRange(longest_side));
    Ok([side(width)?, side(height)?])
}

pub fn switch(text: &str) -> Result<bool, ValueError> {
    let words =
        [("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false)];
    choice(text, words.into_iter().chain([("1", true), ("0", false)]))
        .map_err(|_| ValueError::NotAmong("true or false".to_owned()))
}

/// One of some named things, spelt as [`canonical`] allows.
pub fn choice<'a, T>(text: &str, choices: impl IntoIterator<Item = (&'a str, T)>) -> Result<T, ValueError> {
    let wanted = canonical(text);
    let mut names = Vec::new();
    for (name, thing) in choices {
        if canonical(name) == wanted {
            return Ok(thing);
        }
        names.push(name);
    }
    let last = names.pop().unwrap_or_default();
    Err(ValueError::NotAmong(if names.is_empty() {
        last.to_owned()
    } else {
        format!("{} or {last}", names.join(", "))
    }))
}

/// A name as it is compared: case does not matter, nor what stands between its words.
pub fn canonical(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Without the space around it, and with the minus sign that a keyboard has.
fn plain(text: &str) -> String {
    text.trim().replace('−', "-")
}

fn within<T: PartialOrd + Display>(
    value: Option<T>,
    range: RangeInclusive<T>,
    kind: &'static str,
) -> Result<T, ValueError> {
    let error = || ValueError::OutOfRange { kind, range: format!("{} to {}", range.start(), range.end()) };
    value.filter(|value| range.contains(value)).ok_or_else(error)
}

/// For `deserialize_with`: an enum in kebab case, spelt as [`canonical`] allows.
pub fn read_variant<'de, D: Deserializer<'de>, T: DeserializeOwned>(file: D) -> Result<T, D::Error> {
    T::deserialize(canonical(&String::deserialize(file)?).into_deserializer())
}

/// For `deserialize_with`: a number, or a text that [`number`] reads.
pub fn read_number<'de, D: Deserializer<'de>>(file: D) -> Result<f64, D::Error> {
    file.deserialize_any(NumberVisitor { is_whole: false })
}

/// For `deserialize_with`: a whole number, also as the `1.0` that many programs write.
pub fn read_whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(file: D) -> Result<T, D::Error> {
    let value = file.deserialize_any(NumberVisitor { is_whole: true })?;
    T::try_from(value as i64).map_err(|_| de::Error::custom(format_args!("{value} is out of range")))
}

struct NumberVisitor {
    is_whole: bool,
}

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.is_whole { "a whole number" } else { "a number" })
    }

    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<f64, E> {
        match self.is_whole && value.fract() != 0.0 {
            true => Err(E::custom(format_args!("{value} is not a whole number"))),
            false => Ok(value),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        let value = match self.is_whole {
            true => whole(text, i64::MIN..=i64::MAX).map(|value| value as f64),
            false => number(text, f64::MIN..=f64::MAX),
        };
        value.map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_may_be_grouped_but_never_guessed() {
        for text in ["1200", " +1200 ", "1,200", "1 200", "1_200", "1200.0", "1,200.00"] {
            assert_eq!(whole(text, 0..=9999), Ok(1200), "{text}");
        }
        for text in ["", "1,2", "12.000", "1.5", ",200", "-1", "10000", "12a", "1,2000"] {
            assert!(whole(text, 0..=9999).is_err(), "{text}");
        }
        assert_eq!(whole("18446744073709551615", 0..=u64::MAX), Ok(u64::MAX));
    }

    #[test]
    fn numbers_read_as_the_game_and_other_countries_show_them() {
        let read = |text| number(text, -2000.0..=2000.0);
        let texts = ["50%", "33.3 %", "1,5", "0,125", "90°", "−2", "1e2"];
        assert_eq!(texts.map(read), [0.5, 0.333, 1.5, 0.125, 90.0, -2.0, 100.0].map(Ok));
        assert_eq!(
            read("1,250").unwrap_err().to_string(),
            "could be thousands or decimals; write 1250 or 1.250"
        );
        assert!(["nan", "inf", "%", "1,2,3"].into_iter().all(|text| read(text).is_err()));
        assert!(fraction("50").unwrap_err().to_string().contains("100%"));
    }

    #[test]
    fn sizes_switches_and_names() {
        assert_eq!(
            ["720P", "1280 x 720", "1280×720"].map(|text| size(text, 2000)),
            [const { Ok([1280, 720]) }; 3]
        );
        assert_eq!(size("0x5", 2000), Err(ValueError::SideOutOfRange(2000)));
        assert_eq!(["True", "off"].map(switch), [Ok(true), Ok(false)]);
        let choices = [("in-mirrors", 1), ("always", 2), ("directly", 3)];
        assert_eq!(choice(" In Mirrors", choices), Ok(1));
        assert_eq!(
            choice("never", choices).unwrap_err().to_string(),
            "must be in-mirrors, always or directly"
        );
    }
}
