//! The arch: its mouldings and ornament, lit by the strip that follows its edge.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::shapes::*;
use super::{Artwork, Extent, Form, Lighting};
use crate::theme::{ArchOutline, CEILING_HEIGHT, Pattern, Theme};

/// A point on the face of the arch.
struct Place {
    /// From the middle of the springing line.
    point: Vec2,
    /// The distances to the edge, with and without its lobes.
    to_edge: f32,
    to_curve: f32,
    to_ceiling: f32,
}

pub fn face<'a>(theme: &'a Theme, lighting: &'a Lighting) -> Artwork<'a> {
    let outline = theme.arch_outline();
    let extent = Extent { width: 0.5, bottom: outline.spring - 0.002, top: CEILING_HEIGHT, form: Form::Wall };
    let to_edge = DistanceField::new(extent, |across| outline.edge(across));
    let to_curve = DistanceField::new(extent, |across| outline.smooth_edge(across));
    let colours = theme.arch.colours.map(|colour| colour.0);
    let density = lighting.density();
    Artwork::new(extent, [density, density * 0.75], move |across, height| {
        let point = Vec2::new(across, height);
        let place = Place {
            point: point - Vec2::Y * outline.spring,
            to_edge: to_edge.at(point),
            to_curve: to_curve.at(point),
            to_ceiling: CEILING_HEIGHT - height,
        };
        let alpha = if place.to_edge.abs() < 0.006 {
            let edges = [-0.33, 0.0, 0.33].map(|offset| outline.edge(across + offset / density));
            edges.iter().map(|edge| inside(edge - height)).sum::<f32>() / 3.0
        } else {
            f32::from(place.to_edge > 0.0)
        };
        if alpha == 0.0 {
            return (Vec3::ZERO, 0.0);
        }
        let (colour, glow) = match theme.arch.pattern {
            Pattern::Moorish => moorish(&place, colours),
            Pattern::Neon => neon(&place, colours),
            Pattern::Crystal => crystal(&place, colours),
        };
        let from_strip = lighting.strip * 0.15 * falloff(place.to_edge, 0.075);
        let from_lamp = lighting.lamp * 0.05 * falloff(Vec2::new(across, place.to_ceiling).length(), 0.3);
        let corner_shadow =
            (1.0 - 0.6 * falloff(0.47 - across, 0.05)) * (1.0 - 0.5 * falloff(place.to_ceiling, 0.03));
        let general = lighting.above * (0.8 - 0.5 * lighting.power);
        (colour * (general + from_lamp + from_strip) * corner_shadow + glow * lighting.strip, alpha)
    })
}

/// Lays a rounded moulding over a colour, with the shadow that it casts.
fn moulding(under: Vec3, colour: Vec3, distance: f32, half_width: f32) -> Vec3 {
    let shadowed = under * (1.0 - 0.6 * falloff(distance - half_width, half_width * 0.9));
    shadowed.lerp(colour * bead(distance / half_width), line(distance, half_width))
}

/// Striped voussoirs under a spandrel of gilded stars.
fn moorish(place: &Place, [stone, brick, tile, gold]: [Vec3; 4]) -> (Vec3, Vec3) {
    const TILE: f32 = 0.085;
    let within_tile = Vec2::new(repeat(place.point.x, TILE), repeat(place.to_ceiling - 0.003, TILE));
    let tile_star = star(within_tile, 8, TILE / 2.0, PI / 4.0);
    let mut colour = tile
        .lerp(tile * 0.3, inside(-tile_star))
        .lerp(gold, line(tile_star, 0.0022).max(inside(within_tile.length() - 0.008)));

    let wedge = place.point.x.atan2(place.point.y) * 11.0 / PI * 2.0;
    let joint = repeat(wedge + 0.5, 1.0) * PI / 22.0 * place.point.length();
    let voussoir = if wedge.round() as i32 % 2 == 0 { stone } else { brick };
    let carved = marble(place.point * 2.0) * (1.0 - 0.55 * falloff(joint, 0.002));
    colour = colour.lerp(voussoir * carved, inside(place.to_curve - 0.1));
    colour = moulding(colour, gold, place.to_curve - 0.104, 0.008);
    colour = moulding(colour, gold, place.to_ceiling - 0.012, 0.012);
    colour = moulding(colour, gold, place.to_edge - 0.02, 0.005);
    colour = colour.lerp(gold * 0.7, inside(place.to_edge - 0.015));
    (colour, Vec3::splat(line(place.to_edge - 0.009, 0.0045)))
}

