//! The recursive backtracker, on an explicit stack: carve onward, and retreat from dead ends.

use super::tree::{CarvingStep, Tree};
use crate::lattice::{Cell, Side};
use crate::random::Random;

#[derive(Clone, Debug)]
pub(super) struct Backtracker {
    root: Option<Cell>,
    stack: Vec<Cell>,
    straightness: f64,
}

impl Backtracker {
    pub fn new(root: Cell, straightness: f64) -> Backtracker {
        Backtracker { root: Some(root), stack: Vec::new(), straightness }
    }

    pub fn stack(&self) -> &[Cell] {
        &self.stack
    }

    pub fn step(&mut self, tree: &mut Tree, random: &mut Random) -> Option<CarvingStep> {
        if let Some(root) = self.root.take() {
            self.stack.push(root);
            return Some(tree.carve(root, None));
        }
        let head = *self.stack.last()?;
        let mut free = [head; 3];
        let mut count = 0;
        for next in Side::ALL.map(|side| head.neighbour(side)) {
            if tree.maze.contains(next) && !tree.is_carved(next) {
                free[count] = next;
                count += 1;
            }
        }
        let free = &free[..count];
        let straight =
            self.straight_on().filter(|cell| free.contains(cell) && random.chance(self.straightness));
        let Some(next) = straight.or_else(|| random.pick(free).copied()) else {
            self.stack.pop();
            return Some(CarvingStep::Retreated(head));
        };
        self.stack.push(next);
        Some(tree.carve(next, Some(head)))
    }

    /// A straight corridor of triangles zigzags, so going straight repeats the step before last.
    fn straight_on(&self) -> Option<Cell> {
        let [first, second, head] = *self.stack.last_chunk()?;
        Some(Cell::new(head.col + second.col - first.col, head.row + second.row - first.row))
    }
}
