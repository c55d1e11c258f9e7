//! Finds the shots that any player could make: from the middle of a cell, with room for a shaky hand.

use glam::DVec2;

use base::work::Pace;
use maze::lattice::{Cell, direction, heading_of};
use maze::{Beam, CRYSTAL_RADIUS, CrystalKind, Maze, Mechanism, Tint, visit_images};

use crate::lantern::reach;

/// A fair shot hits this many degrees to either side as well. The aim's help does the rest.
pub const FAIR_MARGIN: f64 = 0.9;
/// From farther off, a whole crystal is narrower than that.
const RANGE: f64 = 11.0;
/// An image that is nearer than this is of the player's own cell.
const LEAST_RANGE: f64 = 0.5;
/// Where across a crystal to aim, in radii. A pillar may hide its middle and leave an edge.
pub const AIMS: [f64; 3] = [0.0, 0.6, -0.6];

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub crystal: usize,
    pub heading: f64,
    pub bounces: u32,
    /// How far off the crystal's image is.
    distance: f64,
}

/// For each crystal, whether it is lasting and the maze's tints can mix its colour.
pub async fn shootable(maze: &Maze, pace: &Pace) -> Vec<bool> {
    let mut colours = vec![Tint::WHITE];
    let sides = maze.sides().take_while(|_| maze.has_panels() && !maze.crystals.is_empty());
    let loose = maze.loose_panes().iter().map(|pane| pane.tint);
    for tint in sides.map(|(cell, side)| maze.tint(cell, side)).chain(loose) {
        for index in 0..colours.len() {
            let mixed = colours[index].filter(tint);
            colours.extend(Some(mixed).filter(|mixed| !colours.contains(mixed)));
        }
        pace.spend(colours.len()).await;
    }
    maze.crystals.iter().map(|it| it.kind == CrystalKind::Lasting && colours.contains(&it.colour)).collect()
}

/// Whether the lantern's beam ends on a crystal, in a colour that it takes.
pub fn hits(mechanism: &Mechanism, crystal: usize, eye: DVec2, heading: f64) -> bool {
    let maze = mechanism.maze();
    let mut legs = Beam::lantern(maze, eye, direction(heading), mechanism.setting().mirrored, reach(maze));
    legs.any(|leg| leg.crystal == Some(crystal) && maze.crystals[crystal].takes(leg.colour))
}

/// The shot at the nearest image of each crystal that the lantern could still light.
pub fn fair_shots(mechanism: &Mechanism, from: Cell) -> Vec<Shot> {
    let maze = mechanism.maze();
    let eye = from.centre();
    let mut found: Vec<Shot> = Vec::new();
    visit_images(maze, eye, reach(maze), RANGE, |image| {
        let is_wanted = |&it: &usize| maze.crystals[it].kind == CrystalKind::Lasting && !mechanism.is_lit(it);
        let Some(crystal) = maze.crystal_in(image.real).filter(is_wanted) else { return };
        let towards = image.apparent.centre() - eye;
        let distance = towards.length();
        if distance < LEAST_RANGE
            || found.iter().any(|shot| shot.crystal == crystal && shot.distance <= distance)
        {
            return;
        }
        let aims = AIMS.map(|off| towards + towards.perp() * (off * CRYSTAL_RADIUS / distance));
        let is_fair = |&heading: &f64| {
            [0.0, -FAIR_MARGIN, FAIR_MARGIN]
                .into_iter()
                .all(|off| hits(mechanism, crystal, eye, heading + off))
        };
        if let Some(heading) = aims.into_iter().map(heading_of).find(is_fair) {
            found.retain(|shot| shot.crystal != crystal);
            found.push(Shot { crystal, heading, bounces: image.bounces, distance });
        }
    });
    found
}
