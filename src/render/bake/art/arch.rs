//! The arch: the mouldings and ornament of its face, and its underside.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use theme::{ArchOutline, ArchShape, CEILING_HEIGHT, Pattern, Theme};

use super::artwork::{Extent, Mapping};
use super::distance_field::DistanceField;
use super::finish::Finish;
use super::shapes::*;
use crate::lighting::Lighting;

/// The picture starts this far below the springing, so that its lowest edge is soft.
const BELOW_SPRING: f32 = 0.002;
/// Farther than this from the edge, a texel is wholly solid or wholly open.
const NEAR_EDGE: f32 = 0.006;

/// A point on the face of the arch.
struct Place {
    /// From the middle of the springing line.
    point: Vec2,
    /// The distances to the edge, with and without its lobes.
    to_edge: f32,
    to_curve: f32,
    to_ceiling: f32,
}

pub struct Arch {
    pub extent: Extent,
    outline: ArchOutline,
    /// Their heights, from the top down.
    cusps: Vec<f32>,
    to_edge: DistanceField,
    to_curve: DistanceField,
}

impl Arch {
    pub fn new(outline: ArchOutline) -> Arch {
        let extent = Extent {
            width: 0.5,
            bottom: outline.spring - BELOW_SPRING,
            top: CEILING_HEIGHT,
            mapping: Mapping::Wall,
        };
        let to_edge = DistanceField::new(extent, |across| outline.edge(across));
        Arch {
            cusps: outline.cusps().into_iter().map(|across| outline.edge(across)).collect(),
            extent,
            outline,
            to_edge,
            to_curve: DistanceField::new(extent, |across| outline.smooth_edge(across)),
        }
    }

    /// How much of a texel of some width is solid.
    pub fn coverage(&self, point: Vec2, width: f32) -> f32 {
        let to_edge = self.to_edge.at(point);
        if to_edge.abs() >= NEAR_EDGE {
            return f32::from(to_edge > 0.0);
        }
        let edges = [-0.33, 0.0, 0.33].map(|offset| self.outline.edge(point.x + offset * width));
        edges.iter().map(|edge| inside(edge - point.y)).sum::<f32>() / 3.0
    }

    pub fn face(&self, theme: &Theme, lighting: &Lighting, point: Vec2) -> Finish {
        let point = point.clamp(Vec2::Y * self.extent.bottom, Vec2::new(self.extent.width, self.extent.top));
        let place = Place {
            point: point - Vec2::Y * self.outline.spring,
            to_edge: self.to_edge.at(point),
            to_curve: self.to_curve.at(point),
            to_ceiling: CEILING_HEIGHT - point.y,
        };
        let colours = theme.arch.colours.map(|colour| colour.0);
        let finish = match theme.arch.pattern {
            Pattern::Moorish => moorish(&place, colours),
            Pattern::Neon => neon(&place, colours),
            Pattern::Crystal => crystal(&place, colours),
            Pattern::Lanterns => lacquered(&place, colours),
        };
        finish.powered_by(lighting.strip)
    }

    /// The underside, at a distance below the crown. It is the same from front to back.
    pub fn soffit(&self, theme: &Theme, lighting: &Lighting, drop: f32) -> Finish {
        let height = (self.outline.crown - drop).max(self.outline.spring);
        let angle = self.outline.half_width_at(height).atan2(height - self.outline.spring);
        let [first, second, third, fourth] = theme.arch.colours.map(|colour| colour.0);
        let finish = match theme.arch.pattern {
            Pattern::Moorish if theme.arch.shape == ArchShape::Multifoil => {
                self.niche(height, second, fourth)
            }
            Pattern::Moorish => Finish::matte(voussoir(angle, ArchOutline::HALF_SPAN, [first, second]) * 0.7),
            Pattern::Neon => Finish::matte(first).glowing(third * 0.03 * falloff(angle - PI / 2.0, 0.3)),
            Pattern::Crystal => {
                let joint = falloff(repeat(angle, PI / 16.0) * ArchOutline::HALF_SPAN, 0.003);
                Finish::matte(first.lerp(second, 0.6) * (0.5 - 0.35 * joint))
            }
            Pattern::Lanterns => Finish::matte(first),
        };
        finish.powered_by(lighting.strip)
    }

    /// The underside of a lobe: a gilded niche, dark under the cusp above it and bright towards the next.
    fn niche(&self, height: f32, brick: Vec3, gold: Vec3) -> Finish {
        /// The top lobe has no cusp above it, and is shaded as if it had one this far over the crown.
        const OVER_CROWN: f32 = 0.05;
        const SHALLOWEST_LOBE: f32 = 1e-3;
        /// The share of the way down a lobe at which it is darkest.
        const DARKEST_AT: f32 = 0.2;
        let next = self.cusps.partition_point(|&cusp| cusp > height).min(self.cusps.len() - 1);
        let above = if next == 0 { self.outline.crown + OVER_CROWN } else { self.cusps[next - 1] };
        let along = ((above - height) / (above - self.cusps[next]).max(SHALLOWEST_LOBE)).min(1.0);
        let lit = 0.5 - 0.5 * (2.0 * PI * (along - DARKEST_AT)).cos();
        let gilding = 0.75 + 0.25 * lit;
        let shade = 0.42 + 0.18 * lit;
        Finish::matte(brick.lerp(gold, gilding) * shade).spilling(0.02)
    }
}

/// Wedges of two stones in turn, with their joints.
fn voussoir(angle: f32, radius: f32, stones: [Vec3; 2]) -> Vec3 {
    const WEDGE: f32 = ArchOutline::LOBE / 2.0;
    let joint = repeat(angle + WEDGE / 2.0, WEDGE) * radius;
    stones[(angle / WEDGE).round() as usize % 2] * (1.0 - 0.55 * falloff(joint, 0.002))
}

