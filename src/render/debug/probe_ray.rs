//! Places the surface that a pixel shows along that pixel's ray, for the probe.

use std::ops::Range;

use glam::{DVec2, DVec3};

use maze::lattice::{Cell, ROW_HEIGHT, Side};
use theme::{CEILING_HEIGHT, Theme};

use crate::scene::{Scene, Surface};
use crate::walk::{Eye, SpanCrossing};

/// So many points across each cell are tried for where a ray enters an arch.
const ARCH_TRIES: u32 = 512;

/// A point on an arch's face counts as inside it, though rounding may put it this far out.
const ON_THE_FACE: f64 = 1e-4;
/// An object can reach only into cells whose centres are within this distance of it.
const OBJECT_REACH: f64 = 1.0;

/// The part of a ray that lies in one triangle.
struct Stretch<'a> {
    depths: Range<f64>,
    span: &'a SpanCrossing,
    image: Cell,
}

/// Where a stretch comes nearest to a point.
struct NearestPass {
    distance: f64,
    depth: f64,
}

/// A straight line through the unfolded world. One `step` is one unit of depth.
pub struct Ray {
    pub origin: DVec3,
    pub step: DVec3,
}

impl Ray {
    pub fn at(&self, depth: f64) -> DVec3 {
        self.origin + self.step * depth
    }

    /// The depth at which it shows a surface. An object or a moulding is placed at its nearest approach.
    pub fn depth_of(
        &self,
        surface: Surface,
        bounces: u32,
        spans: &[SpanCrossing],
        scene: &Scene,
        eye: &Eye,
        theme: &Theme,
    ) -> f64 {
        let plane = if self.step.z < 0.0 { 0.0 } else { f64::from(CEILING_HEIGHT) };
        let to_plane = ((plane - self.origin.z) / self.step.z).abs();
        let nears = [0.0].into_iter().chain(spans.iter().map(|span| f64::from(span.far[0])));
        let stretches: Vec<Stretch> = (nears.zip(spans))
            .filter(|&(near, span)| span.path.bounces == bounces && near <= to_plane)
            .map(|(near, span)| {
                let far = to_plane.min(span.far[0].into()).max(near);
                Stretch { depths: near..far, span, image: image_of(span, eye) }
            })
            .collect();
        let last = stretches.last().map_or(0.0, |stretch| stretch.depths.end);
        let found = match surface {
            Surface::FLOOR | Surface::CEILING | Surface::MATTE | Surface::LIMIT => None,
            Surface::ARCH => stretches.iter().find_map(|stretch| self.enters_arch(stretch, theme)),
            // At the end of the walk it is the shaft, and before that a base or a capital.
            Surface::PILLAR if spans.last().is_some_and(|span| f64::from(span.far[0]) == last) => None,
            Surface::PILLAR => {
                stretches.iter().rev().find_map(|stretch| self.passes_moulding(stretch, theme))
            }
            _ => self.passes_object(&stretches, scene, surface, bounces),
        };
        found.unwrap_or(last)
    }

    fn enters_arch(&self, Stretch { depths, image, .. }: &Stretch, theme: &Theme) -> Option<f64> {
        let is_solid = |depth: &f64| {
            let point = self.at(*depth);
            let weights = image.weights(point.truncate());
            Side::ALL.into_iter().any(|side| {
                let [from, to] = side.ends().map(|class| weights[class]);
                let from_side = weights[side.index()] * ROW_HEIGHT;
                let edge = theme.arch_outline().edge(((from - to) / 2.0).abs() as f32);
                from_side < f64::from(theme.arch_depth()) + ON_THE_FACE && point.z > edge.into()
            })
        };
        let step = (depths.end - depths.start) / f64::from(ARCH_TRIES);
        (0..=ARCH_TRIES).map(|index| depths.start + f64::from(index) * step).find(is_solid)
    }

    fn passes_moulding(&self, stretch: &Stretch, theme: &Theme) -> Option<f64> {
        let mut approaches = stretch.image.corners().into_iter().map(|corner| self.approach(corner, stretch));
        approaches
            .find(|approach| approach.distance < theme.pillar_radius().into())
            .map(|approach| approach.depth)
    }

    fn passes_object(
        &self,
        stretches: &[Stretch],
        scene: &Scene,
        surface: Surface,
        bounces: u32,
    ) -> Option<f64> {
        let objects = scene
            .objects
            .list
            .iter()
            .filter(|object| object.surface == surface && object.seen.after(bounces));
        let approaches = objects.flat_map(|object| {
            let is_near =
                |stretch: &&Stretch| stretch.span.cell.centre().distance(object.position) < OBJECT_REACH;
            let near = stretches.iter().filter(is_near);
            near.map(|stretch| {
                self.approach(fold(object.position, stretch.span.cell, stretch.image), stretch)
            })
        });
        approaches.min_by(|a, b| a.distance.total_cmp(&b.distance)).map(|approach| approach.depth)
    }

    fn approach(&self, point: DVec2, Stretch { depths, .. }: &Stretch) -> NearestPass {
        let offset = point - self.origin.truncate();
        let step = self.step.truncate();
        let depth = (offset.dot(step) / step.length_squared()).clamp(depths.start, depths.end);
        NearestPass { distance: self.at(depth).truncate().distance(point), depth }
    }
}

/// From the lattice's own axes to the maze's.
pub fn unskew(lattice: DVec2) -> DVec2 {
    DVec2::new(lattice.x + lattice.y / 2.0, lattice.y * ROW_HEIGHT)
}

pub fn image_of(span: &SpanCrossing, eye: &Eye) -> Cell {
    Cell::containing(eye.cell.corners()[0] + unskew(span.triangle.as_dvec2() / 3.0))
}

/// The point of one triangle that stands for a point of another: it has the same weights.
pub fn fold(point: DVec2, from: Cell, to: Cell) -> DVec2 {
    from.weights(point).into_iter().zip(to.corners()).map(|(weight, corner)| corner * weight).sum()
}
