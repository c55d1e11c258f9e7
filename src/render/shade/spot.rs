//! A light too small to show its shape: a smooth spot that holds its energy wherever it falls among the pixels.

use crate::prepare::{FILTER_RADIUS, SPOT_OVER_DISC};
use crate::simd::*;
use crate::view::View;

/// The profile is the square of one less the squared distance, whose mean over the unit disc is a third.
const PEAK_OVER_MEAN: f32 = 3.0;

/// Eight round lights in front of the eye, before their heights are known.
#[derive(Clone, Copy)]
pub struct Spots<S: Isa> {
    /// The `ray_x` through each one's middle, and what turns a difference from that into radii.
    ray_x: Floats<S>,
    radii_per_ray_x: Floats<S>,
    /// Pixels for a unit of length.
    scale: Floats<S>,
    /// The light's half height, in pixels.
    half_height: Floats<S>,
    /// The light's width over the spot's.
    width_share: Floats<S>,
    /// Of the angle in plan between the way to it and straight ahead.
    cosine: Floats<S>,
}

/// Eight spots on the screen, ready to be painted one at a time.
pub struct PlacedSpots {
    ray_x: PerColumn,
    radii_per_ray_x: PerColumn,
    /// In rows.
    pub middle: PerColumn,
    pub radius: PerColumn,
    pub inverse_radius: PerColumn,
    /// A spot's brightest, as a share of the light's own.
    pub peak: PerColumn,
}

impl<S: Isa> Spots<S> {
    /// `x` and `y` are in camera space.
    #[inline(always)]
    pub fn new(view: &View, [x, y]: [Floats<S>; 2], radius: Floats<S>, tallness: f32) -> Spots<S> {
        let scale = view.scales(y);
        let ray_x = x * scale * view.pixel;
        // Towards the edge of a flat picture, a ball is drawn wider.
        let secant_squared = ray_x.mul_add(ray_x, 1.0);
        let cosine = secant_squared.inverse_sqrt();
        let half_width = radius * scale * secant_squared * cosine;
        let inverse_radius = squared_radius(half_width).inverse_sqrt();
        Spots {
            ray_x,
            radii_per_ray_x: inverse_radius * view.focal,
            scale,
            half_height: radius * scale * tallness,
            width_share: half_width * inverse_radius,
            cosine,
        }
    }

    #[inline(always)]
    pub fn at_heights(&self, view: &View, height: Floats<S>, gain: Floats<S>) -> PlacedSpots {
        let from_horizon = (-height + view.eye) * self.scale;
        let slope = from_horizon * view.pixel * self.cosine;
        let half_height = self.half_height * slope.mul_add(slope, 1.0).sqrt();
        let squared = squared_radius(half_height);
        let inverse_radius = squared.inverse_sqrt();
        PlacedSpots {
            ray_x: self.ray_x.to_array(),
            radii_per_ray_x: self.radii_per_ray_x.to_array(),
            middle: (from_horizon + view.horizon).to_array(),
            radius: (squared * inverse_radius).to_array(),
            inverse_radius: inverse_radius.to_array(),
            peak: (self.width_share * half_height * inverse_radius * (gain * PEAK_OVER_MEAN)).to_array(),
        }
    }
}

impl PlacedSpots {
    /// One less each column's squared distance from the middle of one spot, in radii.
    #[inline(always)]
    pub fn across<S: Isa>(&self, spot: usize, ray_x: Floats<S>) -> Floats<S> {
        let offset = (ray_x - self.ray_x[spot]) * self.radii_per_ray_x[spot];
        (-offset).mul_add(offset, 1.0)
    }
}

/// The square of the radius of the spot for a disc of some radius, both in pixels.
#[inline(always)]
fn squared_radius<S: Isa>(disc: Floats<S>) -> Floats<S> {
    (disc * disc).mul_add(SPOT_OVER_DISC * SPOT_OVER_DISC, FILTER_RADIUS * FILTER_RADIUS)
}

/// The profile, from [`PlacedSpots::across`] and the distance up in radii.
#[inline(always)]
pub fn profile<S: Isa>(across: Floats<S>, up: Floats<S>) -> Floats<S> {
    let inside = (-up).mul_add(up, across).at_least(0.0);
    inside * inside
}
