//! The portal walk: from the eye's cell through every side in view, each clipped to its span of
//! columns. It decides what each column sees, front to back, and draws nothing.
//!
//! The walk is in the unfolded world, the plain lattice. Crossing an opening moves both the virtual
//! triangle and the real cell; crossing a mirror moves only the triangle. Corners are integers, so
//! nothing gathers rounding error at any depth. A packet's events depend on its own columns alone.

mod arches;
mod crossing;
mod event;
mod eye;
mod inputs;
mod march;
mod packet;
mod pillars;
mod portal;

use std::ops::Range;

use maze::lattice::Side;
use maze::{Tint, Wall};

use crate::doorway::Doorway;
use crate::pane::Pane;
use crate::prepare::Attenuation;
use crate::schedule::WIDEST_STRIP;
use crate::simd::*;
use crossing::Crossing;
use portal::{Corner, Passage, Portal};

pub use crossing::GLASS_RANGE;
pub use event::*;
pub use eye::Eye;
pub use inputs::Walk;
pub use march::{ColumnLight, March};
pub use packet::{Packet, USUAL_EVENTS};
pub use pillars::half_chord;

/// A corner nearer to the camera plane than this has no column.
const BESIDE_THE_EYE: f64 = 1e-9;

/// What a walk found, and its working memory.
pub struct Visibility {
    pub packets: Vec<Packet>,
    pub cells_visited: u64,
    pub deepest_bounce: u32,
    stack: Vec<Portal>,
}

impl Default for Visibility {
    /// Has room for any strip, so that play allocates nothing.
    fn default() -> Visibility {
        Visibility {
            packets: (0..WIDEST_STRIP).map(|_| Packet::with_capacity(USUAL_EVENTS)).collect(),
            cells_visited: 0,
            deepest_bounce: 0,
            // Every stacked portal has columns of its own.
            stack: Vec::with_capacity(WIDEST_STRIP * LANES),
        }
    }
}

