//! Turns a packet's events into light, front to back: each surface is laid *under* what is there.
//!
//! A surface is painted only on the rows that the walk left open for it, so depth adds short spans and
//! never a pass over the column. The floor and the ceiling come last, where anything is still uncovered.

mod beams;
mod capsule;
mod columns;
mod convex;
mod cull;
mod daylight;
mod decals;
mod fragments;
mod gain;
mod hall;
mod highlight;
mod ink;
mod material;
mod panel;
mod panes;
mod part;
mod patterns;
mod plane;
mod plane_gains;
mod plasma;
mod rays;
mod soffit;
mod solids;
mod substance;

use std::ops::Range;

use glam::Vec3A;

use crate::bake::BakedTheme;
use crate::bake::art::INLAYS;
use crate::post::FloorReflection;
use crate::prepare::{CellIndex, Layer};
use crate::scene::{Exhibit, Surface};
use crate::simd::*;
use crate::stats::Stopwatch;
use crate::walk::{Eye, Packet, RayEvent, USUAL_EVENTS};
use columns::{displaced_fog, lay_under};
use hall::Planner;
use panel::PanelSpan;
use plane::PlaneSpan;
use plane_gains::PlaneGains;
use soffit::SoffitSpan;
use solids::{Batch, SolidScratch};

pub use columns::{Columns, UNCOVERED};
pub use cull::{Candidate, Frustum, upright_at};
pub use material::LitMaterial;
pub use rays::ColumnRays;
pub use solids::photograph;

/// An exhibit outside its span is a ghost of this opacity.
const GHOST_OPACITY: f32 = 0.07;
/// Behind exhibits, a hall with a brighter haze is dimmed to this, or a ghost would be lost against it.
const EXHIBIT_BACKDROP: f32 = 0.025;

/// One thing to paint.
enum Step {
    Panel(PanelSpan),
    Soffit(SoffitSpan),
    /// The objects or the mouldings of the event at this index.
    Solids(usize),
    /// Its pane, or its cell's beams, or its cell's leaves.
    Pane(usize),
    Beams(usize),
    Leaves(usize),
}

/// The events that bear on the floor and the ceiling, by their indices.
#[derive(Default)]
struct OnPlanes {
    ceiling: Vec<usize>,
    /// Its runs, and the cells whose light falls on it.
    floor: Vec<usize>,
    decals: Vec<usize>,
    inlays: [bool; INLAYS],
}

impl OnPlanes {
    fn clear(&mut self) {
        for list in [&mut self.ceiling, &mut self.floor, &mut self.decals] {
            list.clear();
            list.reserve(USUAL_EVENTS);
        }
        self.inlays = [false; INLAYS];
    }
}

/// Everything that shading reads.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    pub baked: &'a BakedTheme,
    pub cells: &'a CellIndex,
    pub eye: &'a Eye,
    pub layer: &'a Layer,
    pub reflection: Option<&'a FloorReflection>,
    pub exhibits: &'a [Exhibit],
}

/// A packet being painted, and the working memory for it.
#[derive(Default)]
pub struct Canvas {
    pub columns: Columns,
    steps: Vec<Step>,
    on_planes: OnPlanes,
    gains: PlaneGains,
    solids: SolidScratch,
}

impl Canvas {
    pub fn fit(&mut self, blocks: usize) {
        self.columns.fit(blocks);
        self.gains.fit(blocks);
        self.solids.fit(blocks);
        self.steps.clear();
        // One crowded packet must not keep the list twice as large for good.
        self.steps.shrink_to(USUAL_EVENTS);
        self.steps.reserve(USUAL_EVENTS);
        self.on_planes.clear();
    }
}

