//! How a run came out, as `autoplay` and `replay` both print it.

use serde::{Serialize, Serializer};

use game::{Game, ModeReport};

#[derive(Serialize)]
pub struct RunReport {
    mode: &'static str,
    won: bool,
    keys: usize,
    keys_total: usize,
    ticks: u32,
    seconds: f64,
    moves: u32,
    bumps: u32,
    #[serde(skip)]
    is_lost: bool,
    #[serde(flatten, serialize_with = "own_fields")]
    of_mode: ModeReport,
    /// In hexadecimal: many JSON readers would round a number of 64 bits.
    state_hash: String,
}

fn own_fields<S: Serializer>(report: &ModeReport, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(report.fields.iter().map(|(name, value)| (name, value)))
}

impl RunReport {
    pub fn of(game: &Game) -> RunReport {
        RunReport {
            mode: game.rules().mode.name(),
            won: game.has_won(),
            keys: game.keys_held(),
            keys_total: game.key_count(),
            ticks: game.ticks(),
            seconds: (game.seconds() * 100.0).round() / 100.0,
            moves: game.moves(),
            bumps: game.bumps(),
            is_lost: game.mode().is_lost(),
            of_mode: game.mode().report(),
            state_hash: format!("{:016x}", game.state_hash()),
        }
    }

    pub fn json(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    pub fn words(&self) -> String {
        let RunReport { keys, keys_total, seconds, moves, bumps, .. } = self;
        let outcome = if self.won {
            "escaped"
        } else if self.is_lost {
            "died"
        } else {
            "stopped"
        };
        format!(
            "{outcome} after {seconds} s: keys {keys} of {keys_total}, moves {moves}, bumps {bumps}\n{}",
            self.of_mode.words
        )
    }
}
