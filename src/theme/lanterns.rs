//! The lights of a hall that has no arches: paper lanterns and garlands of bulbs, hung alike in every cell.

use serde::Deserialize;

use base::colour::LinearRgb;
use base::value::read_whole;

use crate::{CEILING_HEIGHT, ThemeError, Within};

pub const MAX_LANTERN_COLOURS: usize = 8;
pub const MAX_LANTERNS: usize = 3;
pub const MAX_BULBS_A_GARLAND: usize = 5;
/// A lantern's height over its width.
pub const LANTERN_TALLNESS: f32 = 1.2;
pub const BULB_RADIUS: f32 = 0.0065;

/// From a cell's centre to its sides.
const INRADIUS: f32 = 0.288_675;
/// A lantern keeps this far from the mirrors, so that all of it is seen from within its own cell.
const CLEARANCE: f32 = 0.03;
/// The height at which a cell's three garlands meet, over its centre.
const HUB_HEIGHT: f32 = 1.84;
/// A garland's bulbs hang between these shares of the way from the centre to the corner.
const FIRST_BULB: f32 = 0.16;
const LAST_BULB: f32 = 0.8;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lanterns {
    /// Each district's lanterns have one of these.
    #[serde(alias = "colors")]
    pub colours: Vec<LinearRgb>,
    pub brightness: Within<0, 8_000>,
    pub hanging: Vec<Lantern>,
    pub bulb: LinearRgb,
    pub bulb_brightness: Within<0, 40_000>,
    /// One to each corner of a cell.
    pub garlands: [Garland; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lantern {
    /// The garland that it hangs from.
    #[serde(deserialize_with = "read_whole")]
    pub garland: usize,
    /// How far along that, from 0 at the cell's centre to 1 at the corner.
    pub along: Within<0, 800>,
    pub height: Within<1_200, 1_700>,
    pub radius: Within<20, 120>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Garland {
    #[serde(deserialize_with = "read_whole")]
    pub bulbs: usize,
    /// How far its middle hangs below the line between its ends.
    pub sag: Within<0, 600>,
}

/// A lantern or a bulb, in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pendant {
    /// Barycentric, by corner class.
    pub weights: [f32; 3],
    pub height: f32,
    pub radius: f32,
    /// The height of the garland that it hangs from.
    pub hung_from: f32,
}

impl Garland {
    /// Its height at a share of the way from the cell's centre to the corner.
    #[inline]
    pub fn height_at(self, along: f32) -> f32 {
        let [constant, linear, square] = self.parabola();
        constant + along * (linear + along * square)
    }

    /// The coefficients of [`Garland::height_at`], from the constant up.
    #[inline]
    pub fn parabola(self) -> [f32; 3] {
        let curvature = 4.0 * self.sag.0;
        [HUB_HEIGHT, CEILING_HEIGHT - HUB_HEIGHT - curvature, curvature]
    }
}

impl Lanterns {
    /// The lanterns of one cell.
    pub fn lanterns(&self) -> impl Iterator<Item = Pendant> {
        self.hanging.iter().map(|lantern| Pendant {
            weights: on_garland(lantern.garland, lantern.along.0),
            height: lantern.height.0,
            radius: lantern.radius.0,
            hung_from: self.garlands[lantern.garland].height_at(lantern.along.0),
        })
    }

    /// The bulbs of one cell.
    pub fn bulbs(&self) -> impl Iterator<Item = Pendant> {
        self.garlands.iter().enumerate().flat_map(|(corner, garland)| {
            (0..garland.bulbs).map(move |index| {
                let share = if garland.bulbs > 1 { index as f32 / (garland.bulbs - 1) as f32 } else { 0.5 };
                let along = FIRST_BULB + (LAST_BULB - FIRST_BULB) * share;
                let hung_from = garland.height_at(along);
                Pendant {
                    weights: on_garland(corner, along),
                    height: hung_from - BULB_RADIUS,
                    radius: BULB_RADIUS,
                    hung_from,
                }
            })
        })
    }

    pub(crate) fn check(&self) -> Result<(), ThemeError> {
        let refuse = |cause: String| Err(ThemeError::Lanterns(cause));
        if !(1..=MAX_LANTERN_COLOURS).contains(&self.colours.len()) {
            let count = self.colours.len();
            return refuse(format!("colours has {count}; it must have from 1 to {MAX_LANTERN_COLOURS}"));
        }
        if self.hanging.len() > MAX_LANTERNS {
            return refuse(format!(
                "hanging has {} lanterns; the most is {MAX_LANTERNS}",
                self.hanging.len()
            ));
        }
        if let Some(Garland { bulbs, .. }) = self.garlands.iter().find(|it| it.bulbs > MAX_BULBS_A_GARLAND) {
            return refuse(format!("garlands has one of {bulbs} bulbs; the most is {MAX_BULBS_A_GARLAND}"));
        }
        for (number, &Lantern { garland, along, radius, .. }) in (1..).zip(&self.hanging) {
            if garland >= self.garlands.len() {
                return refuse(format!("hanging: lantern {number} names garland {garland}, not 0, 1 or 2"));
            }
            if radius.0 + CLEARANCE > INRADIUS * (1.0 - along.0) {
                let advice = "lessen its radius, or how far along it hangs";
                return refuse(format!("hanging: lantern {number} is too near the mirrors; {advice}"));
            }
        }
        Ok(())
    }
}

fn on_garland(corner: usize, along: f32) -> [f32; 3] {
    std::array::from_fn(|class| (1.0 - along) / 3.0 + if class == corner { along } else { 0.0 })
}
