//! The sounds that wait for the platform to play them.

use game::{Game, Hum};
use sound::Cue;

/// Sounds that no platform collects are dropped beyond this many.
const MOST_CUES: usize = 64;
/// The music starts to swell this many steps from the open gate, or this many sides from the shut one.
const SWELL_STEPS: f32 = 24.0;
const SWELL_SIDES: f32 = 5.0;

pub struct Audio {
    /// A screen sets it anew in each update for as long as it should sound.
    pub hum: Option<Hum>,
    /// Likewise, how far the music has swollen.
    pub swell: f32,
    cues: Vec<Cue>,
}

impl Default for Audio {
    fn default() -> Audio {
        Audio { hum: None, swell: 0.0, cues: Vec::with_capacity(MOST_CUES) }
    }
}

impl Audio {
    pub fn play(&mut self, cue: Cue) {
        if self.cues.len() < MOST_CUES {
            self.cues.push(cue);
        }
    }

    /// Half the swell comes of nearing the shut gate, as the crow flies; all of it, of walking to the open one.
    pub fn swell_for(&mut self, game: &Game) {
        let Some(gate) = game.maze().gate else { return };
        self.swell = match game.hum().filter(|_| game.is_gate_open()) {
            Some(hum) => 1.0 - 0.7 * (hum.steps as f32 / SWELL_STEPS).min(1.0),
            None => 0.5 * (1.0 - gate.centre().distance(game.pose().position) as f32 / SWELL_SIDES).max(0.0),
        };
    }

    pub(super) fn drain(&mut self) -> impl Iterator<Item = Cue> + '_ {
        self.cues.drain(..)
    }
}
