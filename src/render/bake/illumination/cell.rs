//! One cell between three mirrors, as photons meet it.

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use model::Part;
use theme::{ArchOutline, CEILING_HEIGHT, PILLAR_REACH, Theme};

use crate::bake::art::Chart;
use crate::bake::art::shapes::INRADIUS;

pub const HEIGHT: f32 = 3.0 * INRADIUS;
/// The inward normal of the side opposite each corner. The side opposite the last is the x axis.
const NORMALS: [Vec2; 3] = [Vec2::new(-HEIGHT, -0.5), Vec2::new(HEIGHT, -0.5), Vec2::Y];
const CORNERS: [Vec2; 3] = [Vec2::ZERO, Vec2::X, Vec2::new(0.5, HEIGHT)];
/// Entries in the tables of the arch's edge and the pillar's radius.
pub const STEPS: usize = 512;
/// A ray is tried at so many points for where it meets an arch's underside.
const TRIES: u8 = 6;
/// The underside's slope is taken over this distance to each side.
const SLOPE_REACH: f32 = 0.004;
/// A point of a surface.
#[derive(Clone, Copy)]
pub struct Site {
    pub chart: Chart,
    pub point: Vec2,
    pub position: Vec3,
    pub normal: Vec3,
}

/// A pillar at one height.
#[derive(Clone, Copy)]
pub struct Section {
    pub radius: f32,
    /// The moulding that is widest there, if any is wider than the shaft.
    pub moulding: Option<Part>,
}

/// How near a ray's origin is to a side, and how fast that grows.
#[derive(Clone, Copy)]
struct Approach {
    clearance: f32,
    rate: f32,
}

pub struct MirroredCell {
    pub outline: ArchOutline,
    pub arch_depth: f32,
    /// The height of the arch's edge, by distance from the middle.
    edge: Vec<f32>,
    /// By height.
    pillar: Vec<Section>,
}

impl MirroredCell {
    pub fn new(theme: &Theme) -> MirroredCell {
        let outline = theme.arch_outline();
        let trim = theme.trim().concat();
        let shares = || (0..STEPS).map(|step| (step as f32 + 0.5) / STEPS as f32);
        let pillar_at = |height: f32| {
            let shaft = Section { radius: theme.shaft_radius(), moulding: None };
            let sections =
                trim.iter().map(|part| Section { radius: radius_at(part, height), moulding: Some(*part) });
            sections.fold(shaft, |widest, next| if next.radius > widest.radius { next } else { widest })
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

    /// Half the width of the opening under an arch, at a height.
    pub fn half_opening(&self, height: f32) -> f32 {
        self.edge.iter().filter(|&&edge| edge > height).count() as f32 / (2 * STEPS) as f32
    }

    pub fn pillar(&self, height: f32) -> &Section {
        &self.pillar[((height / self.outline.spring * STEPS as f32) as usize).min(STEPS - 1)]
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
            let approach = Approach { clearance: clearance[index], rate: rate[index] };
            if origin.z.max(at(far).z) > self.outline.spring
                && let Some(hit) = self.meet_arch(origin, direction, index, approach, far)
            {
                (far, site) = hit;
            }
            if let Some(hit) = self.meet_pillar(origin, direction, CORNERS[index], far) {
                (far, site) = hit;
            }
        }
        site
    }

    /// The distance to the half of an arch that stands in the cell, if less than `far`, and the site there.
    fn meet_arch(
        &self,
        origin: Vec3,
        direction: Vec3,
        side: usize,
        Approach { clearance, rate }: Approach,
        far: f32,
    ) -> Option<(f32, Site)> {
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
            let normal = NORMALS[side].extend(0.0);
            return Some((enter, Site { chart: Chart::Face, point, position, normal }));
        }
        let step = (leave - enter) / f32::from(TRIES);
        let last_open = (0..TRIES).find(|&tried| is_solid(enter + step * f32::from(tried + 1)))?;
        let distance = enter + step * f32::from(last_open);
        let position = at(distance);
        let across = across(at(distance + step / 2.0));
        let slope = (self.edge(across + SLOPE_REACH) - self.edge(across - SLOPE_REACH)) / (2.0 * SLOPE_REACH);
        let normal = (along * slope).extend(-1.0).normalize();
        let point = Vec2::X * (self.outline.crown - position.z);
        Some((distance, Site { chart: Chart::Soffit, point, position, normal }))
    }

    /// Takes the pillar to be a cylinder as wide as it is where the ray passes nearest.
    fn meet_pillar(&self, origin: Vec3, direction: Vec3, axis: Vec2, far: f32) -> Option<(f32, Site)> {
        let to_axis = axis - origin.xy();
        let step = direction.xy();
        // Both are times the step's length, which spares a square root.
        let ahead = to_axis.dot(step);
        let lateral = to_axis.perp_dot(step);
        let step_squared = step.length_squared();
        if ahead <= 0.0 || lateral * lateral > PILLAR_REACH * PILLAR_REACH * step_squared {
            return None;
        }
        let radius = self.pillar(origin.z + direction.z * (ahead / step_squared).min(far)).radius;
        let distance =
            ((ahead - (radius * radius * step_squared - lateral * lateral).sqrt()) / step_squared).max(0.0);
        let position = origin + direction * distance;
        let is_hit = lateral * lateral < radius * radius * step_squared
            && distance < far
            && position.z < self.outline.spring;
        let normal = (position.xy() - axis).normalize_or(Vec2::X).extend(0.0);
        is_hit.then_some((
            distance,
            Site { chart: Chart::Shaft, point: Vec2::Y * position.z, position, normal },
        ))
    }
}

/// About how wide an upright moulding is at a height.
fn radius_at(part: &Part, height: f32) -> f32 {
    /// Keeps a ball, whose ends are one point, from dividing by zero.
    const TINY: f32 = 1e-9;
    let along = ((height - part.from.z) / (part.to.z - part.from.z + TINY)).clamp(0.0, 1.0);
    let radius = part.radii[0] + (part.radii[1] - part.radii[0]) * along;
    let past_end = (height - part.from.lerp(part.to, along).z) / part.squash.z;
    (radius.powi(2) - past_end * past_end).max(0.0).sqrt()
}
