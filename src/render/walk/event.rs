//! What a packet of eight columns sees, front to back. The walk writes it; shading and the surface
//! pass read it.

use glam::{IVec2, Vec2, Vec3A};

use maze::Tint;
use maze::lattice::{Cell, Side};

use crate::pane::{Pane, tint_filter};
use crate::prepare::{Attenuation, ContentsId};
use crate::simd::*;

#[derive(Clone, Copy, Debug)]
// A plain tag, and a path with no padding, let an event be copied in whole vectors.
#[repr(C, u32)]
pub enum RayEvent {
    /// A cell that holds objects, marks or light.
    Cell(CellCrossing),
    /// A cell whose lanterns and bulbs are near enough to be objects.
    Pendants(PendantCell),
    /// The base and the capital of a pillar. The hit's depth is where each ray passes closest to its axis.
    Mouldings(PillarHit),
    Shaft(PillarHit),
    /// The ceiling shows down to these rows.
    Ceiling(PlaneRun),
    /// The floor shows up to these rows, along the same path since the last such event.
    Floor(PlaneRun),
    /// The face of an arch, and its underside as far as it is in one triangle.
    Arch(SideHit),
    Soffit(SoffitHit),
    /// The face of a mirror that is near enough to show its bevel, or that may bear a print.
    Mirror(SideHit),
    /// The pattern on a special side.
    Pane(Pane, SideHit),
    /// A coloured mirror, beyond which the sight lines carry only this tint.
    Filter(Tint, SideHit),
    /// A side that ends the sight lines.
    Wall(Backdrop, SideHit),
    /// On request, every triangle crossed.
    Span(SpanCrossing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    Matte,
    /// The mirror past the depth limit.
    DullGlass,
    /// A shut door, which is all pane.
    Door,
    /// A coloured mirror that returns none of the channels that the mirrors before it let through.
    Black,
}

/// The way that some columns of a packet have come.
#[derive(Clone, Copy, Debug)]
pub struct RayPath {
    /// The share of light that the mirrors on the way return, with the fade towards the depth limit and the
    /// district's light.
    pub throughput: Vec3A,
    /// See [`Attenuation::darkness`].
    pub darkness: f32,
    pub lanes: Lanes,
    pub bounces: u32,
    /// What the real cell holds.
    pub contents: Option<ContentsId>,
    /// The channels that every coloured mirror on the way returns.
    pub tint: Tint,
}

impl RayPath {
    /// The fog that a surface at a depth on this path takes the place of. Coloured mirrors have
    /// filtered that fog already; see `shade/tinted_fog.rs`.
    #[inline(always)]
    pub fn displaced_fog(&self, attenuation: &Attenuation, depth: f32) -> Vec3A {
        attenuation.fog
            * attenuation.displaced(self.throughput, self.darkness, depth)
            * tint_filter(self.tint)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SideHit {
    pub path: RayPath,
    pub side: Side,
    /// As in [`SideLine`].
    pub along: Vec2,
    /// Nearer things hide everything above this row.
    pub window: PerColumn,
    pub depth: PerColumn,
    /// From the middle of the side, positive towards the second of [`Side::ends`].
    pub across: PerColumn,
    /// The pixel's width on the side.
    pub footprint: PerColumn,
}

/// The line of a side, in camera space.
#[derive(Clone, Copy, Debug)]
pub struct SideLine {
    /// A unit vector towards the second of [`Side::ends`].
    pub along: Vec2,
    /// How far along that the middle of the side is from the eye.
    pub middle: f32,
}

impl SideLine {
    /// How far along from the middle each ray is at a depth.
    #[inline(always)]
    pub fn across<S: Isa>(&self, ray_x: Floats<S>, depth: Floats<S>) -> Floats<S> {
        ray_x.mul_add(self.along.x, self.along.y).mul_sub(depth, self.middle)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SoffitHit {
    pub path: RayPath,
    pub side: Side,
    pub line: SideLine,
    pub window: PerColumn,
    /// The depths between which the rays are under the arch.
    pub near: PerColumn,
    pub far: PerColumn,
}

/// How fast rays run along a side, and how fast towards it or away, for each unit of depth.
#[inline(always)]
pub fn rates_on_side<S: Isa>(along: Vec2, ray_x: Floats<S>) -> [Floats<S>; 2] {
    [ray_x.mul_add(along.x, along.y), ray_x.mul_sub(along.y, along.x).abs()]
}

#[derive(Clone, Copy, Debug)]
pub struct PillarHit {
    pub path: RayPath,
    /// The class of the corner.
    pub class: u8,
    /// The share of its width that the shaft has at this distance.
    pub share_kept: f32,
    /// In camera space.
    pub axis: Vec2,
    pub window: PerColumn,
    pub depth: PerColumn,
    /// How far from the axis the ray passes.
    pub lateral: PerColumn,
    pub footprint: PerColumn,
}

#[derive(Clone, Copy, Debug)]
pub struct PlaneRun {
    pub path: RayPath,
    pub inlay: usize,
    /// The first row below the place where the run ends.
    pub edge: [i32; LANES],
}

#[derive(Clone, Copy, Debug)]
pub struct CellCrossing {
    pub path: RayPath,
    /// This image of the cell in camera space, by class. It is mirrored after an odd number of bounces.
    pub corners: [Vec2; 3],
    pub inlay: usize,
    pub window: PerColumn,
    /// The depths at which the rays enter and leave.
    pub near: PerColumn,
    pub far: PerColumn,
}

#[derive(Clone, Copy, Debug)]
pub struct SpanCrossing {
    pub path: RayPath,
    /// The sum of the triangle's lattice corners and the real cell, which together name the span.
    pub triangle: IVec2,
    pub cell: Cell,
    pub far: PerColumn,
}

#[derive(Clone, Copy, Debug)]
pub struct PendantCell {
    /// As in a [`RayPath`], but without the district's light, which is the lanterns' own.
    pub throughput: Vec3A,
    pub lanes: Lanes,
    pub contents: Option<ContentsId>,
    /// Which of the theme's colours the lanterns have.
    pub colour: usize,
    /// As in a [`CellCrossing`].
    pub corners: [Vec2; 3],
}
