//! Follows one ray of the reference tracer through the real maze, reflecting it at each mirror.

use glam::{DVec2, DVec3, Vec3A, Vec3Swizzles};

use maze::lattice::{Cell, Side};
use maze::{Panel, Wall};
use theme::{CEILING_HEIGHT, EYE_HEIGHT, Theme};

use super::reference_parts;
use crate::pane::{MIRRORED_CAST, Pane};
use crate::prepare::Attenuation;
use crate::scene::{Scene, Surface};

/// Halving the way to an arch's underside so often finds it to well under a pixel.
const HALVINGS: usize = 10;

/// Where a ray ends.
pub struct Hit {
    pub surface: Surface,
    pub bounces: u32,
    /// What the tints on the way leave of each channel.
    pub tint: Vec3A,

    /// The length of the ray, through all its bounces.
    pub length: f64,
    pub cell: Cell,
    pub point: DVec3,
    /// The class of the side or the corner, and the distance from the side's middle or the pillar's axis.
    pub class: usize,
    pub across: f64,
    pub is_soffit: bool,
}

/// `at_mirror` is told of each mirror that the ray meets, the last included. With `takes_reflection`, the first
/// half-silvered pane reflects the ray.
pub fn trace(
    scene: &Scene,
    theme: &Theme,
    cusps: &[f32],
    mut direction: DVec3,
    mut takes_reflection: bool,
    mut at_mirror: impl FnMut(Hit),
) -> Hit {
    let mut origin = scene.camera.position.extend((EYE_HEIGHT + scene.camera.lift).into());
    let mut cell = Cell::containing(scene.camera.position);
    let mut bounces = 0;
    let mut length = 0.0;
    let mut tint = if scene.camera.mirrored { MIRRORED_CAST } else { Vec3A::ONE };

    loop {
        let hit = |surface: Surface, distance: f64, class: usize, across: f64| Hit {
            surface,
            bounces,
            tint,
            length: length + distance,
            cell,
            point: origin + direction * distance,
            class,
            across,
            is_soffit: false,
        };
        let walls =
            Side::ALL.into_iter().filter_map(|side| Some((hit_wall(origin, direction, cell, side)?, side)));
        let (to_wall, side) = walls.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a ray leaves a triangle");
        let (plane, height) =
            if direction.z < 0.0 { (Surface::FLOOR, 0.0) } else { (Surface::CEILING, CEILING_HEIGHT.into()) };
        let to_plane = ((height - origin.z) / direction.z).abs();
        if !scene.bare {
            let corners = cell.corners();
            let pillars = (0..3).filter_map(|class| {
                Some((hit_cylinder(origin, direction, corners[class], theme.shaft_radius().into())?, class))
            });
            let shaft = pillars
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|&(distance, _)| distance < to_wall.min(to_plane));
            let far = shaft.map_or(to_wall.min(to_plane), |(distance, _)| distance);
            let arches = Side::ALL
                .into_iter()
                .filter(|_| theme.has_arches())
                .filter_map(|side| hit_arch(origin, direction, far, cell, side, theme, cusps));
            let arch = arches.min_by(|a, b| a.distance.total_cmp(&b.distance));
            let reach = arch.map_or(far, |arch| arch.distance);
            if let Some((distance, surface)) =
                reference_parts::nearest(scene, cell, origin, direction, reach, bounces)
            {
                return hit(surface, distance, 0, 0.0);
            }
            if let Some(ArchHit { distance, side, is_soffit }) = arch {
                let across = across_side((origin + direction * distance).xy(), cell, side).abs();
                return Hit { is_soffit, ..hit(Surface::ARCH, distance, side.index(), across) };
            }
            if let Some((distance, class)) = shaft {
                let lateral = direction.xy().normalize().perp_dot(corners[class] - origin.xy());
                return hit(Surface::PILLAR, distance, class, lateral.abs());
            }
        }
        if to_plane < to_wall {
            return hit(plane, to_plane, 0, 0.0);
        }

        let [from, to] = cell.side_ends(side);
        let point = origin + direction * to_wall;
        let across = point.xy().distance(from.midpoint(to));
        let on_side = |surface: Surface| hit(surface, to_wall, side.index(), across);
        let is_reflected = scene.maze.is_half_silvered(cell, side) && std::mem::take(&mut takes_reflection);
        let wall = if is_reflected { Wall::Mirror } else { scene.maze.wall(cell, side) };
        let pane = Pane::on(scene.maze, cell, side);
        if wall == Wall::Mirror && pane.is_none() {
            at_mirror(on_side(Surface::LIMIT));
        }
        match wall {
            Wall::Open | Wall::Glass => cell = cell.neighbour(side),
            Wall::Matte if scene.maze.panel(cell, side) == Panel::Door => return on_side(Surface::DOOR),
            Wall::Matte => return on_side(Surface::MATTE),
            Wall::Mirror if bounces == scene.depth => return on_side(Surface::LIMIT),
            Wall::Mirror => {
                direction = direction.reflect((to - from).perp().normalize().extend(0.0));
                tint = pane.map_or(tint, |pane| Attenuation::tint(tint, pane.filter()));

                bounces += 1;
            }
        }
        origin = point;
        length += to_wall;
    }
}

