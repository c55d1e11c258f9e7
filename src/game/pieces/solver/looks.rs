//! Finds the views in which two things touch, and that any player could find: from the middle of a cell,
//! with room for a shaky hand.

use maze::lattice::{Cell, Side, direction, heading_of};
use maze::{Branch, GHOST_RADIUS, Image, visit_images};

use super::fair_shots::{AIMS, FAIR_MARGIN};
use crate::pieces::{Meeting, Onlooker, Touch};

/// The rule reaches farther than these, to views that only luck would find.
const RANGE: f64 = 5.0;
/// The middle of a side is no farther than this from that of a cell beside it.
const PANE_SLACK: f64 = 0.3;
const MOST_BOUNCES: u32 = 3;
/// Visiting an image, and following a sight line, take as long as visiting this many cells.
const IMAGE_EFFORT: usize = 2;
const LINE_EFFORT: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub touch: Touch,
    pub heading: f64,
    /// On the ways to both things.
    pub bounces: u32,
}

/// The look with the fewest mirrors for each touch that a cell has in view, and the effort that it took.
pub fn fair_looks(onlooker: Onlooker) -> (Vec<Look>, usize) {
    let eye = onlooker.cell.centre();
    if !onlooker.mechanism.maze().may_show_ghosts_near(eye, RANGE + PANE_SLACK) {
        return (Vec::new(), 0);
    }
    let mut effort = 0;
    // Each touch needs one of these in one room, and one of those in the other.
    let mut givers = Vec::new();
    let mut takers = Vec::new();
    visit_images(onlooker.mechanism.maze(), eye, MOST_BOUNCES, RANGE, |image| {
        effort += IMAGE_EFFORT;
        if image.branch != Branch::Whole {
            givers.extend(may_give(onlooker, image.real).then_some(image));
            takers.extend(places_that_take(onlooker, image).map(|apparent| (apparent, image.branch)));
        }
    });
    let has_partner = |giver: &Image| {
        takers.iter().any(|&(apparent, branch)| apparent == giver.apparent && branch != giver.branch)
    };
    let mut looks: Vec<Look> = Vec::new();
    for giver in givers.into_iter().filter(has_partner) {
        let towards = giver.apparent.centre() - eye;
        let aims = AIMS.map(|off| heading_of(towards + towards.perp().normalize() * (off * GHOST_RADIUS)));
        effort += aims.len() * LINE_EFFORT;
        let Some(look) = aims.into_iter().find_map(|heading| fair_look(onlooker, heading)) else { continue };
        match looks.iter_mut().find(|known| known.touch == look.touch) {
            Some(known) if look.bounces < known.bounces => *known = look,
            Some(_) => {}
            None => looks.push(look),
        }
    }
    (looks, effort)
}

fn may_give(onlooker: Onlooker, cell: Cell) -> bool {
    cell == onlooker.cell
        || onlooker.has_key_in(cell)
        || onlooker.mechanism.maze().flames_in(cell).next().is_some()
}

/// The triangles in which something of an image could be touched. A door can be on both of its sides.
fn places_that_take(onlooker: Onlooker, image: Image) -> impl Iterator<Item = Cell> {
    let mechanism = onlooker.mechanism;
    let maze = mechanism.maze();
    let Image { real, apparent, .. } = image;
    let is_locked =
        move |side: &Side| maze.door_on(real, *side).is_some_and(|door| mechanism.awaits_key(door));
    let behind_doors = Side::ALL.into_iter().filter(is_locked).map(move |side| apparent.neighbour(side));
    let has_thing = onlooker.has_key_in(real) || maze.gate == Some(real) || maze.crystal_in(real).is_some();
    (has_thing || Side::ALL.iter().any(is_locked)).then_some(apparent).into_iter().chain(behind_doors)
}

fn fair_look(onlooker: Onlooker, heading: f64) -> Option<Look> {
    let look = |off: f64| onlooker.look(onlooker.cell.centre(), direction(heading + off));
    let (meeting @ Meeting::Touch(touch), overlap) = look(0.0)? else { return None };
    let is_fair =
        [-FAIR_MARGIN, FAIR_MARGIN].into_iter().all(|off| look(off).is_some_and(|(seen, _)| seen == meeting));
    is_fair.then_some(Look { touch, heading, bounces: overlap.rooms[0].bounces + overlap.rooms[1].bounces })
}
