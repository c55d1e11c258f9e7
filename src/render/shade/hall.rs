//! Chooses the picture and the light for each upright part of the hall that the walk reports.

use std::ops::Range;

use glam::Vec3A;

use super::highlight::{self, FINEST_STREAK, GLINT_RANGE};
use super::panel::{PanelHit, PanelSpan};
use super::soffit::SoffitSpan;
use super::{OnPlanes, Shader, Step};
use crate::bake::art::glass::{BEVEL_OFFSET, HAND_OFFSET, SMUDGE_RANGE, SMUDGE_WIDTH};
use crate::bake::art::wall;
use crate::bake::{Impostors, Ripmap};
use crate::prepare::Item;
use crate::simd::*;
use crate::walk::{Backdrop, GLASS_RANGE, Packet, Path, PillarHit, RayEvent, SideHit, SoffitHit};

/// How much of a cell's moving light falls on its sides and on its pillars.
const LIGHT_ON_SIDES: f32 = 0.6;
const LIGHT_ON_PILLARS: f32 = 1.5;

/// Turns events into steps, in their order.
pub(super) struct Planner<'a> {
    pub shader: &'a Shader<'a>,
    pub packet: &'a Packet,
    pub blocks: &'a Range<usize>,
    pub steps: &'a mut Vec<Step>,
    pub on_planes: &'a mut OnPlanes,
}

