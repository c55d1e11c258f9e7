//! Where a maze keeps its panels, tints, hinges and doors.

use serde::{Deserialize, Serialize};

use crate::{Door, Hinge, Panel, Presence, Tint};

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
    pub hinges: Vec<Hinge>,
    pub doors: Vec<Door>,
}

impl PartialEq for Fittings {
    fn eq(&self, other: &Fittings) -> bool {
        (self.fitted, &self.hinges, &self.doors) == (other.fitted, &other.hinges, &other.doors)
            && (self.fitted == 0 || self.cells == other.cells)
    }
}
