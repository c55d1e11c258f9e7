//! The maze being edited, with its history. It always knows whether it has unsaved edits.

use crate::lattice::{Cell, Side};
use crate::maze::{MAX_KEYS, Maze, Wall};

/// Something that stands in a cell and can be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Start,
    Gate,
    Orb,
    /// By its place in the maze's list. One past the end is a new key.
    Key(usize),
}

impl Piece {
    pub fn name(self) -> &'static str {
        match self {
            Piece::Start => "start",
            Piece::Gate => "gate",
            Piece::Orb => "orb",
            Piece::Key(_) => "key",
        }
    }

    /// Every piece of a maze, with its cell.
    pub fn all(maze: &Maze) -> impl Iterator<Item = (Piece, Cell)> + '_ {
        let single = [(Piece::Start, Some(maze.start)), (Piece::Gate, maze.gate), (Piece::Orb, maze.orb)];
        let keys = maze.keys.iter().enumerate().map(|(index, &cell)| (Piece::Key(index), cell));
        single.into_iter().filter_map(|(piece, cell)| Some((piece, cell?))).chain(keys)
    }

    pub fn at(maze: &Maze, cell: Cell) -> Option<Piece> {
        Piece::all(maze).find_map(|(piece, place)| (place == cell).then_some(piece))
    }
}

/// Why a piece stayed where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Outside,
    Taken(Piece),
    TooManyKeys,
}

/// What a part of the maze held before a change. Swapping it in undoes the change, and swapping
/// again redoes it.
#[derive(Clone, Debug)]
enum Change {
    Wall(Cell, Side, Wall),
    Pieces { start: Cell, heading: f64, keys: Vec<Cell>, gate: Option<Cell>, orb: Option<Cell> },
}

impl Change {
    fn pieces_of(maze: &Maze) -> Change {
        let Maze { start, heading, gate, orb, .. } = *maze;
        Change::Pieces { start, heading, keys: maze.keys.clone(), gate, orb }
    }

    fn swap(self, maze: &mut Maze) -> Change {
        match self {
            Change::Wall(cell, side, wall) => {
                let replaced = Change::Wall(cell, side, maze.wall(cell, side));
                maze.set_wall(cell, side, wall);
                replaced
            }
            Change::Pieces { start, heading, keys, gate, orb } => {
                let replaced = Change::pieces_of(maze);
                (maze.start, maze.heading, maze.keys, maze.gate, maze.orb) =
                    (start, heading, keys, gate, orb);
                replaced
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Draft {
    maze: Maze,
    /// The maze as it was made, opened or last saved. None for edits of an earlier session.
    kept: Option<Maze>,
    is_edited: bool,
    done: Vec<Change>,
    undone: Vec<Change>,
}

impl Draft {
    pub fn new(maze: Maze) -> Draft {
        Draft { kept: Some(maze.clone()), maze, is_edited: false, done: Vec::new(), undone: Vec::new() }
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
        self.is_edited = Some(&self.maze) != saved.as_ref();
        self.kept = saved;
    }

    /// Turns an opening into a mirror, a mirror matte and a matte wall open. The rim never opens.
    pub fn cycle_wall(&mut self, cell: Cell, side: Side) -> Wall {
        let next = match self.maze.wall(cell, side) {
            Wall::Mirror => Wall::Matte,
            Wall::Matte if self.maze.contains(cell.neighbour(side)) => Wall::Open,
            Wall::Matte | Wall::Open | Wall::Glass => Wall::Mirror,
        };
        let before = Change::Wall(cell, side, next).swap(&mut self.maze);
        self.record(before);
        next
    }

    /// Moves a piece, or adds it if the maze has none. The start also takes the heading.
    pub fn place(&mut self, piece: Piece, cell: Cell, heading: f64) -> Result<(), Refusal> {
        match Piece::at(&self.maze, cell) {
            _ if !self.maze.contains(cell) => return Err(Refusal::Outside),
            Some(other) if other != piece => return Err(Refusal::Taken(other)),
            Some(_) if piece != Piece::Start || heading == self.maze.heading => return Ok(()),
            _ if piece == Piece::Key(MAX_KEYS as usize) => return Err(Refusal::TooManyKeys),
            _ => {}
        }
        let before = Change::pieces_of(&self.maze);
        let maze = &mut self.maze;
        match piece {
            Piece::Start => (maze.start, maze.heading) = (cell, heading),
            Piece::Gate => maze.gate = Some(cell),
            Piece::Orb => maze.orb = Some(cell),
            Piece::Key(index) if index < maze.keys.len() => maze.keys[index] = cell,
            Piece::Key(_) => maze.keys.push(cell),
        }
        self.record(before);
        Ok(())
    }

    /// Takes a piece away. The start stays, for a maze needs one.
    pub fn remove(&mut self, piece: Piece) {
        let before = Change::pieces_of(&self.maze);
        let removed = match piece {
            Piece::Start => None,
            Piece::Gate => self.maze.gate.take(),
            Piece::Orb => self.maze.orb.take(),
            Piece::Key(index) => (index < self.maze.keys.len()).then(|| self.maze.keys.remove(index)),
        };
        if removed.is_some() {
            self.record(before);
        }
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(change) = self.done.pop() else { return false };
        self.undone.push(change.swap(&mut self.maze));
        self.is_edited = Some(&self.maze) != self.kept.as_ref();
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(change) = self.undone.pop() else { return false };
        self.done.push(change.swap(&mut self.maze));
        self.is_edited = Some(&self.maze) != self.kept.as_ref();
        true
    }

    fn record(&mut self, before: Change) {
        self.done.push(before);
        self.undone.clear();
        self.is_edited = Some(&self.maze) != self.kept.as_ref();
    }
}
