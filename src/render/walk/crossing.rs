//! Carries eight columns at a time across one triangle, and notes what they meet there.
//!
//! Each column keeps a window, the row above which everything is already hidden. Only what shows
//! through the window becomes an event, so a far crossing usually costs no pixel.

use glam::Vec2;

use maze::lattice::Side;

use super::arches::line_between;
use super::event::*;
use super::{Corner, Occluders, Passage, Portal, Walk};
use crate::pane::Pane;
use crate::simd::*;
use crate::view::View;

/// Mirrors farther than this show no bevel or smudge.
pub const GLASS_RANGE: f32 = 4.5;
/// A pillar's soft edge is held to this width, which keeps it within the triangles that a ray crosses.
const WIDEST_EDGE: f32 = 0.25;
/// A ripmap's filter reaches up to this many pixel widths to each side.
pub(super) const FILTER_REACH: f32 = 0.75;
/// However little light a column has left, it takes this much cover to close it.
const LEAST_COVER: f32 = 0.1;
/// A run of floor that is no taller, in rows, is left to the next.
const SHORTEST_FLOOR: f32 = 1.0;
/// Keeps the width of a side that is seen edge on, or of an unfiltered pixel, from being zero.
pub(super) const TINY: f32 = 1e-9;
/// Room for the events of a packet in a lit frame. Once half is used, its sight lines end at this depth.
pub const USUAL_EVENTS: usize = 4096;
const CROWDED_RANGE: f32 = 48.0;

/// Eight columns: how far each has come, and what they have seen.
pub struct Packet {
    pub events: Vec<RayEvent>,
    pub first_column: usize,
    pub lean: PerColumn,
    /// Of the angle between the ray and straight ahead.
    pub cosine: PerColumn,
    pub(super) closed: Lanes,
    /// The columns for which the last arch has been noted whole.
    pub(super) past_arch: Lanes,
    depth: PerColumn,
    pub(super) window: PerColumn,
    /// The share of the column's width that no pillar has covered.
    clear: PerColumn,
    /// The highest row that a [`RayEvent::Floor`] has reached.
    floor: [i32; LANES],
}

impl Packet {
    pub(super) fn with_capacity(events: usize) -> Packet {
        let zeros = [0.0; LANES];
        Packet {
            events: Vec::with_capacity(events),
            first_column: 0,
            lean: zeros,
            cosine: zeros,
            closed: Lanes::NONE,
            past_arch: Lanes::NONE,
            depth: zeros,
            window: zeros,
            clear: zeros,
            floor: [0; LANES],
        }
    }

    #[inline(always)]
    pub(super) fn reset<S: Isa>(&mut self, simd: S, view: &View, first_column: usize) {
        let lean = view.leans(simd, first_column);
        self.lean = lean.to_array();
        self.cosine = (splat(simd, 1.0) / lean.mul_add(lean, 1.0).sqrt()).to_array();
        self.first_column = first_column;
        self.closed = Lanes::NONE;
        self.past_arch = Lanes::NONE;
        self.depth = [0.0; LANES];
        self.window = [-1.0; LANES];
        self.clear = [1.0; LANES];
        self.floor = [(view.blocks() * LANES) as i32; LANES];
        self.events.clear();
        // Unlit passes have no light cut-off, and would leave the list as large as it ever was.
        self.events.shrink_to(USUAL_EVENTS);
    }
}

/// What the packets of a span share while they cross one triangle.
pub(super) struct Crossing<'a> {
    pub walk: &'a Walk<'a>,
    pub portal: &'a Portal,
    pub side: Side,
    pub line: SideLine,
    passage: Passage,
    pane: Option<Pane>,
    path: Path,
    inlay: usize,
    /// Whether the two halves of the arch ahead look so alike that they can be painted as one.
    pub joins_soffits: bool,
    /// The depth at which the light runs out.
    pub range: f32,
}

