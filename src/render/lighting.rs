//! The light that a hall is baked in, already exposed: 1 is the white of the display.

use glam::Vec3;

use theme::Theme;

/// The exposed light that reaches the white of the display. Shading works in shares of it.
pub const WHITE: f32 = 7.0;
/// Glass loses more red and blue than green, as a power of the reflectance.
const LOSS_BY_CHANNEL: Vec3 = Vec3::new(1.7, 1.0, 1.25);

/// How much light is left with the lamps out.
const DARKNESS: f32 = 0.012;
/// How much of that reaches the hall's own surfaces before it has bounced.
const DARK_FILL: f32 = 0.6;
/// In the dark, the light from below as a share of that from above.
const DARK_BELOW: f32 = 0.6;
/// The eye opens this much wider in the dark.
const DARK_ADAPTATION: f32 = 1.25;
const DARK_HAZE: Vec3 = Vec3::new(0.0012, 0.0016, 0.0024);

/// How finely a hall is baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Takes a fraction of the time, and stands in until the real textures are ready.
    Draft,
    /// Half as fine as `Full`, for where one thread bakes and each worker holds a copy, as in a browser.
    Compact,
    Full,
}

/// What a white surface of a figure sends back, by the way that it faces.
#[derive(Clone, Copy, Debug)]
pub struct Ambient {
    pub above: Vec3,
    pub below: Vec3,
    /// Facing sideways, at even steps of height.
    pub level: [Vec3; Ambient::STEPS],
    /// What a downlight adds to `above`, straight under it.
    pub downlight: Vec3,
}

impl Ambient {
    const STEPS: usize = 8;
    const STEP: f32 = 0.2;

    /// For a hall whose light is not traced. The theme's colours are those of a source, of which a surface gets a share.
    fn between(above: Vec3, below: Vec3) -> Ambient {
        const SHARE: f32 = 0.45;
        let level = [(above + below) * SHARE; Ambient::STEPS];
        Ambient { above: above * 2.0 * SHARE, below: below * 2.0 * SHARE, level, downlight: Vec3::ZERO }
    }

    pub fn height_of(step: usize) -> f32 {
        step as f32 * Ambient::STEP
    }

    pub fn level_at(&self, height: f32) -> Vec3 {
        let steps = (height / Ambient::STEP).clamp(0.0, (Ambient::STEPS - 1) as f32);
        let lower = (steps as usize).min(Ambient::STEPS - 2);
        self.level[lower].lerp(self.level[lower + 1], steps - lower as f32)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    pub quality: Quality,
    pub ambient: Ambient,
    /// The theme's light on mouldings, panes and plain parts, from above and from below.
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
        let [above, below, haze] = if torch {
            [dark, dark * DARK_BELOW, DARK_HAZE]
        } else {
            [light.above.0, light.below.0, light.haze.0]
        };
        Lighting {
            quality,
            ambient: Ambient::between(above * exposure, below * exposure),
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

    pub fn has_lamps_on(&self) -> bool {
        self.power > 0.0
    }

    /// Texels a unit. The dark hall is coarser, since it shows less.
    pub(crate) fn density(&self) -> f32 {
        let lit = match self.quality {
            Quality::Draft => 144.0,
            Quality::Compact => 512.0,
            Quality::Full => 1024.0,
        };
        if self.has_lamps_on() { lit } else { lit / 2.0 }
    }
}

/// The share of each channel that a mirror returns.
pub fn mirror_colour(reflectance: f32) -> Vec3 {
    LOSS_BY_CHANNEL.map(|power| reflectance.powf(power))
}
