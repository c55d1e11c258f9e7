//! On which sight lines an object shows.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seen {
    Always,
    InMirrors,
    Directly,
    /// After an odd number of bounces, or an even one.
    Odd,
    Even,
}

impl Seen {
    /// Whether it shows on a sight line that has bounced so often.
    #[inline(always)]
    pub fn after(self, bounces: u32) -> bool {
        match self {
            Seen::Always => true,
            Seen::InMirrors => bounces > 0,
            Seen::Directly => bounces == 0,
            Seen::Odd => !bounces.is_multiple_of(2),
            Seen::Even => bounces.is_multiple_of(2),
        }
    }
}
