//! Turns a packet's events into light, front to back: each surface is laid *under* what is there.
//!
//! A surface is painted only on the rows that the walk left open for it, so depth adds short spans and
//! never a pass over the column. The floor and the ceiling come last, where anything is still uncovered.

mod beams;
mod columns;
mod commands;
mod cull;
mod decals;
mod far_lights;
mod gain;
mod hall;
mod highlight;
mod lantern;
mod panel;
mod panes;
mod part;
mod patterns;
mod pendants;
mod plane;
mod plane_gains;
mod reflection;
mod samples;
mod shader;
mod soffit;
mod solids;
mod spot;
mod tinted_fog;
mod wedge;

use std::ops::Range;

use glam::Vec3A;

use crate::bake::Mouldings;
use crate::district::INLAYS;
use crate::scene::Surface;
use crate::simd::*;
use crate::solid::Axes;
use crate::stats::Stopwatch;
use crate::walk::{March, Packet, RayEvent, USUAL_EVENTS};
use columns::{displaced_fog, lay_under};
use commands::{DrawCommand, OnPlanes};
use far_lights::FarLightBuffer;
use hall::Planner;
use plane::{Plane, PlaneSpan};
use plane_gains::{PlaneGains, RowRanges};
use solids::{SolidBatch, SolidScratch};

pub use columns::{Columns, UNCOVERED};
pub use cull::{Candidate, Frustum};
pub use reflection::FloorReflection;
pub use shader::Shader;

/// An exhibit outside its span is a ghost of this opacity.
const GHOST_OPACITY: f32 = 0.07;
/// Behind exhibits, a hall with a brighter haze is dimmed to this, or a ghost would be lost against it.
const EXHIBIT_BACKDROP: f32 = 0.025;
/// A panel's texels are fetched while so many commands before it are painted.
const PREFETCH_AHEAD: usize = 2;

/// A packet being painted, and the working memory for it.
#[derive(Default)]
pub struct ShadeBuffers {
    pub columns: Columns,
    commands: Vec<DrawCommand>,
    on_planes: OnPlanes,
    gains: PlaneGains,
    solids: SolidScratch,
    far_lights: FarLightBuffer,
    has_marched: bool,
}

impl ShadeBuffers {
    /// How far the last packet's sight lines went, in a hall of lanterns.
    pub fn march(&self) -> Option<&March> {
        self.has_marched.then_some(&self.far_lights.march)
    }

    pub fn make_room(&mut self, blocks: usize) {
        self.columns.make_room(blocks);
        self.gains.make_room(blocks);
        self.solids.make_room(blocks);
        self.far_lights.make_room(blocks);
        self.commands.clear();
        // One crowded packet must not keep the list twice as large for good.
        self.commands.shrink_to(USUAL_EVENTS);
        self.commands.reserve(USUAL_EVENTS);
        self.on_planes.clear();
    }
}

