//! One cell between three mirrors, as photons meet it.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use model::Part;
use theme::{ArchOutline, CEILING_HEIGHT, PILLAR_REACH, Theme};

use crate::bake::art::Chart;
use crate::bake::art::shapes::INRADIUS;
use crate::noise;

const HEIGHT: f32 = 3.0 * INRADIUS;
/// The inward normal of the side opposite each corner. The side opposite the last is the x axis.
const NORMALS: [Vec2; 3] = [Vec2::new(-HEIGHT, -0.5), Vec2::new(HEIGHT, -0.5), Vec2::Y];
const CORNERS: [Vec2; 3] = [Vec2::ZERO, Vec2::X, Vec2::new(0.5, HEIGHT)];
/// Entries in the tables of the arch's edge and the pillar's radius.
const STEPS: usize = 512;
/// The distance between the points that stand for a surface. It is less than the narrowest strip is wide.
const SPACING: f32 = 1.0 / 220.0;

/// A point of a surface.
#[derive(Clone, Copy)]
pub struct Site {
    pub chart: Chart,
    pub point: Vec2,
    pub position: Vec3,
    pub normal: Vec3,
}

pub struct MirroredCell {
    outline: ArchOutline,
    arch_depth: f32,
    /// The height of the arch's edge, by distance from the middle.
    edge: Vec<f32>,
    /// By height, with the moulding that is widest there.
    pillar: Vec<(f32, Option<Part>)>,
}

impl MirroredCell {
    pub fn new(theme: &Theme) -> MirroredCell {
        let outline = theme.arch_outline();
        let trim = theme.trim().concat();
        let shares = || (0..STEPS).map(|step| (step as f32 + 0.5) / STEPS as f32);
        let pillar_at = |height: f32| {
            let widths = trim.iter().map(|part| (radius_at(part, height), Some(*part)));
            widths.fold(
                (theme.shaft_radius(), None),
                |widest, next| if next.0 > widest.0 { next } else { widest },
            )
        };
        MirroredCell {
            outline,
            arch_depth: theme.arch_depth(),
            edge: shares().map(|share| outline.edge(share * 0.5)).collect(),
            pillar: shares().map(|share| pillar_at(share * outline.spring)).collect(),
        }
    }

    fn edge(&self, across: f32) -> f32 {
        self.edge[((across.abs() * 2.0 * STEPS as f32) as usize).min(STEPS - 1)]
    }

    pub fn pillar(&self, height: f32) -> &(f32, Option<Part>) {
        &self.pillar[((height / self.outline.spring * STEPS as f32) as usize).min(STEPS - 1)]
    }

