//! Carries eight columns at a time across one triangle, and notes what they meet there.
//!
//! Each column keeps a window, the row above which everything is already hidden. Only what shows
//! through the window becomes an event, so a far crossing usually costs no pixel.

use maze::lattice::Side;

use super::event::*;
use super::inputs::Walk;
use super::packet::{Packet, USUAL_EVENTS};
use super::portal::{Passage, Portal, line_between};
use crate::pane::Pane;
use crate::simd::*;

/// Mirrors farther than this show no bevel or smudge.
pub const GLASS_RANGE: f32 = 4.5;

/// A marked mirror has its frame if it is seen through fewer mirrors than this.
const FRAMED_WITHIN: u32 = 2;

/// A ripmap's filter reaches up to this many pixel widths to each side.
pub(super) const FILTER_REACH: f32 = 0.75;

/// A run of floor that is no taller, in rows, is left to the next.
const SHORTEST_FLOOR: f32 = 1.0;
/// Keeps the width of a side that is seen edge on, or of an unfiltered pixel, from being zero.
pub(super) const TINY: f32 = 1e-9;
/// Once a packet of a lit frame has so many events, its sight lines end at this depth.
const CROWDED: usize = USUAL_EVENTS / 2;
const CROWDED_RANGE: f32 = 48.0;
/// Nothing in a triangle is nearer than its far side by more than this.
const LONGEST_CROSSING: f32 = 1.0;

/// What the packets of a span share while they cross one triangle.
pub(super) struct Crossing<'a> {
    pub walk: &'a Walk<'a>,
    pub portal: &'a Portal,
    pub side: Side,
    pub line: SideLine,
    passage: Passage,
    pane: Option<Pane>,
    path: RayPath,
    inlay: usize,
    /// Whether the two halves of the arch ahead look so alike that they can be painted as one.
    pub joins_soffits: bool,
    /// The depth at which the light runs out.
    pub range: f32,
}

/// A packet's rays within the triangle.
pub(super) struct Rays<S: Isa> {
    pub entered: Lanes,
    /// Those of them that no pillar has stopped.
    pub unstopped: Lanes,
    pub ray_x: Floats<S>,
    /// The depths at which they come in, and at which they leave or are stopped.
    pub near: Floats<S>,
    pub far: Floats<S>,
    pub are_near_pillar: bool,
}

impl<S: Isa> Rays<S> {
    #[inline(always)]
    pub fn are_inside_at(&self, depth: Floats<S>) -> Mask<S> {
        depth.simd_ge(self.near) & depth.simd_lt(self.far)
    }
}

/// Where a packet's rays meet the side ahead, even those that a pillar stops short of it.
#[derive(Clone, Copy)]
pub(super) struct Exit<S: Isa> {
    pub depth: Floats<S>,
    /// From 0 at the side's left end to 1 at its right.
    along: Floats<S>,
    /// The depth that a ray gains while it comes one unit nearer to the side.
    pub inverse_rate: Floats<S>,
}