impl Shader<'_> {
    /// Paints some blocks of a packet into [`ShadeBuffers::columns`].
    #[inline(always)]
    pub fn paint<S: Isa>(
        &self,
        simd: S,
        packet: &Packet,
        blocks: &Range<usize>,
        buffers: &mut ShadeBuffers,
        stopwatch: &mut Stopwatch,
    ) {
        let frustum = Frustum::open(simd, &self.layer.view, packet, blocks);
        buffers.commands.clear();
        buffers.on_planes.clear();
        let ShadeBuffers { commands, on_planes, .. } = buffers;
        vectorized!(simd, Planner { shader: self, packet, blocks, commands, on_planes }.plan(simd));
        if !self.exhibits.is_empty() {
            vectorized!(simd, self.paint_exhibits(&frustum, buffers));
        }
        buffers.has_marched = self.shows_far_lights;
        if let Some(pendants) = self.baked.pendants.as_ref().filter(|_| self.shows_far_lights) {
            vectorized!(simd, buffers.far_lights.gather(simd, self, pendants, packet, blocks));
        }
        let texels = self.baked.atlas.texels();
        for (index, command) in buffers.commands.iter().enumerate() {
            // About half of a panel's time would otherwise go in waiting for its first texels.
            if let Some(DrawCommand::Panel(span)) = buffers.commands.get(index + PREFETCH_AHEAD) {
                span.prefetch(simd, texels);
            }
            match command {
                DrawCommand::Panel(span) => span.paint(simd, texels, &mut buffers.columns),
                DrawCommand::Soffit(span) => {
                    span.paint(simd, &self.baked.soffit.texels, &mut buffers.columns)
                }
                DrawCommand::Solids(event) => {
                    let started = stopwatch.now();
                    let event = &packet.events[*event];
                    vectorized!(
                        simd,
                        self.paint_solids(&frustum, event, &mut buffers.solids, &mut buffers.columns)
                    );
                    stopwatch.objects += stopwatch.now() - started;
                }
                DrawCommand::Sky(lanes) => buffers.far_lights.add_sky(simd, *lanes, &mut buffers.columns),
                DrawCommand::Pendants(event) => {
                    if let (Some(pendants), RayEvent::Pendants(cell)) =
                        (&self.baked.pendants, &packet.events[*event])
                    {
                        vectorized!(
                            simd,
                            self.paint_pendants(&frustum, pendants, cell, &mut buffers.columns)
                        );
                    }
                }
                DrawCommand::Pane(event)
                | DrawCommand::Filter(event)
                | DrawCommand::Beams(event)
                | DrawCommand::Leaves(event) => {
                    let event = &packet.events[*event];
                    vectorized!(simd, self.paint_piece(&frustum, command, event, &mut buffers.columns));
                }
            }
        }
        buffers.far_lights.add_sky(simd, Lanes::ALL, &mut buffers.columns);
        vectorized!(simd, self.paint_planes(&frustum, buffers));
    }

    #[inline(always)]
    fn paint_piece<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        command: &DrawCommand,
        event: &RayEvent,
        columns: &mut Columns,
    ) {
        match (command, event) {
            (DrawCommand::Beams(_), RayEvent::Cell(cell)) => {
                self.paint_beams(&frustum.in_cell(cell), cell, columns)
            }
            (_, RayEvent::Cell(cell)) => self.paint_leaves(&frustum.in_cell(cell), cell, columns),
            (_, RayEvent::Filter(tint, hit)) => self.filter_fog(frustum, *tint, hit, columns),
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
        let hall = &self.baked.environment;
        let batch = match event {
            RayEvent::Cell(cell) => {
                let frustum = frustum.in_cell(cell);
                frustum.select_objects(self.cells, cell, &mut scratch.candidates);
                let depth = (cell.corners[0].y + cell.corners[1].y + cell.corners[2].y) / 3.0;
                // Against far lights, a figure that only darkened would still pop out of sight.
                let opacity =
                    if self.baked.pendants.is_some() { attenuation.within_reach(depth) } else { 1.0 };
                SolidBatch {
                    solids: &self.cells.solids,
                    hall,
                    frustum,
                    gain: cell.path.throughput * attenuation.clarity(depth),
                    fog: cell.path.displaced_fog(attenuation, depth),
                    opacity: [opacity; LANES],
                }
            }
            RayEvent::Mouldings(hit) => {
                let Mouldings { solids, model } = &self.baked.mouldings;
                let frustum = frustum.before_shaft(hit, self.baked.occluders.shaft_radius * hit.share_kept);
                let axes = Axes::unturned(hit.axis);
                frustum.select(solids, model, &axes, Surface::PILLAR, &mut scratch.candidates);
                let depth = hit.axis.y;
                SolidBatch {
                    solids,
                    hall,
                    frustum,
                    gain: hit.path.throughput * attenuation.clarity(depth) * self.pillar_light(hit),
                    fog: hit.path.displaced_fog(attenuation, depth),
                    opacity: [1.0; LANES],
                }
            }
            _ => return,
        };
        paint_batch(&batch, scratch, columns);
    }

    /// Paints the objects of the clipping demos, which nothing in the hall hides, and dims all behind them.
    #[inline(always)]
    fn paint_exhibits<S: Isa>(&self, frustum: &Frustum<S>, buffers: &mut ShadeBuffers) {
        let simd = frustum.top.simd;
        let solids = &self.cells.solids;
        let fog = self.layer.attenuation.fog;
        for (exhibit, placed) in self.exhibits.iter().zip(&self.cells.exhibits).rev() {
            let candidates = &mut buffers.solids.candidates;
            frustum.select(solids, &placed.model, &placed.axes, exhibit.surface, candidates);
            let within = Lanes::between(exhibit.span.start, exhibit.span.end, frustum.packet.first_column);
            let opacity = std::array::from_fn(|lane| if within.has(lane) { 1.0 } else { GHOST_OPACITY });
            let batch = SolidBatch {
                solids,
                hall: &self.baked.environment,
                frustum: *frustum,
                gain: Vec3A::ONE,
                fog,
                opacity,
            };
            paint_batch(&batch, &mut buffers.solids, &mut buffers.columns);
        }
        let kept = at_most(EXHIBIT_BACKDROP * self.baked.lighting.exposure / fog.max_element(), 1.0);
        let black = splat(simd, 0.0);
        let fog = Pixels::splat(simd, displaced_fog(fog));
        for block in buffers.columns.tiles()[frustum.blocks.clone()].as_flattened_mut() {
            lay_under([black, black, black, splat(simd, 1.0 - kept)], fog, block);
        }
    }

    #[inline(always)]
    fn paint_planes<S: Isa>(&self, frustum: &Frustum<S>, buffers: &mut ShadeBuffers) {
        let simd = frustum.top.simd;
        let packet = frustum.packet;
        let view = &self.layer.view;
        let is_tinted = buffers.on_planes.is_tinted;
        if is_tinted {
            let runs = &buffers.on_planes.ceiling;
            vectorized!(simd, self.restore_filtered_fog(frustum, runs, &mut buffers.columns));
        }
        let rows = buffers.gains.fill_ceiling(simd, self, packet, &buffers.on_planes.ceiling);
        self.paint_plane(frustum, Plane::Ceiling, rows, buffers);
        if !view.sees_floor() {
            return;
        }
        for &event in &buffers.on_planes.decals {
            if let RayEvent::Cell(cell) = &packet.events[event] {
                vectorized!(simd, self.paint_decals(&frustum.in_cell(cell), cell, &mut buffers.columns));
            }
        }
        if is_tinted {
            let runs = &buffers.on_planes.floor;
            vectorized!(simd, self.restore_filtered_fog(frustum, runs, &mut buffers.columns));
        }
        vectorized!(simd, buffers.far_lights.add_water(simd, self, packet, &mut buffers.columns));
        let shown = buffers.on_planes.inlays;
        for inlay in (0..INLAYS).filter(|&inlay| shown[inlay]) {
            let mut rows = buffers.gains.fill_floor(simd, self, packet, &buffers.on_planes.floor, inlay);
            rows.first = rows.first.map(|row| row.max(self.layer.floor_from));
            self.paint_plane(frustum, Plane::Floor { inlay }, rows, buffers);
        }
    }

    #[inline(always)]
    fn paint_plane<S: Isa>(
        &self,
        frustum: &Frustum<S>,
        plane: Plane,
        rows: RowRanges,
        buffers: &mut ShadeBuffers,
    ) {
        let simd = frustum.top.simd;
        let block = LANES as i32;
        let first = rows.first.map(|row| row / block);
        let end = rows.end.map(|row| (row + block - 1) / block);
        let span =
            PlaneSpan { shader: self, packet: frustum.packet, gains: &buffers.gains, first, end, plane };
        span.paint(simd, frustum.blocks, &mut buffers.columns);
    }
}

#[inline(always)]
fn paint_batch<S: Isa>(batch: &SolidBatch<S>, scratch: &mut SolidScratch, columns: &mut Columns) {
    if !scratch.candidates.is_empty() {
        vectorized!(batch.frustum.top.simd, scratch.paint(batch, columns));
    }
}
