//! How a run came out, as `autoplay` and `replay` both print it.

use serde::Serialize;

use game::Game;
use game::quest::Quest;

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

impl QuestReport {
    fn of(quest: &Quest) -> QuestReport {
        let hero = quest.hero();
        QuestReport {
            died: quest.is_lost(),
            level: hero.level,
            health: hero.health.now,
            melee_attacks: hero.totals.melee_attacks,
            spells: hero.totals.spells,
            potions: hero.totals.potions,
            monsters_killed: hero.totals.kills,
        }
    }

    fn words(&self) -> String {
        let QuestReport { level, melee_attacks, spells, potions, monsters_killed, .. } = self;
        format!(
            "level {level}, melee attacks {melee_attacks}, spells {spells}, potions {potions}, monsters killed {monsters_killed}\n"
        )
    }
}

impl RunReport {
    pub fn of(game: &Game) -> RunReport {
        RunReport {
            mode: game.mode().name(),
            won: game.has_won(),
            keys: game.keys_held(),
            keys_total: game.key_count(),
            ticks: game.ticks(),
            seconds: (game.seconds() * 100.0).round() / 100.0,
            moves: game.moves(),
            bumps: game.bumps(),
            is_lost: game.is_lost(),
            quest: game.quest().map(QuestReport::of),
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
            self.quest.as_ref().map(QuestReport::words).unwrap_or_default()
        )
    }
}
