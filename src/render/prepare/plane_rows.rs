//! How to sample the floor or the ceiling on each row. A row meets its plane at one depth in every
//! column, so its mip level, haze and reflectance are found once a frame.

use glam::Vec3A;

use theme::CEILING_HEIGHT;

use super::attenuation::Attenuation;
use crate::bake::Planes;
use crate::simd::*;
use crate::view::View;

/// The most taps that a pixel takes along its ray.
pub const MOST_TAPS: usize = 4;
/// Rows at the horizon are held to this depth.
const FARTHEST: f32 = 1e4;
/// Texels wanted across a pixel. Mip levels are blurred, so that the nearest stands in for a filtered one.
const TEXELS_PER_PIXEL: f32 = 2.2;
/// A tap may stand for a stretch of the ray this much longer than the level's filter is wide.
const TAP_STRETCH: f32 = 1.0 / 0.7;

/// A pixel takes two taps, and then four, once its footprint is this many times as long as it is wide.
const TWO_TAPS_FROM: f32 = 4.5;
const FOUR_TAPS_FROM: f32 = 13.5;
/// The share that a floor of full polish mirrors: underfoot, what each unit of depth adds, and the most.
const MIRRORED_UNDERFOOT: f32 = 0.12;
const MIRRORED_WITH_DEPTH: f32 = 0.06;
const MOST_MIRRORED: f32 = 0.6;

/// Eight rows.
#[derive(Clone, Copy, Default)]
pub struct PlaneRows {
    /// In the colours, the square root of the haze's clarity. In the fourth channel, the share of light
    /// that a spot of full gloss reflects through the haze.
    pub gain: Block,
    /// The fog that the plane displaces, if no mirror has dimmed it.
    pub fog: Block,
    pub depth: [f32; LANES],
    /// The depths of a pixel's taps, which lie along its ray.
    pub tap_depths: [[f32; LANES]; MOST_TAPS],
    /// Of the row's mip level. `half_side` is there twice over.
    pub half_side: [[i16; 2]; LANES],
    pub stride: [i32; LANES],
    pub start: [i32; LANES],
    /// 1, 2 or 4.
    pub taps: usize,
}

/// Where a row's rays meet the floor or the ceiling.
struct Meeting {
    /// The plane's height above the eye.
    rise: f32,
    is_floor: bool,
    depth: f32,
}

impl Meeting {
    fn of_row(view: &View, row: f32) -> Meeting {
        let slope = view.slope(row);
        let is_floor = slope < 0.0;
        let rise = if is_floor { -view.eye } else { CEILING_HEIGHT - view.eye };
        Meeting { rise, is_floor, depth: 1.0 / (slope / rise).max(1.0 / FARTHEST) }
    }
}

pub fn plan(view: &View, attenuation: &Attenuation, planes: &Planes, polish: f32, plan: &mut Vec<PlaneRows>) {
    plan.clear();
    plan.extend((0..view.blocks()).map(|block| {
        let middle = Meeting::of_row(view, (block * LANES) as f32 + (LANES - 1) as f32 / 2.0);
        let taps = match middle.depth / middle.rise.abs() {
            ..TWO_TAPS_FROM => 1,
            ..FOUR_TAPS_FROM => 2,
            _ => MOST_TAPS,
        };
        let mut rows = PlaneRows { taps, ..PlaneRows::default() };
        for lane in 0..LANES {
            let Meeting { rise, is_floor, depth } = Meeting::of_row(view, (block * LANES + lane) as f32);
            let texture = if is_floor { &planes.floors[0] } else { &planes.ceiling };
            // The footprint of one tap.
            let across = depth * view.pixel;
            let along = across * depth / rise.abs() / taps as f32;
            let level =
                texture.level(TEXELS_PER_PIXEL / (across * view.filter_width).max(along / TAP_STRETCH));
            let clarity = attenuation.clarity(depth);
            // Polished stone reflects more at a glancing angle.
            let mirrored = (MIRRORED_UNDERFOOT + MIRRORED_WITH_DEPTH * depth).min(MOST_MIRRORED);
            let fresnel = if rise < 0.0 { mirrored * polish } else { 0.0 };
            rows.gain.0[lane] = pixel(Vec3A::splat(clarity.sqrt()), clarity * fresnel);
            rows.fog.0[lane] = pixel(attenuation.fog * -clarity, 0.0);
            rows.depth[lane] = depth;
            // Taps stay in front of the eye however long the footprint is.
            let spacing = along.min(depth / MOST_TAPS as f32);
            for tap in 0..taps {
                rows.tap_depths[tap][lane] = depth + spacing * (tap as f32 + 0.5 - 0.5 * taps as f32);
            }
            rows.half_side[lane] = [level.half_side; 2];
            rows.stride[lane] = level.stride();
            rows.start[lane] = level.start;
        }
        rows
    }));
}
