//! The hall as triangles. Every cell has its own halves of arches. No two faces overlap in one plane, so a
//! mirror or a wall between two cells is one sheet, which faces one of them.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};
use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec2, Vec3};

use maze::lattice::{Cell, ROW_HEIGHT, Side, direction};
use maze::{Maze, Panel, Wall};
use model::Material;
use render::{Chart, DEFAULT_REFLECTANCE, Districts, Quality, Styles, Surfaces, mirror_colour};
use theme::{ArchOutline, CEILING_HEIGHT, Theme, downlight};

use crate::detail::Detail;
use crate::facets::widening;
use crate::group::Groups;
use crate::pendants;
use crate::texture::{Layout, MARGIN};

/// A side that is not the same from both its cells is two sheets, each this far into its own.
const STAND_OFF: f64 = 1e-3;
/// What coloured glass leaves of a channel that it stops.
const FILTERED: f32 = 0.1;
const TOP: f64 = CEILING_HEIGHT as f64;

/// Points of an arch's edge that are this close are one.
const SAME_POINT: f32 = 1e-5;
/// The downlight's shaft is closed this far above its source.
const ABOVE_SOURCE: f64 = 0.001;
/// The lining takes the glow of the ceiling at this share of the way from the middle of the mouth to its rim.
const LINING_SAMPLE: f32 = 0.7;
/// Bulbs and wires are too small and too many to be round.
const FEWEST_SIDES: usize = 4;

#[derive(Clone, Copy)]
struct Downlight {
    /// It glows as the lamp round it does.
    lining: Material,
    source: Material,
}

pub(super) struct Hall<'a> {
    pub groups: &'a mut Groups,
    pub maze: &'a Maze,
    pub theme: &'a Theme,
    pub detail: Detail,
}

