//! Names what each pixel shows, from the same events that the picture is shaded from, with hard edges.
//! The views that colour by bounce or by span are made from the names.

use glam::{Vec2, Vec3};

use theme::CEILING_HEIGHT;

use crate::bake::Mouldings;
use crate::frame::Frame;
use crate::noise;
use crate::post::Region;
use crate::scene::{Pass, Surface};
use crate::shade::{Candidate, Frustum, Shader};
use crate::simd::*;
use crate::solid::{Axes, ColumnRays, Solids};
use crate::view::{NEAREST, View};
use crate::walk::{Backdrop, Packet, RayEvent, RayPath, SoffitHit, SpanCrossing};

/// No pixel of the surface pass is this, as it is not opaque.
const UNNAMED: u32 = 0;

/// A pixel of the surface pass.
#[inline]
pub fn encode(surface: Surface, bounces: u16) -> u32 {
    let [high, low] = bounces.to_be_bytes();
    u32::from_ne_bytes([surface.0, high, low, 255])
}

/// The surface's number and the bounces of a pixel of the surface pass.
#[inline]
pub fn decode(pixel: u32) -> (u8, u16) {
    let [surface, high, low, _] = pixel.to_ne_bytes();
    (surface, u16::from_be_bytes([high, low]))
}

/// The share of a surface pass whose sight lines the depth limit ends.
pub fn cut_short(surfaces: &Frame) -> f64 {
    let limited = surfaces.pixels().iter().filter(|&&pixel| decode(pixel).0 == Surface::LIMIT.0);
    limited.count() as f64 / surfaces.pixels().len().max(1) as f64
}

/// The sRGB colour that stands for a count of bounces: blue for none, through green to yellow and red.
pub fn bounce_colour(bounces: u32) -> [u8; 3] {
    const RAMP: [[f32; 3]; 6] = [
        [48., 60., 150.],
        [30., 140., 200.],
        [50., 190., 140.],
        [220., 220., 70.],
        [240., 130., 50.],
        [250., 235., 235.],
    ];
    const STOPS_A_DOUBLING: f32 = 0.75;
    /// Just short of the last stop, so that there is always a next one.
    const LAST_POSITION: f32 = 4.999;
    let position = ((bounces as f32 + 1.0).log2() * STOPS_A_DOUBLING).min(LAST_POSITION);
    let from = Vec3::from(RAMP[position as usize]);
    let to = Vec3::from(RAMP[position as usize + 1]);
    from.lerp(to, position.fract()).to_array().map(|channel| channel as u8)
}

/// Working memory. Each list holds one column after another.
#[derive(Default)]
pub struct SurfacePass {
    names: Vec<u32>,
    /// Of the nearest part in the cell in hand.
    depths: Vec<f32>,
    rows: usize,
    candidates: Vec<Candidate>,
    spans: Vec<SpanCrossing>,
}