impl Shader<'_> {
    /// Paints some blocks of a packet into [`Canvas::columns`].
    #[inline(always)]
    pub fn paint<S: Isa>(
        &self,
        simd: S,
        packet: &Packet,
        blocks: &Range<usize>,
        canvas: &mut Canvas,
        stopwatch: &mut Stopwatch,
    ) {
        let frustum = Frustum::open(simd, &self.layer.view, packet, blocks);
        canvas.steps.clear();
        canvas.on_planes.clear();
        let Canvas { steps, on_planes, .. } = canvas;
        vectorized!(simd, Planner { shader: self, packet, blocks, steps, on_planes }.plan(simd));
        if !self.exhibits.is_empty() {
            vectorized!(simd, self.paint_exhibits(&frustum, canvas));
        }
        let texels = self.baked.atlas.texels();
        for (index, step) in canvas.steps.iter().enumerate() {
            // About half of a panel's time would otherwise go in waiting for its first texels.
            if let Some(Step::Panel(span)) = canvas.steps.get(index + 2) {
                span.prefetch(simd, texels);
            }
            match step {
                Step::Panel(span) => span.paint(simd, texels, &mut canvas.columns),
                Step::Soffit(span) => span.paint(simd, &self.baked.soffit.texels, &mut canvas.columns),
                Step::Solids(event) => {
                    let started = stopwatch.now();
                    let event = &packet.events[*event];
                    vectorized!(
                        simd,
                        self.paint_solids(&frustum, event, &mut canvas.solids, &mut canvas.columns)
                    );
                    stopwatch.objects += stopwatch.now() - started;
                }
                Step::Pane(event) | Step::Beams(event) | Step::Leaves(event) => {
                    let event = &packet.events[*event];
                    vectorized!(simd, self.paint_piece(&frustum, step, event, &mut canvas.columns));
                }
            }
        }
        vectorized!(simd, self.paint_planes(&frustum, canvas));
    }

    #[inline(always)]
    fn paint_piece<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        step: &Step,
        event: &RayEvent,
        columns: &mut Columns,
    ) {
        match (step, event) {
            (Step::Beams(_), RayEvent::Cell(cell)) => self.paint_beams(&frustum.in_cell(cell), cell, columns),
            (_, RayEvent::Cell(cell)) => self.paint_leaves(&frustum.in_cell(cell), cell, columns),
            (_, RayEvent::Pane(pane, hit)) => self.paint_pane(frustum, *pane, hit, columns),
            _ => {}
        }
    }

    #[inline(always)]
    fn paint_solids<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        event: &RayEvent,
        scratch: &mut SolidScratch,
        columns: &mut Columns,
    ) {
        let attenuation = &self.layer.attenuation;
        let (solids, frustum, throughput, depth, light) = match event {
            RayEvent::Cell(cell) => {
                let frustum = frustum.in_cell(cell);
                frustum.select_objects(self.cells, cell, &mut scratch.candidates);
                let depth = (cell.corners[0].y + cell.corners[1].y + cell.corners[2].y) / 3.0;
                (&self.cells.solids, frustum, cell.path.throughput, depth, Vec3A::ONE)
            }
            RayEvent::Mouldings(hit) => {
                let (solids, shape) = &self.baked.mouldings;
                let frustum = frustum.before_shaft(hit, self.baked.occluders.shaft_radius);
                frustum.select(
                    solids,
                    shape,
                    &upright_at(hit.axis),
                    Surface::PILLAR,
                    &mut scratch.candidates,
                );
                (solids, frustum, hit.path.throughput, hit.axis.y, self.pillar_light(hit))
            }
            _ => return,
        };
        let batch = Batch {
            solids,
            frustum,
            gain: throughput * attenuation.clarity(depth) * light,
            fog: attenuation.fog * attenuation.displaced(throughput, depth),
            opacity: [1.0; LANES],
        };
        paint_batch(&batch, scratch, columns);
    }

    /// Paints the objects of the clipping demos, which nothing in the hall hides, and dims all behind them.
    #[inline(always)]
    fn paint_exhibits<S: Isa>(&self, frustum: &Frustum<S>, canvas: &mut Canvas) {
        let simd = frustum.top.simd;
        let solids = &self.cells.solids;
        let fog = self.layer.attenuation.fog;
        for (exhibit, placed) in self.exhibits.iter().zip(&self.cells.exhibits).rev() {
            frustum.select(
                solids,
                &placed.shape,
                &placed.axes,
                exhibit.surface,
                &mut canvas.solids.candidates,
            );
            let within = Lanes::between(exhibit.span.start, exhibit.span.end, frustum.packet.first_column);
            let opacity = std::array::from_fn(|lane| if within.has(lane) { 1.0 } else { GHOST_OPACITY });
            let batch = Batch { solids, frustum: *frustum, gain: Vec3A::ONE, fog, opacity };
            paint_batch(&batch, &mut canvas.solids, &mut canvas.columns);
        }
        let kept = at_most(EXHIBIT_BACKDROP * self.baked.lighting.exposure / fog.max_element(), 1.0);
        let black = splat(simd, 0.0);
        let fog = Pixels::splat(simd, displaced_fog(fog, 1.0));
        for block in canvas.columns.tiles()[frustum.blocks.clone()].as_flattened_mut() {
            lay_under([black, black, black, splat(simd, 1.0 - kept)], fog, block);
        }
    }

    #[inline(always)]
    fn paint_planes<S: Isa>(&self, frustum: &Frustum<S>, canvas: &mut Canvas) {
        let simd = frustum.top.simd;
        let packet = frustum.packet;
        let view = &self.layer.view;
        let rows = canvas.gains.fill_ceiling(simd, self, packet, &canvas.on_planes.ceiling);
        self.paint_plane(frustum, None, [[0; LANES], rows], canvas);
        if !view.sees_floor() {
            return;
        }
        for &event in &canvas.on_planes.decals {
            if let RayEvent::Cell(cell) = &packet.events[event] {
                vectorized!(simd, self.paint_decals(&frustum.in_cell(cell), cell, &mut canvas.columns));
            }
        }
        let shown = canvas.on_planes.inlays;
        for inlay in (0..INLAYS).filter(|&inlay| shown[inlay]) {
            let rows = canvas.gains.fill_floor(simd, self, packet, &canvas.on_planes.floor, inlay);
            self.paint_plane(frustum, Some(inlay), rows, canvas);
        }
    }

    /// Paints the floor of one inlay, or the ceiling, between two rows of each column.
    #[inline(always)]
    fn paint_plane<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        inlay: Option<usize>,
        [first, end]: [[i32; LANES]; 2],
        canvas: &mut Canvas,
    ) {
        let simd = frustum.top.simd;
        let block = LANES as i32;
        let (first, end) = (first.map(|row| row / block), end.map(|row| (row + block - 1) / block));
        let span =
            PlaneSpan { shader: self, packet: frustum.packet, gains: &canvas.gains, first, end, inlay };
        span.paint(simd, frustum.blocks, &mut canvas.columns);
    }
}

#[inline(always)]
fn paint_batch<S: Isa>(batch: &Batch<S>, scratch: &mut SolidScratch, columns: &mut Columns) {
    if !scratch.candidates.is_empty() {
        vectorized!(batch.frustum.top.simd, scratch.paint(batch, columns));
    }
}
