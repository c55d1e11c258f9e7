//! A theme: the shapes, colours and light of the hall, read from TOML and checked as it is read.

mod arch;
mod hall;
mod lanterns;

use glam::Vec3;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use base::colour::LinearRgb;
use base::syntax::explain_toml;
use base::value::{self, read_number, read_variant, read_whole};
use model::{Material, Part};

pub use arch::{ArchOutline, ArchShape};
pub use hall::*;
pub use lanterns::*;

/// The names of the themes that are built in.
pub const THEME_NAMES: [&str; 4] = ["palace", "neon", "crystal", "lanterns"];
const FORMAT: &str = "mirror-maze-theme";
/// Each version only added fields, with defaults that suit the earlier ones.
const VERSION: u32 = 3;
const MAX_MOULDINGS: usize = 8;
const MAX_DISTRICT_LIGHTS: usize = 8;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    format: String,
    #[serde(deserialize_with = "read_whole")]
    version: u32,
    pub name: String,
    #[serde(skip)]
    pub source: Source,
    pub light: Light,
    pub floor: Floor,
    /// A hall has either these, or a ceiling and arches.
    pub lanterns: Option<Lanterns>,
    #[serde(default = "Ceiling::none")]
    pub ceiling: Ceiling,
    #[serde(default = "Arch::none")]
    pub arch: Arch,
    pub pillar: Pillar,
    pub wall: Wall,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub exposure: Within<10, 8_000>,
    pub above: LinearRgb,
    pub below: LinearRgb,
    pub lamp: LinearRgb,
    pub strip: LinearRgb,
    pub strength: Within<0, 8_000>,
    pub glow: Within<0, 2_000>,
    pub haze: LinearRgb,
    pub haze_distance: Within<2_000, 1_000_000_000>,
    #[serde(default = "Within::of::<1_000>")]
    pub haze_glow: Within<0, 2_000>,
    #[serde(default)]
    pub dark_end: Within<0, 1_000>,
    #[serde(default = "Within::of::<150>")]
    pub fill: Within<0, 1_000>,
    #[serde(default = "Within::of::<1_000>")]
    pub pool: Within<0, 8_000>,
    #[serde(default = "usual_district_lights")]
    pub districts: Vec<LinearRgb>,
}

fn usual_district_lights() -> Vec<LinearRgb> {
    [[1.0, 0.6, 0.6], [0.55, 1.0, 0.75], [0.5, 0.7, 1.0], [0.85, 0.55, 1.0]]
        .map(|rgb| LinearRgb(rgb.into()))
        .to_vec()
}

