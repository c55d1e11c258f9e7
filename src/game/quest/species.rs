//! One kind of monster, as the cast file describes it.

use model::Rig;

use super::dice::Dice;
use super::stats::Traits;

#[derive(Clone, Debug, PartialEq)]
pub struct Species {
    pub name: String,
    /// Told when it is first met.
    pub lore: String,
    /// What it does to the player: "bites".
    pub verb: String,
    /// The least danger at which it turns up.
    pub rank: u32,
    pub health: Dice,
    pub damage: Dice,
    /// The least and the most.
    pub speed: [u32; 2],
    pub experience: u32,
    pub traits: Traits,
    pub guardian: bool,
    /// Carried for the screens. No rule reads it.
    pub figure: Rig,
}