impl Walk<'_> {
    /// Walks a range of packets, which become the first of [`Visibility::packets`].
    #[inline(always)]
    pub fn run<S: Isa>(&self, simd: S, packets: Range<usize>, found: &mut Visibility) {
        let first_column = packets.start * LANES;
        self.start(simd, packets, found);
        while let Some(mut portal) = found.stack.pop() {
            // The recursion follows one half of each split and stacks the other, so no depth can overflow.
            while self.leave(simd, &mut portal, found) {
                self.enter(&mut portal, first_column, found);
            }
        }
    }

    /// Stacks a portal for each side of the eye's cell that is in view.
    #[inline(always)]
    fn start<S: Isa>(&self, simd: S, packets: Range<usize>, found: &mut Visibility) {
        found.packets.resize_with(packets.len().max(WIDEST_STRIP), || Packet::with_capacity(0));
        for (index, packet) in packets.clone().zip(&mut found.packets) {
            packet.reset(simd, self.view, index * LANES);
        }
        found.cells_visited = 1;
        found.deepest_bounce = 0;

        let places = self.eye.corners.map(|corner| self.eye.locate(corner));
        let corner = |class: usize| Corner {
            lattice: self.eye.corners[class],
            at: places[class].as_vec2(),
            class: class as u8,
        };
        let clockwise = (places[1] - places[0]).perp_dot(places[2] - places[0]) < 0.0;
        // The classes at the left and the right end of each side, as seen from within.
        let sides = Side::ALL.map(|side| {
            let [first, second] = side.ends();
            if clockwise { [first, second] } else { [second, first] }
        });
        let columns = packets.start * LANES..self.view.columns.min(packets.end * LANES);
        for (index, column) in columns.enumerate() {
            let ray_x = self.view.ray_x(column);
            let passes_left = places.map(|place| ray_x * place.y < place.x);
            let side =
                sides.iter().position(|&[left, right]| !passes_left[left] && passes_left[right]).unwrap_or(0);
            match found.stack.last_mut() {
                Some(portal) if usize::from(portal.behind.class) == side => portal.end += 1,
                _ => found.stack.push(Portal {
                    throughput: self.eye.cast,
                    tint: Tint::WHITE,
                    left: corner(sides[side][0]),
                    right: corner(sides[side][1]),
                    behind: corner(side),
                    cell: self.eye.cell,
                    contents: self.cells.find(self.eye.cell),
                    district: self.districts.at(self.eye.cell),
                    bounces: 0,
                    has_split: false,
                    is_beyond: false,
                    first: index,
                    end: index + 1,
                }),
            }
        }
        found.stack.reverse();
    }

    /// Carries a span across its triangle and through the side. False if nothing gets through.
    #[inline(always)]
    fn leave<S: Isa>(&self, simd: S, portal: &mut Portal, found: &mut Visibility) -> bool {
        let side = Side::ALL[usize::from(portal.behind.class)];
        let (wall, pane) = self.meet(portal, side);
        let doorway = self.doorway_across(portal, side).filter(|_| wall.passes_light());
        let pane = pane.or(doorway.map(|_| Pane::Gateway));
        let mut next = portal.cell;
        let mut district = portal.district;
        let passage = match wall {
            Wall::Matte if pane.is_some() => Passage::Stop(Backdrop::Door),
            Wall::Matte => Passage::Stop(Backdrop::Matte),
            _ if found.cells_visited >= self.budget => Passage::Stop(Backdrop::DullGlass),
            Wall::Open | Wall::Glass => {
                next = next.neighbour(side);
                district = self.districts.at(next);
                if district == portal.district { Passage::Through } else { Passage::Border }
            }
            Wall::Mirror if pane.is_some_and(|pane| self.blocks_light(portal, pane)) => {
                Passage::Stop(Backdrop::Black)
            }
            Wall::Mirror if portal.bounces < self.attenuation.depth_limit => Passage::Reflect,
            Wall::Mirror => Passage::Stop(Backdrop::DullGlass),
        };
        let crossing = Crossing::new(self, portal, side, passage, pane);
        // The span shrinks to the columns that get through.
        let mut first = usize::MAX;
        let mut end = 0;
        for index in portal.first / LANES..portal.end.div_ceil(LANES) {
            let packet = &mut found.packets[index];
            let lanes = Lanes::between(portal.first, portal.end, index * LANES).without(packet.closed);
            if lanes.any() {
                let open = crossing.cross(simd, lanes, packet);
                packet.closed.0 |= lanes.without(open).0;
                if open.any() {
                    first = first.min(index * LANES + open.lowest());
                    end = index * LANES + open.highest() + 1;
                }
            }
        }
        if end == 0 {
            return false;
        }
        portal.first = first;
        portal.end = end;
        portal.has_split |= pane.is_some_and(|pane| pane.splits() && !pane.is_held_mirror());
        if passage == Passage::Reflect {
            portal.bounces += 1;
            portal.throughput = self.attenuation.reflect(portal.throughput);
            if let Some(pane) = pane {
                portal.throughput = Attenuation::tint(portal.throughput, pane.filter());
                portal.tint = portal.tint_after(pane);
            }
            found.deepest_bounce = found.deepest_bounce.max(portal.bounces);
        } else {
            portal.cell = next;
            portal.district = district;
            if let Some(doorway) = doorway {
                portal.pass_gate(doorway);
            }
            portal.contents = if portal.is_beyond {
                self.cells.find_beyond(portal.cell)
            } else {
                self.cells.find(portal.cell)
            };
        }
        true
    }

    /// What a side is to a span, and the pane that it bears.
    #[inline(always)]
    fn meet(&self, portal: &Portal, side: Side) -> (Wall, Option<Pane>) {
        let maze = self.beyond.as_ref().filter(|_| portal.is_beyond).map_or(self.maze, |beyond| beyond.maze);
        let wall = maze.wall(portal.cell, side);
        if wall != Wall::Glass && !maze.has_panels() {
            return (wall, None);
        }
        let pane = Pane::on(maze, portal.cell, side);
        let reflects = self.takes_reflections
            && pane.is_some_and(|pane| pane.is_held_mirror() || pane.splits() && !portal.has_split);
        (if reflects { Wall::Mirror } else { wall }, pane)
    }

    #[inline(always)]
    fn doorway_across(&self, portal: &Portal, side: Side) -> Option<&Doorway> {
        let doorway = &self.beyond.as_ref()?.doorway;
        let leads_there = !portal.is_beyond && portal.cell.neighbour(side) == doorway.gate;
        (leads_there && doorway.seen.after(portal.bounces)).then_some(doorway)
    }

    /// Whether a mirror returns none of a span's light. Where light never runs out, sight lines still go on.
    #[inline(always)]
    fn blocks_light(&self, portal: &Portal, pane: Pane) -> bool {
        portal.tint_after(pane) == Tint::BLACK && self.attenuation.light_runs_out()
    }

    /// Reveals the next triangle's far corner, whose column splits the span between its far sides.
    #[inline(always)]
    fn enter(&self, portal: &mut Portal, first_column: usize, found: &mut Visibility) {
        found.cells_visited += 1;
        let lattice = portal.left.lattice + portal.right.lattice - portal.behind.lattice;
        let at = self.eye.locate(lattice);
        let far = Corner { lattice, at: at.as_vec2(), class: portal.behind.class };
        let split = if at.y > BESIDE_THE_EYE {
            let column = at.x / at.y * f64::from(self.view.focal) + self.view.centre;
            // The cast to i32 saturates, so a corner far out of view cannot overflow the difference.
            let from_first = column.ceil() as i32 as i64 - first_column as i64;
            from_first.clamp(portal.first as i64, portal.end as i64) as usize
        } else if self.view.ray_x(first_column + portal.first) * at.y < at.x {
            // The whole span passes on one side of a corner that is beside or behind the eye.
            portal.end
        } else {
            portal.first
        };
        if split > portal.first {
            if split < portal.end {
                found.stack.push(Portal { left: far, behind: portal.left, first: split, ..*portal });
            }
            portal.behind = portal.right;
            portal.right = far;
            portal.end = split;
        } else {
            portal.behind = portal.left;
            portal.left = far;
        }
    }
}