impl<'a> Crossing<'a> {
    #[inline(always)]
    pub fn new(
        walk: &'a Walk,
        portal: &'a Portal,
        side: Side,
        passage: Passage,
        pane: Option<Pane>,
    ) -> Crossing<'a> {
        let fade = walk.attenuation.fade(portal.bounces);
        let throughput = portal.throughput * fade;
        let joins_soffits = walk.view.is_antialiased
            && pane.is_none()
            && matches!(passage, Passage::Through | Passage::Reflect);
        let style = walk.styles.of(portal.district);
        let line = line_between(side, [&portal.left, &portal.right]);
        let inlay = style.inlay;
        let path = RayPath {
            throughput: throughput * style.light,
            darkness: walk.attenuation.darkness(fade),
            lanes: Lanes::NONE,
            bounces: portal.bounces,
            contents: portal.contents,
            tint: portal.tint,
        };
        Crossing {
            walk,
            portal,
            side,
            line,
            passage,
            pane,
            path,
            inlay,
            joins_soffits,
            range: walk.attenuation.range(portal.throughput, fade),
        }
    }

    /// Returns the lanes that go on into the next triangle.
    #[inline(always)]
    pub fn cross<S: Isa>(&self, simd: S, lanes: Lanes, packet: &mut Packet) -> Lanes {
        let portal = self.portal;
        let left = portal.left.at;
        let right = portal.right.at;
        let ray_x = load(simd, &packet.ray_x);
        // How far each ray passes from each end of the side, along the camera's x axis.
        let to_left = ray_x.mul_sub(left.y, left.x);
        let to_right = ray_x.mul_add(-right.y, right.x);
        let inverse_rate = splat(simd, 1.0) / (to_left + to_right).at_least(TINY);
        // Rounding may put a span's outer ray just past an end, or the side just before the last one.
        let along = (to_left * inverse_rate).saturate();
        let near = load(simd, &packet.depth);
        let depth = along.mul_add(right.y - left.y, left.y).at_least(near);
        let exit = Exit { depth, along, inverse_rate };

        let mut rays =
            Rays { entered: lanes, unstopped: lanes, ray_x, near, far: depth, are_near_pillar: false };
        if portal.contents.is_some() {
            self.note_cell(lanes, rays.far.to_array(), packet);
        }
        if at_most(left.y, right.y) < self.walk.pendants_within + LONGEST_CROSSING {
            self.note_pendants(lanes, packet);
        }
        if let Some(occluders) = self.walk.occluders {
            self.pass_pillars(occluders, to_left.abs().at_most(to_right.abs()), &mut rays, packet);
        }
        let is_crowded = packet.events.len() > CROWDED && self.walk.view.is_antialiased;
        let range = if is_crowded { at_most(self.range, CROWDED_RANGE) } else { self.range };
        let reaching = rays.unstopped.and(rays.far.simd_le(range));
        let going_on = if matches!(self.passage, Passage::Stop(_)) { Lanes::NONE } else { reaching };
        lanes.mask(simd).select(rays.far, near).store_array(&mut packet.depth);
        match self.walk.occluders {
            Some(occluders) if occluders.has_arches => self.pass_arches(occluders, &rays, &exit, packet),
            // Over the lanterns there is only the dark.
            Some(_) if self.walk.view.is_antialiased => {}
            _ => self.pass_ceiling(lanes, rays.far, packet),
        }
        let changing_path = if self.passage == Passage::Through { lanes.without(going_on) } else { lanes };
        self.pass_floor(changing_path, rays.far, packet);
        if self.walk.reports_spans {
            self.note_span(lanes, packet);
        }
        let is_empty = self.pane.is_none() && matches!(self.passage, Passage::Through | Passage::Border);
        if reaching.any() && !is_empty {
            self.meet_side(reaching, &Exit { depth: rays.far, ..exit }, packet);
        }
        going_on
    }

    #[inline(always)]
    pub fn path(&self, lanes: Lanes) -> RayPath {
        RayPath { lanes, ..self.path }
    }

    #[inline(always)]
    pub fn plane_run<S: Isa>(&self, lanes: Lanes, edge: Ints<S>) -> PlaneRun {
        PlaneRun { path: self.path(lanes), inlay: self.inlay, edge: edge.to_array() }
    }

    /// The width of a pixel on a side, from the depth that a ray gains while it comes one unit nearer.
    #[inline(always)]
    pub fn footprint<S: Isa>(&self, depth: Floats<S>, inverse_rate: Floats<S>) -> Floats<S> {
        depth * inverse_rate * (self.walk.view.filter_width * self.walk.view.pixel)
    }

    #[inline(never)]
    fn note_pendants(&self, lanes: Lanes, packet: &mut Packet) {
        let Portal { throughput, bounces, contents, district, .. } = *self.portal;
        packet.events.push(RayEvent::Pendants(PendantCell {
            throughput: throughput * self.walk.attenuation.fade(bounces),
            lanes,
            contents,
            colour: self.walk.styles.of(district).lantern,
            corners: self.portal.corners_by_class(),
        }));
    }

    #[inline(never)]
    fn note_cell(&self, lanes: Lanes, far: PerColumn, packet: &mut Packet) {
        let corners = self.portal.corners_by_class();
        let path = self.path(lanes);
        let window = packet.window;
        let near = packet.depth;
        packet.events.push(RayEvent::Cell(CellCrossing {
            path,
            corners,
            inlay: self.inlay,
            window,
            near,
            far,
        }));
    }

    #[cold]
    fn note_span(&self, lanes: Lanes, packet: &mut Packet) {
        let Portal { left, right, behind, cell, .. } = *self.portal;
        let triangle = left.lattice + right.lattice + behind.lattice;
        let path = self.path(lanes);
        packet.events.push(RayEvent::Span(SpanCrossing { path, triangle, cell, far: packet.depth }));
    }

    /// Notes the floor of the lanes that bounce, end or leave their district here.
    #[inline(always)]
    fn pass_floor<S: Isa>(&self, changing_path: Lanes, depth: Floats<S>, packet: &mut Packet) {
        let simd = depth.simd;
        let view = self.walk.view;
        if changing_path.any() && view.sees_floor() {
            let edge = view.rows_below(view.rows_of(0.0, view.scales(depth)));
            let before = Ints::load_array(simd, packet.floor);
            let shortest = (SHORTEST_FLOOR * view.filter_width) as i32;
            let shown = changing_path.and((edge + shortest).simd_lt(before));
            if shown.any() {
                packet.events.push(RayEvent::Floor(self.plane_run(shown, edge)));
                shown.mask(simd).select(edge, before).store_array(&mut packet.floor);
            }
        }
    }

    /// Notes what stands in the side by which the rays leave.
    #[inline(always)]
    fn meet_side<S: Isa>(&self, lanes: Lanes, exit: &Exit<S>, packet: &mut Packet) {
        let depth = exit.depth;
        let ends_in_order = self.side.ends()[0] == usize::from(self.portal.left.class);
        let across = (exit.along - 0.5) * if ends_in_order { 1.0 } else { -1.0 };
        let footprint = self.footprint(depth, exit.inverse_rate);
        let hit = |lanes: Lanes, window: PerColumn| SideHit {
            path: self.path(lanes),
            side: self.side,
            along: self.line.along,
            window,
            depth: depth.to_array(),
            across: across.to_array(),
            footprint: footprint.to_array(),
        };
        let is_glass = matches!(self.passage, Passage::Reflect | Passage::Stop(Backdrop::DullGlass));
        if is_glass && self.pane.is_none() && self.walk.occluders.is_some() {
            if self.walk.marks_mirrors && self.portal.bounces < FRAMED_WITHIN {
                packet.events.push(RayEvent::Pane(Pane::Framed, hit(lanes, packet.window)));
            }
            let marked = self.path.contents.is_some_and(|id| self.walk.cells.contents(id).has_prints);
            let shown = if marked { lanes } else { lanes.and(depth.simd_lt(GLASS_RANGE)) };
            if shown.any() {
                packet.events.push(RayEvent::Mirror(hit(shown, packet.window)));
            }
        }
        if let Some(pane) = self.pane {
            packet.events.push(RayEvent::Pane(pane, hit(lanes, packet.window)));
            if pane.splits() {
                packet.split.0 |= lanes.0;
            }
            let tint = self.portal.tint_after(pane);
            if self.passage == Passage::Reflect && tint != self.portal.tint {
                packet.events.push(RayEvent::Filter(tint, hit(lanes, packet.window)));
            }
        }
        if let Passage::Stop(backdrop) = self.passage {
            packet.events.push(RayEvent::Wall(backdrop, hit(lanes, packet.window)));
        }
    }
}
