//! Asks the walk what a frame does not say: why each sight line ended, where one pixel's ray went, and
//! which cells the recursion has entered. It walks again on its own, so a frame pays nothing for it.

use std::ops::Range;

use glam::DVec2;

use maze::lattice::Cell;

use super::probe_ray::{Ray, fold, image_of, unskew};
use crate::district::Districts;
use crate::frame::Frame;
use crate::prepare::CellIndex;
use crate::renderer::{Renderer, attenuation};
use crate::scene::{MAX_DEPTH, Pass, Scene, Surface};
use crate::schedule::strips;
use crate::simd::LANES;
use crate::surface;
use crate::view::View;
use crate::walk::{Backdrop, Eye, Packet, RayEvent, SpanCrossing, Visibility, Walk};

/// Two depths that were found by different arithmetic are the same if they are this close.
const SAME_DEPTH: f64 = 1e-3;

/// What ends a column's sight line, which runs level, under every arch and through every object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Pillar,
    /// A matte wall, or a shut door.
    Wall,
    /// The light ran out.
    Darkness,
    /// Without the depth limit it would have bounced again.
    Limit,
}

impl Ending {
    pub const ALL: [Ending; 4] = [Ending::Pillar, Ending::Wall, Ending::Darkness, Ending::Limit];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineEnd {
    pub ending: Ending,
    pub bounces: u32,
}

impl LineEnd {
    /// The end of the same line under a depth limit.
    pub fn at_depth(self, depth: u32) -> LineEnd {
        if self.bounces > depth { LineEnd { ending: Ending::Limit, bounces: depth } } else { self }
    }
}

/// The share of the lines with each of [`Ending::ALL`] under a depth limit.
pub fn ending_shares(lines: &[LineEnd], depth: u32) -> [f64; 4] {
    let count = |ending| lines.iter().filter(|line| line.at_depth(depth).ending == ending).count();
    Ending::ALL.map(|ending| count(ending) as f64 / lines.len().max(1) as f64)
}

/// The part of a ray that lies in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    /// The real cell, and the triangle of the unfolded world that shows it.
    pub cell: Cell,
    pub image: Cell,
    /// Its ends in the real maze, and in the unfolded world.
    pub folded: [DVec2; 2],
    pub unfolded: [DVec2; 2],
    pub bounces: u32,
    /// The share of light that reaches the eye from where it starts.
    pub light: f32,
}

/// One pixel's ray, from the eye to the surface that it shows.
#[derive(Clone, Debug, PartialEq)]
pub struct PixelRay {
    pub legs: Vec<Leg>,
    /// None if the light runs out first.
    pub surface: Option<Surface>,
    pub bounces: u32,
    /// Its length in plan, its height at the end, and the share of light that comes from there.
    pub length: f64,
    pub height: f64,
    pub light: f32,
}

/// A triangle of the unfolded world that the recursion has entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Visit {
    pub image: Cell,
    pub bounces: u32,
}

/// How far the recursion has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recursion {
    pub visits: Vec<Visit>,
    /// As a frame counts them: a triangle that is seen through two spans is two cells.
    pub cells: u64,
    /// The cell entered last, and the columns through which it is seen.
    pub latest: Option<(Visit, Range<usize>)>,
}

/// Working memory.
pub struct Probe {
    visibility: Visibility,
    no_objects: CellIndex,
}

impl Default for Probe {
    fn default() -> Probe {
        let mut visibility = Visibility::default();
        // It is used seldom, if ever, so it reserves no room for events.
        visibility.packets.clear();
        Probe { visibility, no_objects: CellIndex::new() }
    }
}

impl Probe {
    /// How each column's sight line ends when there is no depth limit. [`LineEnd::at_depth`] adds one.
    pub fn line_ends(&mut self, renderer: &mut Renderer, scene: &Scene, columns: usize) -> Vec<LineEnd> {
        let scene = Scene { depth: MAX_DEPTH, pass: Pass::Colour, ..*scene };
        let view = View::new(columns, 1, &scene.camera).point_sampled();
        let mut lines = Vec::with_capacity(view.packets() * LANES);
        for strip in strips(view.packets()) {
            for packet in self.walk(renderer, &scene, &view, strip) {
                let mut ends = [LineEnd { ending: Ending::Darkness, bounces: 0 }; LANES];
                for event in &packet.events {
                    let (path, ending) = match event {
                        RayEvent::Span(span) => (span.path, None),
                        RayEvent::Shaft(hit) => (hit.path, Some(Ending::Pillar)),
                        RayEvent::Wall(Backdrop::DullGlass, hit) => (hit.path, Some(Ending::Limit)),
                        RayEvent::Wall(Backdrop::Black, hit) => (hit.path, Some(Ending::Darkness)),
                        RayEvent::Wall(_, hit) => (hit.path, Some(Ending::Wall)),
                        _ => continue,
                    };
                    for lane in path.lanes {
                        ends[lane] =
                            LineEnd { ending: ending.unwrap_or(ends[lane].ending), bounces: path.bounces };
                    }
                }
                lines.extend(ends);
            }
        }
        lines.truncate(columns);
        lines
    }

