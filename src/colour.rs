//! Colours as files write them, `#rrggbb` in sRGB, and the linear light that they stand for.

use std::str::FromStr;

use glam::Vec3;
use serde::{Deserialize, Deserializer, de};

/// The linear light, from 0 to 1, of an sRGB code. It has the same bits on every platform.
pub fn srgb_to_linear(code: u8) -> f32 {
    match f32::from(code) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    }
}

/// Linear light, read from `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinearRgb(pub Vec3);

impl FromStr for LinearRgb {
    type Err = NotAColour;

    fn from_str(text: &str) -> Result<LinearRgb, NotAColour> {
        let is_hex =
            |digits: &&str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let digits = text.trim().strip_prefix('#').filter(is_hex);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, codes @ ..] = value.ok_or_else(|| NotAColour(text.to_owned()))?.to_be_bytes();
        Ok(LinearRgb(codes.map(srgb_to_linear).into()))
    }
}

impl<'de> Deserialize<'de> for LinearRgb {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<LinearRgb, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// The text that was found where a colour was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour such as \"#d9a441\"")]
pub struct NotAColour(String);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_decode_to_the_published_values() {
        for (code, light) in [(0, 0.0), (10, 0.003_035), (128, 0.215_861), (188, 0.502_886), (255, 1.0)] {
            assert!((srgb_to_linear(code) - light).abs() < 1e-6, "{code}");
        }
    }

    #[test]
    fn only_six_hexadecimal_digits_are_a_colour() {
        assert_eq!(" #FF00ff ".parse(), Ok(LinearRgb(Vec3::new(1.0, 0.0, 1.0))));
        for text in ["", "ff00ff", "#f0f", "#+f00ff", "#ff00fg", "#ff00ff00", "#ééé"] {
            assert_eq!(text.parse::<LinearRgb>(), Err(NotAColour(text.to_owned())));
        }
    }
}
