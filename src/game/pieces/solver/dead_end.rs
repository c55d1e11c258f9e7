//! Finds a swing that cannot be swung back.
//!
//! A hinge is swung from the three cells around it. Two of them always will do. The third does only
//! while the side that the mirror never covers is open, and a door there may shut as the light moves.

use std::collections::BTreeSet;

use base::work::Pace;
use maze::lattice::Cell;
use maze::{Maze, Mechanism};

use super::board::{Board, Shots, State};
use super::solution::Step;

/// In cells visited.
const BUDGET: usize = 10_000_000;

/// The cell of a hinge whose swing can shut the way back to it, if the search comes upon one.
pub async fn dead_end(maze: &Maze, pace: &Pace) -> Option<Cell> {
    let has_door = |hinge: usize| {
        let hinge = maze.hinges()[hinge];
        maze.door_on(hinge.cell, hinge.far_side()).is_some()
    };
    (0..maze.hinges().len()).find(|&hinge| has_door(hinge))?;
    let mut board = Board::new(Mechanism::new(maze.clone()), pace).await;
    board.allow(BUDGET);
    let start = State { setting: board.mechanism().setting(), keys: 0, cell: maze.start };
    // Each state, with the hinge that was just swung if that has a door.
    let mut waiting = vec![(start, None)];
    let mut seen = BTreeSet::new();
    while let Some((state, swung)) = waiting.pop() {
        let flood = board.enter(state).await;
        if let Some(hinge) = swung
            && !board.mechanism().stands(hinge).any(|cell| flood.reaches(cell))
        {
            return Some(maze.hinges()[hinge].cell);
        }
        let mut steps = board.moves(&flood);
        steps.extend(board.shots(&board.targets(), &flood, Shots::Trick).await);
        for step in steps {
            let swung = match step {
                Step::Swing { hinge, .. } if has_door(hinge) => Some(hinge),
                _ => None,
            };
            let next = (board.after(state, step), swung);
            waiting.extend(seen.insert(next).then_some(next));
        }
        board.check_budget().ok()?;
    }
    None
}
