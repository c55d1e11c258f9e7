//! The sounds that wait for the platform to play them.

use crate::game::Hum;
use crate::sound::Cue;

/// Sounds that no platform collects are dropped beyond this many.
const MOST_CUES: usize = 64;

pub struct Audio {
    /// A screen sets it anew in each update for as long as it should sound.
    pub hum: Option<Hum>,
    cues: Vec<Cue>,
}

impl Default for Audio {
    fn default() -> Audio {
        Audio { hum: None, cues: Vec::with_capacity(MOST_CUES) }
    }
}

impl Audio {
    pub fn play(&mut self, cue: Cue) {
        if self.cues.len() < MOST_CUES {
            self.cues.push(cue);
        }
    }

    pub(super) fn drain(&mut self) -> impl Iterator<Item = Cue> + '_ {
        self.cues.drain(..)
    }
}
