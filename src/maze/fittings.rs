//! Where a maze keeps its panels, tints, hinges, doors and loose panes.

use serde::{Deserialize, Serialize};

use crate::{Door, Hinge, LoosePane, Panel, Presence, Tint};

/// All that a cell has beyond its walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellFittings {
    pub panels: [Panel; 3],
    pub tints: [Tint; 3],
    pub presence: Presence,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fittings {
    /// By the maze's index. It is empty until something is fitted, so a plain maze pays nothing.
    pub cells: Vec<CellFittings>,
    /// How many of those hold anything.
    pub fitted: usize,
    /// How many of them have a fixed half-silvered pane.
    pub half_silvered: usize,
    pub hinges: Vec<Hinge>,
    pub doors: Vec<Door>,
    pub loose: Vec<LoosePane>,
}

impl PartialEq for Fittings {
    fn eq(&self, other: &Fittings) -> bool {
        (self.fitted, &self.hinges, &self.doors, &self.loose)
            == (other.fitted, &other.hinges, &other.doors, &other.loose)
            && (self.fitted == 0 || self.cells == other.cells)
    }
}
