//! The scene as triangles, for other renderers. No two faces overlap in one plane: each side is
//! one sheet, cut along the arch's edge into arch above and mirror or wall below.

use std::collections::BTreeSet;
use std::f32::consts::{PI, TAU};

use glam::{DVec2, DVec3, DVec4, Vec3};

use super::facets;
use crate::app::figures::surfaces;
use crate::lattice::{Cell, Side, direction};
use crate::maze::{Maze, Wall};
use crate::model::{Form, Material, Part};
use crate::render::{Scene, Surface};
use crate::theme::{ArchOutline, CEILING_HEIGHT, Theme};

/// How finely curves are cut.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    arch_segments: usize,
    /// Faces round a pillar, and round a part of a prop.
    pillar_sides: usize,
    prop_sides: usize,
}

impl Detail {
    pub const FINE: Detail = Detail { arch_segments: 72, pillar_sides: 20, prop_sides: 24 };
    pub const COARSE: Detail = Detail { arch_segments: 12, pillar_sides: 8, prop_sides: 8 };
}

/// The faces of one material.
pub struct Group {
    pub name: String,
    pub material: Material,
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Default)]
pub struct Mesh {
    pub groups: Vec<Group>,
}

impl Mesh {
    pub fn new(scene: &Scene, theme: &Theme, detail: Detail) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.add_cells(scene, theme, detail);
        mesh.add_pillars(scene, theme, detail);
        for object in &scene.objects.list {
            for part in &scene.objects.parts[object.parts.clone()] {
                let group = mesh.group(name_of(object.surface), part.material);
                let first = (group.vertices.len(), group.triangles.len());
                group.add_part(part, object.position, direction(object.heading), detail.prop_sides);
                group.keep_within(first, scene.maze, Cell::containing(object.position));
            }
        }
        mesh
    }

    fn group(&mut self, kind: &str, material: Material) -> &mut Group {
        let is_kind = |group: &&Group| group.name.starts_with(kind);
        let found = self.groups.iter().position(|group| is_kind(&group) && group.material == material);
        let index = found.unwrap_or(self.groups.len());
        if found.is_none() {
            let name = match self.groups.iter().filter(is_kind).count() {
                0 => kind.to_owned(),
                others => format!("{kind}_{}", others + 1),
            };
            self.groups.push(Group { name, material, vertices: Vec::new(), triangles: Vec::new() });
        }
        &mut self.groups[index]
    }

    fn add_cells(&mut self, scene: &Scene, theme: &Theme, detail: Detail) {
        let (maze, top) = (scene.maze, f64::from(CEILING_HEIGHT));
        let outline = theme.arch_outline();
        let spring = f64::from(outline.spring);
        // Steps crowd towards the springing, where the edge is steep.
        let steps = (0..=detail.arch_segments)
            .map(|step| -ArchOutline::HALF_SPAN * (step as f32 / detail.arch_segments as f32 * PI).cos());
        let edge: Vec<(f64, f64)> = [-0.5]
            .into_iter()
            .chain(steps)
            .chain([0.5])
            .map(|across| (f64::from(across) + 0.5, outline.edge(across).into()))
            .collect();
        for cell in maze.cells() {
            let mut corners = cell.corners();
            if (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]) < 0.0 {
                corners.reverse();
            }
            self.group("floor", Material::matte(theme.floor.colours[0].0))
                .add_triangle(corners.map(|corner| corner.extend(0.0)));
            corners.reverse();
            self.group("ceiling", Material::matte(theme.ceiling.colours[0].0))
                .add_triangle(corners.map(|corner| corner.extend(top)));
            for side in Side::ALL
                .into_iter()
                .filter(|&side| cell < cell.neighbour(side) || !maze.contains(cell.neighbour(side)))
            {
                let [from, to] = cell.side_ends(side);
                let at = |along: f64, height: f64| from.lerp(to, along).extend(height);
                let band = |heights: &dyn Fn(f64) -> [f64; 2]| -> Vec<DVec3> {
                    edge.iter()
                        .flat_map(|&(along, edge)| heights(edge).map(|height| at(along, height)))
                        .collect()
                };
                self.group("arch", Material::matte(theme.arch.colours[0].0))
                    .add_grid(&band(&|edge| [edge, top]), 2);
                let sheet = match maze.wall(cell, side) {
                    Wall::Open | Wall::Glass => continue,
                    Wall::Mirror => self.group("mirror", Material::metal(Vec3::new(0.93, 0.95, 0.94))),
                    Wall::Matte => self.group("wall", Material::matte(theme.wall.matte.0)),
                };
                sheet.add_grid(&[at(0.0, 0.0), at(0.0, spring), at(1.0, 0.0), at(1.0, spring)], 2);
                sheet.add_grid(&band(&|edge| [spring, edge]), 2);
            }
        }
    }

    fn add_pillars(&mut self, scene: &Scene, theme: &Theme, detail: Detail) {
        let corners = scene.maze.cells().flat_map(|cell| cell.corners());
        let axes: BTreeSet<[u64; 2]> = corners.map(|corner| corner.to_array().map(f64::to_bits)).collect();
        let (trim, sides) = (theme.trim().concat(), detail.pillar_sides);
        let radius = f64::from(theme.shaft_radius() * widening(sides));
        for axis in axes.into_iter().map(|bits| DVec2::from(bits.map(f64::from_bits))) {
            let rim = (0..=sides).map(|step| axis + direction(360.0 * step as f64 / sides as f64) * radius);
            let shaft: Vec<DVec3> =
                rim.flat_map(|point| [point.extend(0.0), point.extend(CEILING_HEIGHT.into())]).collect();
            self.group("pillar", Material::matte(theme.pillar.colours[0].0)).add_grid(&shaft, 2);
            for part in &trim {
                self.group("pillar", part.material).add_part(part, axis, DVec2::X, sides);
            }
        }
    }
}