/// Two tubes and a row of bulbs on a dark fascia.
fn neon(place: &Place, [fascia, spandrel, tube, bulb]: [Vec3; 4]) -> (Vec3, Vec3) {
    let angle = place.point.x.atan2(place.point.y);
    let radius = place.point.length();
    let rays = inside((repeat(angle, PI / 14.0) - PI / 56.0) * radius);
    let mut colour = (spandrel * (0.6 + 0.9 * rays)).lerp(fascia, inside(place.to_edge - 0.115));
    colour = moulding(colour, fascia * 2.0, place.to_edge - 0.12, 0.006);
    let to_bulb = Vec2::new(repeat(angle, PI / 22.0) * radius, place.to_edge - 0.06).length();
    let lit = |distance: f32, half_width: f32| {
        line(distance, half_width) * (1.0 - 0.6 * (distance / half_width).powi(2)).max(0.0)
            + 0.035 * falloff(distance, half_width * 2.5)
    };
    (
        colour,
        tube * (lit(place.to_edge - 0.016, 0.008) + 0.4 * lit(place.to_edge - 0.1, 0.003))
            + bulb * 0.8 * lit(to_bulb, 0.009),
    )
}

/// White ribs round panes of cut glass.
fn crystal(place: &Place, [rib, deep, pale, accent]: [Vec3; 4]) -> (Vec3, Vec3) {
    const PANE: f32 = 0.07;
    let skewed =
        Vec2::new(place.point.x + place.point.y * 0.577, place.point.y * 0.577 - place.point.x) / PANE;
    let (pane, within) = (skewed.floor(), skewed - skewed.floor());
    let chance = hash(pane.x + pane.y, (pane.x - pane.y).abs());
    let glass = if chance > 0.85 { accent } else { deep.lerp(pale, chance * chance) };
    let facet =
        [0.65, 1.0, 0.85, 1.4][usize::from(within.x > within.y) + 2 * usize::from(within.x + within.y < 1.0)];
    let lead = line(repeat(skewed.x, 1.0).min(repeat(skewed.y, 1.0)) * PANE, 0.0025);
    let glazed = (1.0 - lead) * inside(0.075 - place.to_edge) * inside(0.024 - place.to_ceiling);
    let mut colour = (glass * facet).lerp(rib, lead).lerp(rib * 0.4, inside(place.to_edge - 0.07));
    for (distance, half_width) in
        [(place.to_edge - 0.066, 0.009), (place.to_edge - 0.036, 0.014), (place.to_ceiling - 0.012, 0.012)]
    {
        colour = moulding(colour, rib * 0.8, distance, half_width);
    }
    (colour, glass * facet * glazed * 0.08 + line(place.to_edge - 0.01, 0.005))
}

/// The signed distance to a curve, positive above it, worked out on a coarse grid.
struct DistanceField {
    bottom: f32,
    columns: usize,
    distances: Vec<f32>,
}

impl DistanceField {
    const STEP: f32 = 1.0 / 256.0;

    fn new(extent: Extent, height_at: impl Fn(f32) -> f32 + Sync) -> DistanceField {
        let columns = (extent.width / Self::STEP) as usize + 2;
        let rows = ((extent.top - extent.bottom) / Self::STEP) as usize + 2;
        // Points crowd towards the springing, where the curve is steep.
        let across = |step: u8| ArchOutline::HALF_SPAN * (f32::from(step) / 160.0 * PI / 2.0).sin();
        let curve: Vec<Vec2> =
            (0..=160).map(|step| Vec2::new(across(step), height_at(across(step)))).collect();
        let segments: Vec<(Vec2, Vec2, f32)> = curve
            .windows(2)
            .map(|pair| (pair[0], pair[1] - pair[0], pair[0].distance_squared(pair[1]).max(1e-12).recip()))
            .collect();
        let distances = (0..columns * rows).into_par_iter().map(|index| {
            let point = Vec2::new((index % columns) as f32, (index / columns) as f32) * Self::STEP
                + Vec2::Y * extent.bottom;
            let squares = segments.iter().map(|&(from, span, inverse)| {
                (from + span * ((point - from).dot(span) * inverse).clamp(0.0, 1.0)).distance_squared(point)
            });
            let distance = squares.fold(f32::MAX, f32::min).sqrt();
            let in_opening = point.y < height_at(point.x) && point.x < curve[160].x;
            if in_opening { -distance } else { distance }
        });
        DistanceField { bottom: extent.bottom, columns, distances: distances.collect() }
    }

    fn at(&self, point: Vec2) -> f32 {
        let grid = Vec2::new(point.x, point.y - self.bottom) / Self::STEP;
        let (index, share) = (grid.y as usize * self.columns + grid.x as usize, grid.fract());
        let along = |index: usize| {
            self.distances[index] + (self.distances[index + 1] - self.distances[index]) * share.x
        };
        along(index) + (along(index + self.columns) - along(index)) * share.y
    }
}
