//! Finds the way to point the lantern from a place so that it lights a crystal.

use glam::DVec2;

use maze::lattice::{direction, heading_of};
use maze::{Beam, CRYSTAL_RADIUS, CrystalKind, Maze, Mechanism, Tint, visit_images};

use crate::lantern::reach;

/// A fair shot hits this many degrees to either side as well. The aim's help does the rest.
pub const FAIR_MARGIN: f64 = 0.9;
/// From farther off, a whole crystal is narrower than that.
const RANGE: f64 = 11.0;

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub crystal: usize,
    pub heading: f64,
    pub bounces: u32,
    /// How far off the crystal's image is.
    distance: f64,
}

/// For each crystal, whether it is lasting and the maze's tints can mix its colour.
pub fn shootable(maze: &Maze) -> Vec<bool> {
    let mut colours = vec![Tint::WHITE];
    for (cell, side) in maze.sides().take_while(|_| maze.has_panels() && !maze.crystals.is_empty()) {
        for index in 0..colours.len() {
            let mixed = colours[index].filter(maze.tint(cell, side));
            colours.extend(Some(mixed).filter(|mixed| !colours.contains(mixed)));
        }
    }
    maze.crystals.iter().map(|it| it.kind == CrystalKind::Lasting && colours.contains(&it.colour)).collect()
}

/// The shot at the nearest image of each crystal that the lantern could still light.
pub fn shots(mechanism: &Mechanism, eye: DVec2, margin: f64) -> Vec<Shot> {
    let maze = mechanism.maze();
    let mirrored = mechanism.setting().mirrored;
    let mut found: Vec<Shot> = Vec::new();
    visit_images(maze, eye, reach(maze), RANGE, |image| {
        let is_wanted = |&it: &usize| maze.crystals[it].kind == CrystalKind::Lasting && !mechanism.is_lit(it);
        let Some(crystal) = maze.crystal_in(image.real).filter(is_wanted) else { return };
        let towards = image.apparent.centre() - eye;
        let distance = towards.length();
        if distance < 0.5 || found.iter().any(|shot| shot.crystal == crystal && shot.distance <= distance) {
            return;
        }
        let hits = |heading: f64| {
            let last = Beam::lantern(maze, eye, direction(heading), mirrored, reach(maze)).last();
            last.is_some_and(|leg| leg.crystal == Some(crystal) && maze.crystals[crystal].takes(leg.colour))
        };
        // A pillar may hide its middle and leave an edge.
        let aims = [0.0, 0.6, -0.6].map(|off| towards + towards.perp() * (off * CRYSTAL_RADIUS / distance));
        let is_fair = |&heading: &f64| [0.0, -margin, margin].into_iter().all(|off| hits(heading + off));
        if let Some(heading) = aims.into_iter().map(heading_of).find(is_fair) {
            found.retain(|shot| shot.crystal != crystal);
            found.push(Shot { crystal, heading, bounces: image.bounces, distance });
        }
    });
    found
}