/// Striped voussoirs under a spandrel of gilded stars.
fn moorish(place: &Place, [stone, brick, tile, gold]: [Vec3; 4]) -> Finish {
    const TILE: f32 = 0.085;
    /// From the arch's edge inward: the strip of light, the gilt band that holds it, and the striped stones.
    const STRIP_AT: f32 = 0.0075;
    const BAND_WIDTH: f32 = 0.012;
    const STRIPES_WIDTH: f32 = 0.1;
    let within_tile = Vec2::new(repeat(place.point.x, TILE), repeat(place.to_ceiling - 0.003, TILE));
    let tile_star = star(within_tile, 8, TILE / 2.0, PI / 4.0);
    let glaze = Finish { gloss: 0.25, ..Finish::matte(tile.lerp(tile * 0.3, inside(-tile_star))) };
    let stripes = voussoir(place.point.x.atan2(place.point.y), place.point.length(), [stone, brick]);
    let gold = Finish::metal(gold);
    let strip = place.to_edge - STRIP_AT;
    glaze
        .under(gold, line(tile_star, 0.0022).max(inside(within_tile.length() - 0.008)))
        .under(Finish::matte(stripes * marble(place.point * 2.0)), inside(place.to_curve - STRIPES_WIDTH))
        .moulded(gold, place.to_curve - 0.104, 0.008)
        .moulded(gold, place.to_ceiling - 0.012, 0.012)
        .moulded(gold, place.to_edge - 0.017, 0.005)
        .under(gold.shaded(0.7), inside(place.to_edge - BAND_WIDTH))
        .glowing(gold.albedo.lerp(Vec3::ONE, 0.45) * 0.36 * falloff(strip, 0.0042))
        .spilling(0.05 * falloff(strip, 0.035))
}

/// Two tubes and a row of bulbs on a dark fascia.
fn neon(place: &Place, [fascia, spandrel, tube, bulb]: [Vec3; 4]) -> Finish {
    /// From the arch's edge inward.
    const BRIGHT_TUBE_AT: f32 = 0.014;
    const BULBS_AT: f32 = 0.06;
    const FAINT_TUBE_AT: f32 = 0.1;
    const FASCIA_WIDTH: f32 = 0.115;
    let angle = place.point.x.atan2(place.point.y);
    let radius = place.point.length();
    let rays = inside((repeat(angle, PI / 14.0) - PI / 56.0) * radius);
    let to_bulb = Vec2::new(repeat(angle, PI / 22.0) * radius, place.to_edge - BULBS_AT).length();
    let lit = |distance: f32, half_width: f32| {
        line(distance, half_width) * (1.0 - 0.6 * (distance / half_width).powi(2)).max(0.0)
            + 0.025 * falloff(distance, half_width * 2.2)
    };
    Finish { gloss: 0.5 * rays, ..Finish::matte(spandrel * (0.6 + 2.4 * rays)) }
        .under(Finish::matte(fascia), inside(place.to_edge - FASCIA_WIDTH))
        .moulded(Finish::metal(fascia * 4.0), place.to_edge - 0.12, 0.006)
        .glowing(
            tube * (lit(place.to_edge - BRIGHT_TUBE_AT, 0.007)
                + 0.4 * lit(place.to_edge - FAINT_TUBE_AT, 0.003)),
        )
        .glowing(bulb * 0.8 * lit(to_bulb, 0.008))
}

/// White ribs round panes of cut glass, which are lit from within.
fn crystal(place: &Place, [rib, deep, pale, accent]: [Vec3; 4]) -> Finish {
    const PANE: f32 = 0.07;
    /// The light of each of the four triangles into which a pane's diagonals cut it.
    const FACETS: [f32; 4] = [0.45, 1.0, 0.75, 1.6];
    let skewed = diamond_grid(place.point) / PANE;
    let pane = skewed.floor();
    let within = skewed - skewed.floor();
    let chance = hash(pane.x + pane.y, (pane.x - pane.y).abs());
    let glass = if chance > 0.8 { accent } else { deep.lerp(pale, chance.powi(3)) };
    let facet = FACETS[usize::from(within.x > within.y) + 2 * usize::from(within.x + within.y < 1.0)];
    let lead = line(repeat(skewed.x, 1.0).min(repeat(skewed.y, 1.0)) * PANE, 0.0025);
    let stone = Finish { gloss: 0.4, ..Finish::matte(rib.lerp(pale, 0.3) * 0.5) };
    Finish { gloss: 0.4 * facet, ..Finish::matte(glass * 0.4) }
        .glowing(glass * facet * 0.1)
        .under(Finish::metal(rib * 0.25), lead)
        .under(stone.shaded(0.25), inside(place.to_edge - 0.07))
        .moulded(stone, place.to_edge - 0.066, 0.009)
        .moulded(stone, place.to_edge - 0.034, 0.014)
        .moulded(stone, place.to_ceiling - 0.012, 0.012)
        .glowing(Vec3::splat(0.36 * falloff(place.to_edge - 0.009, 0.0045)))
        .spilling(0.04 * falloff(place.to_edge - 0.008, 0.03))
}

/// Lacquer round a panel of lit paper, with a bead of brass along the edge.
fn lacquered(place: &Place, [lacquer, paper, _, brass]: [Vec3; 4]) -> Finish {
    const FRAME: f32 = 0.06;
    const GLOW: f32 = 0.05;
    const BEAD: f32 = 0.006;
    let to_panel = FRAME - place.to_curve.min(place.to_ceiling);
    Finish::matte(lacquer).under(Finish::matte(paper).glowing(paper * GLOW), inside(to_panel)).moulded(
        Finish::metal(brass),
        place.to_edge - BEAD,
        BEAD,
    )
}
