//! The scene as triangles, for other renderers. Each is wound anticlockwise as it is seen.

use figures::surfaces;
use maze::lattice::{Cell, direction};
use model::Form;
use render::{Scene, Surface};
use theme::Theme;

use crate::detail::Detail;
use crate::group::{Counts, Group, Groups};
use crate::hall::Hall;
use crate::planes::PlanesInUse;

#[derive(Default)]
pub struct Mesh {
    pub groups: Vec<Group>,
}

impl Mesh {
    pub fn new(scene: &Scene, theme: &Theme, detail: Detail) -> Mesh {
        let mut groups = Groups::default();
        Hall { groups: &mut groups, maze: scene.maze, theme, detail }.build();
        for object in &scene.objects.list {
            let mut planes = PlanesInUse::of_floor();
            for part in &scene.objects.parts[object.parts.clone()] {
                let group = groups.plain(name_of(object.surface), part.material);
                let first = Counts { vertices: group.vertices.len(), triangles: group.triangles.len() };
                group.add_part(part, object.position, direction(object.heading), detail.prop_sides);
                if part.form != Form::Capsule {
                    let shift = planes.make_room(&group.faces_from(first.triangles));
                    group.vertices[first.vertices..].iter_mut().for_each(|vertex| *vertex += shift);
                }
                group.keep_within(first, scene.maze, Cell::containing(object.position));
            }
        }
        Mesh { groups: groups.0 }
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
