//! Carries a packet past the pillars at the ends of the side by which it leaves a triangle.

use super::crossing::{Crossing, FILTER_REACH, Rays, TINY};
use super::event::{PillarHit, RayEvent};
use super::packet::Packet;
use super::portal::{Corner, Portal};
use crate::bake::Occluders;
use crate::simd::*;

/// A pillar's soft edge is held to this width, which keeps it within the triangles that a ray crosses.
const WIDEST_EDGE: f32 = 0.25;
/// However little light a column has left, it takes this much cover to close it.
const LEAST_COVER: f32 = 0.1;
/// A pillar that keeps less of its width than this is left out.
const THINNEST: f32 = 0.04;

impl Crossing<'_> {
    /// `to_nearer_end` is how far each ray passes from the nearer end of the side, along the camera's x axis.
    #[inline(always)]
    pub(super) fn pass_pillars<S: Isa>(
        &self,
        occluders: &Occluders,
        to_nearer_end: Floats<S>,
        rays: &mut Rays<S>,
        packet: &mut Packet,
    ) {
        let view = self.walk.view;
        let Portal { left, right, .. } = self.portal;
        let cosine = load(to_nearer_end.simd, &packet.cosine);
        let soft_edge = at_least(left.at.y.abs(), right.at.y.abs()) * (view.filter_width * view.pixel);
        let is_close = ((to_nearer_end - soft_edge) * cosine).simd_lt(occluders.pillar_radius);
        if !rays.entered.and(is_close).any() {
            return;
        }
        rays.are_near_pillar = true;
        // A ray that runs nearly along the side may meet the pillars at both its ends.
        let (nearer, farther) = if right.at.y < left.at.y { (right, left) } else { (left, right) };
        self.pass_pillar(occluders, nearer, rays, packet);
        self.pass_pillar(occluders, farther, rays, packet);
    }

    /// Notes the parts of a pillar that the rays first meet in this triangle, and ends those that it stops.
    #[inline(always)]
    fn pass_pillar<S: Isa>(
        &self,
        occluders: &Occluders,
        corner: &Corner,
        rays: &mut Rays<S>,
        packet: &mut Packet,
    ) {
        let simd = rays.ray_x.simd;
        let view = self.walk.view;
        let axis = corner.at;
        let cosine = load(simd, &packet.cosine);
        let pixel = view.filter_width * view.pixel;
        let lateral = rays.ray_x.mul_sub(axis.y, axis.x).abs() * cosine;
        let footprint = (cosine * (axis.y.abs() * pixel)).at_most(WIDEST_EDGE);
        let close = rays.unstopped.and(lateral.simd_lt(footprint + occluders.pillar_radius));
        if !close.any() {
            return;
        }
        let share_kept = self.walk.attenuation.thinning.share_kept(axis);
        if share_kept < THINNEST {
            return;
        }
        let shaft_radius = occluders.shaft_radius * share_kept;
        // The depth at which each ray passes closest to the axis.
        let closest = rays.ray_x.mul_add(axis.x, axis.y) * cosine * cosine;
        let to_mouldings = closest - half_chord(occluders.pillar_radius, lateral) * cosine;
        let to_shaft = closest - half_chord(shaft_radius, lateral) * cosine;
        let mut hit = PillarHit {
            path: self.path(Lanes::NONE),
            class: corner.class,
            share_kept,
            axis,
            window: packet.window,
            depth: closest.to_array(),
            lateral: lateral.to_array(),
            footprint: footprint.to_array(),
        };
        // An eye that stands over a base is already inside its outer radius.
        let to_mouldings = closest.simd_gt(0.0).select(to_mouldings.at_least(0.0), to_mouldings);
        hit.path.lanes = close.and(rays.are_inside_at(to_mouldings));
        if hit.path.lanes.any() {
            packet.events.push(RayEvent::Mouldings(hit));
        }

        let filter_radius = footprint.mul_add(FILTER_REACH, TINY);
        let touches_shaft = lateral.simd_lt(filter_radius + shaft_radius);
        hit.path.lanes = close.and(touches_shaft & rays.are_inside_at(to_shaft));
        if !hit.path.lanes.any() {
            return;
        }
        packet.events.push(RayEvent::Shaft(PillarHit { depth: to_shaft.to_array(), ..hit }));

        // The share of each column's filter that the shaft covers.
        let radius = splat(simd, shaft_radius);
        let overlap = (radius - lateral).at_most(filter_radius) + (radius + lateral).at_most(filter_radius);
        let covered = overlap / (filter_radius + filter_radius);
        let clear = load(simd, &packet.clear);
        let clear = clear - (clear * covered).only(hit.path.lanes.mask(simd));
        clear.store_array(&mut packet.clear);

        let attenuation = self.walk.attenuation;
        let light = at_most(hit.path.throughput.max_element() * attenuation.clarity(axis.y), 1.0);
        // Fog is no guess at all for what has turned dark.
        let light = at_least(light, hit.path.darkness);
        let is_closed = (clear * light).simd_lt(attenuation.closed_below(axis.y * pixel));
        let stopped = hit.path.lanes.and(is_closed & clear.simd_lt(1.0 - LEAST_COVER));
        rays.far = stopped.mask(simd).select(to_shaft, rays.far);
        rays.unstopped = rays.unstopped.without(stopped);
    }
}

/// Half the length within a circle of a ray that passes so far from its centre; zero for a miss.
#[inline(always)]
pub fn half_chord<S: Isa>(radius: f32, lateral: Floats<S>) -> Floats<S> {
    (-lateral).mul_add(lateral, radius * radius).at_least(0.0).sqrt()
}