/// A packet's rays within the triangle.
pub(super) struct Rays<S: Isa> {
    /// Those that came in, and those that no pillar has stopped.
    pub entered: Lanes,
    lanes: Lanes,
    pub lean: Floats<S>,
    pub near: Floats<S>,
    pub far: Floats<S>,
    pub are_near_pillar: bool,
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
        let throughput = portal.throughput * walk.attenuation.fade(portal.bounces);
        let joins_soffits = walk.view.filter_width > 0.0
            && pane.is_none()
            && matches!(passage, Passage::Through | Passage::Reflect);
        let style = walk.styles.of(portal.district);
        let line = line_between(side, [&portal.left, &portal.right]);
        let inlay = style.inlay;
        let path = Path {
            throughput: throughput * style.light,
            lanes: Lanes::NONE,
            bounces: portal.bounces,
            contents: portal.contents,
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
            range: walk.attenuation.range(throughput),
        }
    }

    /// Returns the lanes that go on into the next triangle.
    #[inline(always)]
    pub fn cross<S: Isa>(&self, simd: S, lanes: Lanes, packet: &mut Packet) -> Lanes {
        let view = self.walk.view;
        let portal = self.portal;
        let left = portal.left.at;
        let right = portal.right.at;
        let lean = load(simd, &packet.lean);
        let to_left = lean.mul_sub(left.y, left.x);
        let to_right = lean.mul_add(-right.y, right.x);
        let inverse_width = splat(simd, 1.0) / (to_left + to_right).at_least(TINY);
        let along = (to_left * inverse_width).saturate();
        let near = load(simd, &packet.depth);
        let to_side = along.mul_add(right.y - left.y, left.y).at_least(near);
        let mut rays = Rays { entered: lanes, lanes, lean, near, far: to_side, are_near_pillar: false };
        if portal.contents.is_some() {
            self.note_cell(lanes, rays.far.to_array(), packet);
        }
        if let Some(occluders) = self.walk.occluders {
            // A ray that runs nearly along the side may meet the pillars at both its ends.
            let cosine = load(simd, &packet.cosine);
            let edge = at_least(left.y.abs(), right.y.abs()) * (view.filter_width * view.pixel);
            if lanes
                .and(
                    ((to_left.abs().at_most(to_right.abs()) - edge) * cosine)
                        .simd_lt(occluders.pillar_radius),
                )
                .any()
            {
                rays.are_near_pillar = true;
                let (nearer, farther) = if right.y < left.y {
                    (&portal.right, &portal.left)
                } else {
                    (&portal.left, &portal.right)
                };
                self.pass_pillar(occluders, nearer, &mut rays, packet);
                self.pass_pillar(occluders, farther, &mut rays, packet);
            }
        }
        let is_crowded = packet.events.len() > USUAL_EVENTS / 2 && view.filter_width > 0.0;
        let range = if is_crowded { at_most(self.range, CROWDED_RANGE) } else { self.range };
        let reaching = rays.lanes.and(rays.far.simd_le(range));
        let going_on = if matches!(self.passage, Passage::Stop(_)) { Lanes::NONE } else { reaching };
        lanes.mask(simd).select(rays.far, near).store_array(&mut packet.depth);
        match self.walk.occluders {
            Some(occluders) => self.pass_arches(occluders, &rays, [to_side, inverse_width], packet),
            None => self.pass_ceiling(lanes, rays.far, packet),
        }
        let changing_path = if self.passage == Passage::Through { lanes.without(going_on) } else { lanes };
        self.pass_floor(changing_path, rays.far, packet);
        if self.walk.reports_spans {
            self.note_span(lanes, packet);
        }
        if reaching.any()
            && (self.pane.is_some() || !matches!(self.passage, Passage::Through | Passage::Border))
        {
            let ends_in_order = self.side.ends()[0] == usize::from(portal.left.class);
            let across = (along - 0.5) * if ends_in_order { 1.0 } else { -1.0 };
            self.meet_side(reaching, [rays.far, across, self.footprint(rays.far, inverse_width)], packet);
        }
        going_on
    }

    #[inline(always)]
    pub fn path(&self, lanes: Lanes) -> Path {
        Path { lanes, ..self.path }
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
    fn note_cell(&self, lanes: Lanes, far: PerColumn, packet: &mut Packet) {
        let mut corners = [Vec2::ZERO; 3];
        for corner in [&self.portal.left, &self.portal.right, &self.portal.behind] {
            corners[usize::from(corner.class)] = corner.at;
        }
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

    /// Notes the parts of a pillar that the rays first meet in this triangle, and ends those that it stops.
    #[inline(always)]
    fn pass_pillar<S: Isa>(
        &self,
        occluders: &Occluders,
        corner: &Corner,

        rays: &mut Rays<S>,
        packet: &mut Packet,
    ) {
        let simd = rays.lean.simd;
        let view = self.walk.view;
        let axis = corner.at;
        let cosine = load(simd, &packet.cosine);
        let pixel = view.filter_width * view.pixel;
        let aside = rays.lean.mul_sub(axis.y, axis.x).abs() * cosine;
        let footprint = (cosine * (axis.y.abs() * pixel)).at_most(WIDEST_EDGE);
        let close = rays.lanes.and(aside.simd_lt(footprint + occluders.pillar_radius));
        if !close.any() {
            return;
        }
        let abreast = rays.lean.mul_add(axis.x, axis.y) * cosine * cosine;
        let [outer, shaft] = unrolled!(i in 0 1 => {
            let radius = [occluders.pillar_radius, occluders.shaft_radius][i];
            abreast - (-aside).mul_add(aside, radius * radius).at_least(0.0).sqrt() * cosine
        });
        let mut hit = PillarHit {
            path: self.path,
            class: corner.class,
            axis,
            window: packet.window,
            depth: abreast.to_array(),
            aside: aside.to_array(),
            footprint: footprint.to_array(),
        };
        // An eye that stands over a base is already inside its outer radius.
        let outer = abreast.simd_gt(0.0).select(outer.at_least(0.0), outer);
        hit.path.lanes = close.and(outer.simd_ge(rays.near) & outer.simd_lt(rays.far));
        if hit.path.lanes.any() {
            packet.events.push(RayEvent::Mouldings(hit));
        }

        let reach = footprint.mul_add(FILTER_REACH, TINY);
        let in_triangle = shaft.simd_ge(rays.near) & shaft.simd_lt(rays.far);
        hit.path.lanes = close.and(aside.simd_lt(reach + occluders.shaft_radius) & in_triangle);
        if !hit.path.lanes.any() {
            return;
        }
        packet.events.push(RayEvent::Shaft(PillarHit { depth: shaft.to_array(), ..hit }));
        let radius = splat(simd, occluders.shaft_radius);
        let covered = ((radius - aside).at_most(reach) + (radius + aside).at_most(reach)) / (reach + reach);
        let clear = load(simd, &packet.clear);
        let clear = clear - (clear * covered).only(hit.path.lanes.mask(simd));
        clear.store_array(&mut packet.clear);
        let light = at_most(self.path.throughput.max_element() * self.walk.attenuation.clarity(axis.y), 1.0);
        let closed = self.walk.attenuation.closed_below(axis.y * pixel);
        let stopped = hit.path.lanes.and((clear * light).simd_lt(closed) & clear.simd_lt(1.0 - LEAST_COVER));
        rays.far = stopped.mask(simd).select(shaft, rays.far);
        rays.lanes = rays.lanes.without(stopped);
    }

    /// Notes the floor of the lanes that bounce, end or leave their district here.
    #[inline(always)]
    fn pass_floor<S: Isa>(&self, changing_path: Lanes, depth: Floats<S>, packet: &mut Packet) {
        let simd = depth.simd;
        let view = self.walk.view;
        if changing_path.any() && view.sees_floor() {
            let edge = view.rows_below(view.rows_of(0.0, view.scales(depth)));
            let before = Ints::load_array(simd, packet.floor);
            let shown =
                changing_path.and((edge + (SHORTEST_FLOOR * view.filter_width) as i32).simd_lt(before));
            if shown.any() {
                packet.events.push(RayEvent::Floor(self.plane_run(shown, edge)));
                shown.mask(simd).select(edge, before).store_array(&mut packet.floor);
            }
        }
    }

    /// Notes what stands in the side by which the rays leave.
    #[inline(always)]
    fn meet_side<S: Isa>(
        &self,
        lanes: Lanes,
        [depth, across, footprint]: [Floats<S>; 3],
        packet: &mut Packet,
    ) {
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
            let marked = self.path.contents.is_some_and(|id| self.walk.cells.contents(id).has_prints);
            let shown = if marked { lanes } else { lanes.and(depth.simd_lt(GLASS_RANGE)) };
            if shown.any() {
                packet.events.push(RayEvent::Mirror(hit(shown, packet.window)));
            }
        }
        if let Some(pane) = self.pane {
            packet.events.push(RayEvent::Pane(pane, hit(lanes, packet.window)));
        }
        if let Passage::Stop(backdrop) = self.passage {
            packet.events.push(RayEvent::Wall(backdrop, hit(lanes, packet.window)));
        }
    }
}