impl SurfacePass {
    /// Goes back to front, so that each surface simply overwrites those behind it.
    #[inline(always)]
    pub fn draw<S: Isa>(&mut self, simd: S, shader: &Shader, packet: &Packet, pass: Pass, to: &mut Region) {
        let view = &shader.layer.view;
        let baked = shader.baked;
        let blocks = 0..view.blocks();
        self.rows = blocks.end * LANES;
        self.names.clear();
        self.names.resize(LANES * self.rows, UNNAMED);
        self.depths.resize(LANES * self.rows, 0.0);
        let frustum = Frustum::open(simd, view, packet, &blocks);
        let top = [0; LANES];
        let bottom = [self.rows as i32; LANES];
        let outline = baked.theme.arch_outline();
        for event in packet.events.iter().rev() {
            match event {
                RayEvent::Wall(backdrop, hit) => {
                    let surface = match backdrop {
                        Backdrop::Matte => Surface::MATTE,
                        Backdrop::DullGlass | Backdrop::Black => Surface::LIMIT,
                        Backdrop::Door => Surface::DOOR,
                    };
                    self.fill(&hit.path, surface, top, rows_at(simd, view, [0.0; LANES], &hit.depth));
                }
                RayEvent::Arch(hit) => {
                    let edge = hit.across.map(|across| outline.edge(across));
                    self.fill(&hit.path, Surface::ARCH, top, rows_at(simd, view, edge, &hit.depth));
                }
                RayEvent::Soffit(hit) => {
                    let lowest = |lane: usize| {
                        lowest_row(shader, hit, packet.ray_x[lane], hit.near[lane]..hit.far[lane])
                    };
                    let rows =
                        std::array::from_fn(|lane| if hit.path.lanes.has(lane) { lowest(lane) } else { 0.0 });
                    self.fill(&hit.path, Surface::ARCH, top, view.rows_below(load(simd, &rows)).to_array());
                }
                RayEvent::Shaft(hit) => {
                    let head = rows_at(simd, view, [baked.theme.shaft_top(); LANES], &hit.depth);
                    let foot = rows_at(simd, view, [0.0; LANES], &hit.depth);
                    self.fill(&hit.path, Surface::PILLAR, head, foot);
                }
                RayEvent::Ceiling(run) => self.fill(&run.path, Surface::CEILING, top, run.edge),
                RayEvent::Floor(run) => self.fill(&run.path, Surface::FLOOR, run.edge, bottom),
                RayEvent::Mouldings(hit) => {
                    let Mouldings { solids, model } = &baked.mouldings;
                    let frustum = frustum.before_shaft(hit, baked.occluders.shaft_radius);
                    let axes = Axes::unturned(hit.axis);
                    frustum.select(solids, model, &axes, Surface::PILLAR, &mut self.candidates);
                    self.name_solids(&frustum, solids, hit.path.bounces);
                }
                RayEvent::Cell(cell) => {
                    let frustum = frustum.in_cell(cell);
                    frustum.select_objects(shader.cells, cell, &mut self.candidates);
                    self.name_solids(&frustum, &shader.cells.solids, cell.path.bounces);
                }
                RayEvent::Mirror(_)
                | RayEvent::Pane(..)
                | RayEvent::Filter(..)
                | RayEvent::Pendants(_)
                | RayEvent::Span(_) => {}
            }
        }
        for (exhibit, placed) in shader.exhibits.iter().zip(&shader.cells.exhibits) {
            let lanes = Lanes::between(exhibit.span.start, exhibit.span.end, packet.first_column);
            let frustum = Frustum { lanes, ..frustum };
            let solids = &shader.cells.solids;
            frustum.select(solids, &placed.model, &placed.axes, exhibit.surface, &mut self.candidates);
            self.name_solids(&frustum, solids, exhibit.mirrored.into());
        }
        if matches!(pass, Pass::Bounces | Pass::Spans) {
            self.illustrate(view, packet, pass);
        }
        for y in (0..self.rows).step_by(LANES) {
            let tile =
                std::array::from_fn(|row| std::array::from_fn(|lane| self.names[lane * self.rows + y + row]));
            to.write_tile(packet.first_column, y, &tile);
        }
    }

    fn fill(&mut self, path: &RayPath, surface: Surface, first: [i32; LANES], end: [i32; LANES]) {
        for lane in path.lanes {
            let column = &mut self.names[lane * self.rows..][..end[lane] as usize];
            column
                .get_mut(first[lane] as usize..)
                .unwrap_or_default()
                .fill(encode(surface, path.bounces as u16));
        }
    }

    /// Names the nearest candidate at each pixel, and forgets the candidates.
    #[inline(always)]
    fn name_solids<S: Isa>(&mut self, frustum: &Frustum<S>, solids: &Solids, bounces: u32) {
        if !self.candidates.is_empty() {
            vectorized!(frustum.top.simd, self.name_nearest(frustum, solids, bounces));
        }
    }

    #[inline(always)]
    fn name_nearest<S: Isa>(&mut self, frustum: &Frustum<S>, solids: &Solids, bounces: u32) {
        let simd = frustum.top.simd;
        let view = frustum.view;
        let near = frustum.near.to_array();
        let far = frustum.far.to_array();
        let names = self.names.as_chunks_mut::<LANES>().0;
        let depths = self.depths.as_chunks_mut::<LANES>().0;
        for Candidate { blocks, .. } in &self.candidates {
            for lane in blocks.lanes {
                depths[lane * view.blocks()..][blocks.of(lane)].fill([far[lane]; LANES]);
            }
        }
        for Candidate { part, axes, surface, blocks, middle, .. } in self.candidates.drain(..) {
            let ray_x = load(simd, &frustum.packet.ray_x);
            let rays = ColumnRays::new(solids.parts[part].from, &axes, ray_x, load(simd, &middle), view.eye);
            let name = fearless_simd::u32x8::splat(simd, encode(surface, bounces as u16));
            for lane in blocks.lanes {
                for block in blocks.of(lane) {
                    let slope = view.slopes(simd, (block * LANES) as i32);
                    let index = lane * view.blocks() + block;
                    let hit = solids.parts[part].meet(&rays, lane, slope);
                    let nearest = load(simd, &depths[index]);
                    let in_cell = hit.depth.simd_gt(near[lane]) & hit.depth.simd_lt(nearest);
                    let above_floor = slope.mul_add(hit.depth, view.eye).simd_gt(0.0);
                    let shown = in_cell & hit.inside.simd_gt(0.0) & above_floor;
                    shown.select(hit.depth, nearest).store_array(&mut depths[index]);
                    shown
                        .select(name, SimdBase::load_array(simd, names[index]))
                        .store_array(&mut names[index]);
                }
            }
        }
    }

