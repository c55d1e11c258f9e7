//! Rules shots out, by following all the lantern's beams at once.
//!
//! The lattice's lines divide the headings into six sectors, and all the beams of a sector can leave a
//! cell by the same one or two sides. Light that may take either goes wherever a real beam can, and
//! to more places besides. So a crystal that it does not reach, no shot lights.

use std::collections::VecDeque;

use glam::DVec2;

use base::work::Pace;
use maze::lattice::{Cell, Side, direction};
use maze::{Flood, Mechanism, Tint, Wall};

use crate::lantern::reach;

const SECTORS: usize = 6;
/// Following light through one cell takes as long as visiting this many.
const CELL_EFFORT: usize = 4;

#[derive(Clone, Copy)]
struct Light {
    cell: Cell,
    sector: usize,
    colour: Tint,
    bounces: u32,
}

impl Light {
    /// A bit for each sector, colour and parity. Of two lights that share one, the one that has met
    /// fewer mirrors goes wherever the other does.
    fn kind(self) -> u128 {
        1 << ((self.colour.index() * SECTORS + self.sector) * 2 + self.bounces as usize % 2)
    }
}

/// One of the targets that a shot from within reach might light, and the effort that it took.
pub async fn may_light(
    mechanism: &Mechanism,
    flood: &Flood,
    targets: &[usize],
    pace: &Pace,
) -> (Option<usize>, usize) {
    let maze = mechanism.maze();
    let middles: [DVec2; SECTORS] = std::array::from_fn(|sector| direction(30.0 + 60.0 * sector as f64));
    let sector_of = |heading: DVec2| middles.iter().position(|middle| middle.dot(heading) > 0.9).unwrap_or(0);
    let white = |&cell: &Cell| {
        (0..SECTORS).map(move |sector| Light { cell, sector, colour: Tint::WHITE, bounces: 0 })
    };
    let mut sources = flood.explored().iter().flat_map(white);
    // Light that has not been reflected again comes first, so each kind is met with its fewest bounces.
    let mut onward = Vec::new();
    let mut reflected = VecDeque::new();
    let mut seen = vec![0u128; maze.grid_len()];
    let mut effort = maze.grid_len();
    while let Some(light) = onward.pop().or_else(|| sources.next()).or_else(|| reflected.pop_front()) {
        let Light { cell, sector, colour, bounces } = light;
        let Some(kinds) =
            maze.index(cell).map(|index| &mut seen[index]).filter(|kinds| **kinds & light.kind() == 0)
        else {
            continue;
        };
        *kinds |= light.kind();
        let is_there = maze.presence(cell).shows(mechanism.setting().mirrored != (bounces % 2 == 1));
        let is_lit =
            |crystal: &usize| is_there && targets.contains(crystal) && maze.crystals[*crystal].takes(colour);
        if let Some(crystal) = maze.crystal_in(cell).filter(is_lit) {
            return (Some(crystal), effort);
        }
        for side in Side::ALL.into_iter().filter(|&side| middles[sector].dot(cell.inward_normal(side)) < 0.0)
        {
            match maze.wall(cell, side) {
                Wall::Open | Wall::Glass => onward.push(Light { cell: cell.neighbour(side), ..light }),
                Wall::Mirror if bounces < reach(maze) => reflected.push_back(Light {
                    cell,
                    sector: sector_of(middles[sector].reflect(cell.inward_normal(side))),
                    colour: colour.filter(maze.tint(cell, side)),
                    bounces: bounces + 1,
                }),
                Wall::Mirror | Wall::Matte => {}
            }
        }
        effort += CELL_EFFORT;
        pace.spend(CELL_EFFORT).await;
    }
    (None, effort)
}
