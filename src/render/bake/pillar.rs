//! The pillar: its shaft, and pictures of its base and capital for when they are far away.
//!
//! A pillar is round and the hall is alike in all directions, so one picture serves every side.

use std::f32::consts::PI;

use fearless_simd::Fallback;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec3A};

use super::Lighting;
use super::shapes::*;
use crate::model::Part;
use crate::render::panel::{Extent, Sheet};
use crate::render::scene::{CEILING_HEIGHT, EYE_HEIGHT};
use crate::render::shading::{Glance, LitMaterial};
use crate::render::simd::splat;
use crate::render::solid::{Fan, Solids};
use crate::render::texel::Shade;
use crate::theme::{Pattern, Theme};

pub fn shaft(theme: &Theme, lighting: &Lighting) -> Sheet {
    let radius = theme.shaft_radius();
    let spring = theme.arch.spring.0;
    let [body, ornament] = theme.pillar.colours.map(|colour| colour.0);
    let extent = Extent { width: radius, bottom: 0.0, top: CEILING_HEIGHT, joined: false };
    Sheet::from_fn(extent, [lighting.density() * 3.0, lighting.density() / 2.0], |across, height| {
        let angle = (across / radius).asin();
        let round = angle * radius;
        let (colour, shine, glow) = match theme.pillar.pattern {
            Pattern::Moorish => {
                let from_band = (height - 0.62).abs();
                let lattice = repeat(round + height * 0.6, 0.02).min(repeat(round - height * 0.6, 0.02));
                let gilded =
                    line(from_band - 0.062, 0.006).max(inside(from_band - 0.056) * line(lattice, 0.0018));
                let stone = body
                    * marble(Vec2::new(round * 3.0, height * 0.9))
                    * (1.0 - 0.85 * inside(from_band - 0.072));
                (stone.lerp(ornament * 1.4, gilded), 0.3 + 0.7 * gilded, 0.0)
            }
            Pattern::Neon => {
                let ring = repeat(height - 0.64, 0.03).max((height - 0.64).abs() - 0.03);
                (
                    body.lerp(ornament * 0.3, line(ring, 0.004)),
                    1.0,
                    0.3 * line(ring, 0.004) + 0.012 * pool(ring, 0.03),
                )
            }
            Pattern::Crystal => {
                let flute = repeat(angle, PI / 7.0) / (PI / 14.0);
                let caustic = clouds(Vec2::new(angle * 5.0, height * 2.5));
                (
                    ornament.lerp(body, smooth_step(0.25, 0.7, caustic)) * (0.6 + 0.9 * flute * flute),
                    0.8,
                    0.05 * pool(flute - 1.0, 0.15) * caustic,
                )
            }
        };
        // Upright streaks: the lamps, drawn out by the shaft's curve.
        let streaks =
            1.6 * pool(angle - 0.52, 0.1) + 0.5 * pool(angle, 0.12) + 0.7 * pool(angle - 1.15, 0.12);
        let under_arch = pool(height - spring + 0.1, 0.35);
        let general = lighting.below.lerp(lighting.above, 0.35 + 0.1 * height) * (0.12 + 0.5 * angle.cos());
        let light =
            general + lighting.strip * (0.09 * under_arch + 0.06 * pool(height - 0.1, 0.25)) * angle.cos();
        let highlight = (colour * shine + 0.05) * lighting.above * streaks * (0.3 + 0.8 * under_arch);
        let between_arches = 1.0 - 0.6 * smooth_step(spring, spring + 0.35, height);
        ((colour * light + highlight) * between_arches + ornament * lighting.strip * glow, 1.0)
    })
}

/// Photographs mouldings from where they first become a picture, with the shading of the solids.
pub fn distant_trim(parts: &[Part], shaft_radius: f32, lighting: &Lighting) -> Sheet {
    const DISTANCE: f32 = 9.0;
    let simd = Fallback::new();
    let mut solids = Solids::default();
    let shape = solids.add(parts);
    let ends = parts.iter().flat_map(|part| {
        [part.from.z, part.to.z].into_iter().zip(part.radii.map(|radius| radius * part.squash.z))
    });
    let heights = ends.map(|(height, bulge)| [height - bulge, height + bulge]);
    let (low, high) =
        heights.fold((f32::MAX, f32::MIN), |(low, high), part| (low.min(part[0]), high.max(part[1])));
    let extent = Extent { width: shape.radius, bottom: low - 0.01, top: high + 0.01, joined: false };
    Sheet::from_fn(extent, [384.0, 256.0], |across, height| {
        let fan = Fan { origin: Vec2::new(-DISTANCE, across), direction: Vec2::X };
        let slope = splat(simd, (height - EYE_HEIGHT) / DISTANCE);
        let mut nearest = if across < shaft_radius {
            DISTANCE - (shaft_radius.powi(2) - across.powi(2)).sqrt()
        } else {
            f32::MAX
        };
        let mut seen = (Vec3::ZERO, 0.0);
        for solid in (0..parts.len()).map(|index| solids.part(index)) {
            let approach = solid.approach(fan, DISTANCE, EYE_HEIGHT);
            let meeting = approach.meet(simd, slope, approach.station(simd, slope));
            let depth = meeting.depth.to_array()[0];
            if meeting.inside.to_array()[0] > 0.0
                && depth < nearest
                && EYE_HEIGHT + slope.to_array()[0] * depth > -0.004
            {
                let material = LitMaterial::new(
                    &solid.material,
                    lighting,
                    Vec3A::ONE,
                    Shade { gain: Vec3A::ONE, veil: Vec3A::ZERO },
                );
                let colour = material.shade(simd, Glance::new(meeting.normal, fan.direction, slope));
                nearest = depth;
                seen = (Vec3::from(colour.0.map(|channel| channel.to_array()[0])), 1.0);
            }
        }
        seen
    })
}