    /// Follows the ray through the middle of a pixel of a frame of some size.
    pub fn pixel_ray(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        [width, height]: [usize; 2],
        pixel: [usize; 2],
    ) -> PixelRay {
        let whole = View::new(width, height, &scene.camera);
        let view = whole.cropped(pixel, [1, 1]).point_sampled();
        let unlit = Scene { pass: Pass::Surface, ..*scene };
        let mut named = Frame::new(1, 1);
        renderer.render_view(&unlit, whole, pixel, &mut named);
        let (surface, bounces) = surface::decode(named.pixels()[0]);
        let surface = Surface(surface);
        let bounces = u32::from(bounces);

        let eye = Eye::new(&scene.camera);
        let ray = Ray {
            origin: scene.camera.position.extend(view.eye.into()),
            step: unskew(eye.ahead + eye.right * view.ray_x(0)).extend(view.slope(0.0).into()),
        };
        // The walk goes on under the surface that the pixel shows, and stops only for the limit.
        let spans: Vec<_> = spans_of(&self.walk(renderer, &unlit, &view, 0..1)[0], 0).collect();
        let shown = ray.depth_of(surface, bounces, &spans, scene, &eye, renderer.theme());
        let unlimited = Scene { depth: MAX_DEPTH, pass: Pass::Colour, ..*scene };
        let lit = spans_of(&self.walk(renderer, &unlimited, &view, 0..1)[0], 0).last();
        let dark_from = lit.map_or(0.0, |span| f64::from(span.far[0]));
        let is_too_dark = dark_from + SAME_DEPTH < shown;
        let end = if is_too_dark { dark_from } else { shown };
        let surface = (!is_too_dark).then_some(surface);

        let haze = attenuation(&Scene { pass: Pass::Colour, ..*scene }, &renderer.baked(scene));
        let light =
            |span: &SpanCrossing, depth: f64| span.path.throughput.max_element() * haze.clarity(depth as f32);
        let mut legs = Vec::new();
        let mut near = 0.0;
        let mut left = 1.0;
        for span in spans.iter().take_while(|span| span.path.bounces <= bounces) {
            let far = end.min(span.far[0].into());
            let image = image_of(span, &eye);
            let unfolded = [near, far].map(|depth| ray.at(depth).truncate());
            let folded = unfolded.map(|point| fold(point, image, span.cell));
            let cell = span.cell;
            let bounces = span.path.bounces;
            legs.push(Leg { cell, image, folded, unfolded, bounces, light: light(span, near) });
            near = far;
            left = light(span, far);
            if far >= end {
                break;
            }
        }
        let bounces = legs.last().map_or(0, |leg| leg.bounces);
        let length = end * ray.step.truncate().length();
        PixelRay { legs, surface, bounces, length, height: ray.at(end).z, light: left }
    }

    /// What [`Pass::Steps`] has entered after so many cells, in a frame of some width.
    pub fn recursion(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        columns: usize,
        cells: u64,
    ) -> Recursion {
        let view = View::new(columns, 1, &scene.camera);
        let eye = Eye::new(&scene.camera);
        let visit = |span: SpanCrossing| Visit { image: image_of(&span, &eye), bounces: span.path.bounces };
        let mut recursion = Recursion::default();
        // The latest cell is the one that a walk of one cell less has not reached.
        let [before, now] = [cells.saturating_sub(1), cells].map(|budget| {
            let scene = Scene { pass: Pass::Steps(budget), ..*scene };
            let packets = self.walk(renderer, &scene, &view, 0..view.packets());
            let spans = |column: usize| spans_of(&packets[column / LANES], column % LANES);
            let events = packets.iter().flat_map(|packet| &packet.events);
            recursion.visits = events.filter_map(as_span).map(visit).collect();
            (0..columns).map(|column| spans(column).last().map(visit)).collect::<Vec<_>>()
        });
        let is_new = |column: &usize| cells <= 1 || before[*column] != now[*column];
        if let (Some(first), Some(last)) = ((0..columns).find(is_new), (0..columns).rfind(is_new)) {
            recursion.latest = now[first].map(|visit| (visit, first..last + 1));
        }
        recursion.cells = self.visibility.cells_visited;
        recursion.visits.sort_unstable();
        recursion.visits.dedup();
        recursion
    }

    fn walk(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        view: &View,
        packets: Range<usize>,
    ) -> &[Packet] {
        let baked = renderer.baked(scene);
        let walk = Walk {
            maze: scene.maze,
            beyond: None,
            marks_mirrors: false,
            takes_reflections: false,
            eye: &Eye::new(&scene.camera),
            view,
            cells: &self.no_objects,
            // Arches end no column, so they may as well be flat.
            thick_within: f32::MIN,
            pendants_within: f32::MIN,
            districts: Districts::of(scene.maze, &baked.theme),
            styles: &baked.districts,
            attenuation: &attenuation(scene, &baked),
            occluders: (!scene.bare).then_some(&baked.occluders),
            budget: scene.pass.budget().unwrap_or(u64::MAX),
            reports_spans: true,
        };
        walk.run(fearless_simd::Fallback::new(), packets.clone(), &mut self.visibility);
        &self.visibility.packets[..packets.len()]
    }
}

fn as_span(event: &RayEvent) -> Option<SpanCrossing> {
    if let RayEvent::Span(span) = event { Some(*span) } else { None }
}

fn spans_of(packet: &Packet, lane: usize) -> impl Iterator<Item = SpanCrossing> {
    packet.events.iter().filter_map(as_span).filter(move |span| span.path.lanes.has(lane))
}
