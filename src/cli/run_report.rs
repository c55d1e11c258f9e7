//! How a run came out, as `autoplay` and `replay` both print it.

use serde::Serialize;

use crate::game::Game;
use crate::game::quest::Totals;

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
    #[serde(flatten)]
    quest: Option<QuestReport>,
    /// In hexadecimal: many JSON readers would round a number of 64 bits.
    state_hash: String,
}

#[derive(Serialize)]
struct QuestReport {
    died: bool,
    level: u32,
    health: u32,
    melee_attacks: u32,
    spells: u32,
    potions: u32,
    monsters_killed: u32,
}

impl RunReport {
    pub fn of(game: &Game) -> RunReport {
        let quest = game.quest().map(|quest| {
            let hero = quest.hero();
            let Totals { melee_attacks, spells, potions, kills: monsters_killed } = hero.totals;
            let (died, level, health) = (quest.is_lost(), hero.level, hero.health.now);
            QuestReport { died, level, health, melee_attacks, spells, potions, monsters_killed }
        });
        RunReport {
            mode: game.mode().name(),
            won: game.has_won(),
            keys: game.keys_held(),
            keys_total: game.key_count(),
            ticks: game.ticks(),
            seconds: (game.seconds() * 100.0).round() / 100.0,
            moves: game.moves(),
            bumps: game.bumps(),
            quest,
            state_hash: format!("{:016x}", game.state_hash()),
        }
    }

    pub fn json(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    pub fn words(&self) -> String {
        let RunReport { keys, keys_total, seconds, moves, bumps, .. } = self;
        let outcome = match &self.quest {
            _ if self.won => "escaped",
            Some(QuestReport { died: true, .. }) => "died",
            _ => "stopped",
        };
        let fights = self.quest.as_ref().map(|quest| {
            let QuestReport { level, melee_attacks, spells, potions, monsters_killed, .. } = quest;
            format!("level {level}, melee attacks {melee_attacks}, spells {spells}, potions {potions}, monsters killed {monsters_killed}\n")
        });
        format!(
            "{outcome} after {seconds} s: keys {keys} of {keys_total}, moves {moves}, bumps {bumps}\n{}",
            fights.unwrap_or_default()
        )
    }
}