impl Hall<'_> {
    pub fn build(&mut self) {
        let districts = Districts::of(self.maze, self.theme);
        let styles = Styles::new(self.theme);
        let edge = self.arch_edge();
        let downlight = self.downlight_materials();
        let mut pillars = BTreeMap::new();
        for cell in self.maze.cells() {
            let style = styles.of(districts.at(cell));
            self.add_planes(cell, style.inlay, downlight);
            self.add_pendants(cell, style.lantern);
            for side in Side::ALL {
                if self.theme.has_arches() {
                    self.add_arch(cell, side, &edge);
                }
                self.add_sheet(cell, side);
                pillars.insert(cell.corners()[side.index()].to_array().map(f64::to_bits), side.index());
            }
        }
        for (axis, class) in pillars {
            self.add_pillar(axis.map(f64::from_bits).into(), class);
        }
    }

    /// Points of the arch's edge from one end of a side to the other: across from the middle, and up.
    fn arch_edge(&self) -> Vec<Vec2> {
        let outline = self.theme.arch_outline();
        let steps = self.detail.arch_segments / 2;
        // Steps crowd towards the springing, where the edge is steep.
        let along = |step: usize| ArchOutline::HALF_SPAN * (step as f32 / steps as f32 * FRAC_PI_2).sin();
        let mut half: Vec<f32> = (0..=steps).map(along).chain(outline.cusps()).chain([0.5]).collect();
        half.sort_by(f32::total_cmp);
        half.dedup_by(|a, b| *a - *b < SAME_POINT);
        let whole = half[1..].iter().rev().map(|across| -across).chain(half.iter().copied());
        whole.map(|across| Vec2::new(across, outline.edge(across))).collect()
    }

    fn downlight_materials(&self) -> Downlight {
        let surfaces = Surfaces::new(self.theme, false, Quality::Full);
        let light = &self.theme.light;
        let in_mouth = Vec2::new(0.5, ROW_HEIGHT as f32 / 3.0 - LINING_SAMPLE * downlight::SHAFT_RADIUS);
        let lining = surfaces.finish(Chart::Ceiling, in_mouth).emission / surfaces.lighting.exposure;
        let source = light.lamp.0 * light.pool.0 * (downlight::THROW / downlight::SOURCE_RADIUS).powi(2);
        Downlight { lining: emitter(lining), source: emitter(source) }
    }

    fn add_planes(&mut self, cell: Cell, inlay: usize, Downlight { lining, source }: Downlight) {
        let centre = cell.centre();
        let mut corners = cell.corners();
        if (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]) < 0.0 {
            corners.reverse();
        }
        let mapped = |chart: Chart, tile: usize, point: DVec2, height: f64| {
            let [_, second, third] = cell.weights(point).map(|weight| weight as f32);
            let place = Vec2::new(second + 0.5 * third, third * ROW_HEIGHT as f32);
            (point.extend(height), Layout::of(chart, self.theme).uv(tile, place))
        };
        let floor = corners.map(|corner| mapped(Chart::Floor(0), inlay, corner, 0.0));
        self.groups.textured("floor", Chart::Floor(0)).add_mapped_triangle(floor);
        if !self.theme.has_arches() {
            return;
        }

        // The ceiling is cut round the mouth of the downlight, whose first point is towards the first corner.
        let sides = self.detail.downlight_sides;
        let ring = |radius: f32, step: usize| {
            let same_area = (TAU / sides as f64 / (TAU / sides as f64).sin()).sqrt();
            let outward =
                (corners[0] - centre).normalize().rotate(direction(360.0 * step as f64 / sides as f64));
            centre + outward * f64::from(radius) * same_area
        };
        let mouth = |step: usize| ring(downlight::SHAFT_RADIUS, step);
        let third = sides / 3;
        let fans =
            (0..sides).map(|step| [corners[(step + third / 2) / third % 3], mouth(step), mouth(step + 1)]);
        let between = (0..3)
            .map(|corner| [corners[corner], mouth(corner * third + third / 2), corners[(corner + 1) % 3]]);
        for triangle in fans.chain(between) {
            let triangle = triangle.map(|point| mapped(Chart::Ceiling, 0, point, TOP));
            self.groups.textured("ceiling", Chart::Ceiling).add_mapped_triangle(triangle);
        }
        let lid = f64::from(downlight::THROW) + ABOVE_SOURCE;
        let disc = f64::from(downlight::THROW);
        let rim = (0..=sides).flat_map(|step| [mouth(step).extend(lid), mouth(step).extend(TOP)]);
        let shaft = self.groups.plain("ceiling_lining", lining);
        shaft.add_grid(&rim.collect::<Vec<_>>(), 2);
        shaft.add_face(&(0..sides).rev().map(|step| mouth(step).extend(lid)).collect::<Vec<_>>());
        let disc: Vec<DVec3> =
            (0..sides).rev().map(|step| ring(downlight::SOURCE_RADIUS, step).extend(disc)).collect();
        self.groups.plain("ceiling_downlight", source).add_face(&disc);
    }

    fn add_pendants(&mut self, cell: Cell, colour: usize) {
        let Some(lanterns) = &self.theme.lanterns else { return };
        for (kind, part) in pendants::parts(lanterns, cell, colour) {
            let sides = if kind == "lantern" { self.detail.prop_sides } else { FEWEST_SIDES };
            self.groups.plain(kind, part.material).add_part(&part, cell.centre(), DVec2::X, sides);
        }
    }

    fn add_arch(&mut self, cell: Cell, side: Side, edge: &[Vec2]) {
        let at = side_frame(cell, side);
        let depth = f64::from(self.theme.arch_depth());
        let [face, soffit] = [Chart::Face, Chart::Soffit].map(|chart| Layout::of(chart, self.theme));
        let on_face = edge.iter().flat_map(|point| {
            [point.y, CEILING_HEIGHT].map(|height| {
                (at(point.x, depth, height), face.uv(side.index(), Vec2::new(point.x.abs(), height)))
            })
        });
        self.groups.textured("arch", Chart::Face).add_mapped_grid(on_face, 2);
        let underneath = edge.iter().flat_map(|point| {
            let uv = soffit.uv(side.index(), Vec2::new(self.theme.arch.crown.0 - point.y, 0.5));
            [0.0, depth].map(|inward| (at(point.x, inward, point.y), uv))
        });
        self.groups.textured("arch_soffit", Chart::Soffit).add_mapped_grid(underneath, 2);
    }

    /// What stands in a side. It reaches up into the arch, which hides its corners.
    fn add_sheet(&mut self, cell: Cell, side: Side) {
        let at = side_frame(cell, side);
        let top = self.theme.arch.crown.0 + MARGIN;
        let other = cell.neighbour(side);
        let is_two_faced =
            self.maze.contains(other) && self.maze.wall(other, side) != self.maze.wall(cell, side);
        if other < cell && self.maze.contains(other) && !is_two_faced {
            return;
        }
        let inward = if is_two_faced { STAND_OFF } else { 0.0 };
        let corners = [(-0.5, 0.0), (-0.5, top), (0.5, 0.0), (0.5, top)];
        let tint = Vec3::from(
            self.maze.tint(cell, side).channels().map(|passes| if passes { 1.0 } else { FILTERED }),
        );
        let (kind, material) = match self.maze.wall(cell, side) {
            Wall::Open => return,
            Wall::Glass if self.maze.is_half_silvered(cell, side) => ("half_silvered", Material::metal(tint)),
            Wall::Glass => ("glass", Material::metal(Vec3::ONE)),
            Wall::Mirror => ("mirror", Material::metal(mirror_colour(DEFAULT_REFLECTANCE) * tint)),
            Wall::Matte if self.maze.panel(cell, side) == Panel::Door => {
                ("door", Material::matte(self.theme.wall.matte.0))
            }
            Wall::Matte => {
                let layout = Layout::of(Chart::Wall, self.theme);
                let mapped = corners.map(|(across, height)| {
                    (at(across, inward, height), layout.uv(0, Vec2::new(across, height)))
                });
                return self.groups.textured("wall", Chart::Wall).add_mapped_grid(mapped, 2);
            }
        };
        self.groups
            .plain(kind, material)
            .add_grid(&corners.map(|(across, height)| at(across, inward, height)), 2);
    }

    fn add_pillar(&mut self, axis: DVec2, class: usize) {
        let theme = self.theme;
        let sides = self.detail.pillar_sides;
        let layout = Layout::of(Chart::Shaft, theme);
        let radius = theme.shaft_radius();
        let shaft = (0..=sides).flat_map(|step| {
            let angle = 2.0 * PI * step as f32 / sides as f32;
            let point = axis + (Vec2::from_angle(angle) * radius * widening(sides)).as_dvec2();
            // The picture is of a quarter turn, and goes to and fro.
            let round = angle.sin().abs().asin() * radius;
            [0.0, theme.shaft_top()]
                .map(|height| (point.extend(height.into()), layout.uv(class, Vec2::new(round, height))))
        });
        self.groups.textured("pillar", Chart::Shaft).add_mapped_grid(shaft, 2);
        for part in theme.trim().concat() {
            let material =
                Material { colour: part.material.colour * theme.pillar.tints[class].0, ..part.material };
            self.groups.plain("pillar", material).add_part(&part, axis, DVec2::X, sides);
        }
    }
}

/// Black but for its light. A material holds its glow as a multiple of its colour, so that is nearly black.
fn emitter(light: Vec3) -> Material {
    const DARKENING: f32 = 1e3;
    const FAINTEST: f32 = 1e-9;
    let brightest = light.max_element();
    Material::glowing(light / (DARKENING * brightest.max(FAINTEST)), DARKENING * brightest)
}

/// Places a point by how far it is to the right of a side's middle as its cell sees it, into the cell, and up.
/// It stops at the line that halves the corner, so arches meet in a mitre.
fn side_frame(cell: Cell, side: Side) -> impl Fn(f32, f64, f32) -> DVec3 {
    let [from, to] = cell.side_ends(side);
    let inward = cell.inward_normal(side);
    move |across, depth, height| {
        let reach = 0.5 - depth * 3f64.sqrt();
        (from.midpoint(to) + inward.perp() * f64::from(across).clamp(-reach, reach) + inward * depth)
            .extend(height.into())
    }
}