/// Four styles of decoration, which any surface may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    #[default]
    Moorish,
    Neon,
    Crystal,
    Lanterns,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    #[serde(deserialize_with = "read_variant")]
    pub pattern: Pattern,
    #[serde(alias = "colors")]
    pub colours: [LinearRgb; 4],
    pub polish: Within<0, 1_000>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ceiling {
    #[serde(deserialize_with = "read_variant")]
    pub pattern: Pattern,
    #[serde(alias = "colors")]
    pub colours: [LinearRgb; 2],
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arch {
    #[serde(deserialize_with = "read_variant")]
    pub shape: ArchShape,
    pub spring: Within<1_100, 1_500>,
    pub crown: Within<1_500, 1_850>,
    #[serde(default = "Within::of::<60>")]
    pub thickness: Within<20, 100>,
    #[serde(default = "Within::of::<1_000>")]
    pub polish: Within<0, 1_000>,
    #[serde(deserialize_with = "read_variant")]
    pub pattern: Pattern,
    #[serde(alias = "colors")]
    pub colours: [LinearRgb; 4],
    pub tints: [LinearRgb; 3],
}

impl Ceiling {
    /// Black, as the dark over a hall of lanterns is.
    fn none() -> Ceiling {
        Ceiling { pattern: Pattern::Lanterns, colours: [LinearRgb(Vec3::ZERO); 2] }
    }
}

impl Arch {
    /// A black sliver at the very top of a side, so that walls and posts reach the whole height.
    fn none() -> Arch {
        Arch {
            shape: ArchShape::Round,
            spring: Within(CEILING_HEIGHT - 0.02),
            crown: Within(CEILING_HEIGHT - 0.01),
            thickness: Within(0.0),
            polish: Within(0.0),
            pattern: Pattern::Lanterns,
            colours: [LinearRgb(Vec3::ZERO); 4],
            tints: [LinearRgb(Vec3::ONE); 3],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pillar {
    pub radius: Within<5, 60>,
    #[serde(default = "Within::of::<1_000>")]
    pub polish: Within<0, 1_000>,
    #[serde(deserialize_with = "read_variant")]
    pub pattern: Pattern,
    #[serde(alias = "colors")]
    pub colours: [LinearRgb; 2],
    pub tints: [LinearRgb; 3],
    pub base: Vec<Moulding>,
    pub capital: Vec<Moulding>,
}

/// One turned piece of a base or a capital.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moulding {
    pub heights: [Within<0, { (CEILING_HEIGHT * 1000.0) as i64 }>; 2],
    pub radii: [Within<10, { (PILLAR_REACH * 1000.0 + 0.5) as i64 }>; 2],
    pub roundness: Within<50, 2_000>,
    #[serde(alias = "color")]
    pub colour: LinearRgb,
    pub shine: Within<0, 1_000>,
    #[serde(default)]
    pub glow: Within<0, 8_000>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wall {
    #[serde(default, deserialize_with = "read_pattern")]
    pub pattern: Option<Pattern>,
    pub matte: LinearRgb,
    pub dull_glass: LinearRgb,
}

fn read_pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Pattern>, D::Error> {
    read_variant(deserializer).map(Some)
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ThemeError {
    #[error("line {line}: {cause}")]
    Field { line: usize, cause: String },
    #[error("the format is {0:?}, but a theme's is {FORMAT:?}")]
    OtherFormat(String),
    #[error("the theme is of version {0}, and this game reads versions 1 to {VERSION}")]
    OtherVersion(u32),
    #[error("pillar.{name} has {count} mouldings; the most is {MAX_MOULDINGS}")]
    TooManyMouldings { name: &'static str, count: usize },
    #[error("light.districts has {0} colours; the most is {MAX_DISTRICT_LIGHTS}")]
    TooManyDistrictLights(usize),
    #[error("lanterns.{0}")]
    Lanterns(String),
    #[error("there is no [{0}] table; a theme has either [arch] and [ceiling], or [lanterns]")]
    MissingTable(&'static str),
    #[error("a hall of [lanterns] has no [{0}]; remove one of the two tables")]
    BesideLanterns(&'static str),
}

/// The text that a theme was read from. How it was spelt makes no two themes differ.
#[derive(Clone, Debug, Default)]
pub struct Source(pub String);

impl PartialEq for Source {
    fn eq(&self, _: &Source) -> bool {
        true
    }
}

impl Theme {
    pub fn built_in(name: &str) -> Option<Theme> {
        let text = value::choice(name, THEME_NAMES.into_iter().zip(assets::THEMES)).ok()?;
        Some(Theme::parse(text).expect("the built-in themes are tested"))
    }

    /// Reads a theme file.
    pub fn parse(text: &str) -> Result<Theme, ThemeError> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            #[serde(deserialize_with = "read_whole")]
            version: u32,
            arch: Option<IgnoredAny>,
            ceiling: Option<IgnoredAny>,
        }
        let explain = |error: toml::de::Error| {
            let (line, cause) = explain_toml(text, &error);
            ThemeError::Field { line, cause }
        };
        let header: Header = toml::from_str(text).map_err(explain)?;
        if header.format != FORMAT {
            return Err(ThemeError::OtherFormat(header.format));
        }
        if !(1..=VERSION).contains(&header.version) {
            return Err(ThemeError::OtherVersion(header.version));
        }
        let theme: Theme = toml::from_str(text).map_err(explain)?;
        for (name, table) in [("arch", header.arch), ("ceiling", header.ceiling)] {
            match (table, &theme.lanterns) {
                (None, None) => return Err(ThemeError::MissingTable(name)),
                (Some(_), Some(_)) => return Err(ThemeError::BesideLanterns(name)),
                (Some(_), None) | (None, Some(_)) => {}
            }
        }
        theme.lanterns.iter().try_for_each(Lanterns::check)?;
        for (name, mouldings) in [("base", &theme.pillar.base), ("capital", &theme.pillar.capital)] {
            if mouldings.len() > MAX_MOULDINGS {
                return Err(ThemeError::TooManyMouldings { name, count: mouldings.len() });
            }
        }
        match theme.light.districts.len() {
            ..=MAX_DISTRICT_LIGHTS => Ok(Theme { source: Source(text.to_owned()), ..theme }),
            count => Err(ThemeError::TooManyDistrictLights(count)),
        }
    }
}

impl Default for Theme {
    fn default() -> Theme {
        Theme::built_in(THEME_NAMES[0]).expect("the name is built in")
    }
}

impl Moulding {
    pub fn part(&self) -> Part {
        let [from, to] = self.heights.map(|height| Vec3::Z * height.0);
        let material = Material::new(self.colour.0, self.shine.0, self.glow.0);
        Part::taper(from, to, self.radii.map(|radius| radius.0), material).squashed(Vec3::new(
            1.0,
            1.0,
            self.roundness.0,
        ))
    }
}

/// A number between two bounds, which are given in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Within<const LOW: i64, const HIGH: i64>(pub f32);

impl<const LOW: i64, const HIGH: i64> Within<LOW, HIGH> {
    fn of<const THOUSANDTHS: u16>() -> Self {
        Within(f32::from(THOUSANDTHS) / 1000.0)
    }
}

impl<'de, const LOW: i64, const HIGH: i64> Deserialize<'de> for Within<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = read_number(deserializer)?;
        let [low, high] = [LOW, HIGH].map(|bound| bound as f64 / 1000.0);
        if (low..=high).contains(&value) {
            Ok(Within(value as f32))
        } else {
            Err(D::Error::custom(format!("{value} is not between {low} and {high}")))
        }
    }
}