    /// Replaces names by colours, keeping each kind of surface a shade of its own.
    fn illustrate(&mut self, view: &View, packet: &Packet, pass: Pass) {
        /// Out of 256, for the hall's own surfaces in the order of their numbers.
        const SHADES: [u32; 6] = [90, 215, 150, 190, 120, 180];
        for (lane, column) in self.names.chunks_mut(self.rows).enumerate() {
            self.spans.clear();
            self.spans.extend(packet.events.iter().filter_map(|event| match event {
                RayEvent::Span(span) if span.path.lanes.has(lane) => Some(*span),
                _ => None,
            }));
            let mut last_name = UNNAMED;
            let mut colour = [0; 3];
            for (row, pixel) in column.iter_mut().enumerate() {
                let (surface, bounces) = decode(*pixel);
                if pass == Pass::Spans {
                    colour = span_colour(view, &self.spans, lane, row);
                } else if last_name != *pixel {
                    last_name = *pixel;
                    colour = bounce_colour(bounces.into());
                }
                let shade = SHADES.get(usize::from(surface)).copied().unwrap_or(256);
                let [red, green, blue] = colour.map(|channel| ((u32::from(channel) * shade) >> 8) as u8);
                *pixel = u32::from_ne_bytes([red, green, blue, 255]);
            }
        }
    }
}

/// The first row below each height, at each depth.
#[inline(always)]
fn rows_at<S: Isa>(simd: S, view: &View, heights: [f32; LANES], depth: &[f32; LANES]) -> [i32; LANES] {
    view.rows_below(view.rows_of(heights, view.scales(load(simd, depth)))).to_array()
}

/// Where the lowest point that a column passes under appears: at the far end of its stretch, or at a cusp.
fn lowest_row(shader: &Shader, hit: &SoffitHit, ray_x: f32, depths: std::ops::Range<f32>) -> f32 {
    let far = depths.end;
    let view = &shader.layer.view;
    let outline = shader.baked.theme.arch_outline();
    let line = hit.line;
    let rate = ray_x * line.along.x + line.along.y;
    let cusps = shader.baked.occluders.profile.cusps.iter().flat_map(|&Vec2 { x: across, y: height }| {
        [-across, across].map(|across| ((across + line.middle) / rate, height))
    });
    let points = cusps
        .filter(|(depth, _)| depths.contains(depth))
        .chain([(far, outline.edge(far * rate - line.middle))]);
    points
        .map(|(depth, height)| view.horizon + (view.eye - height) * view.focal / depth.max(NEAREST))
        .fold(f32::MIN, f32::max)
}

/// A span is known by the floor or the ceiling that the pixel's ray would reach in it.
fn span_colour(view: &View, spans: &[SpanCrossing], lane: usize, row: usize) -> [u8; 3] {
    const DARKEST: f32 = 70.0;
    let slope = view.slope(row as f32);
    let depth = if slope < 0.0 { -view.eye } else { CEILING_HEIGHT - view.eye } / slope;
    let reached = spans.get(spans.partition_point(|span| span.far[lane] < depth)).or(spans.last());
    let names =
        reached.map_or([0; 4], |span| [span.triangle.x, span.triangle.y, span.cell.col, span.cell.row]);
    let seed = names.into_iter().fold(0u32, |seed, part| seed.wrapping_mul(977).wrapping_add(part as u32));
    let chance = |channel: u32| noise::hash(seed.wrapping_mul(4).wrapping_add(channel));
    [1, 2, 3].map(|channel| (DARKEST + (255.0 - DARKEST) * chance(channel)) as u8)
}
