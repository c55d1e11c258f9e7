//! Wilson's algorithm: loop-erased random walks, which make every spanning tree equally likely.

use super::tree::{CarvingStep, Tree};
use crate::Maze;
use crate::lattice::{Cell, Side};
use crate::random::Random;

#[derive(Clone, Debug)]
pub(super) struct Wilson {
    root: Option<Cell>,
    /// The walk so far, with no cell twice.
    walk: Vec<Cell>,
    on_walk: Vec<bool>,
    /// The carved cell next to the walk's end, once the walk has met the maze.
    joining: Option<Cell>,
    /// Every cell before this index is carved.
    scanned: usize,
}

impl Wilson {
    pub fn new(maze: &Maze, root: Cell) -> Wilson {
        let on_walk = vec![false; maze.grid_len()];
        Wilson { root: Some(root), walk: Vec::new(), on_walk, joining: None, scanned: 0 }
    }

    pub fn walk(&self) -> &[Cell] {
        &self.walk
    }

    #[inline]
    pub fn step(&mut self, tree: &mut Tree, random: &mut Random) -> Option<CarvingStep> {
        if let Some(root) = self.root.take() {
            return Some(tree.carve(root, None));
        }
        let Some(&head) = self.walk.last() else {
            return self.begin_walk(tree);
        };
        if let Some(parent) = self.joining {
            return Some(self.join(tree, head, parent));
        }
        let (next, index) = loop {
            let next = head.neighbour(Side::ALL[random.below(3) as usize]);
            if let Some(index) = tree.maze.index(next).filter(|_| tree.maze.contains(next)) {
                break (next, index);
            }
        };
        Some(if tree.is_carved(next) {
            self.join(tree, head, next)
        } else if self.on_walk[index] {
            self.erase_loop(&tree.maze, next)
        } else {
            self.on_walk[index] = true;
            self.walk.push(next);
            CarvingStep::Walked(next)
        })
    }

    fn begin_walk(&mut self, tree: &Tree) -> Option<CarvingStep> {
        let maze = &tree.maze;
        let is_waiting = |cell| maze.contains(cell) && !tree.is_carved(cell);
        self.scanned = (self.scanned..maze.grid_len()).find(|&index| is_waiting(maze.cell_at(index)))?;
        let cell = maze.cell_at(self.scanned);
        self.on_walk[self.scanned] = true;
        self.walk.push(cell);
        Some(CarvingStep::Walked(cell))
    }

    fn erase_loop(&mut self, maze: &Maze, back_to: Cell) -> CarvingStep {
        let mut cells = 0;
        while let Some(erased) = self.walk.pop_if(|cell| *cell != back_to) {
            if let Some(index) = maze.index(erased) {
                self.on_walk[index] = false;
            }
            cells += 1;
        }
        CarvingStep::Erased { back_to, cells }
    }

    fn join(&mut self, tree: &mut Tree, head: Cell, parent: Cell) -> CarvingStep {
        self.walk.pop();
        self.joining = (!self.walk.is_empty()).then_some(head);
        tree.carve(head, Some(parent))
    }
}
