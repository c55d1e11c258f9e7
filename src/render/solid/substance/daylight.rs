//! The land outside: sky, sun, hills and a path. It depends only on where a ray points, so it stays far off
//! as the eye moves. `bearing` and `rise` are the sideways and the upward part of a unit ray.

use glam::Vec3A;

use crate::simd::*;
use crate::solid::material::LitMaterial;
use crate::solid::rays::Vector;
use crate::solid::waves::wave;

const ZENITH: Vec3A = Vec3A::new(0.05, 0.22, 0.9);
const HORIZON: Vec3A = Vec3A::new(1.1, 0.85, 0.5);
const SUN: Vec3A = Vec3A::new(4.5, 3.0, 1.2);
const FAR_HILLS: Vec3A = Vec3A::new(0.08, 0.15, 0.3);
const PATH: Vec3A = Vec3A::new(0.55, 0.36, 0.16);
/// Edges blur as the window shrinks below so many pixels to a unit.
const SHARPEST: f32 = 500.0;
/// The ground is taken to end where a ray falls this little, which keeps its distance finite.
const LEAST_FALL: f32 = 0.02;
const HAZE_A_UNIT: f32 = 0.008;
const THICKEST_HAZE: f32 = 0.2;
/// The mist on the ridge, and how fast it thickens below.
const MIST_ON_RIDGE: f32 = 0.04;
const MIST_BELOW: f32 = 3.5;

/// The top of a stretch of land: broad swells, with small bumps on them.
struct Skyline {
    lowest: f32,
    swells: f32,
    swell_phase: f32,
    swell_height: f32,
    bumps: f32,
    bump_height: f32,
}

const RIDGE: Skyline = Skyline {
    lowest: 0.005,
    swells: 2.1,
    swell_phase: 0.2,
    swell_height: 0.055,
    bumps: 7.3,
    bump_height: 0.016,
};
const MEADOW: Skyline = Skyline {
    lowest: -0.05,
    swells: 1.3,
    swell_phase: 0.7,
    swell_height: 0.04,
    bumps: 4.1,
    bump_height: 0.008,
};

impl Skyline {
    #[inline(always)]
    fn at<S: Isa>(&self, bearing: Floats<S>) -> Floats<S> {
        let swell = wave(bearing.mul_add(self.swells, self.swell_phase));
        swell.mul_add(self.swell_height, wave(bearing * self.bumps) * self.bump_height) + self.lowest
    }
}

#[inline(always)]
pub fn shade<S: Isa>(material: &LitMaterial, ray: Vector<S>, scale: f32) -> Vector<S> {
    let simd = ray[0].simd;
    let [_, bearing, rise] = ray;
    let sharpness = at_most(scale, SHARPEST);
    let sun = sun(bearing, rise);
    let blue = clear_sky(bearing, rise);

    let ridge = RIDGE.at(bearing);
    let in_hills = (ridge - rise).mul_add(sharpness, 0.5).saturate();
    let mist = (ridge - rise).mul_add(MIST_BELOW, MIST_ON_RIDGE).saturate();

    let in_meadow = (MEADOW.at(bearing) - rise).mul_add(sharpness, 0.5).saturate();
    let fall = (-rise).at_least(LEAST_FALL);
    let distance = fall.approximate_recip();
    let on_path = within_path(bearing, fall, distance).mul_add(sharpness, 0.5).saturate();
    let fields = fields(bearing, distance);
    let haze = (distance * HAZE_A_UNIT).at_most(THICKEST_HAZE);
    unrolled!(c in 0 1 2 => {
        let light = material.emission[c];
        let horizon = splat(simd, HORIZON[c] * light);
        let sky = sun.mul_add(SUN[c] * light, horizon.lerp(splat(simd, ZENITH[c] * light), blue));
        let hills = splat(simd, FAR_HILLS[c] * light).lerp(horizon, mist);
        let ground = (fields * material.level[c]).lerp(splat(simd, PATH[c] * light), on_path);
        sky.lerp(hills, in_hills).lerp(ground.lerp(horizon, haze), in_meadow)
    })
}

#[inline(always)]
fn sun<S: Isa>(bearing: Floats<S>, rise: Floats<S>) -> Floats<S> {
    const BEARING: f32 = 0.1;
    const RISE: f32 = 0.13;
    const TIGHTNESS: f32 = 700.0;
    let across = bearing - BEARING;
    let up = rise - RISE;
    across.mul_add(across, up * up).mul_add(TIGHTNESS, 1.0).approximate_recip()
}

/// From 0, at the horizon or in a cloud, to 1.
#[inline(always)]
fn clear_sky<S: Isa>(bearing: Floats<S>, rise: Floats<S>) -> Floats<S> {
    const BLUER_WITH_RISE: f32 = 3.6;
    const CLOUD_FROM: f32 = 0.55;
    const CLOUD_DENSITY: f32 = 1.7;
    // Clouds are where two waves, each bent by another, are both high.
    let banks = wave(bearing.mul_add(2.3, wave(rise * 9.0) * 0.3));
    let layers = wave(rise.mul_add(6.5, wave(bearing * 3.7) * 0.35));
    let cloud = (banks * layers - CLOUD_FROM).at_least(0.0);
    let blue = (rise * BLUER_WITH_RISE).saturate() * cloud.mul_add(-CLOUD_DENSITY, 1.0);
    blue * (splat(blue.simd, 2.0) - blue)
}

/// How far inside the edges of a winding path each ray falls.
#[inline(always)]
fn within_path<S: Isa>(bearing: Floats<S>, fall: Floats<S>, distance: Floats<S>) -> Floats<S> {
    const BENDS_A_UNIT: f32 = 0.11;
    const BEND: f32 = 0.07;
    const VANISHES_AT: f32 = 0.045;
    const HALF_WIDTH: f32 = 0.26;
    let from_middle = (wave(distance * BENDS_A_UNIT) - 0.5).mul_add(BEND, bearing).abs();
    (fall - VANISHES_AT).mul_sub(HALF_WIDTH, from_middle)
}

/// The shade of the grass, in bands with wavy borders.
#[inline(always)]
fn fields<S: Isa>(bearing: Floats<S>, distance: Floats<S>) -> Floats<S> {
    const BANDS_A_UNIT: f32 = 0.3;
    const WAVES_A_UNIT: f32 = 0.2;
    const WAVE_PHASE: f32 = 0.3;
    /// A light band is twice as bright.
    const DARK_BAND: f32 = 0.4;
    let border = wave(bearing.mul_add(distance * WAVES_A_UNIT, WAVE_PHASE)) * 0.5;
    wave(distance.mul_add(BANDS_A_UNIT, border)).mul_add(DARK_BAND, DARK_BAND)
}
