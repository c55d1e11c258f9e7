//! The panes that a player carries about: where they hang, and where they can.

use crate::lattice::{Cell, Side};
use crate::{LoosePane, MAX_LOOSE_PANES, Maze, Opening, Panel, Tint, Wall};

impl Maze {
    pub fn loose_panes(&self) -> &[LoosePane] {
        &self.fittings.loose
    }

    pub fn loose_pane_on(&self, cell: Cell, side: Side) -> Option<usize> {
        let opening = Opening::new(cell, side);
        self.loose_panes().iter().position(|pane| pane.place == Some(opening))
    }

    pub fn held_pane(&self) -> Option<usize> {
        self.loose_panes().iter().position(|pane| pane.place.is_none())
    }

    /// Whether a side is open, and no door or hinge has a claim on it.
    pub fn is_free_opening(&self, cell: Cell, side: Side) -> bool {
        self.wall(cell, side) == Wall::Open && self.panel(cell, side) == Panel::Plain
    }

    /// Hangs a new one in place of whatever is on its side. Refuses one on the rim, and one too many.
    pub fn add_loose_pane(&mut self, pane: LoosePane) -> bool {
        let Some(Opening { cell, side }) = pane.place else { return false };
        let has_room = self.loose_panes().len() < MAX_LOOSE_PANES || self.loose_pane_on(cell, side).is_some();
        if !has_room || !self.set_wall(cell, side, Wall::Open) {
            return false;
        }
        self.fittings.loose.push(LoosePane { place: None, ..pane });
        self.move_pane(self.loose_panes().len() - 1, pane.place);
        true
    }

    /// Takes a pane to a free opening, or with none into the player's hands.
    pub fn move_pane(&mut self, index: usize, to: Option<Opening>) {
        let LoosePane { place, is_half_silvered, tint } = self.fittings.loose[index];
        if let Some(Opening { cell, side }) = place {
            self.put_wall(cell, side, Wall::Open);
            self.fit(cell, side, Panel::Plain, Tint::WHITE);
        }
        if let Some(Opening { cell, side }) = to {
            self.put_wall(cell, side, if is_half_silvered { Wall::Glass } else { Wall::Mirror });
            self.fit(cell, side, Panel::Loose, tint);
        }
        self.fittings.loose[index].place = to;
    }

    /// Shows the held pane on a free opening, half-silvered so that it hides nothing. It is only for drawing.
    pub fn preview_pane(
        &mut self,
        Opening { cell, side }: Opening,
        LoosePane { is_half_silvered, tint, .. }: LoosePane,
    ) {
        self.put_wall(cell, side, Wall::Glass);
        self.fit(cell, side, Panel::Preview { is_half_silvered }, tint);
    }
}
