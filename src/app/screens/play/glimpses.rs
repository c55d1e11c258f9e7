//! The cells that the player has had in plain sight, or that a lamp has lit. A puzzle's map shows those
//! too, or there would be nothing to reason from.

use game::Game;
use maze::lattice::Cell;
use maze::{MAX_LEGS, Source, visit_images};

#[derive(Clone, Debug, Default)]
pub struct Glimpses {
    /// By the maze's index. It is empty in a maze with no pieces.
    seen: Vec<bool>,
}

impl Glimpses {
    /// A run that is carried on is taken to have looked round from every cell that it entered.
    pub fn of(game: &Game) -> Glimpses {
        let maze = game.maze();
        let mut glimpses =
            Glimpses { seen: vec![false; if maze.has_pieces() { maze.grid_len() } else { 0 }] };
        for cell in maze.cells().take(glimpses.seen.len()).filter(|&cell| game.is_explored(cell)) {
            glimpses.look_from(cell, game);
        }
        glimpses
    }

    pub fn look_from(&mut self, cell: Cell, game: &Game) {
        let maze = game.maze();
        if !self.seen.is_empty() {
            let mut note = |cell| maze.index(cell).into_iter().for_each(|index| self.seen[index] = true);
            visit_images(maze, cell.centre(), 0, MAX_LEGS as f64 / 2.0, |image| note(image.real));
            game.beams().filter(|leg| leg.source != Source::Lantern).for_each(|leg| note(leg.cell));
        }
    }

    pub fn has(&self, cell: Cell, game: &Game) -> bool {
        game.maze().index(cell).is_some_and(|index| self.seen.get(index) == Some(&true))
    }
}
