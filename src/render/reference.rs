//! A plain ray tracer that really reflects each pixel's ray off wall segments, to check the portal
//! walk against. It shares none of the walk's code and knows nothing of the unfolded lattice.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rayon::prelude::*;

use super::scene::{CEILING_HEIGHT, EYE_HEIGHT, Scene, Surface};
use super::surface;
use crate::canvas::Frame;
use crate::lattice::{Cell, Side};
use crate::maze::Wall;
use crate::theme::Theme;

/// Fills a frame as the surface pass would. Of the furniture it knows arches and pillars' shafts.
pub fn trace_frame(scene: &Scene, theme: &Theme, frame: &mut Frame) {
    let (width, height) = (frame.width(), frame.height());
    let focal = width as f64 / 2.0 / (scene.camera.fov / 2.0).to_radians().tan();
    let ahead = DVec2::from_angle((scene.camera.heading % 360.0).to_radians());
    frame.pixels_mut().par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.iter_mut().enumerate() {
            let right = (x as f64 + 0.5 - width as f64 / 2.0) / focal;
            let up = (height as f64 / 2.0 - y as f64 - 0.5) / focal;
            let (seen, bounces) = trace(scene, theme, (ahead - ahead.perp() * right).extend(up).normalize());
            *pixel = surface::encode(seen, bounces as u16);
        }
    });
}

fn trace(scene: &Scene, theme: &Theme, mut direction: DVec3) -> (Surface, u32) {
    let mut origin = scene.camera.position.extend(EYE_HEIGHT.into());
    let mut cell = Cell::containing(scene.camera.position);
    let mut bounces = 0;
    loop {
        let walls =
            Side::ALL.into_iter().filter_map(|side| Some((hit_wall(origin, direction, cell, side)?, side)));
        let (to_wall, side) = walls.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a ray leaves a triangle");
        let (level, plane) =
            if direction.z < 0.0 { (Surface::FLOOR, 0.0) } else { (Surface::CEILING, CEILING_HEIGHT.into()) };
        let to_level = ((plane - origin.z) / direction.z).abs();
        if !scene.bare {
            let mut pillars = cell
                .corners()
                .into_iter()
                .filter_map(|axis| hit_cylinder(origin, direction, axis, theme.shaft_radius().into()));
            if pillars.any(|distance| distance < to_wall.min(to_level)) {
                return (Surface::PILLAR, bounces);
            }
        }
        if to_level < to_wall {
            return (level, bounces);
        }

        origin += direction * to_wall;
        let [from, to] = cell.side_ends(side);
        let across = origin.xy().distance(from.midpoint(to));
        if !scene.bare && origin.z > theme.arch_outline().edge(across as f32).into() {
            return (Surface::ARCH, bounces);
        }
        match scene.maze.wall(cell, side) {
            Wall::Open => cell = cell.neighbour(side),
            Wall::Matte => return (Surface::MATTE, bounces),
            Wall::Mirror if bounces == scene.depth => return (Surface::LIMIT, bounces),
            Wall::Mirror => {
                direction = direction.reflect((to - from).perp().normalize().extend(0.0));
                bounces += 1;
            }
        }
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

fn hit_cylinder(origin: DVec3, direction: DVec3, axis: DVec2, radius: f64) -> Option<f64> {
    let (offset, step) = (origin.xy() - axis, direction.xy());
    let (a, half_b, c) = (step.length_squared(), offset.dot(step), offset.length_squared() - radius * radius);
    let distance = (-half_b - (half_b * half_b - a * c).sqrt()) / a;
    (distance > 0.0).then_some(distance)
}
