//! What stands in a cell, and can be moved or taken away. The workshop puts one to a cell.

use maze::lattice::Cell;
use maze::{MAX_KEYS, MAX_PIECES, MAX_SET_PIECES, Maze, Presence};

/// Those of which there may be many go by their place in the maze's list. One past the end is a new key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Start,
    Gate,
    Orb,
    Key(usize),
    Lamp(usize),
    Candle(usize),
    Crystal(usize),
    Scenery(usize),
}

/// Why an edit was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("The {} must be in the maze", .0.name())]
    Outside(Piece),
    #[error("That cell has the {}", .0.name())]
    Taken(Piece),
    #[error("A maze has at most {0} {1}")]
    TooMany(usize, &'static str),
    #[error("A maze needs its start")]
    Start,
    #[error("That needs a cell on both sides")]
    Rim,
    #[error("There is no piece there")]
    Empty,
    #[error("Pick a crystal first, and then its door")]
    Unwired,
}

impl Piece {
    pub fn name(self) -> &'static str {
        match self {
            Piece::Start => "start",
            Piece::Gate => "gate",
            Piece::Orb => "orb",
            Piece::Key(_) => "key",
            Piece::Lamp(_) => "lamp",
            Piece::Candle(_) => "candle",
            Piece::Crystal(_) => "crystal",
            Piece::Scenery(_) => "set piece",
        }
    }

    /// Every piece of a maze, with its cell.
    pub fn all(maze: &Maze) -> impl Iterator<Item = (Piece, Cell)> + '_ {
        let single = [(Piece::Start, Some(maze.start)), (Piece::Gate, maze.gate), (Piece::Orb, maze.orb)];
        let keys = (0..).map(Piece::Key).zip(maze.keys.iter().copied());
        let lamps = (0..).map(Piece::Lamp).zip(maze.lamps.iter().map(|it| it.cell));
        let candles = (0..).map(Piece::Candle).zip(maze.candles.iter().map(|it| it.cell));
        let crystals = (0..).map(Piece::Crystal).zip(maze.crystals.iter().map(|it| it.cell));
        let scenery = (0..).map(Piece::Scenery).zip(maze.decor.set_pieces.iter().map(|it| it.cell));
        let single = single.into_iter().filter_map(|(piece, cell)| Some((piece, cell?)));
        single.chain(keys).chain(lamps).chain(candles).chain(crystals).chain(scenery)
    }

    pub fn at(maze: &Maze, cell: Cell) -> Option<Piece> {
        Piece::all(maze).find_map(|(piece, place)| (place == cell).then_some(piece))
    }

    /// Checks that it may stand in a cell.
    pub fn check(self, maze: &Maze, cell: Cell) -> Result<(), EditError> {
        match (self, Piece::at(maze, cell)) {
            _ if !maze.contains(cell) => Err(EditError::Outside(self)),
            (_, Some(other)) if other != self => Err(EditError::Taken(other)),
            (Piece::Key(index), _) if index == MAX_KEYS as usize => Err(EditError::TooMany(index, "keys")),
            (Piece::Lamp(MAX_PIECES), _) => Err(EditError::TooMany(MAX_PIECES, "lamps")),
            (Piece::Candle(MAX_PIECES), _) => Err(EditError::TooMany(MAX_PIECES, "candles")),
            (Piece::Crystal(MAX_PIECES), _) => Err(EditError::TooMany(MAX_PIECES, "crystals")),
            (Piece::Scenery(MAX_SET_PIECES), _) => Err(EditError::TooMany(MAX_SET_PIECES, "set pieces")),
            _ => Ok(()),
        }
    }

    /// Moves it, with its house and its doors. A key, the gate or the orb is added if the maze lacks it.
    pub fn place(self, maze: &mut Maze, cell: Cell) -> Result<(), EditError> {
        self.check(maze, cell)?;
        if let Some(from) = self.cell(maze) {
            let presence = maze.presence(from);
            maze.set_presence(from, Presence::Always);
            maze.set_presence(cell, presence);
        }
        match self {
            Piece::Start => maze.start = cell,
            Piece::Gate => maze.gate = Some(cell),
            Piece::Orb => maze.orb = Some(cell),
            Piece::Key(index) if index < maze.keys.len() => maze.keys[index] = cell,
            Piece::Key(_) => maze.keys.push(cell),
            Piece::Lamp(index) => maze.lamps[index].cell = cell,
            Piece::Candle(index) => maze.candles[index].cell = cell,
            Piece::Scenery(index) => maze.decor.set_pieces[index].cell = cell,
            Piece::Crystal(index) => {
                let from = std::mem::replace(&mut maze.crystals[index].cell, cell);
                maze.wiring().flatten().filter(|wired| **wired == from).for_each(|wired| *wired = cell);
            }
        }
        Ok(())
    }

    pub fn remove(self, maze: &mut Maze) -> Result<(), EditError> {
        let cell = self.cell(maze).ok_or(EditError::Empty)?;
        match self {
            Piece::Start => return Err(EditError::Start),
            Piece::Gate => maze.gate = None,
            Piece::Orb => maze.orb = None,
            Piece::Key(index) => _ = maze.keys.remove(index),
            Piece::Lamp(index) => _ = maze.lamps.remove(index),
            Piece::Candle(index) => _ = maze.candles.remove(index),
            Piece::Scenery(index) => _ = maze.decor.set_pieces.remove(index),
            Piece::Crystal(index) => {
                maze.crystals.remove(index);
                maze.wiring().for_each(|crystals| crystals.retain(|&wired| wired != cell));
            }
        }
        maze.set_presence(cell, Presence::Always);
        Ok(())
    }

    /// Takes away the piece that is drawn uppermost in a cell.
    pub fn remove_from(maze: &mut Maze, cell: Cell) -> Result<(), EditError> {
        let (piece, _) =
            Piece::all(maze).filter(|&(_, place)| place == cell).last().ok_or(EditError::Empty)?;
        piece.remove(maze)
    }

    fn cell(self, maze: &Maze) -> Option<Cell> {
        Piece::all(maze).find_map(|(piece, cell)| (piece == self).then_some(cell))
    }
}
