//! Chooses the picture and the light for each upright part of the hall that the walk reports.

use std::ops::Range;

use glam::Vec3A;

use super::commands::{DrawCommand, OnPlanes};
use super::highlight::{self, FINEST_STREAK, GLINT_RANGE};
use super::panel::{ColumnGains, PanelHit, PanelSpan};
use super::shader::Shader;
use super::soffit::SoffitSpan;
use crate::bake::art::glass::{BEVEL_OFFSET, HAND_OFFSET, SMUDGE_RANGE, SMUDGE_WIDTH};
use crate::bake::art::wall;
use crate::bake::{Impostors, Ripmap, SLENDEREST};
use crate::prepare::CellItem;
use crate::simd::*;
use crate::walk::{Backdrop, CellCrossing, GLASS_RANGE, Packet, PillarHit, RayEvent, SideHit, SoffitHit};

/// How much of a cell's moving light falls on its sides.
const LIGHT_ON_SIDES: f32 = 0.6;
/// A glint that is less opaque than this is not drawn.
const FAINTEST_GLINT: f32 = 0.02;
/// Between its streaks a shaft darkens by at most this multiple of their profile, or it would go below black.
const DEEPEST_TROUGH: f32 = 3.0;

/// Turns events into commands, in their order.
pub(super) struct Planner<'a> {
    pub shader: &'a Shader<'a>,
    pub packet: &'a Packet,
    pub blocks: &'a Range<usize>,
    pub commands: &'a mut Vec<DrawCommand>,
    pub on_planes: &'a mut OnPlanes,
}

impl<'a> Planner<'a> {
    #[inline(always)]
    pub fn plan<S: Isa>(&mut self, simd: S) {
        let Shader { baked, layer, .. } = *self.shader;
        for (index, event) in self.packet.events.iter().enumerate() {
            match event {
                RayEvent::Arch(hit) => self.add_arch(simd, hit),
                RayEvent::Soffit(hit) => vectorized!(simd, self.add_soffit(simd, hit)),
                RayEvent::Mouldings(hit) if let Some(whole) = self.whole_pillar(hit) => {
                    self.add_panel(whole, &self.on_pillar(simd, hit));
                }
                RayEvent::Shaft(hit) if self.whole_pillar(hit).is_some() => {}
                RayEvent::Shaft(hit) => self.add_panel(&baked.shaft, &self.on_shaft(simd, hit)),
                RayEvent::Mouldings(hit)
                    if layer.is_coarse || Impostors::will_do(hit.axis, layer.view.focal) =>
                {
                    let pillar = self.on_pillar(simd, hit);
                    for impostors in &baked.impostors {
                        self.add_panel(impostors.seen_from(hit.axis), &pillar);
                    }
                }
                RayEvent::Mouldings(_) => self.commands.push(DrawCommand::Solids(index)),
                RayEvent::Cell(cell) => self.add_cell(cell, index),
                RayEvent::Ceiling(_) => self.on_planes.ceiling.push(index),
                RayEvent::Floor(run) => {
                    self.on_planes.floor.push(index);
                    self.on_planes.inlays[run.inlay] = true;
                }
                RayEvent::Pendants(_) => self.commands.push(DrawCommand::Pendants(index)),
                RayEvent::Pane(pane, hit) => {
                    if pane.is_opaque() {
                        self.add_sky(hit);
                    }
                    self.commands.push(DrawCommand::Pane(index));
                }
                RayEvent::Filter(..) => {
                    self.commands.push(DrawCommand::Filter(index));
                    self.on_planes.is_tinted = true;
                }
                // A door is all pane, and the pane has an event of its own.
                RayEvent::Wall(Backdrop::Door, _) => {}
                RayEvent::Mirror(hit) if !layer.is_coarse => vectorized!(simd, self.add_glass(simd, hit)),
                RayEvent::Wall(Backdrop::Matte, hit) => {
                    self.add_sky(hit);
                    vectorized!(simd, self.add_matte(simd, hit));
                }
                // Among lanterns, the last mirror is as dark as the night beyond it.
                RayEvent::Wall(Backdrop::DullGlass | Backdrop::Black, _) if baked.pendants.is_some() => {}
                RayEvent::Wall(backdrop @ (Backdrop::DullGlass | Backdrop::Black), hit) => {
                    let tint = if *backdrop == Backdrop::Black { Vec3A::ZERO } else { Vec3A::ONE };
                    self.add_panel(&baked.dull_glass, &self.on_side(simd, hit, tint))
                }
                RayEvent::Mirror(_) | RayEvent::Span(_) => {}
            }
        }
    }

