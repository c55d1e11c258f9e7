//! The light that a hall is baked in, already exposed: 1 is the white of the display.

use glam::Vec3;

use theme::Theme;

use crate::post::WHITE;

/// How much light is left with the lamps out.
const DARKNESS: f32 = 0.012;
/// How much of that reaches the hall's own surfaces before it has bounced.
const DARK_FILL: f32 = 0.6;
/// The eye opens this much wider in the dark.
const DARK_ADAPTATION: f32 = 1.25;
const DARK_HAZE: Vec3 = Vec3::new(0.0012, 0.0016, 0.0024);

/// How finely a hall is baked. A draft takes a fraction of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Draft,
    Full,
}

#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    pub quality: Quality,
    pub above: Vec3,
    pub below: Vec3,
    /// What the lamps and the strips give off.
    pub lamp: Vec3,
    pub strip: Vec3,
    /// The light on the floor under a downlight, and the even light that comes from nowhere.
    pub pool: Vec3,
    pub fill: Vec3,
    /// What the distance fades to.
    pub haze: Vec3,
    /// 1 with the lamps on, 0 with them out.
    pub power: f32,
    /// The general light as a share of the lit hall's, against which a moving source is measured.
    pub level: f32,
    /// Turns the light that scenes and themes give into this measure.
    pub exposure: f32,
}

impl Lighting {
    pub fn new(theme: &Theme, torch: bool, quality: Quality) -> Lighting {
        let light = &theme.light;
        let exposure = light.exposure.0 / WHITE * if torch { DARK_ADAPTATION } else { 1.0 };
        let power = f32::from(!torch);
        let dark = Vec3::splat(DARKNESS);
        let [above, below, haze] =
            if torch { [dark, dark * 0.6, DARK_HAZE] } else { [light.above.0, light.below.0, light.haze.0] };
        Lighting {
            quality,
            above: above * exposure,
            below: below * exposure,
            lamp: light.lamp.0 * (light.strength.0 * power * exposure),
            strip: light.strip.0 * (light.strength.0 * power * exposure),
            pool: light.lamp.0 * (light.pool.0 * power * exposure),
            fill: above * exposure * if torch { DARK_FILL } else { light.fill.0 },
            haze: haze * exposure,
            power,
            level: if torch { DARKNESS } else { 1.0 },
            exposure,
        }
    }

    /// Texels a unit. The dark hall is coarser, since it shows less.
    pub(super) fn density(&self) -> f32 {
        let lit = match self.quality {
            Quality::Draft => 144.0,
            // A browser bakes on one thread, and holds a copy for each worker.
            Quality::Full if cfg!(target_arch = "wasm32") => 512.0,
            Quality::Full => 1024.0,
        };
        if self.power > 0.0 { lit } else { lit / 2.0 }
    }
}