/// The distance to a side, if the ray is heading out through its line.
fn hit_wall(origin: DVec3, direction: DVec3, cell: Cell, side: Side) -> Option<f64> {
    let [from, to] = cell.side_ends(side);
    let normal = (to - from).perp();
    let outward = normal * normal.dot(from - cell.centre()).signum();
    let approach = direction.xy().dot(outward);
    (approach > 0.0).then(|| (from - origin.xy()).dot(outward) / approach)
}

fn across_side(point: DVec2, cell: Cell, side: Side) -> f64 {
    let [from, to] = cell.side_ends(side);
    (point - from).dot(to - from) - 0.5
}

#[derive(Clone, Copy)]
struct ArchHit {
    distance: f64,
    side: Side,
    /// Whether it is met from below.
    is_soffit: bool,
}

/// Meets the half of an arch that stands in a cell, if that is nearer than `far`.
fn hit_arch(
    origin: DVec3,
    direction: DVec3,
    far: f64,
    cell: Cell,
    side: Side,
    theme: &Theme,
    cusps: &[f32],
) -> Option<ArchHit> {
    let outline = theme.arch_outline();
    let at = |distance: f64| origin + direction * distance;
    let rate = direction.xy().dot(cell.inward_normal(side));
    let to_face = (f64::from(theme.arch_depth()) - cell.clearance(side, origin.xy())) / rate;
    let (enter, leave) = if rate < 0.0 { (to_face.max(0.0), far) } else { (0.0, to_face.min(far)) };
    if enter >= leave || at(leave).z < outline.spring.into() {
        return None;
    }
    let across = |distance: f64| across_side(at(distance).xy(), cell, side);
    let is_solid = |distance: f64| at(distance).z > outline.edge(across(distance) as f32).into();
    if is_solid(enter) {
        return Some(ArchHit { distance: enter, side, is_soffit: enter == 0.0 });
    }
    let under = |cusp: f32| (f64::from(cusp) - across(0.0)) / (across(1.0) - across(0.0));
    let tries = cusps
        .iter()
        .flat_map(|&cusp| [under(-cusp), under(cusp)])
        .filter(|distance| (enter..leave).contains(distance));
    let mut solid = tries.chain([leave]).filter(|&distance| is_solid(distance)).min_by(f64::total_cmp)?;
    let mut open = enter;
    for _ in 0..HALVINGS {
        let middle = open.midpoint(solid);
        if is_solid(middle) { solid = middle } else { open = middle }
    }
    Some(ArchHit { distance: solid, side, is_soffit: true })
}

fn hit_cylinder(origin: DVec3, direction: DVec3, axis: DVec2, radius: f64) -> Option<f64> {
    let offset = origin.xy() - axis;
    let step = direction.xy();
    let a = step.length_squared();
    let half_b = offset.dot(step);
    let c = offset.length_squared() - radius * radius;
    let distance = (-half_b - (half_b * half_b - a * c).sqrt()) / a;
    (distance > 0.0).then_some(distance)
}
