//! Carries a packet under the arches. Each is a slab that stands out on both sides of its line, so a ray
//! leaves the back half of one, crosses the open middle of the triangle, and enters the front half of the next.

use glam::Vec2;

use maze::lattice::Side;
use theme::CEILING_HEIGHT;

use super::crossing::{Crossing, Exit, FILTER_REACH, Rays, TINY};
use super::event::*;
use super::packet::Packet;
use super::portal::{Corner, line_between};
use crate::bake::Occluders;
use crate::simd::*;

/// Arches thin to nothing over this share of the depth within which they are thick.
const THINNING: f32 = 0.4;

/// The stretch of each ray that lies under the half of one arch that is in this triangle.
#[derive(Clone, Copy)]
struct Slab<S: Isa> {
    side: Side,
    line: SideLine,
    /// The lanes that pass under it, and those of them that come to it through its face.
    lanes: Lanes,
    facing: Lanes,
    enter: Floats<S>,
    leave: Floats<S>,
    /// The depth that a ray gains while it comes one unit nearer to the line.
    inverse_rate: Floats<S>,
}

/// Where rays pass under the edge of an arch.
struct EdgePoint<S: Isa> {
    depth: Floats<S>,
    /// From the middle of the side: here, and the farthest that the ray has been under this arch.
    across: Floats<S>,
    farthest: Floats<S>,
    footprint: Floats<S>,
}

