//! Finds the pendants that a packet may see. They hang in a pattern of hexagons that never changes, so this
//! is a scan of the lattice along a narrow wedge, and the maze plays no part.

use glam::{IVec2, Vec2};

use crate::bake::Family;
use crate::prepare::{FILTER_RADIUS, SPOT_OVER_DISC};
use crate::simd::*;
use crate::view::View;
use crate::walk::{Eye, Packet};

/// From the middle of one hexagon to those of three of its neighbours, in lattice coordinates.
const HEXAGON_STEPS: [IVec2; 3] = [IVec2::new(1, 1), IVec2::new(2, -1), IVec2::new(-1, 2)];
/// No pendant is farther than this from the middle of its hexagon.
const HEXAGON_RADIUS: f32 = 1.0;
/// Nearer pendants are above every view, and their images are below it.
const NEAREST: f32 = 0.5;
/// Room for what a packet sees in a usual frame, so that play allocates nothing.
const USUAL_PENDANTS: usize = 8192;

/// Pendants in camera space.
#[derive(Default)]
pub struct Sighted {
    /// Each is x, y, height and radius.
    list: Vec<[f32; 4]>,
}

/// The part of the plan in which a pendant may show. Here x is measured from the packet's middle ray.
pub struct Wedge {
    /// That ray's `ray_x`.
    middle: f32,
    /// The middle of one hexagon, and the lattice's axes.
    origin: Vec2,
    axes: [Vec2; 2],
    /// At the eye, and what each unit of depth adds.
    half_width: f32,
    widening: f32,
    farthest: f32,
}

impl Sighted {
    pub fn make_room(&mut self) {
        self.list.clear();
        self.list.reserve(USUAL_PENDANTS);
    }

    /// Eight at a time, or as many as are left.
    #[inline(always)]
    pub fn batches(&self) -> std::slice::Chunks<'_, [f32; 4]> {
        self.list.chunks(LANES)
    }
}

impl Wedge {
    #[inline(always)]
    pub fn new(view: &View, eye: &Eye, packet: &Packet, family: &Family, farthest: f32) -> Wedge {
        let middle = packet.ray_x[0].midpoint(packet.ray_x[LANES - 1]);
        let sheared = |point: Vec2| Vec2::new(point.x - middle * point.y, point.y);
        let origin = eye.locate(IVec2::ZERO);
        Wedge {
            middle,
            origin: sheared(origin.as_vec2()),
            axes: [IVec2::X, IVec2::Y].map(|axis| sheared((eye.locate(axis) - origin).as_vec2())),
            half_width: family.largest_radius * SPOT_OVER_DISC * (1.0 + middle * middle).sqrt(),
            widening: (LANES as f32 / 2.0 - 0.5 + FILTER_RADIUS) * view.pixel,
            farthest,
        }
    }

    /// Lists a family's pendants, from every hexagon that the wedge touches.
    #[inline(always)]
    pub fn scan<S: Isa>(&self, simd: S, family: &Family, sighted: &mut Sighted) {
        sighted.list.clear();
        // Hexagons are taken in lines that cross the wedge as squarely as the lattice allows.
        let mut steps = HEXAGON_STEPS.map(|step| self.axes[0] * step.x as f32 + self.axes[1] * step.y as f32);
        steps.sort_unstable_by(|a, b| b.x.abs().total_cmp(&a.x.abs()));
        let along_line = steps[0] * steps[0].x.signum();
        let slant = along_line.y / along_line.x;
        // The depth at which the line through a point crosses the middle ray.
        let crossing = |point: Vec2| point.y - point.x * slant;
        let next_line = steps[1] * crossing(steps[1]).signum();

        let padding = HEXAGON_RADIUS * (1.0 + self.middle * self.middle).sqrt() + self.half_width;
        let reach = |depth: f32| padding + self.widening * (depth + 2.0 * HEXAGON_RADIUS);
        let slack = HEXAGON_RADIUS + reach(self.farthest) * slant.abs();
        let line_at = |depth: f32| (depth - crossing(self.origin)) / crossing(next_line);
        for line in line_at(NEAREST - slack).ceil() as i32..=line_at(self.farthest + slack).floor() as i32 {
            let start = self.origin + next_line * line as f32;
            let reach = reach(crossing(start) + slack);
            let first = ((-reach - start.x) / along_line.x).ceil() as i32;
            let last = ((reach - start.x) / along_line.x).floor() as i32;
            for place in first..=last {
                self.scan_hexagon(simd, start + along_line * place as f32, family, sighted);
            }
        }
    }

    #[inline(always)]
    fn scan_hexagon<S: Isa>(&self, simd: S, centre: Vec2, family: &Family, sighted: &mut Sighted) {
        for group in &family.in_hexagon {
            let [first, second] = unrolled!(axis in 0 1 => load(simd, &group.plan[axis]));
            let [x, y] = unrolled!(i in 0 1 => first.mul_add(self.axes[0][i], second.mul_add(self.axes[1][i], centre[i])));
            let is_inside = x.abs().simd_lt(y.mul_add(self.widening, self.half_width));
            let is_in_range = y.simd_gt(NEAREST) & y.simd_lt(self.farthest);
            let [x, y] = [y.mul_add(self.middle, x).to_array(), y.to_array()];
            for lane in group.lanes.and(is_inside & is_in_range) {
                sighted.list.push([x[lane], y[lane], group.height[lane], group.radius[lane]]);
            }
        }
    }
}