/// What the materials of an object are called.
fn name_of(surface: Surface) -> &'static str {
    match surface {
        surfaces::ORB => "orb",
        surfaces::KEY => "key",
        surfaces::GATE => "gate",
        surfaces::PLAYER => "player",
        _ => "other",
    }
}

/// Scales a polygon so that its mean width is the circle's.
fn widening(sides: usize) -> f32 {
    let half_angle = PI / sides as f32;
    half_angle / half_angle.sin()
}

impl Group {
    fn add_triangle(&mut self, corners: [DVec3; 3]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.push([first, first + 1, first + 2]);
    }

    /// Joins lines of `length` points each into a sheet, leaving out faces with no area.
    fn add_grid(&mut self, points: &[DVec3], length: usize) {
        let first = self.vertices.len();
        self.vertices.extend(points);
        for index in (0..points.len() - length).filter(|index| index % length != length - 1) {
            for corners in
                [[index, index + length, index + 1], [index + 1, index + length, index + length + 1]]
            {
                let [a, b, c] = corners.map(|corner| points[corner]);
                if (b - a).cross(c - a).length() > 1e-8 {
                    self.triangles.push(corners.map(|corner| (first + corner) as u32));
                }
            }
        }
    }

    /// A convex face, as a fan of those triangles that have an area.
    fn add_face(&mut self, corners: &[DVec3]) {
        for &[b, c] in corners.get(1..).unwrap_or_default().array_windows() {
            if (b - corners[0]).cross(c - corners[0]).length() > 1e-8 {
                self.add_triangle([corners[0], b, c]);
            }
        }
    }

    /// Cuts off what reaches through a cell's walls, from the given vertex and triangle on. A mirror shows
    /// the rest of a set piece.
    fn keep_within(&mut self, (vertex, triangle): (usize, usize), maze: &Maze, cell: Cell) {
        let walls = Side::ALL.into_iter().filter(|&side| maze.wall(cell, side) != Wall::Open).map(|side| {
            let outward = -cell.inward_normal(side);
            outward.extend(0.0).extend(outward.dot(cell.side_ends(side)[0]))
        });
        let is_crossed =
            |wall: &DVec4| self.vertices[vertex..].iter().any(|point| point.dot(wall.truncate()) > wall.w);
        let walls: Vec<DVec4> = walls.filter(is_crossed).collect();
        if walls.is_empty() {
            return;
        }
        let whole = self.triangles.split_off(triangle);
        let faces: Vec<_> =
            whole.iter().map(|face| face.map(|corner| self.vertices[corner as usize]).to_vec()).collect();
        self.vertices.truncate(vertex);
        for face in faces {
            self.add_face(&walls.iter().fold(face, |face, wall| facets::clip(&face, *wall)));
        }
    }

    fn add_part(&mut self, part: &Part, position: DVec2, ahead: DVec2, sides: usize) {
        if part.form == Form::Capsule {
            return self.add_capsule(part, position, ahead, sides);
        }
        for mut face in facets::of(part, sides) {
            face.iter_mut()
                .for_each(|point| *point = (position + ahead.rotate(point.truncate())).extend(point.z));
            self.add_face(&face);
        }
    }

    /// A cap of each end's ball, joined along the cone that touches both.
    fn add_capsule(&mut self, part: &Part, position: DVec2, ahead: DVec2, sides: usize) {
        let span = (part.to - part.from) / part.squash;
        let axis = span.normalize_or(Vec3::Z);
        let (across, up) = axis.any_orthonormal_pair();
        let seam = ((part.radii[0] - part.radii[1]) / span.length().max(1e-9)).clamp(-1.0, 1.0).asin();
        let rings = sides / 4;
        let cap = |end: usize, from: f32, to: f32| {
            (0..=rings).map(move |ring| (end, from + (to - from) * ring as f32 / rings as f32))
        };
        let meridian: Vec<(usize, f32)> = cap(0, -PI / 2.0, seam).chain(cap(1, seam, PI / 2.0)).collect();
        // Parts that meet get different turns, so that their faces share no plane.
        let turn = (self.vertices.len() % 97) as f32 / 97.0;
        let points = (0..=sides).flat_map(|step| {
            let (sin, cos) = (((step % sides) as f32 + turn) / sides as f32 * TAU).sin_cos();
            meridian.iter().map(move |&(end, latitude)| {
                let normal =
                    (across * cos + up * sin) * latitude.cos() * widening(sides) + axis * latitude.sin();
                let local = ([part.from, part.to][end] + normal * part.radii[end] * part.squash).as_dvec3();
                (position + ahead.rotate(local.truncate())).extend(local.z)
            })
        });
        self.add_grid(&points.collect::<Vec<_>>(), meridian.len());
    }
}
