//! The colour of a beam, or of a mirror: which of red, green and blue it holds or returns.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tint(u8);

const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

impl Tint {
    /// No light at all. No piece has this colour.
    pub const BLACK: Tint = Tint(0);
    pub const RED: Tint = Tint(1);
    pub const GREEN: Tint = Tint(2);
    pub const YELLOW: Tint = Tint(3);
    pub const BLUE: Tint = Tint(4);
    pub const MAGENTA: Tint = Tint(5);
    pub const CYAN: Tint = Tint(6);
    pub const WHITE: Tint = Tint(7);
    /// The colours that a piece may have.
    pub const ALL: [Tint; 7] =
        [Tint::WHITE, Tint::RED, Tint::GREEN, Tint::BLUE, Tint::YELLOW, Tint::CYAN, Tint::MAGENTA];

    /// What is left of this light after a mirror of the other tint.
    #[inline]
    pub fn filter(self, other: Tint) -> Tint {
        Tint(self.0 & other.0)
    }

    /// Red, green and blue.
    #[inline]
    pub fn channels(self) -> [bool; 3] {
        [1, 2, 4].map(|bit| self.0 & bit != 0)
    }

    /// Below 8: red counts 1, green 2 and blue 4.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }
}

impl Default for Tint {
    fn default() -> Tint {
        Tint::WHITE
    }
}