impl Planner<'_> {
    #[inline(always)]
    pub fn plan<S: Isa>(&mut self, simd: S) {
        let Shader { baked, cells, layer, .. } = *self.shader;
        for (index, event) in self.packet.events.iter().enumerate() {
            match event {
                RayEvent::Arch(hit) => {
                    let tint = baked.theme.arch.tints[hit.side.index()].0.into();
                    let face = self.on_side(simd, hit, tint);
                    if !layer.is_coarse && hit.depth[hit.path.lanes.lowest()] < GLINT_RANGE {
                        vectorized!(simd, self.add_glint(hit, &face));
                    }
                    self.add(&baked.arch, &face);
                }
                RayEvent::Soffit(hit) => vectorized!(simd, self.add_soffit(simd, hit)),
                RayEvent::Mouldings(hit) if Impostors::is_far(hit.axis, layer.view.focal) => {
                    self.add_apart(&baked.far_pillar, &self.on_pillar(simd, hit));
                }
                RayEvent::Shaft(hit) if Impostors::is_far(hit.axis, layer.view.focal) => {}
                RayEvent::Shaft(hit) => self.add_apart(&baked.shaft, &self.on_shaft(simd, hit)),
                RayEvent::Mouldings(hit)
                    if layer.is_coarse || Impostors::will_do(hit.axis, layer.view.focal) =>
                {
                    let pillar = self.on_pillar(simd, hit);
                    for impostors in &baked.impostors {
                        self.add_apart(impostors.seen_from(hit.axis), &pillar);
                    }
                }
                RayEvent::Cell(cell) => {
                    let Some(contents) = cell.path.contents.map(|id| cells.contents(id)) else { continue };
                    if contents.has_overlays {
                        self.steps.extend([Step::Beams(index), Step::Solids(index), Step::Leaves(index)]);
                    } else if contents.has_items() {
                        self.steps.push(Step::Solids(index));
                    }
                    self.on_planes.decals.extend(contents.has_items().then_some(index));
                    self.on_planes.floor.extend(contents.light.is_some().then_some(index));
                }
                RayEvent::Ceiling(_) => self.on_planes.ceiling.push(index),
                RayEvent::Floor(run) => {
                    self.on_planes.floor.push(index);
                    self.on_planes.inlays[run.inlay] = true;
                }
                RayEvent::Pane(..) => self.steps.push(Step::Pane(index)),
                RayEvent::Wall(Backdrop::Door, _) => {}
                RayEvent::Mouldings(_) => self.steps.push(Step::Solids(index)),
                RayEvent::Mirror(hit) if !layer.is_coarse => vectorized!(simd, self.add_glass(simd, hit)),
                RayEvent::Wall(Backdrop::Matte, hit) => vectorized!(simd, self.add_matte(simd, hit)),
                RayEvent::Wall(Backdrop::DullGlass, hit) => {
                    self.add_apart(&baked.dull_glass, &self.on_side(simd, hit, Vec3A::ONE))
                }
                RayEvent::Mirror(_) | RayEvent::Span(_) => {}
            }
        }
    }

    #[inline(always)]
    fn add<S: Isa>(&mut self, ripmap: &Ripmap, hit: &PanelHit<S>) {
        if let Some(span) =
            PanelSpan::aim(ripmap, &self.shader.baked.atlas, self.shader.layer, self.blocks, hit)
        {
            self.steps.push(Step::Panel(span));
        }
    }

    /// As [`Planner::add`], but one copy of the code serves all but the arches.
    #[inline(always)]
    fn add_apart<S: Isa>(&mut self, ripmap: &Ripmap, hit: &PanelHit<S>) {
        if hit.path.lanes.any() {
            vectorized!(hit.across.simd, self.add(ripmap, hit));
        }
    }

    #[inline(always)]
    fn on_side<'h, S: Isa>(&self, simd: S, hit: &'h SideHit, tint: Vec3A) -> PanelHit<'h, S> {
        let SideHit { path, side, window, depth, across, footprint, .. } = hit;
        let across = load(simd, across);
        let mut varying = None;
        if let Some(light) = self.shader.cells.light(path.contents) {
            let light = light.on_side(*side, across);
            let [red, green, blue] = unrolled!(c in 0 1 2 => light[c].mul_add(LIGHT_ON_SIDES, 1.0));
            varying = Some([red, green, blue, splat(simd, 1.0)]);
        }
        PanelHit { path: *path, window, depth, footprint, across: across.abs(), tint, varying, raised: 0.0 }
    }

    #[inline(always)]
    fn on_pillar<'h, S: Isa>(&self, simd: S, hit: &'h PillarHit) -> PanelHit<'h, S> {
        let PillarHit { path, window, depth, aside, footprint, .. } = hit;
        let across = load(simd, aside);
        let tint = self.shader.pillar_light(hit);
        PanelHit { path: *path, window, depth, footprint, across, tint, varying: None, raised: 0.0 }
    }

    #[inline(always)]
    fn on_shaft<'h, S: Isa>(&self, simd: S, hit: &'h PillarHit) -> PanelHit<'h, S> {
        let baked = self.shader.baked;
        let mut shaft = self.on_pillar(simd, hit);
        let radius = baked.occluders.shaft_radius;
        if hit.footprint[hit.path.lanes.lowest()] < FINEST_STREAK * radius {
            let lean = load(simd, &self.packet.lean);
            let cosine = load(simd, &self.packet.cosine);
            let streaks = highlight::streaks(hit, radius, self.shader.eye.lattice_line(), lean, cosine);
            let [red, green, blue] =
                unrolled!(c in 0 1 2 => (streaks * baked.streak[c]).at_least(streaks * 3.0) + 1.0);
            shaft.varying = Some([red, green, blue, splat(simd, 1.0)]);
        }
        shaft
    }

    /// Goes over the face, in the columns that mirror a lamp.
    #[inline(always)]
    fn add_glint<S: Isa>(&mut self, hit: &SideHit, face: &PanelHit<S>) {
        let simd = face.across.simd;
        let baked = self.shader.baked;
        let opacity = highlight::glint(hit, load(simd, &self.packet.lean)) * baked.theme.arch.polish.0;
        let path = Path { lanes: hit.path.lanes.and(opacity.simd_gt(0.02)), ..hit.path };
        let [red, green, blue, _] = face.varying.unwrap_or([splat(simd, 1.0); 4]);
        self.add_apart(&baked.glint, &PanelHit { path, varying: Some([red, green, blue, opacity]), ..*face });
    }

    #[inline(always)]
    fn add_soffit<S: Isa>(&mut self, simd: S, hit: &SoffitHit) {
        let Shader { baked, cells, layer, .. } = *self.shader;
        let moving =
            cells.light(hit.path.contents).map_or(Vec3A::ZERO, |light| light.sides[hit.side.index()]);
        let tint = Vec3A::from(baked.theme.arch.tints[hit.side.index()].0) * (moving * LIGHT_ON_SIDES + 1.0);
        if let Some(span) =
            SoffitSpan::aim(baked, layer, self.blocks, hit, load(simd, &self.packet.lean), tint)
        {
            self.steps.push(Step::Soffit(span));
        }
    }

    #[inline(always)]
    fn add_matte<S: Isa>(&mut self, simd: S, hit: &SideHit) {
        let side = self.on_side(simd, hit, Vec3A::ONE);
        let shade = (side.across * side.across).mul_add(-wall::DARKER_ASIDE, wall::IN_THE_MIDDLE);
        let [red, green, blue, opacity] = side.varying.unwrap_or([splat(simd, 1.0); 4]);
        let across =
            side.across.mul_add(wall::PERIOD.recip(), 0.5).floor().mul_add(-wall::PERIOD, side.across).abs();
        let varying = Some([red * shade, green * shade, blue * shade, opacity]);
        self.add_apart(&self.shader.baked.matte, &PanelHit { across, varying, ..side });
    }

    /// The tells of a mirror: its bevel, a smudge from close up, and any handprints.
    #[inline(always)]
    fn add_glass<S: Isa>(&mut self, simd: S, hit: &SideHit) {
        let baked = self.shader.baked;
        let glass = self.on_side(simd, hit, Vec3A::ONE);
        let depth = load(simd, &hit.depth);
        let footprint = load(simd, &hit.footprint);
        let part = |lanes: Lanes| Path { lanes, ..hit.path };
        for item in self.shader.cells.items(hit.path.contents) {
            if let Item::Handprint(print) = item
                && print.side == hit.side
            {
                let across = load(simd, &hit.across) + (0.5 - print.along + HAND_OFFSET);
                let path = part(hit.path.lanes.and((across - HAND_OFFSET).abs().simd_lt(HAND_OFFSET)));
                self.add_apart(&baked.handprint, &PanelHit { path, across, raised: print.height, ..glass });
            }
        }
        // Each fades out over the far half of its range.
        let [bevel, smudge] =
            unrolled!(i in 0 1 => depth.mul_add(-2.0 / [GLASS_RANGE, SMUDGE_RANGE][i], 2.0).at_most(1.0));
        let near = hit.path.lanes.and(bevel.simd_gt(0.0));
        let from_offset = glass.across - BEVEL_OFFSET;
        let upright = part(near.and(footprint.mul_add(0.5, from_offset).simd_gt(0.0)));
        let smudged = part(near.and(smudge.simd_gt(0.0) & (glass.across - footprint).simd_lt(SMUDGE_WIDTH)));
        let [red, green, blue, _] = glass.varying.unwrap_or([splat(simd, 1.0); 4]);
        let [bevel, smudge] =
            unrolled!(i in 0 1 => Some([red, green, blue, [bevel, smudge][i].at_least(0.0)]));
        self.add_apart(&baked.level_bevel, &PanelHit { path: part(near), varying: bevel, ..glass });
        self.add_apart(
            &baked.upright_bevel,
            &PanelHit { path: upright, across: from_offset, varying: bevel, ..glass },
        );
        self.add_apart(&baked.smudge, &PanelHit { path: smudged, varying: smudge, ..glass });
    }
}

impl Shader<'_> {
    /// A pillar's tint, times any moving light on it.
    #[inline(always)]
    pub(super) fn pillar_light(&self, hit: &PillarHit) -> Vec3A {
        let class = usize::from(hit.class);
        let moving = self.cells.light(hit.path.contents).map_or(Vec3A::ZERO, |light| light.corners[class]);
        Vec3A::from(self.baked.theme.pillar.tints[class].0) * (moving * LIGHT_ON_PILLARS + 1.0)
    }
}
