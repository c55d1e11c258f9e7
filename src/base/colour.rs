//! Colours as files write them, in any of the notations of CSS, and the linear light that they stand for.

use std::str::FromStr;

use glam::Vec3;
use serde::{Deserialize, Deserializer, de};

use crate::text::quoted;

/// The linear light, from 0 to 1, of an sRGB code. It has the same bits on every platform.
pub fn srgb_to_linear(code: u8) -> f32 {
    match f32::from(code) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    }
}

/// Linear light, read from an opaque CSS colour. Six hexadecimal digits need no `#`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinearRgb(pub Vec3);

impl FromStr for LinearRgb {
    type Err = NotAColour;

    fn from_str(text: &str) -> Result<LinearRgb, NotAColour> {
        let css = text.trim();
        let is_bare_hex = css.len() == 6 && css.bytes().all(|digit| digit.is_ascii_hexdigit());
        let parsed = color::parse_color(&format!("{}{css}", if is_bare_hex { "#" } else { "" }));
        let codes = parsed.map(|colour| colour.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array());
        let Ok([codes @ .., u8::MAX]) = codes else { return Err(NotAColour(text.to_owned())) };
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
#[error("{} is not a colour such as \"#d9a441\", \"gold\" or \"rgb(217, 164, 65)\", with no transparency", quoted(.0))]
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
    fn a_colour_is_any_opaque_one_of_css() {
        for text in
            [" #FF00ff ", "ff00ff", "#f0f", "#ff00ffff", "Magenta", "rgb(255, 0, 255)", "hsl(300 100% 50%)"]
        {
            assert_eq!(text.parse(), Ok(LinearRgb(Vec3::new(1.0, 0.0, 1.0))), "{text}");
        }
        for code in 0..=255 {
            let grey = format!("#{code:02x}{code:02x}{code:02x}");
            assert_eq!(grey.parse(), Ok(LinearRgb(Vec3::splat(srgb_to_linear(code)))));
        }
        for text in ["", "#+f00ff", "#ff00fg", "#ff00ff00", "#ééé", "goldish"] {
            assert_eq!(text.parse::<LinearRgb>(), Err(NotAColour(text.to_owned())));
        }
    }
}
