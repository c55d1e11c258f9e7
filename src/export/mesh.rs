//! The scene as triangles, for other renderers. Each is wound anticlockwise as it is seen.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, DVec3, DVec4, Vec2, Vec3};

use figures::surfaces;
use maze::lattice::{Cell, Side, direction};
use maze::{Maze, Wall};
use model::{Form, Material, Part};
use render::{Chart, Scene, Surface};
use theme::Theme;

use crate::facets;
use crate::hall::Hall;
use crate::planes::Planes;

/// How finely curves are cut.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub(super) arch_segments: usize,
    /// Faces round a downlight, a multiple of 6; round a pillar, a multiple of 4; and round a part of a prop.
    pub(super) downlight_sides: usize,
    pub(super) pillar_sides: usize,
    prop_sides: usize,
}

impl Detail {
    pub const FINE: Detail =
        Detail { arch_segments: 72, downlight_sides: 12, pillar_sides: 20, prop_sides: 24 };
    pub const COARSE: Detail =
        Detail { arch_segments: 12, downlight_sides: 6, pillar_sides: 8, prop_sides: 8 };
}

/// The faces of one material.
pub struct Group {
    pub name: String,
    pub material: Material,
    /// If it is textured: what its pictures show, and a place in them for each vertex.
    pub chart: Option<Chart>,
    pub uvs: Vec<Vec2>,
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
        Hall { mesh: &mut mesh, maze: scene.maze, theme, detail }.build();
        for object in &scene.objects.list {
            let mut planes = Planes::of_floor();
            for part in &scene.objects.parts[object.parts.clone()] {
                let group = mesh.group(name_of(object.surface), part.material);
                let first = (group.vertices.len(), group.triangles.len());
                group.add_part(part, object.position, direction(object.heading), detail.prop_sides);
                if part.form != Form::Capsule {
                    let shift = planes.make_room(&group.faces_from(first.1));
                    group.vertices[first.0..].iter_mut().for_each(|vertex| *vertex += shift);
                }
                group.keep_within(first, scene.maze, Cell::containing(object.position));
            }
        }
        mesh
    }

    pub(super) fn group(&mut self, kind: &str, material: Material) -> &mut Group {
        let is_kind = |group: &&Group| group.name.starts_with(kind);
        let is_wanted =
            |group: &Group| is_kind(&group) && group.chart.is_none() && group.material == material;
        let index = self.groups.iter().position(is_wanted).unwrap_or_else(|| {
            let name = match self.groups.iter().filter(is_kind).count() {
                0 => kind.to_owned(),
                others => format!("{kind}_{}", others + 1),
            };
            self.groups.push(Group::new(name, material));
            self.groups.len() - 1
        });
        &mut self.groups[index]
    }

    /// The faces whose look is a picture of a chart.
    pub(super) fn textured(&mut self, name: &str, chart: Chart) -> &mut Group {
        let index = self.groups.iter().position(|group| group.chart == Some(chart)).unwrap_or_else(|| {
            self.groups.push(Group {
                chart: Some(chart),
                ..Group::new(name.to_owned(), Material::matte(Vec3::ONE))
            });
            self.groups.len() - 1
        });
        &mut self.groups[index]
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
pub(super) fn widening(sides: usize) -> f32 {
    let half_angle = PI / sides as f32;
    half_angle / half_angle.sin()
}

impl Group {
    fn new(name: String, material: Material) -> Group {
        Group { name, material, chart: None, uvs: Vec::new(), vertices: Vec::new(), triangles: Vec::new() }
    }

    /// For each vertex, the mean over the faces that share it. Faces share vertices only where they are smooth.
    pub fn normals(&self) -> Vec<DVec3> {
        let mut sums = vec![DVec3::ZERO; self.vertices.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| self.vertices[corner as usize]);
            triangle
                .iter()
                .for_each(|&corner| sums[corner as usize] += (b - a).cross(c - a).normalize_or_zero());
        }
        sums.into_iter().map(|sum| sum.normalize_or(DVec3::Z)).collect()
    }

    fn faces_from(&self, first: usize) -> Vec<Vec<DVec3>> {
        self.triangles[first..]
            .iter()
            .map(|face| face.map(|corner| self.vertices[corner as usize]).to_vec())
            .collect()
    }

    pub(super) fn add_mapped_triangle(&mut self, corners: [(DVec3, Vec2); 3]) {
        self.uvs.extend(corners.map(|corner| corner.1));
        self.add_triangle(corners.map(|corner| corner.0));
    }

    pub(super) fn add_mapped_grid(&mut self, points: impl IntoIterator<Item = (DVec3, Vec2)>, length: usize) {
        let (points, uvs): (Vec<DVec3>, Vec<Vec2>) = points.into_iter().unzip();
        self.uvs.extend(uvs);
        self.add_grid(&points, length);
    }

    fn add_triangle(&mut self, corners: [DVec3; 3]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.push([first, first + 1, first + 2]);
    }

    /// Joins lines of `length` points each into a sheet, leaving out faces with no area.
    pub(super) fn add_grid(&mut self, points: &[DVec3], length: usize) {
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
    pub(super) fn add_face(&mut self, corners: &[DVec3]) {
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
        let faces = self.faces_from(triangle);
        self.triangles.truncate(triangle);
        self.vertices.truncate(vertex);
        for face in faces {
            self.add_face(&walls.iter().fold(face, |face, wall| facets::clip(&face, *wall)));
        }
    }

    pub(super) fn add_part(&mut self, part: &Part, position: DVec2, ahead: DVec2, sides: usize) {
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
