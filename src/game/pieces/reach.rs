//! What is within the player's reach: a hinge to swing, a pane to lift, or an opening to hang it on.
//!
//! A hand reaches only across free openings. So to reach something from afar is the same as to walk up to
//! it and back, and the solver need not know of it.

use maze::lattice::{Cell, Side, direction};
use maze::{Maze, Mechanism, Opening, Segment, SightLine};

use crate::body::{BODY_RADIUS, Body};

/// The cosine of the widest angle at which a hinge counts as faced: from beside it, and from each
/// step farther off.
const FACING: [f64; 4] = [0.35, 0.6, 0.8, 0.9];
/// A hinge that is a step nearer is chosen over one that is faced better by this much.
const STEP_PENALTY: f64 = 0.05;
/// A pane is lifted and hung from within this distance.
const ARMS_LENGTH: f64 = 1.6;
/// An opening nearer than this fills the view, so the one behind it is preferred.
pub const HANGING_DISTANCE: f64 = 0.45;

/// What [`Action::USE`](crate::Action::USE) would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Swing { hinge: usize },
    Lift { pane: usize },
    Hang { pane: usize, on: Opening },
}

/// A player who holds a pane has no hand for anything else.
pub fn within_reach(mechanism: &Mechanism, body: &Body) -> Option<Use> {
    let maze = mechanism.maze();
    match maze.held_pane() {
        Some(pane) => opening_ahead(maze, body).map(|on| Use::Hang { pane, on }),
        None => match pane_ahead(maze, body) {
            Some(pane) => Some(Use::Lift { pane }),
            None => hinge_ahead(mechanism, body).map(|hinge| Use::Swing { hinge }),
        },
    }
}

fn sides_ahead<'a>(maze: &'a Maze, body: &Body) -> impl Iterator<Item = Segment> + use<'a> {
    let eye = body.position;
    SightLine::new(maze, eye, direction(body.heading()))
        .take_while(move |side| side.to.distance(eye) <= ARMS_LENGTH)
}

fn pane_ahead(maze: &Maze, body: &Body) -> Option<usize> {
    let first = sides_ahead(maze, body).find(|ahead| !maze.is_free_opening(ahead.cell, ahead.side))?;
    maze.loose_pane_on(first.cell, first.side)
}

fn opening_ahead(maze: &Maze, body: &Body) -> Option<Opening> {
    let free = sides_ahead(maze, body).take_while(|ahead| maze.is_free_opening(ahead.cell, ahead.side));
    let mut chosen = None;
    for Segment { cell, side, to, .. } in free {
        let opening = Opening::new(cell, side);
        if opening.cells().contains(&body.cell) && body.cell.clearance(side, body.position) < BODY_RADIUS {
            continue;
        }
        chosen = Some(opening);
        if to.distance(body.position) >= HANGING_DISTANCE {
            break;
        }
    }
    chosen
}

fn hinge_ahead(mechanism: &Mechanism, body: &Body) -> Option<usize> {
    let maze = mechanism.maze();
    let ahead = direction(body.heading());
    let faced = maze.hinges().iter().enumerate().filter_map(|(index, hinge)| {
        let [a, b] = hinge.cell.side_ends(hinge.sides[0]);
        let facing = (a.midpoint(b) - body.position).normalize_or_zero().dot(ahead);
        if hinge.cell == body.cell {
            return Some((index, facing));
        }
        let is_near = |steps| mechanism.stands(index).any(|stand| is_within(maze, body.cell, stand, steps));
        let steps = (0..FACING.len()).find(|&steps| is_near(steps))?;
        (facing > FACING[steps]).then_some((index, facing - STEP_PENALTY * steps as f64))
    });
    faced.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Whether so many steps lead there by free openings.
fn is_within(maze: &Maze, from: Cell, to: Cell, steps: usize) -> bool {
    let leads_there =
        |side| maze.is_free_opening(from, side) && is_within(maze, from.neighbour(side), to, steps - 1);
    from == to || steps > 0 && Side::ALL.into_iter().any(leads_there)
}