impl Crossing<'_> {
    /// Notes the ceiling and the arches.
    #[inline(always)]
    pub(super) fn pass_arches<S: Isa>(
        &self,
        occluders: &Occluders,
        rays: &Rays<S>,
        exit: &Exit<S>,
        packet: &mut Packet,
    ) {
        let portal = self.portal;
        let line = self.line;
        let lit = rays.entered.and(rays.far.simd_le(self.range));
        let Exit { depth: to_side, inverse_rate, .. } = *exit;
        let nearest_corner = at_most(at_most(portal.left.at.y, portal.right.at.y), portal.behind.at.y);
        if nearest_corner >= self.walk.thick_within {
            self.pass_ceiling(rays.entered, rays.far, packet);
            let flat = Slab {
                side: self.side,
                line,
                lanes: Lanes::NONE,
                facing: lit,
                enter: to_side,
                leave: to_side,
                inverse_rate,
            };
            return self.meet_face(occluders, &flat, rays.ray_x, packet);
        }
        let face = inverse_rate.mul_add(-self.half_thickness(occluders, to_side), to_side);
        let enter = face.at_least(rays.near);
        let lanes = lit.and(enter.simd_lt(rays.far));
        let facing = lit.and(face.simd_ge(rays.near));
        // A picture takes the whole underside in one span, where no capital can stand in front of its back half.
        let back = to_side + (to_side - face);
        let farthest = line.across(rays.ray_x, enter).abs().at_least(line.across(rays.ray_x, back).abs());
        let joined = if self.joins_soffits {
            lanes.and(farthest.simd_lt(0.5 - occluders.pillar_radius))
        } else {
            Lanes::NONE
        };
        let leave = joined.mask(back.simd).select(back, rays.far);
        let ahead = Slab { side: self.side, line, lanes, facing, enter, leave, inverse_rate };
        let under_arch = rays.entered.without(packet.past_arch);
        packet.past_arch.0 = packet.past_arch.without(rays.entered).0 | joined.0;
        if under_arch.any() || rays.are_near_pillar {
            vectorized!(to_side.simd, self.pass_other_arches(occluders, rays, under_arch, enter, packet));
        }
        self.pass_ceiling(rays.entered, enter.at_most(rays.far), packet);
        self.meet_face(occluders, &ahead, rays.ray_x, packet);
        if lanes.any() {
            self.pass_soffit(occluders, &ahead, rays.ray_x, packet);
        }
    }

    /// The arch that the rays are leaving, and the third, which they meet only beside a pillar.
    #[inline(always)]
    fn pass_other_arches<S: Isa>(
        &self,
        occluders: &Occluders,
        rays: &Rays<S>,
        under_arch: Lanes,
        face_ahead: Floats<S>,
        packet: &mut Packet,
    ) {
        let portal = self.portal;
        let half_thickness = self.half_thickness(occluders, rays.near);
        let others = [
            other_slab(rays, [&portal.behind, &portal.left], &portal.right, half_thickness, face_ahead),
            other_slab(rays, [&portal.behind, &portal.right], &portal.left, half_thickness, face_ahead),
        ];
        // Events go front to back, and an arch that is entered by its face lies behind one that is being left.
        for index in if others[0].facing.any() { [1, 0] } else { [0, 1] } {
            let slab = &others[index];
            if slab.facing.any() {
                self.pass_ceiling(slab.facing, slab.enter, packet);
                self.meet_face(occluders, slab, rays.ray_x, packet);
            }
            let lanes = Lanes(slab.lanes.0 & (under_arch.0 | slab.facing.0));
            if lanes.any() {
                self.pass_soffit(occluders, &Slab { lanes, ..*slab }, rays.ray_x, packet);
            }
        }
    }

    #[inline(always)]
    fn half_thickness<S: Isa>(&self, occluders: &Occluders, depth: Floats<S>) -> Floats<S> {
        let share = depth.mul_add(-1.0 / (THINNING * self.walk.thick_within), 1.0 / THINNING);
        share.saturate() * occluders.arch_depth
    }

    /// Notes the ceiling where it shows, as far as a depth.
    #[inline(always)]
    pub(super) fn pass_ceiling<S: Isa>(&self, lanes: Lanes, depth: Floats<S>, packet: &mut Packet) {
        let simd = depth.simd;
        let view = self.walk.view;
        let ceiling = view.rows_of(CEILING_HEIGHT, view.scales(depth));
        let window = load(simd, &packet.window);
        let shown = lanes.and(ceiling.floor().simd_gt(window));
        if shown.any() {
            packet.events.push(RayEvent::Ceiling(self.plane_run(shown, view.rows_below(ceiling))));
            shown.mask(simd).select(ceiling, window).store_array(&mut packet.window);
        }
    }

    #[inline(always)]
    fn meet_face<S: Isa>(
        &self,
        occluders: &Occluders,
        slab: &Slab<S>,
        ray_x: Floats<S>,
        packet: &mut Packet,
    ) {
        let window = packet.window;
        let depth = slab.enter;
        let across = slab.line.across(ray_x, depth);
        let footprint = self.footprint(depth, slab.inverse_rate);
        let edge = EdgePoint { depth, across: across.abs(), farthest: across.abs(), footprint };
        let shown = self.lower_window(occluders, slab.facing, edge, packet);
        if shown.any() {
            packet.events.push(RayEvent::Arch(SideHit {
                path: self.path(shown),
                side: slab.side,
                along: slab.line.along,
                window,
                depth: depth.to_array(),
                across: across.to_array(),
                footprint: footprint.to_array(),
            }));
        }
    }

    #[inline(always)]
    fn pass_soffit<S: Isa>(
        &self,
        occluders: &Occluders,
        slab: &Slab<S>,
        ray_x: Floats<S>,
        packet: &mut Packet,
    ) {
        let window = packet.window;
        let Slab { side, line, enter, leave, .. } = *slab;
        let first = line.across(ray_x, enter).abs();
        let last = line.across(ray_x, leave).abs();
        let footprint = self.footprint(leave, slab.inverse_rate);
        let edge = EdgePoint { depth: leave, across: last, farthest: last.at_least(first), footprint };
        let shown = self.lower_window(occluders, slab.lanes, edge, packet);
        if shown.any() {
            packet.events.push(RayEvent::Soffit(SoffitHit {
                path: self.path(shown),
                side,
                line,
                window,
                near: enter.to_array(),
                far: leave.to_array(),
            }));
        }
    }

    /// Hides what is above the arch's edge at a place. Returns the lanes in which the edge may show.
    #[inline(always)]
    fn lower_window<S: Isa>(
        &self,
        occluders: &Occluders,
        lanes: Lanes,
        EdgePoint { depth, across, farthest, footprint }: EdgePoint<S>,
        packet: &mut Packet,
    ) -> Lanes {
        let simd = depth.simd;
        let view = self.walk.view;
        let window = load(simd, &packet.window);
        let scale = view.scales(depth);
        let lowest = occluders.lowest_edge(footprint.mul_add(FILTER_REACH, farthest));
        let shown = lanes.and(view.rows_of(lowest, scale).simd_gt(window));
        if shown.any() {
            let hidden_above = view.rows_of(occluders.highest_edge(across - footprint), scale);
            shown.mask(simd).select(hidden_above.at_least(window), window).store_array(&mut packet.window);
        }
        shown
    }
}

/// The arch over a side by which the rays do not leave. It is of no account beyond the face of that one.
#[inline(always)]
fn other_slab<S: Isa>(
    rays: &Rays<S>,
    ends: [&Corner; 2],
    opposite: &Corner,
    half_thickness: Floats<S>,
    face_ahead: Floats<S>,
) -> Slab<S> {
    let side = Side::ALL[usize::from(opposite.class)];
    let middle = ends[0].at.midpoint(ends[1].at);
    let inward: Vec2 = (opposite.at - middle) * (2.0 / 3f32.sqrt());
    let rate = rays.ray_x.mul_add(inward.x, inward.y);
    let is_nearing = rate.simd_lt(0.0);
    let inverse_rate = splat(rate.simd, 1.0) / rate.abs().at_least(TINY);
    let face = (half_thickness + inward.dot(middle)) * inverse_rate.copysign(rate);
    let enter = is_nearing.select(face.at_least(rays.near), rays.near);
    let leave = is_nearing.select(rays.far, face.at_most(rays.far));
    let lanes = rays.entered.and(enter.simd_lt(leave) & enter.simd_le(face_ahead));
    let facing = lanes.and(is_nearing & face.simd_ge(rays.near));
    Slab { side, line: line_between(side, ends), lanes, facing, enter, leave, inverse_rate }
}
