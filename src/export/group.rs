//! The triangles of one material, and the ways of adding to them.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, DVec3, DVec4, Vec2, Vec3};

use maze::lattice::{Cell, Side};
use maze::{Maze, Wall};
use model::{Form, Material, Part};
use render::Chart;

use crate::facets::{self, widening};

/// A triangle with less than half this area is left out.
const NO_AREA: f64 = 1e-8;
/// Keeps a ball, whose ends are one point, from dividing by zero.
const SHORTEST: f32 = 1e-9;
/// Capsules are turned by so many different shares of a face. A prime, so that neighbours seldom get the same.
const TURNS: usize = 97;

/// How many vertices and triangles a group had at some time.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub vertices: usize,
    pub triangles: usize,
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

impl Group {
    pub(super) fn new(name: String, material: Material) -> Group {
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

    pub(super) fn faces_from(&self, first: usize) -> Vec<Vec<DVec3>> {
        self.triangles[first..]
            .iter()
            .map(|face| face.map(|corner| self.vertices[corner as usize]).to_vec())
            .collect()
    }

    pub(super) fn add_mapped_triangle(&mut self, corners: [(DVec3, Vec2); 3]) {
        self.uvs.extend(corners.map(|(_, uv)| uv));
        self.add_triangle(corners.map(|(point, _)| point));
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
                if (b - a).cross(c - a).length() > NO_AREA {
                    self.triangles.push(corners.map(|corner| (first + corner) as u32));
                }
            }
        }
    }

    /// A convex face, as a fan of those triangles that have an area.
    pub(super) fn add_face(&mut self, corners: &[DVec3]) {
        for &[b, c] in corners.get(1..).unwrap_or_default().array_windows() {
            if (b - corners[0]).cross(c - corners[0]).length() > NO_AREA {
                self.add_triangle([corners[0], b, c]);
            }
        }
    }

    /// Cuts off what reaches through a cell's walls, from the given vertex and triangle on. A mirror shows
    /// the rest of a set piece.
    pub(super) fn keep_within(&mut self, first: Counts, maze: &Maze, cell: Cell) {
        let walls = Side::ALL.into_iter().filter(|&side| maze.wall(cell, side) != Wall::Open).map(|side| {
            let outward = -cell.inward_normal(side);
            outward.extend(0.0).extend(outward.dot(cell.side_ends(side)[0]))
        });
        let is_crossed = |wall: &DVec4| {
            self.vertices[first.vertices..].iter().any(|point| point.dot(wall.truncate()) > wall.w)
        };
        let walls: Vec<DVec4> = walls.filter(is_crossed).collect();
        if walls.is_empty() {
            return;
        }
        let faces = self.faces_from(first.triangles);
        self.triangles.truncate(first.triangles);
        self.vertices.truncate(first.vertices);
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
        // The latitude at which each ball touches the cone. It is a pole where one ball holds the other.
        let seam = ((part.radii[0] - part.radii[1]) / span.length().max(SHORTEST)).clamp(-1.0, 1.0).asin();
        let rings = sides / 4;
        let cap = |end: usize, from: f32, to: f32| {
            (0..=rings).map(move |ring| (end, from + (to - from) * ring as f32 / rings as f32))
        };
        let meridian: Vec<(usize, f32)> = cap(0, -PI / 2.0, seam).chain(cap(1, seam, PI / 2.0)).collect();
        // Parts that meet get different turns, so that their faces share no plane.
        let turn = (self.vertices.len() % TURNS) as f32 / TURNS as f32;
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

/// The groups of a mesh that is being built.
#[derive(Default)]
pub(super) struct Groups(pub Vec<Group>);

impl Groups {
    /// The faces of one material. Each further material of a kind gets a number after its name.
    pub(super) fn plain(&mut self, kind: &str, material: Material) -> &mut Group {
        let is_kind = |group: &&Group| group.name.starts_with(kind);
        let is_wanted =
            |group: &Group| is_kind(&group) && group.chart.is_none() && group.material == material;
        let index = self.0.iter().position(is_wanted).unwrap_or_else(|| {
            let name = match self.0.iter().filter(is_kind).count() {
                0 => kind.to_owned(),
                others => format!("{kind}_{}", others + 1),
            };
            self.0.push(Group::new(name, material));
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// The faces whose look is a picture of a chart.
    pub(super) fn textured(&mut self, name: &str, chart: Chart) -> &mut Group {
        let index = self.0.iter().position(|group| group.chart == Some(chart)).unwrap_or_else(|| {
            self.0.push(Group {
                chart: Some(chart),
                ..Group::new(name.to_owned(), Material::matte(Vec3::ONE))
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}
