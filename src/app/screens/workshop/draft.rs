//! The maze being edited, with its history. It always knows whether it has unsaved edits.

use std::collections::VecDeque;

use maze::Maze;

/// The history holds whole mazes, so the oldest are dropped beyond this many cells in all.
const HISTORY_CELLS: usize = 1 << 26;

#[derive(Clone, Debug)]
pub struct Draft {
    maze: Maze,
    /// The maze as it was made, opened or last saved. None for edits of an earlier session.
    kept: Option<Maze>,
    is_edited: bool,
    /// The maze before each edit, oldest first.
    done: VecDeque<Maze>,
    undone: Vec<Maze>,
}

impl Draft {
    pub fn new(maze: Maze) -> Draft {
        Draft { kept: Some(maze.clone()), maze, is_edited: false, done: VecDeque::new(), undone: Vec::new() }
    }

    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Whether leaving now would lose anything.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Notes that this maze, which may be an earlier state of the draft, is now safely stored, or that none is.
    pub fn mark_saved(&mut self, saved: Option<Maze>) {
        self.kept = saved;
        self.compare();
    }

    /// Takes an edited maze. If it `goes_on` from the last edit, one undo takes back both.
    pub fn replace(&mut self, maze: Maze, goes_on: bool) {
        let before = std::mem::replace(&mut self.maze, maze);
        if !goes_on {
            self.done.push_back(before);
        }
        if self.done.len() * self.maze.grid_len() > HISTORY_CELLS {
            self.done.pop_front();
        }
        self.undone.clear();
        self.compare();
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.done.pop_back() else { return false };
        self.undone.push(std::mem::replace(&mut self.maze, earlier));
        self.compare();
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.undone.pop() else { return false };
        self.done.push_back(std::mem::replace(&mut self.maze, later));
        self.compare();
        true
    }

    fn compare(&mut self) {
        self.is_edited = Some(&self.maze) != self.kept.as_ref();
    }
}