    /// A far pillar is one picture, which has its shaft in it, if there is one with a shaft of that width.
    #[inline(always)]
    fn whole_pillar(&self, hit: &PillarHit) -> Option<&'a Ripmap> {
        let Shader { baked, layer, .. } = *self.shader;
        match hit.share_kept {
            _ if !Impostors::is_far(hit.axis, layer.view.focal) => None,
            1.0 => Some(&baked.far_pillar),
            SLENDEREST => Some(&baked.slender_pillar),
            _ => None,
        }
    }

    /// All the far lights that these columns see are in front of the wall that they have come to.
    #[inline(always)]
    fn add_sky(&mut self, hit: &SideHit) {
        if self.shader.shows_far_lights {
            self.commands.push(DrawCommand::Sky(hit.path.lanes));
        }
    }

    #[inline(always)]
    fn add_arch<S: Isa>(&mut self, simd: S, hit: &SideHit) {
        let Shader { baked, layer, .. } = *self.shader;
        let tint = baked.theme.arch.tints[hit.side.index()].0.into();
        let face = self.on_side(simd, hit, tint);
        if !layer.is_coarse && hit.depth[hit.path.lanes.lowest()] < GLINT_RANGE {
            vectorized!(simd, self.add_glint(hit, &face));
        }
        self.add_panel_inline(&baked.arch, &face);
    }

    /// What a cell holds. `index` is its event's.
    #[inline(always)]
    fn add_cell(&mut self, cell: &CellCrossing, index: usize) {
        let Some(id) = cell.path.contents else { return };
        let contents = self.shader.cells.contents(id);
        if contents.has_overlays {
            self.commands.extend([
                DrawCommand::Beams(index),
                DrawCommand::Solids(index),
                DrawCommand::Leaves(index),
            ]);
        } else if contents.has_items() {
            self.commands.push(DrawCommand::Solids(index));
        }
        if contents.has_items() {
            self.on_planes.decals.push(index);
        }
        if contents.light.is_some() {
            self.on_planes.floor.push(index);
        }
    }

    /// For arches, which are most of the panels and so are spared a call.
    #[inline(always)]
    fn add_panel_inline<S: Isa>(&mut self, ripmap: &Ripmap, hit: &PanelHit<S>) {
        let Shader { baked, layer, .. } = *self.shader;
        if let Some(span) = PanelSpan::new(ripmap, &baked.atlas, layer, self.blocks, hit) {
            self.commands.push(DrawCommand::Panel(span));
        }
    }

    /// For all other panels, which share one copy of the code.
    #[inline(always)]
    fn add_panel<S: Isa>(&mut self, ripmap: &Ripmap, hit: &PanelHit<S>) {
        if hit.path.lanes.any() {
            vectorized!(hit.across.simd, self.add_panel_inline(ripmap, hit));
        }
    }

    #[inline(always)]
    fn on_side<'h, S: Isa>(&self, simd: S, hit: &'h SideHit, tint: Vec3A) -> PanelHit<'h, S> {
        let SideHit { path, side, window, depth, across, footprint, .. } = hit;
        let across = load(simd, across);
        let mut varying = None;
        if let Some(light) = self.shader.cells.light(path.contents) {
            let light = light.on_side(*side, across);
            varying =
                Some(ColumnGains::opaque(unrolled!(c in 0 1 2 => light[c].mul_add(LIGHT_ON_SIDES, 1.0))));
        }
        PanelHit {
            path: *path,
            window,
            depth,
            footprint,
            across: across.abs(),
            tint,
            varying,
            raised: 0.0,
            squeeze: 1.0,
        }
    }

    #[inline(always)]
    fn on_pillar<'h, S: Isa>(&self, simd: S, hit: &'h PillarHit) -> PanelHit<'h, S> {
        let PillarHit { path, window, depth, lateral, footprint, .. } = hit;
        let across = load(simd, lateral);
        let tint = self.shader.pillar_light(hit);
        PanelHit {
            path: *path,
            window,
            depth,
            footprint,
            across,
            tint,
            varying: None,
            raised: 0.0,
            squeeze: 1.0,
        }
    }

    #[inline(always)]
    fn on_shaft<'h, S: Isa>(&self, simd: S, hit: &'h PillarHit) -> PanelHit<'h, S> {
        let baked = self.shader.baked;
        let mut shaft = self.on_pillar(simd, hit);
        shaft.squeeze = hit.share_kept.recip();
        shaft.across *= shaft.squeeze;
        let radius = baked.occluders.shaft_radius * hit.share_kept;
        if hit.footprint[hit.path.lanes.lowest()] < FINEST_STREAK * radius {
            let ray_x = load(simd, &self.packet.ray_x);
            let cosine = load(simd, &self.packet.cosine);
            let streaks = highlight::streaks(hit, radius, self.shader.eye.lattice_line(), ray_x, cosine);
            let darkest = streaks * DEEPEST_TROUGH;
            let colour = unrolled!(c in 0 1 2 => (streaks * baked.streak[c]).at_least(darkest) + 1.0);
            shaft.varying = Some(ColumnGains::opaque(colour));
        }
        shaft
    }

    /// Goes over the face, in the columns that mirror a lamp.
    #[inline(always)]
    fn add_glint<S: Isa>(&mut self, hit: &SideHit, face: &PanelHit<S>) {
        let simd = face.across.simd;
        let baked = self.shader.baked;
        let opacity = highlight::glint(hit, load(simd, &self.packet.ray_x)) * baked.theme.arch.polish.0;
        let lanes = hit.path.lanes.and(opacity.simd_gt(FAINTEST_GLINT));
        self.add_panel(&baked.glint, &face.with_opacity(opacity).in_lanes(lanes));
    }

    #[inline(always)]
    fn add_soffit<S: Isa>(&mut self, simd: S, hit: &SoffitHit) {
        let Shader { baked, cells, layer, .. } = *self.shader;
        let moving =
            cells.light(hit.path.contents).map_or(Vec3A::ZERO, |light| light.sides[hit.side.index()]);
        let tint = Vec3A::from(baked.theme.arch.tints[hit.side.index()].0) * (moving * LIGHT_ON_SIDES + 1.0);
        let ray_x = load(simd, &self.packet.ray_x);
        if let Some(span) = SoffitSpan::new(baked, layer, self.blocks, hit, ray_x, tint) {
            self.commands.push(DrawCommand::Soffit(span));
        }
    }

    #[inline(always)]
    fn add_matte<S: Isa>(&mut self, simd: S, hit: &SideHit) {
        let side = self.on_side(simd, hit, Vec3A::ONE);
        let shade = (side.across * side.across).mul_add(-wall::DARKER_AT_THE_ENDS, wall::IN_THE_MIDDLE);
        let colour = side.column_colour();
        let varying = Some(ColumnGains::opaque(unrolled!(c in 0 1 2 => colour[c] * shade)));
        // The picture is half of one period of the pattern.
        let nearest_repeat = side.across.mul_add(wall::PERIOD.recip(), 0.5).floor();
        let across = nearest_repeat.mul_add(-wall::PERIOD, side.across).abs();
        self.add_panel(&self.shader.baked.matte, &PanelHit { across, varying, ..side });
    }

    /// What gives a mirror away: any handprints, its bevel, and a smudge from close up.
    #[inline(always)]
    fn add_glass<S: Isa>(&mut self, simd: S, hit: &SideHit) {
        let baked = self.shader.baked;
        let glass = self.on_side(simd, hit, Vec3A::ONE);
        self.add_handprints(hit, &glass);
        // Among lanterns the mirrors have no frames.
        if baked.pendants.is_some() {
            return;
        }

        let depth = load(simd, &hit.depth);
        let footprint = load(simd, &hit.footprint);
        let bevel_opacity = fade_towards(GLASS_RANGE, depth);
        let near = hit.path.lanes.and(bevel_opacity.simd_gt(0.0));
        let bevel = glass.with_opacity(bevel_opacity);
        self.add_panel(&baked.level_bevel, &bevel.in_lanes(near));

        let across = glass.across - BEVEL_OFFSET;
        let at_an_end = near.and(footprint.mul_add(0.5, across).simd_gt(0.0));
        self.add_panel(&baked.upright_bevel, &PanelHit { across, ..bevel.in_lanes(at_an_end) });

        let smudge_opacity = fade_towards(SMUDGE_RANGE, depth);
        let smudged =
            near.and(smudge_opacity.simd_gt(0.0) & (glass.across - footprint).simd_lt(SMUDGE_WIDTH));
        self.add_panel(&baked.smudge, &glass.with_opacity(smudge_opacity).in_lanes(smudged));
    }

    #[inline(always)]
    fn add_handprints<S: Isa>(&mut self, hit: &SideHit, glass: &PanelHit<S>) {
        for item in self.shader.cells.items(hit.path.contents) {
            if let CellItem::Handprint(print) = item
                && print.side == hit.side
            {
                // A hand is not symmetric, so it lies wholly to one side of its picture's middle.
                let across = load(glass.across.simd, &hit.across) + (0.5 - print.along + HAND_OFFSET);
                let lanes = hit.path.lanes.and((across - HAND_OFFSET).abs().simd_lt(HAND_OFFSET));
                let hand = PanelHit { across, raised: print.height, ..glass.in_lanes(lanes) };
                self.add_panel(&self.shader.baked.handprint, &hand);
            }
        }
    }
}

/// An opacity that falls from 1 to 0 over the far half of a range of depths.
#[inline(always)]
fn fade_towards<S: Isa>(range: f32, depth: Floats<S>) -> Floats<S> {
    depth.mul_add(-2.0 / range, 2.0).saturate()
}
