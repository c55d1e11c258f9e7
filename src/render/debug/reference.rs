//! A plain ray tracer that really reflects each pixel's ray off wall segments, to check the renderer
//! against. It shares none of the walk's or the shading's code, and knows nothing of the unfolded lattice.
//! Of the furniture it knows arches, pillars' shafts and doors; of a pane its tint but not its pattern; and
//! of objects their shapes but not their colours.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3A, Vec3Swizzles};
use rayon::prelude::*;

use base::work;
use maze::lattice::{Cell, Side};
use maze::{Panel, Wall};
use theme::{CEILING_HEIGHT, EYE_HEIGHT, Theme};

use super::reference_parts;
use crate::bake::LitHall;
use crate::bake::art::{self, Chart, wall};
use crate::district::{Districts, Styles};
use crate::frame::Frame;
use crate::lighting::{Quality, WHITE};
use crate::pane::{MIRRORED_CAST, Pane};
use crate::post::tone;
use crate::prepare::Attenuation;
use crate::scene::{Scene, Surface};
use crate::surface;
use crate::walk::GLASS_RANGE;

/// Where a ray ends.
struct Hit {
    surface: Surface,
    bounces: u32,
    /// What the tints on the way leave of each channel.
    tint: Vec3A,
    /// The length of the ray, through all its bounces.
    length: f64,
    cell: Cell,
    point: DVec3,
    /// The class of the side or the corner, and the distance from the side's middle or the pillar's axis.
    class: usize,
    across: f64,
    is_soffit: bool,
}

/// Fills a frame as the surface pass would.
pub fn trace_frame(scene: &Scene, theme: &Theme, frame: &mut Frame) {
    let cusps = theme.arch_outline().cusps();
    each_pixel(scene, frame, |ray_at| {
        let hit = trace(scene, theme, &cusps, ray_at(0.5, 0.5).normalize(), |_| {});
        surface::encode(hit.surface, hit.bounces as u16)
    });
}

/// Fills a frame as the colour pass would, with no bloom and nothing polished: each of `samples` × `samples`
/// rays a pixel takes the theme's art at the very point that it meets, in floating point.
pub fn shade_frame(scene: &Scene, theme: &Theme, samples: u32, frame: &mut Frame) {
    let hall = work::at_once(async |pace| LitHall::new(theme, scene.torch, Quality::Full, pace).await);
    let lighting = &hall.surfaces.lighting;
    let cusps = theme.arch_outline().cusps();
    let attenuation = Attenuation::new(scene, lighting.haze, theme.light.haze_distance.0, 0.0);
    let districts = Districts::of(scene.maze);
    let styles = Styles::new(theme);
    let shaft = hall.shaft();
    let dull = hall.dull_glass();
    // What a mirror bears: each picture, where it starts, and the depth by which it has faded.
    let glass = [
        (art::glass::level_bevel(lighting), 0.0, GLASS_RANGE),
        (art::glass::upright_bevel(theme, lighting), art::glass::BEVEL_OFFSET, GLASS_RANGE),
        (art::glass::smudge(lighting), 0.0, art::glass::SMUDGE_RANGE),
    ];
    let light_along = |ray: DVec3| {
        // The ray was made one unit of depth long.
        let depth = |hit: &Hit| (hit.length / ray.length()) as f32;
        let attenuated = |light: Vec3, hit: &Hit| {
            let mirrors = (0..hit.bounces).fold(hit.tint, |left, _| attenuation.reflect(left));
            let throughput =
                mirrors * attenuation.fade(hit.bounces) * styles.of(districts.at(hit.cell)).light;
            light * Vec3::from(throughput) * attenuation.clarity(depth(hit))
                + Vec3::from(attenuation.fog) * (1.0 - attenuation.displaced(throughput, depth(hit)))
        };
        let mut gathered = Vec3::ZERO;
        let mut uncovered = 1.0;
        let hit = trace(scene, theme, &cusps, ray.normalize(), |mirror| {
            for (art::Artwork { extent, at, .. }, offset, range) in &glass {
                let across = mirror.across as f32 - offset;
                let height = mirror.point.z as f32;
                if (0.0..extent.width).contains(&across) && (extent.bottom..extent.top).contains(&height) {
                    let (light, alpha) = at(across, height);
                    let share = uncovered * alpha * (2.0 - 2.0 * depth(&mirror) / range).clamp(0.0, 1.0);
                    gathered += attenuated(light, &mirror) * share;
                    uncovered -= share;
                }
            }
        });
        let upright = |artwork: &art::Artwork| {
            let height = (hit.point.z as f32).clamp(artwork.extent.bottom, artwork.extent.top);
            (artwork.at)((hit.across as f32).min(artwork.extent.width), height).0
        };
        let weights = hit.cell.weights(hit.point.xy()).map(|weight| weight.max(0.0) as f32);
        let across = hit.across as f32;
        let height = hit.point.z as f32;
        let light = match hit.surface {
            Surface::FLOOR => hall.plane(Chart::Floor(styles.of(districts.at(hit.cell)).inlay), weights).0,
            Surface::CEILING => hall.plane(Chart::Ceiling, weights).0,
            Surface::ARCH if hit.is_soffit => {
                hall.light(Chart::Soffit, Vec2::X * (theme.arch.crown.0 - height))
                    * theme.arch.tints[hit.class].0
            }
            Surface::ARCH => {
                hall.light(Chart::Face, Vec2::new(across, height)) * theme.arch.tints[hit.class].0
            }
            Surface::PILLAR => upright(&shaft) * theme.pillar.tints[hit.class].0,
            Surface::MATTE | Surface::DOOR => {
                hall.light(Chart::Wall, Vec2::new(across, height))
                    * (wall::IN_THE_MIDDLE - wall::DARKER_AT_THE_ENDS * across * across)
            }
            _ => upright(&dull),
        };
        gathered + attenuated(light, &hit) * uncovered
    };
    each_pixel(scene, frame, |ray_at| {
        let offset = |index: u32| (f64::from(index) + 0.5) / f64::from(samples);
        let rays =
            (0..samples * samples).map(|index| ray_at(offset(index % samples), offset(index / samples)));
        let light = rays.map(light_along).sum::<Vec3>() * WHITE / (samples * samples) as f32;
        let [red, green, blue] = light.to_array().map(|light| (tone(light) * 255.0).round() as u8);
        u32::from_ne_bytes([red, green, blue, 255])
    });
}