    /// Points spread over what light can reach of a chart, each with the area that it stands for.
    pub fn sites(&self, chart: Chart) -> Vec<(Site, f32)> {
        let spring = self.outline.spring;
        let depth = self.arch_depth;
        let site = |point: Vec2, position: Vec3, normal: Vec3| Site { chart, point, position, normal };
        // Beside a pillar a face runs into the next arch, and shows only under that one's edge.
        let is_exposed = |point: &Vec2| {
            let on_next = Vec2::new(0.5, HEIGHT).rotate(Vec2::new(0.5 - point.x, -depth));
            on_next.y > depth || on_next.y > 0.0 && point.y < self.outline.edge(0.5 - on_next.x)
        };
        let on_plane = |point: &Vec2| point.y < point.x / 3f32.sqrt();
        let square = SPACING * SPACING;
        match chart {
            Chart::Floor(_) => jittered(Vec2::new(0.5, INRADIUS))
                .filter(|point| on_plane(point) && point.length() > self.pillar(0.0).0)
                .map(|point| (site(point, point.extend(0.0), Vec3::Z), square))
                .collect(),
            Chart::Ceiling => jittered(Vec2::new(0.5, INRADIUS))
                .filter(|point| on_plane(point) && point.y > depth)
                .map(|point| (site(point, point.extend(CEILING_HEIGHT), Vec3::NEG_Z), square))
                .collect(),
            Chart::Face => jittered(Vec2::new(0.5, CEILING_HEIGHT - spring))
                .map(|point| Vec2::new(point.x, CEILING_HEIGHT - point.y))
                .filter(|point| is_exposed(point) && point.y > self.outline.edge(point.x))
                .map(|point| (site(point, Vec3::new(0.5 - point.x, depth, point.y), Vec3::Y), square))
                .collect(),
            Chart::Soffit => {
                // Steps crowd towards the springing, where the edge is steep.
                let on_edge = |step: usize| {
                    let across = ArchOutline::HALF_SPAN * (step as f32 / STEPS as f32 * FRAC_PI_2).sin();
                    Vec2::new(across, self.outline.edge(across))
                };
                let strip = |step: usize| {
                    let (from, to) = (on_edge(step), on_edge(step + 1));
                    let middle = from.midpoint(to);
                    let down = (to - from).normalize_or(Vec2::X);
                    let position = Vec3::new(0.5 - middle.x, depth * noise::hash(step as u32), middle.y);
                    let point = Vec2::X * (self.outline.crown - middle.y);
                    (site(point, position, Vec3::new(-down.y, 0.0, -down.x)), from.distance(to) * depth)
                };
                (0..STEPS).map(strip).collect()
            }
            Chart::Shaft => jittered(Vec2::new(4.0 * SPACING, spring))
                .map(|Vec2 { x, y: height }| {
                    let share = x / (4.0 * SPACING);
                    let radius = self.pillar(height).0;
                    let normal = Vec2::from_angle(share * FRAC_PI_6);
                    let point = Vec2::new(share * FRAC_PI_2 * radius, height);
                    (
                        site(point, (normal * radius).extend(height), normal.extend(0.0)),
                        radius * FRAC_PI_6 * SPACING / 4.0,
                    )
                })
                .collect(),
            Chart::Wall => jittered(Vec2::new(SPACING, self.outline.crown))
                .map(|Vec2 { y: height, .. }| {
                    let open =
                        self.edge.iter().filter(|&&edge| edge > height).count() as f32 / (2 * STEPS) as f32;
                    let width = open.min(0.5 - self.pillar(height).0);
                    (site(Vec2::Y * height, Vec3::new(0.5, 0.0, height), Vec3::Y), width * SPACING)
                })
                .collect(),
        }
    }

    /// What a ray meets next. A site on [`Chart::Wall`] is on a mirror.
    pub fn meet(&self, origin: Vec3, direction: Vec3) -> Site {
        let at = |distance: f32| origin + direction * distance;
        let clearances =
            |point: Vec3| Vec3A::from(NORMALS.map(|normal| normal.dot(point.xy()))) + Vec3A::X * HEIGHT;
        let clearance = clearances(origin);
        let rate = Vec3A::from(NORMALS.map(|normal| normal.dot(direction.xy())));
        let to_sides = Vec3A::select(rate.cmplt(Vec3A::ZERO), clearance / -rate, Vec3A::INFINITY);
        let to_plane =
            (if direction.z < 0.0 { origin.z } else { CEILING_HEIGHT - origin.z } / direction.z).abs();
        let mut far = to_sides.min_element().min(to_plane);
        let position = at(far);
        let mut site = if far < to_plane {
            let normal = NORMALS[to_sides.min_position()].extend(0.0);
            Site { chart: Chart::Wall, point: Vec2::Y * position.z, position, normal }
        } else {
            let point = Chart::on_plane((clearances(position) / HEIGHT).to_array());
            let (chart, normal) =
                if direction.z < 0.0 { (Chart::Floor(0), Vec3::Z) } else { (Chart::Ceiling, Vec3::NEG_Z) };
            Site { chart, point, position, normal }
        };
        for index in 0..3 {
            if origin.z.max(at(far).z) > self.outline.spring
                && let Some(hit) =
                    self.meet_arch(origin, direction, index, [clearance[index], rate[index]], far)
            {
                (far, site) = hit;
            }
            if let Some(hit) = self.meet_pillar(origin, direction, CORNERS[index], far) {
                (far, site) = hit;
            }
        }
        site
    }

