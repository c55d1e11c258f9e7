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
    /// Of the row's mip level; see [`crate::bake::MipLevel`]. `half_side` is there twice over.
    pub half_side: [[i16; 2]; LANES],
    pub stride: [i32; LANES],
    pub start: [i32; LANES],
    /// 1, 2 or 4.
    pub taps: usize,
}

pub fn plan(view: &View, attenuation: &Attenuation, planes: &Planes, polish: f32, plan: &mut Vec<PlaneRows>) {
    // The plane that a row meets: its height above the eye, its texture, and the depth.
    let meet = |row: f32| {
        let slope = view.slope(row);
        let (rise, texture) = if slope < 0.0 {
            (-view.eye, &planes.floors[0])
        } else {
            (CEILING_HEIGHT - view.eye, &planes.ceiling)
        };
        (rise, texture, 1.0 / (slope / rise).max(1.0 / FARTHEST))
    };
    plan.clear();
    plan.extend((0..view.blocks()).map(|block| {
        let (rise, _, depth) = meet((block * LANES) as f32 + 3.5);
        // A pixel's footprint is this much longer than it is wide.
        let taps = match depth / rise.abs() {
            ..4.5 => 1,
            ..13.5 => 2,
            _ => MOST_TAPS,
        };
        let mut rows = PlaneRows { taps, ..PlaneRows::default() };
        for lane in 0..LANES {
            let (rise, texture, depth) = meet((block * LANES + lane) as f32);
            let across = depth * view.pixel;
            let along = across * depth / rise.abs() / taps as f32;
            let level =
                texture.level(TEXELS_PER_PIXEL / (across * view.filter_width).max(along / TAP_STRETCH));
            let clarity = attenuation.clarity(depth);
            // Polished stone reflects more at a glancing angle.
            let fresnel = if rise < 0.0 { (0.12 + 0.06 * depth).min(0.6) * polish } else { 0.0 };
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