/// `pixel` is given the ray through any place within the pixel.
fn each_pixel(scene: &Scene, frame: &mut Frame, pixel: impl Fn(&dyn Fn(f64, f64) -> DVec3) -> u32 + Sync) {
    let width = frame.width();
    let height = frame.height();
    let camera = scene.camera;
    let focal = width as f64 / 2.0 / (camera.fov / 2.0).to_radians().tan();
    let horizon = height as f64 / 2.0 + focal * camera.pitch.to_radians().tan();
    let ahead = DVec2::from_angle((camera.heading % 360.0).to_radians());
    let rightward = if camera.mirrored { ahead.perp() } else { -ahead.perp() };
    frame.pixels_mut().par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        for (x, value) in row.iter_mut().enumerate() {
            *value = pixel(&|across, down| {
                let right = (x as f64 + across - width as f64 / 2.0) / focal;
                (ahead + rightward * right).extend((horizon - y as f64 - down) / focal)
            });
        }
    });
}

/// `at_mirror` is told of each mirror that the ray meets, the last included.
fn trace(
    scene: &Scene,
    theme: &Theme,
    cusps: &[f32],
    mut direction: DVec3,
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
            let shaft =
                pillars.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|shaft| shaft.0 < to_wall.min(to_plane));
            let far = shaft.map_or(to_wall.min(to_plane), |shaft| shaft.0);
            let arches = Side::ALL.into_iter().filter_map(|side| {
                Some((hit_arch(origin, direction, far, (cell, side), theme, cusps)?, side))
            });
            let arch = arches.min_by(|a, b| a.0.0.total_cmp(&b.0.0));
            let reach = arch.map_or(far, |arch| arch.0.0);
            if let Some((distance, surface)) =
                reference_parts::nearest(scene, cell, origin, direction, reach, bounces)
            {
                return hit(surface, distance, 0, 0.0);
            }
            if let Some(((distance, is_soffit), side)) = arch {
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
        let wall = scene.maze.wall(cell, side);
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

/// The distance to the half of an arch that stands in a cell, if less than `far`, and whether it is met from below.
fn hit_arch(
    origin: DVec3,
    direction: DVec3,
    far: f64,
    (cell, side): (Cell, Side),
    theme: &Theme,
    cusps: &[f32],
) -> Option<(f64, bool)> {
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
        return Some((enter, enter == 0.0));
    }
    let under = |cusp: f32| (f64::from(cusp) - across(0.0)) / (across(1.0) - across(0.0));
    let tries = cusps
        .iter()
        .flat_map(|&cusp| [under(-cusp), under(cusp)])
        .filter(|distance| (enter..leave).contains(distance));
    let solid = tries.chain([leave]).filter(|&distance| is_solid(distance)).min_by(f64::total_cmp)?;
    let halve = |(open, solid): (f64, f64), _| match open.midpoint(solid) {
        middle if is_solid(middle) => (open, middle),
        middle => (middle, solid),
    };
    Some(((0..10).fold((enter, solid), halve).1, true))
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