    fn meet_arch(
        &self,
        origin: Vec3,
        direction: Vec3,
        side: usize,
        [clearance, rate]: [f32; 2],
        far: f32,
    ) -> Option<(f32, Site)> {
        const TRIES: u8 = 6;
        let to_face = (self.arch_depth - clearance) / rate;
        let (enter, leave) = if rate < 0.0 { (to_face.max(0.0), far) } else { (0.0, to_face.min(far)) };
        if enter >= leave {
            return None;
        }
        let along = NORMALS[side].perp();
        let at = |distance: f32| origin + direction * distance;
        let across = |position: Vec3| (position.xy() - CORNERS[side]).dot(along);
        let is_solid = |distance: f32| at(distance).z > self.edge(across(at(distance)));
        if enter > 0.0 && is_solid(enter) {
            let position = at(enter);
            let point = Vec2::new(across(position).abs(), position.z);
            return Some((
                enter,
                Site { chart: Chart::Face, point, position, normal: NORMALS[side].extend(0.0) },
            ));
        }
        let step = (leave - enter) / f32::from(TRIES);
        let distance = enter
            + step * f32::from((0..TRIES).find(|&tried| is_solid(enter + step * f32::from(tried + 1)))?);
        let position = at(distance);
        let across = across(at(distance + step / 2.0));
        let slope = (self.edge(across + 0.004) - self.edge(across - 0.004)) / 0.008;
        let normal = (along * slope).extend(-1.0).normalize();
        Some((
            distance,
            Site {
                chart: Chart::Soffit,
                point: Vec2::X * (self.outline.crown - position.z),
                position,
                normal,
            },
        ))
    }

    /// Takes the pillar to be a cylinder as wide as it is where the ray passes nearest.
    fn meet_pillar(&self, origin: Vec3, direction: Vec3, axis: Vec2, far: f32) -> Option<(f32, Site)> {
        let to_axis = axis - origin.xy();
        let step = direction.xy();
        let ahead = to_axis.dot(step);
        let lateral = to_axis.perp_dot(step);
        let pace = step.length_squared();
        if ahead <= 0.0 || lateral * lateral > PILLAR_REACH * PILLAR_REACH * pace {
            return None;
        }
        let radius = self.pillar(origin.z + direction.z * (ahead / pace).min(far)).0;
        let distance = ((ahead - (radius * radius * pace - lateral * lateral).sqrt()) / pace).max(0.0);
        let position = origin + direction * distance;
        let is_hit =
            lateral * lateral < radius * radius * pace && distance < far && position.z < self.outline.spring;
        let normal = (position.xy() - axis).normalize_or(Vec2::X).extend(0.0);
        is_hit.then_some((
            distance,
            Site { chart: Chart::Shaft, point: Vec2::Y * position.z, position, normal },
        ))
    }
}

/// One point in each square of a grid. A regular one would hit a strip along its whole length or miss it.
fn jittered(size: Vec2) -> impl Iterator<Item = Vec2> {
    let [columns, rows] = (size / SPACING).round().as_uvec2().to_array();
    (0..columns * rows).map(move |index| {
        let shift =
            Vec2::new(noise::hash(index), (index % columns + index / columns) as f32 * 0.618_034).fract();
        (Vec2::new((index % columns) as f32, (index / columns) as f32) + shift) * SPACING
    })
}

/// About how wide an upright moulding is at a height.
fn radius_at(part: &Part, height: f32) -> f32 {
    let along = ((height - part.from.z) / (part.to.z - part.from.z + 1e-9)).clamp(0.0, 1.0);
    let beyond = (height - part.from.lerp(part.to, along).z) / part.squash.z;
    ((part.radii[0] + (part.radii[1] - part.radii[0]) * along).powi(2) - beyond * beyond).max(0.0).sqrt()
}
